import fc from 'fast-check';
import { createGrid, GridWorld } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import { geometryOf, isAt, MIXES, sizeFor } from './geometry.js';
import { cellsUnder } from './perception-rule.js';
import { cellsOf, game, HEIGHTS, TILES } from './pictures.js';

const at = (x, y = 0) => ({ x, y });
const key = ({ x, y }) => `${x},${y}`;
const STEPS = cellsOf({ width: 3, height: 3 }).map(({ x, y }) => at(x - 1, y - 1));

/** The cost of a step by the documented rule, from what a view says of each cell. */
function stepCosts(view, options, ends) {
  const { costs = {}, directions = 8, unseen, doors, entities } = options;
  const { hex, steps, onMap } = geometryOf(view);
  const owned = view.entities().filter(({ owner }) => owner && entities === 'blocked');
  const inTheWay = owned
    .map((entity) => cellsUnder(entity, view))
    .filter((cells) => !cells.some((cell) => ends.map(key).includes(key(cell))));
  const blocked = new Set(inTheWay.flat().map(key));
  const costOf = (point) => {
    const cell = onMap(point);
    if (!cell || blocked.has(key(cell))) return Infinity;
    const kind = view.tileKind(view.tile(cell));
    if (!kind) return unseen === 'open' ? 1 : Infinity;
    const given = typeof costs === 'function' ? costs(kind.name, cell) : costs[kind.name];
    return (
      given ?? (kind.blocksMovement && !(doors === 'open' && kind.door === 'closed') ? Infinity : (kind.cost ?? 1))
    );
  };
  const unrolledStep = (a, b) => {
    if (steps(a, b) !== 1) return Infinity;
    if (hex || a.x === b.x || a.y === b.y) return costOf(b);
    return directions === 8 && costOf(at(a.x, b.y)) + costOf(at(b.x, a.y)) < Infinity
      ? costOf(b) * Math.SQRT2
      : Infinity;
  };
  /** Each cell that one step leads to, with what that costs. */
  const exits = (a) =>
    STEPS.map(({ x, y }) => at(a.x + x, a.y + y))
      .filter(onMap)
      .map((next) => ({ ...onMap(next), cost: unrolledStep(a, next) }));
  const step = (a, b) => Math.min(...exits(a).map((next) => (onMap(b) && isAt(next, onMap(b)) ? next.cost : Infinity)));
  return { costOf, step, exits };
}

function dijkstra(from, { exits }) {
  const settled = new Map();
  const waiting = [{ ...from, cost: 0 }];
  while (waiting.length > 0) {
    const cell = waiting.sort((a, b) => b.cost - a.cost).pop();
    if (settled.has(key(cell))) continue;
    settled.set(key(cell), cell.cost);
    for (const { x, y, cost } of exits(cell)) {
      if (cost < Infinity && !settled.has(key({ x, y }))) waiting.push({ x, y, cost: cell.cost + cost });
    }
  }
  return settled;
}

function randomGame(random, options = {}) {
  const { pick, below } = random;
  const { hex, wrap, heights } = random() < 0.4 ? {} : pick(MIXES);
  const size = sizeFor({ hex, wrap }, 3 + below(22), 3 + below(14));
  const ground = pick([['floor'], ['floor', 'floor', 'road', 'marsh']]);
  const tile = () =>
    pick(random() < 0.22 ? ['wall', 'wall', 'water', 'door', 'bush', ...(heights ? ['knoll', 'peak'] : [])] : ground);
  const world = new GridWorld(
    createGrid({ ...size, hex, wrap, tiles: { ...TILES, ...(heights && HEIGHTS) }, tile }),
    options,
  );
  return { world, size, anywhere: () => at(below(size.width - 1), below(size.height - 1)) };
}

