import fc from 'fast-check';
import { pieceSegments, VectorWorld, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import {
  at,
  contains,
  distance,
  distanceTo,
  edgesOf,
  gapBetween,
  randomPoint,
  randomWalls,
  room,
  wall,
} from './support.js';

const between = ({ a, b }, t) => at(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);

/** Plays the moves, and returns all that the player was given. `meddle` runs after each one. */
function play(level, moves, meddle = (_world, _turn) => {}) {
  const world = new VectorWorld(level, { dark: 'lights' in level });
  const view = world.view('ann');
  const sender = new ViewSender(view);
  const told = [sender.snapshot().join()];
  view.subscribe((change) => told.push(change));
  moves.forEach((move, turn) => {
    if (turn === 0) world.add({ id: 'scout', owner: 'ann', ...move });
    else world.update('scout', move);
    meddle(world, turn);
    const goal = at(1.3 + turn, 8.7 - turn);
    told.push(
      [view.sight(), view.explored(), view.walls(), view.doors(), view.pieces(), view.entities(), view.fog(goal)],
      [view.litAreas(), view.light(goal)],
      [view.findPath(move, goal), view.findPath(move, moves[0], { radius: 0.2 })],
      view.findPath(move, goal, { unseen: 'open' }),
      sender.delta()?.join(),
    );
  });
  told.push(sender.delta()?.join(), new ViewSender(view).snapshot().join());
  return JSON.stringify(told, null, 1);
}

test('nothing that a player has not seen shows in anything that the player gets', () => {
  let differences = 0;
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const style = random.below(4);
    const walls = randomWalls(random, 22, style).filter(({ a, b }) => distance(a, b) > 0.5);
    const moves = Array.from({ length: 4 }, () => ({
      ...(random() < 0.5 ? randomPoint(random) : at(random.below(20) / 2, random.below(10) + 0.5)),
      sightRadius: random.pick([3.3, Infinity]),
      facing: random() * 7,
      angle: random.pick([undefined, 2]),
    }));
    const plain = new VectorWorld(room(walls));
    const polygons = moves.map((move) => plain.sight({ ...move, range: move.sightRadius * 1.01 }));
    const isHidden = (segment) =>
      polygons.every(
        (ring) => !contains(ring, segment.a) && edgesOf(ring).every((edge) => gapBetween(edge, segment) > 1e-6),
      );
    // It may start on a seen wall, if it leads away behind it.
    const leadsAway = (segment) => isHidden({ a: between(segment, 1e-4), b: segment.b });

    const branches = walls.map((each) => ({ a: between(each, random()), b: randomPoint(random) })).filter(leadsAway);
    const extra = [...randomWalls(random, 30, style).filter(isHidden), ...branches].filter(
      ({ a, b }) => distance(a, b) > 0.1,
    );
    const redrawn = walls.flatMap((each) => {
      if (isHidden(each)) return [];
      if (isHidden({ a: each.b, b: between(each, 1.3) })) return { a: between(each, 1.3), b: each.a };
      const middle = between(each, random());
      return random() < 0.5
        ? each
        : [
            { a: middle, b: each.a },
            { a: middle, b: each.b },
          ];
    });
    const secrets = redrawn.splice(0, 3).map((each, index) => ({ id: `secret-${index}`, secret: true, ...each }));
    const doors = extra.splice(0, 3).map((each, index) => ({ id: `door-${index}`, ...each }));
    differences += extra.length + doors.length;

    const twin = play(room([...extra, ...redrawn].reverse(), [...doors, ...secrets]), moves, (world, turn) => {
      for (const { id } of doors) world.setState(id, turn % 2 ? 'open' : 'locked');
      for (const { id } of secrets) world.setState(id, turn % 2 ? 'closed' : 'locked');
      const spot = randomPoint(random);
      const smoke = { id: `smoke-${turn}`, kind: 'smoke', ...spot, radius: 0.3 };
      if (pieceSegments(smoke).every(isHidden)) world.addPiece(smoke);
      if (isHidden({ a: spot, b: spot })) world.add({ id: `spy-${turn}`, owner: 'bob', ghost: true, ...spot });
    });
    expect(twin).toBe(play(room(walls), moves));
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 25) });
  expect(differences).toBeGreaterThan(100);
});

