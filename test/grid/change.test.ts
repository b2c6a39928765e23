// What a listener is given. One step takes a shorter way than other changes do, which must not show.
import { createGrid, GridWorld } from 'fogline';
import { expect, test } from 'vitest';
import { game } from './pictures.js';

const at = (x, y = 0) => ({ x, y });

/** The changes themselves, and no copies of them. */
function changesOf(view) {
  const changes = [];
  view.subscribe((change) => changes.push(change));
  return changes;
}

function visited({ eachCell }) {
  const cells = [];
  eachCell((x, y) => cells.push({ x, y }));
  return cells;
}

test.each([
  ['a step', at(1), [at(2)]],
  ['a jump', at(7), [at(0), at(1), at(6), at(7), at(8)]],
])('the change of %s reads the same as a copy, as JSON and through a Proxy', (_, to, cells) => {
  const { world, view } = game('@.........', { sightRadius: 1 });
  const changes = changesOf(view);
  world.move('hero', to);
  const [change] = changes;
  const expected = { cells, entities: ['hero'], appeared: [], vanished: [], doors: [] };
  const wrapped = new Proxy(change, {});
  for (const copy of [{ ...wrapped }, { ...change }, structuredClone(change), JSON.parse(JSON.stringify(change))]) {
    expect(copy).toStrictEqual(expected);
  }
  expect(visited(wrapped)).toEqual(cells);
  expect(wrapped.cells).toBe(change.cells);
  expect([change, change.cells, change.doors, ...change.cells].every(Object.isFrozen)).toBe(true);
});

test('two units that change places change no cell', () => {
  const { world, view } = game('@.........', { sightRadius: 1 });
  world.add({ id: 'scout', owner: 'me', ...at(8) });
  const changes = changesOf(view);
  world.batch(() => {
    world.move('hero', at(8));
    world.move('scout', at(0));
  });
  expect(changes.map(({ cells, entities }) => ({ cells, entities }))).toEqual([
    { cells: [], entities: ['hero', 'scout'] },
  ]);
});

test.each([2, 200])('with radius %i, each step lists the cells that come into sight and leave it', (sightRadius) => {
  const level = createGrid({ width: 500, height: 420, tile: () => 'floor' });
  const world = new GridWorld(level, { sightRadius });
  world.add({ id: 'hero', owner: 'me', ...at(220, 210) });
  const changes = changesOf(world.view('me'));
  const inRange = (heroX, x, y) => (x - heroX) ** 2 + (y - 210) ** 2 <= sightRadius * (sightRadius + 1);
  for (const heroX of [221, 222, 223]) {
    world.move('hero', at(heroX, 210));
    const cells = [];
    for (let y = 0; y < level.height; y++) {
      for (let x = 0; x < level.width; x++) if (inRange(heroX, x, y) !== inRange(heroX - 1, x, y)) cells.push(at(x, y));
    }
    expect(changes.at(-1).cells).toEqual(cells);
    expect(visited(changes.at(-1))).toEqual(cells);
  }
});