test("paths, move ranges and canStep agree with Dijkstra's search, for any mix of options", () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const { pick } = random;
      const { world, size, anywhere } = randomGame(random, { sightRadius: 6 });
      for (const id of 'abcdef') {
        const large = pick([undefined, undefined, { width: 2, height: 2 }]);
        world.add({ id, owner: pick(['me', 'foe', undefined]), ...anywhere(), size: large });
      }
      world.reveal('me', anywhere(), 9);
      for (const view of [world.view('me'), world.overview(), world.view('me')]) {
        const options = {
          directions: pick([undefined, 4, 8]),
          unseen: pick([undefined, 'open']),
          doors: pick([undefined, 'open']),
          entities: pick([undefined, 'blocked']),
          costs: pick([
            undefined,
            undefined,
            { water: 0.25, marsh: Infinity, road: 0 },
            { floor: 300, marsh: 0.3, road: 0.01 },
            (tile, { x }) => (tile === 'floor' ? 0.1 + (x % 3) : undefined),
          ]),
        };
        const [from, to] = [anywhere(), anywhere()];
        const rule = stepCosts(view, options, [from, to]);
        const { costOf, step } = rule;
        const cheapest = costOf(from) + costOf(to) < Infinity ? dijkstra(from, rule).get(key(to)) : undefined;
        const path = view.findPath(from, to, options);
        expect(path && [path[0], path.at(-1)]).toEqual(cheapest === undefined ? undefined : [from, to]);
        if (path) expect(path.slice(1).reduce((sum, cell, i) => sum + step(path[i], cell), 0)).toBeCloseTo(cheapest, 7);

        const budget = pick([0, 2, 5.5, Infinity]);
        const within = [...dijkstra(from, stepCosts(view, options, [from]))].filter(([, cost]) => cost < budget + 1e-9);
        const range = view.reachable(from, budget, options);
        expect(range[0]).toEqual({ ...from, cost: 0 });
        expect(range.map((cell) => `${key(cell)} ${cell.cost.toFixed(6)}`).sort()).toEqual(
          within.map(([cell, cost]) => `${cell} ${cost.toFixed(6)}`).sort(),
        );
        if (view.player === undefined) {
          const near = [...STEPS, at(2)].map(({ x, y }) => at(from.x + x, from.y + y));
          expect(near.filter((cell) => world.canStep(from, cell, options))).toEqual(
            near.filter((cell) => stepCosts(view, options, [from, cell]).step(from, cell) < Infinity),
          );
        }
        world.move(pick([...'abcdef']), at(size.width >> 1, 0));
      }
    }),
    { numRuns: 150 },
  );
});

test('a ship crosses only water, and a rook-like walker never goes diagonally', () => {
  const { world, view } = game('@..\n...');
  for (const cell of [at(0), at(0, 1), at(1, 1), at(2, 1), at(2)]) world.setTile(cell, 'water');
  const sailing = view.findPath(at(0), at(2), { costs: { water: 1, floor: Infinity } });
  expect(sailing.map(key).join(' ')).toBe('0,0 0,1 1,1 2,1 2,0');
  expect(game('@.\n..').view.findPath(at(0), at(1, 1), { directions: 4 })).toHaveLength(3);
});

test('a seen unit blocks a corridor unless it is the goal, and a hidden one does not', () => {
  const { world, view } = game('@....');
  const options = { entities: 'blocked' };
  world.add({ id: 'orc', owner: 'foe', ...at(2), hidden: true });
  expect([view.findPath(at(0), at(4), options).length, view.reachable(at(0), 9, options).length]).toEqual([5, 5]);
  world.update('orc', { hidden: false });
  expect([view.findPath(at(0), at(4), options), view.findPath(at(0), at(2), options).length]).toEqual([undefined, 3]);
  expect(view.reachable(at(0), 9, options)).toHaveLength(2);
});

test("a game's cost function is asked once for each known cell, and may itself search", () => {
  const { view } = game('@.....', { sightRadius: 3 });
  const asked = [];
  const costs = (_, cell) => [asked.push(cell.x), view.reachable(cell, 1).length][1];
  expect(view.reachable(at(0), 99, { costs, unseen: 'open' }).map(({ cost }) => cost)).toEqual([0, 3, 6, 8, 9, 10]);
  expect(asked.sort()).toEqual([0, 1, 2, 3]);
});