const towards = (from, to, far) => between({ a: from, b: to }, far / distance(from, to));

/** Whether two polygons have no point in common. */
const areApart = (p, q) =>
  !contains(p, q[0]) &&
  !contains(q, p[0]) &&
  edgesOf(p).every((edge) => edgesOf(q).every((other) => gapBetween(edge, other) > 1e-6));

test('in the dark, neither do lamps that light nothing seen, walls whose shadows are not seen, or edits out of sight', () => {
  const differences = { walls: 0, lamps: 0, lit: 0 };
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const walls = randomWalls(random, 30, random.pick([0, 1, 3])).filter(({ a, b }) => distance(a, b) > 0.5);
    const place = () => (seed % 2 ? randomPoint(random) : at(random.below(10) + 0.5, random.below(10) + 0.5));
    const lamps = (name, count) =>
      Array.from({ length: count }, (_, index) => ({ id: name + index, ...place(), radius: 3 }));
    const lights = lamps('lamp', 6);
    const moves = Array.from({ length: 2 }, () => ({ ...place(), sightRadius: 5, light: random.pick([0, 1]) }));
    const plain = new VectorWorld(room(walls));
    const polygons = moves.map((move) => plain.sight({ ...move, range: 5.05 }));
    const isHidden = (polygon) => polygons.every((ring) => areApart(ring, polygon));
    const shadowOf = ({ a, b }, lamp) => [
      a,
      b,
      ...[1, 0.75, 0.5, 0.25, 0].map((t) =>
        towards(lamp, between({ a, b }, t), Math.max(4, distance(lamp, between({ a, b }, t)))),
      ),
    ];
    const isHarmless = (each) =>
      isHidden([each.a, each.b]) &&
      lights.every(
        (lamp) => distanceTo(each, lamp) > 3 || (distanceTo(each, lamp) > 0.3 && isHidden(shadowOf(each, lamp))),
      );
    const stubs = Array.from({ length: 40 }, () => randomPoint(random)).map((a) => ({
      a,
      b: towards(a, randomPoint(random), 0.6),
    }));
    const extra = stubs.filter(isHarmless);
    // Its light may fall on the far side of a seen wall.
    const unseen = lamps('unseen', 8).filter((lamp) =>
      isHidden(plain.sight({ ...lamp, range: 3.05 }).map((corner) => between({ a: lamp, b: corner }, 0.999))),
    );
    differences.walls += extra.length;
    differences.lamps += unseen.length;

    const renamed = lights.map((lamp, index) => ({ ...lamp, id: `other${9 - index}` })).reverse();
    const twin = play({ ...room([...walls, ...extra]), lights: [...unseen, ...renamed] }, moves, (world, turn) => {
      world.editWalls(turn % 2 ? { add: extra } : { remove: extra });
      for (const lamp of unseen) world.setLight({ ...lamp, colour: `#${turn}00` });
      world.add({ id: `thief-${turn}`, owner: 'bob', hidden: true, tags: ['thief'], ...moves[turn], light: undefined });
    });
    expect(twin).toBe(play({ ...room(walls), lights }, moves));
    differences.lit += +twin.includes('"level": 0.25');
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12) });
  expect(Math.min(differences.walls / 10, differences.lamps, differences.lit)).toBeGreaterThan(5);
});

test('a segment of a barrier that breaks out of sight stays whole in the view', () => {
  const level = room([wall(0, 5, 5, 5)]);
  const points = [at(5, 0), at(5, 5), at(5, 10)];
  const run = (broken) =>
    play(level, [at(1, 1), at(2, 1)], (world, turn) =>
      turn ? world.updatePiece('ice', { broken }) : world.addPiece({ id: 'ice', kind: 'barrier', points }),
    );
  expect(run([1])).toBe(run([]));
  expect(run([0])).not.toBe(run([]));
});
