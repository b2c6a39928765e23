import fc from 'fast-check';
import { createGrid, GridWorld } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { cellsOf, changesOf, game } from './pictures.js';

const at = (x, y = 0) => ({ x, y });

test('a cell stays in sight until the last of hundreds of viewers has left', () => {
  const { world, view } = game('@.........', { sightRadius: 1 });
  const ids = Array.from({ length: 300 }, (_, index) => `unit-${index}`);
  for (const id of ids) world.add({ id, owner: 'me', ...at(8) });
  const fogs = ids.map((id) => {
    world.remove(id);
    return view.fog(at(9));
  });
  expect(fogs).toEqual([...Array(299).fill('visible'), 'remembered']);
});

test('each of forty players sees a unit come and go', () => {
  const { world } = game('@.........', { sightRadius: 1 });
  const players = Array.from({ length: 40 }, (_, index) => `player-${index}`);
  for (const owner of players) world.add({ id: owner, owner, ...at(8) });
  const witnesses = [7, 0, 9].map((x) => {
    world.move('hero', at(x));
    return players.filter((player) => world.view(player).entity('hero')).length;
  });
  expect(witnesses).toEqual([40, 0, 40]);
});

test('a listener who comes late is told only of what changes from then on', () => {
  const { world, view } = game('@.........', { sightRadius: 1 });
  world.move('hero', at(5));
  const changes = changesOf(view);
  world.move('hero', at(6));
  expect(changes.map(({ cells }) => cells)).toEqual([[at(4), at(7)]]);
});

test('on a map several words wide, sight, entities and events follow a crowd on the move', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const size = { width: random.pick([31, 32, 63, 64, 70]), height: 1 + random.below(6) };
      const world = new GridWorld(createGrid({ ...size, tile: () => (random() < 0.1 ? 'wall' : 'floor') }));
      const cells = cellsOf(size);
      const view = world.view('me');
      const changes = changesOf(view);
      for (let index = 0; index < 12; index++) {
        const sightRadius = random.pick([0, 2, 5, 15, 20]);
        world.add({ id: `${index}`, owner: index < 5 ? 'me' : 'them', sightRadius, ...random.pick(cells) });
      }
      for (let turn = 0; turn < 6; turn++) {
        const before = cells.map((cell) => view.fog(cell));
        changes.length = 0;
        world.batch(() => {
          for (const { id, x, y } of world.entities().filter(() => random() < 0.5)) {
            world.move(id, at((x + size.width + random.below(9) - 4) % size.width, y));
          }
        });
        const own = world.entities().filter(({ owner }) => owner === 'me');
        const inSight = (cell) => own.some((unit) => world.canSee(unit, cell, unit.sightRadius));
        const ids = (entities) => entities.map(({ id }) => id);
        expect(cells.filter((cell) => view.fog(cell) === 'visible')).toEqual(cells.filter(inSight));
        expect(ids(view.entities())).toEqual(ids(world.entities().filter(inSight)));
        expect(changes[0]?.cells ?? []).toEqual(cells.filter((cell, index) => view.fog(cell) !== before[index]));
      }
    }),
    { numRuns: 40 },
  );
});

test('a player who leaves and joins again in one batch follows their entity in the new view alone', () => {
  const { world, view: old } = game('@....');
  world.batch(() => {
    world.removePlayer('me');
    world.add({ id: 'heir', owner: 'me', ...at(1) });
  });
  const before = old.entities();
  world.move('heir', at(3));
  expect(world.view('me').entity('heir')).toMatchObject(at(3));
  expect(old.entity('heir')).toEqual(before.find(({ id }) => id === 'heir'));
});