test.each([
  [{ directions: 6 }, /directions must be one of 4, 8/],
  [{ entities: true }, /entities must be one of/],
  [{ costs: { floor: -1 } }, /cost of "floor"/],
  [{ costs: () => Number.NaN }, /cost of "floor"/],
  [{ costs: new Map() }, /a Map/],
  [{ cost: {} }, /"cost"/],
])('the options %j are refused', (options, message) => {
  const { world, view } = game('@.');
  expectRefusal(() => view.findPath(at(0), at(1), options), 'bad-argument', message);
  expectRefusal(() => world.canStep(at(0), at(1), options), 'bad-argument', message);
});

/** Walks a step at a time until `explore` gives up, and returns how many steps that took. */
function autoExplore(world, options, limit) {
  const view = world.view('me');
  for (let steps = 0; steps < limit; steps++) {
    const path = view.explore(world.entity('hero'), options);
    if (!path) return steps;
    const door = world.doorAt(path[1]);
    if (door) world.setState(door.id, 'open');
    expect(world.canStep(path[0], path[1], options)).toBe(true);
    world.move('hero', path[1]);
  }
  return Infinity;
}

test('exploring comes to an end on any map and with any eyes, and with good ones sees all that can be reached', () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const { pick } = random;
      const dark = random() < 0.6;
      const { world, size, anywhere } = randomGame(random, { dark, sightRadius: 4 });
      const [start, light] = [anywhere(), pick([undefined, 0, 2])];
      const weakness = pick([{}, {}, {}, { angle: 1.5 }, { sightRadius: 0.7 }]);
      world.add({ id: 'hero', owner: 'me', ...start, light, ...weakness });
      for (const id of 'abc') world.add({ id, ...anywhere(), light: 3 });
      const options = { directions: pick([4, 8]), doors: 'open' };
      expect(autoExplore(world, options, 6 * size.width * size.height)).toBeLessThan(Infinity);
      if (Object.keys(weakness).length > 0 || (dark && !light)) return;
      const reachable = world.overview().reachable(world.entity('hero'), Infinity, options);
      expect(reachable.filter((cell) => world.view('me').fog(cell) === 'unseen')).toEqual([]);
    }),
    { numRuns: 100 },
  );
});

test('exploring goes to the nearest frontier, and tries the dark places again once there is a torch', () => {
  const { world, view } = game('........@..........', { dark: true, sightRadius: 9 });
  world.add({ id: 'lamp', ...at(9), light: 3 });
  expect(view.explore(at(8))).toEqual([at(8), at(7), at(6)]);
  expect(autoExplore(world, {}, 99)).toBe(8);
  world.update('hero', { light: 1 });
  autoExplore(world, {}, 99);
  expect(view.bounds().width).toBe(19);
});

test('a dog that sees nothing does not end exploring for the hero with the torch', () => {
  const { world, view } = game('@.........', { dark: true });
  world.update('hero', { light: 1 });
  world.add({ id: 'dog', owner: 'me', ...at(1) });
  expect(view.explore(at(0))).toEqual([at(0), at(1)]);
  world.move('dog', at(0));
  expect([view.explore(view.entity('dog')), view.explore(view.entity('hero'))]).toEqual([undefined, [at(0), at(1)]]);
  autoExplore(world, {}, 99);
  expect(view.bounds().width).toBe(10);
});

test('a hero with a cone who turns as it walks also explores what lay behind it', () => {
  const { world, view } = game('@.........', { sightRadius: 2 });
  world.add({ id: 'spy', owner: 'them', ...at(5), facing: 0, angle: 1 });
  const theirs = world.view('them');
  for (let path = theirs.explore(at(5)); path; path = theirs.explore(path[1])) {
    world.update('spy', { ...path[1], facing: path[1].x > path[0].x ? 0 : Math.PI });
  }
  expect([theirs.bounds().width, view.bounds().width]).toEqual([10, 3]);
});

test("exploring from a game's own object, whose id is no entity's, still honours the dead ends", () => {
  const { world, view } = game('@..', { sightRadius: 0 });
  world.move('hero', at(1));
  expect(view.explore({ ...at(1), id: 'player 7' })).toBeUndefined();
});
