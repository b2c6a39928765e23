import fc from 'fast-check';
import { createGrid, GridWorld } from 'fogline';
import PF from 'pathfinding';
import { expect, test } from 'vitest';
import { lengthOf } from '../../bench/scenarios.js';
import { seededRandom } from '../support/random.js';
import { cellsOf, game } from './pictures.js';

const at = (x, y = 0) => ({ x, y });

test('a path does not avoid a wall that nobody has seen, until it is seen', () => {
  const { world, view } = game('@...#..\n.......', { sightRadius: 1 });
  expect(view.findPath(at(0), at(6))).toBeUndefined();
  expect(view.findPath(at(0), at(6), { unseen: 'open' })).toEqual([0, 1, 2, 3, 4, 5, 6].map((x) => at(x)));
  world.move('hero', at(3));
  expect(view.findPath(at(0), at(6), { unseen: 'open' })).toContainEqual(at(4, 1));
});

test('a path cuts no corner', () => {
  expect(game('@#\n..').view.findPath(at(0), at(1, 1))).toEqual([at(0), at(0, 1), at(1, 1)]);
});

test('canStep allows what a path would: a passable neighbour, with no corner cut', () => {
  const { world } = game('.#..\n"@|.\n...+');
  const steps = (from) => cellsOf(world.level).filter((to) => world.canStep(from, to));
  expect(steps(at(1, 1))).toEqual([at(0, 1), at(0, 2), at(1, 2)]);
  expect([steps(at(2, 2)), world.canStep(at(0), at(-1))]).toEqual([[at(1, 2)], false]);
});

test('closed doors can be planned through, and locked ones and windows cannot', () => {
  const lengths = ['@+.', '@=.', '@|.'].map((drawing) => {
    const { world, view } = game(drawing);
    world.reveal('me', at(0));
    return ['blocked', 'open'].map((doors) => view.findPath(at(0), at(2), { doors })?.length ?? 0);
  });
  expect(lengths.join(' ')).toBe('0,3 0,0 0,0');
});

test('a path to where one stands is that cell, and there is none beyond the edge', () => {
  const { view } = game('@.');
  expect([view.findPath(at(0), at(0)), view.findPath(at(0), at(2), { unseen: 'open' })]).toEqual([[at(0)], undefined]);
});

test("on random maps a path is legal, and as short as Dijkstra's", () => {
  const dijkstra = new PF.DijkstraFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const density = random.pick([0.003, 0.05, 0.15, 0.3]);
      const size = { width: 2 + random.below(75), height: 2 + random.below(75) };
      const view = new GridWorld(
        createGrid({ ...size, tile: () => (random() < density ? 'wall' : 'floor') }),
      ).overview();
      const open = cellsOf(size).filter((cell) => view.tile(cell) === 'floor');
      fc.pre(open.length > 0);
      const grid = new PF.Grid(size.width, size.height);
      for (const cell of cellsOf(size)) grid.setWalkableAt(cell.x, cell.y, view.tile(cell) === 'floor');

      for (let search = 0; search < 6; search++) {
        const [from, to] = [random.pick(open), random.pick(open)];
        const expected = dijkstra.findPath(from.x, from.y, to.x, to.y, grid.clone()).map(([x, y]) => ({ x, y }));
        const path = view.findPath(from, to) ?? [];
        expect([path[0], path.at(-1)]).toEqual([expected[0], expected.at(-1)]);
        expect(lengthOf(path)).toBeCloseTo(lengthOf(expected), 9);
        const isLegal = (b, a) =>
          Math.hypot(a.x - b.x, a.y - b.y) < 1.5 &&
          [b, at(a.x, b.y), at(b.x, a.y)].every((c) => view.tile(c) === 'floor');
        expect(path.slice(1).filter((cell, index) => !isLegal(cell, path[index]))).toEqual([]);
      }
    }),
    { numRuns: 150 },
  );
});
