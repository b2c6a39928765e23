// What a game master does: edits walls and doors, and shares, reveals and hides parts of the map.
import fc from 'fast-check';
import { loadWorld, saveWorld, VectorWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import {
  at,
  contains,
  distance,
  distanceTo,
  edgesOf,
  randomPoint,
  randomWalls,
  room,
  totalArea,
  wall,
} from './support.js';

const EAST = { x: 5, y: 0, width: 5, height: 10 };
const endsOf = (walls) => walls.map(({ a, b }) => [a.x, a.y, b.x, b.y].join(' '));
const doorsOf = (view) => view.doors().map(({ id, state, fog }) => `${id} ${state} ${fog}`);

/** Two rooms with a door between them and a crate in the east. Ann is in the west. */
function twoRooms(door = {}) {
  const walls = [wall(5, 0, 5, 4), wall(5, 6, 5, 10), wall(7, 1, 9, 1)];
  const world = new VectorWorld(room(walls, [{ id: 'door', ...wall(5, 4, 5, 6), ...door }]));
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  return { world, view: world.view('ann') };
}

test('a player keeps a removed wall until they see its place, and only that part goes', () => {
  const world = new VectorWorld(room([wall(0, 5, 10, 5)]));
  world.add({ id: 'scout', owner: 'ann', x: 3, y: 3 });
  world.update('scout', { sightRadius: 1 });
  world.editWalls({ remove: [wall(10, 5, 0, 5)], add: [wall(0, 8, 10, 8, { terrain: true })] });
  expect([endsOf(world.walls()), endsOf(world.overview().walls())]).toEqual([['0 8 10 8'], ['0 8 10 8']]);
  for (const each of [world, loadWorld(saveWorld(world))]) {
    expect(endsOf(each.view('ann').walls())).toEqual(['0 5 10 5']);
    each.update('scout', { sightRadius: 2.5 });
    const left = each
      .view('ann')
      .walls()
      .flatMap(({ a, b }) => [a.x, b.x]);
    expect(left).toEqual([0, expect.closeTo(1.5, 2), expect.closeTo(4.5, 2), 10]);
    each.update('scout', { sightRadius: Infinity });
    expect(each.view('ann').walls()).toMatchObject([{ a: at(0, 8), b: at(10, 8), terrain: true }]);
  }
});

test('a wall that is replaced by one just like it, or by a secret door, tells nobody', () => {
  const { world, view } = twoRooms();
  const listener = vi.fn();
  view.subscribe(listener);
  world.batch(() => {
    world.editWalls({ remove: [wall(5, 0, 5, 4)], add: [wall(5, 0, 5, 1), wall(5, 2, 5, 4)] });
    world.addDoor({ id: 'secret', secret: true, ...wall(5, 1, 5, 2) });
  });
  expect(listener).not.toHaveBeenCalled();
  world.removeDoor('secret');
  expect(endsOf(view.walls())).toEqual(['5 0 5 1', '5 2 5 4', '5 6 5 10']);
});

test('a wall that becomes a window is known as a window alone', () => {
  const { world, view } = twoRooms();
  world.editWalls({ remove: [wall(5, 6, 5, 10)], add: [wall(5, 6, 5, 10, { blocksSight: false })] });
  expect(view.walls().map(({ blocksSight }) => blocksSight)).toEqual([true, false]);
  expect(view.fog(at(7, 9))).toBe('visible');
});

test('a removed door is kept until its place is seen, and a new one is unknown until then', () => {
  const { world, view } = twoRooms();
  world.update('scout', { sightRadius: 1 });
  world.removeDoor('door');
  world.addDoor({ id: 'hatch', ...wall(1, 1, 2, 1) });
  expect([doorsOf(view), doorsOf(world.overview())]).toEqual([['door closed remembered'], ['hatch closed visible']]);
  world.update('scout', { sightRadius: Infinity });
  expect(doorsOf(view)).toEqual(['hatch closed visible']);
});

test('a bad edit changes nothing, and a restart brings back the level', () => {
  const { world } = twoRooms();
  const before = saveWorld(world);
  expectRefusal(
    () => world.editWalls({ add: [wall(1, 1, 2, 2)], remove: [wall(0, 0, 1, 1)] }),
    'unknown-id',
    /no wall from/,
  );
  expectRefusal(
    () => world.editWalls({ remove: [wall(5, 0, 5, 4)], add: [{ a: at(1, 1) }] }),
    'bad-argument',
    /add\[0\]\.b/,
  );
  expectRefusal(() => world.addDoor({ id: 'door', ...wall(1, 1, 2, 2) }), 'duplicate-id');
  expectRefusal(() => world.addDoor(wall(1, 1, 2, 2)), 'bad-argument', /^A door: its id/);
  expectRefusal(() => world.addDoor({ id: 'dot', ...wall(1, 1, 1, 1) }), 'bad-argument', /must be apart/);
  expectRefusal(() => world.reveal('ann', [at(1, 1), at(2, 2)]), 'bad-argument', /three or more/);
  expectRefusal(() => world.forget('ann', { x: 1, y: 1 }), 'bad-argument', /width, height/);
  const edit = () => {
    world.editWalls({ remove: [wall(5, 0, 5, 4)], add: [wall(1, 1, 2, 2)] });
    world.removeDoor('door');
    world.addDoor({ id: 'door', ...wall(1, 8, 2, 8) });
    world.setLight({ id: 'lamp', x: 1, y: 1, radius: 2 });
  };
  const editAndThrow = () => {
    edit();
    throw new Error('No.');
  };
  expect(() => world.batch(editAndThrow)).toThrow('No.');
  expect(saveWorld(world)).toEqual(before);
  edit();
  world.restart();
  expect(saveWorld(world)).toEqual(before);
});

test('a share gives sight, hidden entities and memory, but no discoveries, and the memory outlasts it', () => {
  const { world, view } = twoRooms({ secret: true });
  world.add({ id: 'spy', owner: 'bob', x: 8, y: 5, hidden: true });
  world.discover('bob', 'door');
  world.update('spy', { sightRadius: 1 });
  world.share('bob', 'ann');
  world.share('bob', 'cy');
  expect([world.isSharing('bob', 'ann'), world.isSharing('ann', 'bob')]).toEqual([true, false]);
  expect([view.fog(at(8, 5.5)), view.fog(at(6, 9)), view.entity('spy')?.fog]).toEqual([
    'visible',
    'remembered',
    'visible',
  ]);
  for (const each of [view, world.view('cy')])
    expect([endsOf(each.walls()), each.doors()]).toEqual([['5 0 5 10', '7 1 9 1'], []]);
  expect(world.view('bob').fog(at(2, 5))).toBe('unseen');
  world.unshare('bob', 'ann');
  expect([view.fog(at(8, 5.5)), view.entity('spy'), view.sight().length]).toEqual(['remembered', undefined, 1]);
});

test("a share does not bring back a wall from the giver's older memory", () => {
  const { world, view } = twoRooms();
  world.add({ id: 'guard', owner: 'bob', x: 8, y: 5 });
  world.remove('guard');
  world.editWalls({ remove: [wall(7, 1, 9, 1)] });
  world.move('scout', at(8, 5));
  world.share('bob', 'ann');
  expect([world.view('bob').walls().length, view.walls().length]).toEqual([3, 2]);
});

test('a revealed area has its walls and doors, but no entities, and changes nothing that was known', () => {
  const { world, view } = twoRooms({ secret: true });
  world.add({ id: 'chest', x: 8, y: 5, ghost: true });
  world.reveal('bob', [at(5, 0), at(8, 0), at(8, 10), at(5, 10)]);
  const bob = world.view('bob');
  expect([endsOf(bob.walls()), bob.doors(), bob.entities()]).toEqual([['5 0 5 10', '7 1 8 1'], [], []]);
  expect([totalArea(bob.explored()), bob.fog(at(7, 5))]).toEqual([30, 'remembered']);

  world.discover('ann', 'door');
  world.update('scout', { sightRadius: 1 });
  world.editWalls({ add: [wall(1, 1, 2, 1)] });
  world.setState('door', 'open');
  world.reveal('ann', { x: -5, y: -5, width: 20, height: 20 });
  expect([endsOf(view.walls()), doorsOf(view)]).toEqual([
    ['5 0 5 4', '5 6 5 10', '7 1 9 1'],
    ['door closed remembered'],
  ]);
});

test('a forgotten area is as if never seen, and what is in sight stays', () => {
  const { world, view } = twoRooms();
  const outputs = () => [view.explored(), view.walls(), view.doors(), view.pieces(), view.entities(), view.sight()];
  const before = outputs();
  for (const area of [EAST, undefined]) {
    world.restart();
    world.addDoor({ id: 'hatch', ...wall(7, 8, 8, 8) });
    world.addPiece({ id: 'smoke', kind: 'smoke', x: 9, y: 3, radius: 0.5 });
    if (!world.entity('chest')) world.add({ id: 'chest', x: 9, y: 5, ghost: true });
    world.move('scout', at(7, 5));
    world.move('scout', at(2, 5));
    expect([view.doors().length, view.pieces().length, view.entities().length]).toEqual([2, 1, 2]);
    world.forget('ann', area);
    expect(outputs()).toEqual(before);
  }
});

test('any run of looks, reveals and forgettings leaves what was last done to each place', () => {
  let checked = 0;
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const world = new VectorWorld(room(randomWalls(random, 25)), { sightRadius: 3 });
    const view = world.view('ann');
    const tidyPoint = () => at(random.below(13) - 1, random.below(13) - 1);
    const deeds = Array.from({ length: 12 }, () => {
      const deed = random.pick(['look', 'look', 'reveal', 'forget']);
      if (deed !== 'look') {
        const polygon = Array.from(
          { length: 3 + random.below(3) },
          random.pick([tidyPoint, () => randomPoint(random)]),
        );
        world[deed]('ann', polygon);
        return { polygon, knows: deed === 'reveal' };
      }
      const place = randomPoint(random);
      world.add({ id: 'scout', owner: 'ann', ...place });
      world.remove('scout');
      return { polygon: world.sight({ ...place, range: 3 }), knows: true };
    });
    for (const spot of Array.from({ length: 40 }, () => randomPoint(random))) {
      if (deeds.some(({ polygon }) => edgesOf(polygon).some((edge) => distanceTo(edge, spot) < 1e-3))) continue;
      const knows = deeds.findLast(({ polygon }) => contains(polygon, spot))?.knows ?? false;
      const windings = view.explored().flatMap((ring) => (contains(ring, spot) ? Math.sign(totalArea([ring])) : []));
      expect([view.fog(spot), windings.reduce((sum, sign) => sum + sign, 0)]).toEqual([
        knows ? 'remembered' : 'unseen',
        +knows,
      ]);
      checked++;
    }
    for (const { a, b } of view.walls().filter((each) => distance(each.a, each.b) > 1e-3)) {
      const beside = [-1e-4, 1e-4].flatMap((x) =>
        [-1e-4, 1e-4].map((y) => at((a.x + b.x) / 2 + x, (a.y + b.y) / 2 + y)),
      );
      expect(beside.map((each) => view.fog(each))).toContain('remembered');
    }
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 40) });
  expect(checked).toBeGreaterThan(400);
});
