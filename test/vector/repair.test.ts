import { expect, test } from 'vitest';
import { snapOf } from '../../src/vector/geometry/plane.js';
import { checkDoor, checkWall } from '../../src/vector/level.js';
import { Obstacles } from '../../src/vector/mesh/obstacles.js';
import { findPath } from '../../src/vector/path/search.js';
import { checkPiece } from '../../src/vector/pieces.js';
import { expand } from '../../src/vector/sight/expand.js';
import { outline } from '../../src/vector/sight/outline.js';
import { seededRandom } from '../support/random.js';
import { forSeeds } from './properties.js';
import { at, distance, randomPoint, randomWalls, room, wall, withRandomKinds } from './support.js';

const build = (walls, doors = [], pieces = [], size = room()) =>
  new Obstacles(size, { walls, doors, pieces }, snapOf(size));
const smoke = (x, y, radius) => checkPiece({ id: 'smoke', kind: 'smoke', x, y, radius });

/** Every half-edge, with its neighbour, what it stops and what it is part of, in words that do not depend on numbering. */
function describeMesh({ mesh, parts }) {
  const name = ({ x, y }) => `${x},${y}`;
  const halves = Array.from({ length: mesh.count }, (_, half) => half).filter((half) => mesh.from[half] >= 0);
  const lines = halves.map((half) => {
    const owners = (mesh.edges[mesh.edge[half]]?.sources ?? []).map((source) => {
      const part = parts[source];
      return part.of === 'wall' ? mesh.maskAlong(half, part.mask) : `${part.id}/${part.index}`;
    });
    const beyond = mesh.twin[half] < 0 ? 'edge' : name(mesh.start(mesh.twin[half]));
    return [name(mesh.start(half)), name(mesh.end(half)), beyond, mesh.stops(half), owners.sort()].join(' ');
  });
  return [mesh.vertexCount, ...lines.sort()].join('\n');
}

function answers({ mesh }, from, to) {
  return [outline(mesh, from, expand(mesh, from, 1)), findPath(mesh, from, to, 0), findPath(mesh, from, to, 0.2)];
}

/** Makes random edits, and holds the mesh against a new one after each. Returns whether all were made in place. */
function checkEdits(random, nextWall, edits) {
  const walls = Array.from({ length: random.below(16) }, nextWall);
  const [doors, pieces] = [[], []];
  const obstacles = build(walls);
  const takeFrom = (list) => list.splice(random.below(list.length), 1)[0];
  const addTo = (list, item) => list[list.push(item) - 1];
  const actions = [
    () => obstacles.addWall(addTo(walls, nextWall())),
    () => obstacles.addWall(addTo(walls, random.pick(walls) ?? nextWall())),
    () => walls.length > 0 && obstacles.removeWall({ ...takeFrom(walls) }),
    () => walls.length > 0 && obstacles.removeWall({ ...takeFrom(walls) }),
    (id, { a, b } = nextWall()) => {
      const door = { id, a, b, kind: random.pick(['door', 'rotating-door']), state: random.pick(['open', 'closed']) };
      if (distance(a, b) > 0) obstacles.addDoor(addTo(doors, checkDoor(door, 0)));
    },
    () => doors.length > 0 && obstacles.setDoor(addTo(doors, { ...takeFrom(doors), state: 'open' })),
    () => doors.length > 0 && obstacles.removeDoor(takeFrom(doors).id),
    (id, { a, b } = nextWall()) => {
      const shape =
        random() < 0.3 ? smoke(a.x, a.y, 1 + random.below(3)) : { kind: 'barrier', points: [a, b, nextWall().a, a] };
      obstacles.addPiece(addTo(pieces, checkPiece({ ...shape, id })));
    },
    () => pieces.length > 0 && obstacles.removePiece(takeFrom(pieces).id),
  ];
  const first = obstacles.mesh;
  for (let edit = 0; edit < edits; edit++) {
    random.pick(actions)(`${edit}`);
    expect(describeMesh(obstacles)).toBe(describeMesh(build(walls.toReversed(), doors, pieces)));
  }
  const ends = [randomPoint(random), randomPoint(random)];
  expect(answers(obstacles, ...ends)).toEqual(answers(build(walls, doors, pieces), ...ends));
  return obstacles.mesh === first;
}

test('a mesh is repaired in place, and is then just as a new one', () => {
  forSeeds(15, (random) => {
    const style = random.below(5);
    const nextWall = () => checkWall(withRandomKinds(random, randomWalls(random, 1, style))[0], 0);
    expect(checkEdits(random, nextWall, 14)).toBe(true);
  });
});

test.each([3e-8, 2e-7, 1e-6])('so it is where walls miss each other by %d, about the snap', (shake) => {
  forSeeds(10, (random) => {
    const near = () => 2 * random.below(6) + (random() - 0.5) * shake;
    checkEdits(random, () => checkWall(wall(near(), near(), near(), near()), 0), 10);
  });
});

test('a smoke that moves across walls leaves no dents, and the mesh does not grow', () => {
  const random = seededRandom(1);
  const walls = randomWalls(random, 12, 3).map(checkWall);
  const obstacles = build(walls);
  const sizes = ({ mesh, parts }) => [
    mesh.vertices.length,
    mesh.edges.length,
    mesh.count,
    mesh.from.length,
    parts.length,
  ];
  const places = Array.from({ length: 10 }, () => randomPoint(random));
  const tour = () => {
    for (const { x, y } of places) {
      obstacles.addPiece(smoke(x, y, 2));
      obstacles.removePiece('smoke');
    }
    return sizes(obstacles);
  };
  const first = tour();
  for (let round = 0; round < Number(process.env.RUNS ?? 5); round++) expect(tour()).toEqual(first);
  expect(describeMesh(obstacles)).toBe(describeMesh(build(walls)));
});

test('a wall that was given twice is there until it is removed twice', () => {
  const twice = checkWall(wall(5, 0, 5, 10), 0);
  const obstacles = build([twice, twice]);
  const isClear = () => obstacles.mesh.lineIsClear(at(1, 5), at(9, 5), 1);
  obstacles.removeWall(twice);
  expect(isClear()).toBe(false);
  obstacles.removeWall(twice);
  expect(isClear()).toBe(true);
});

test('a search gives up on paths that are longer than asked for', () => {
  const { mesh } = build([checkWall(wall(5, 0, 5, 6), 0)]);
  expect([5, 9.9, 10.1].map((longest) => findPath(mesh, at(2, 2), at(8, 2), 0, longest)?.length)).toEqual([
    undefined,
    undefined,
    3,
  ]);
});
