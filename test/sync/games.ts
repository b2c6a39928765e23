// A random game in each space: `{ world, player, moves, outputs(view) }`, where a move is a function of a world.
import fc from 'fast-check';
import { RoomWorld, VectorWorld } from 'fogline';
import { MIXES } from '../grid/geometry.js';
import { newWorld, outputsOf, randomLevel, randomMoves } from '../grid/play.js';
import { anyLevel, anyMoves, outputs, play } from '../rooms/support.js';
import { seededRandom } from '../support/random.js';
import { at, randomPoint, randomWalls, room, wall, withRandomKinds } from '../vector/support.js';

function grid(seed) {
  // Half of the games are on squares with edges and level ground.
  const level = randomLevel(seed, seed % 4 < 2 ? {} : MIXES[(seed >> 2) % MIXES.length]);
  return { world: newWorld(level), player: 'me', moves: randomMoves(seed, 50), outputs: outputsOf };
}

function rooms(seed) {
  const [[level, moves]] = fc.sample(fc.tuple(anyLevel, anyMoves), { seed, numRuns: 1, unbiased: true });
  const world = new RoomWorld(level, { layout: ['explored', 'explored', 'world'][seed % 3] });
  world.enter('ada');
  return {
    world,
    player: 'ada',
    moves: [
      ...moves.map((move) => (each) => play(each, move)),
      (each) => each.addRoom({ id: 'annex', exits: { north: 'r0' } }),
      (each) => each.enter('ada', 'annex'),
      (each) => each.restart(),
    ],
    outputs: (view) => JSON.stringify(outputs(view)),
  };
}

function vector(seed) {
  const doors = [
    { id: 'a', ...wall(5, 4, 5, 6), secret: true },
    { id: 'b', ...wall(2, 2, 3, 3), kind: 'rotating-door' },
  ];
  const someWalls = (random, count) => withRandomKinds(random, randomWalls(random, count));
  const lights = [{ id: 'lamp', x: 4, y: 4, radius: 4, colour: 'gold' }];
  const world = new VectorWorld(
    { ...room(someWalls(seededRandom(seed), 12), doors), lights },
    { dark: seed % 2 === 1 },
  );
  world.add({ id: 'ann', owner: 'ann', x: 1, y: 1, sightRadius: Infinity, angle: Infinity });
  world.add({
    id: 'dog',
    owner: 'ann',
    x: 2,
    y: 8,
    sightRadius: 2,
    darkvision: Infinity,
    senses: [{ tag: 'rat', radius: Infinity }],
  });
  world.add({ id: 'rat', x: 3, y: 3, radius: 0.4, lastSeen: true, tags: ['rat'], light: 2, layer: 3 });
  world.add({ id: 'bob', owner: 'bob', x: 9, y: 9, sightRadius: 3, angle: 2, ghost: true, data: { health: 3 } });
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 7, y: 3, radius: 1 });
  world.addPiece({ id: 'ice', kind: 'barrier', points: [at(1, 6), at(3, 6), at(4, 9)] });
  const turn = (number) => (each) => {
    const random = seededRandom(seed + number);
    each.update(random.pick(['ann', 'bob', 'dog', 'rat']), { ...randomPoint(random), facing: random() * 7 });
    random.pick([
      () => each.setState(random.pick(['a', 'b']), random.pick(['open', 'closed'])),
      () => each.updatePiece('smoke', { ...randomPoint(random), state: random.pick(['active', 'faded']) }),
      () => each.updatePiece('ice', { broken: [random.below(2)] }),
      () => each.discover(random.pick(['ann', 'bob']), 'a'),
    ])();
    const area = Array.from({ length: 3 }, () => randomPoint(random));
    random.pick([
      () => each.editWalls({ remove: [random.pick(each.walls())], add: someWalls(random, 1) }),
      () => (each.doors().length > 2 ? each.removeDoor('c') : each.addDoor({ id: 'c', a: area[0], b: area[1] })),
      () => each.setLight({ id: random.pick(['lamp', 'candle']), ...area[0], radius: 3 }),
      () => each.configure({ dark: !each.options.dark }),
      () => each[each.isSharing('bob', 'ann') ? 'unshare' : 'share']('bob', 'ann'),
      () => each.reveal('ann', area),
      () => each.forget('ann', area),
    ])();
  };
  return {
    world,
    player: 'ann',
    moves: [...Array.from({ length: 10 }, (_, number) => turn(number + 1)), (each) => each.restart()],
    outputs: (view) => [
      [view.width, view.sight(), view.explored(), view.walls(), view.doors(), view.pieces(), view.entities()],
      [view.dark, view.litAreas(), view.findPath(at(1, 1), at(6, 7))],
    ],
  };
}

export const GAMES = { grid, rooms, vector };
export const KINDS = Object.keys(GAMES);

export function forGames(kind, check) {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    check(GAMES[kind](seed), seededRandom(seed));
  });
  fc.assert(property, { numRuns: kind === 'vector' ? 8 : 30 });
}
