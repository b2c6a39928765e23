import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { cellsOf, changesOf, game, openRoom, shown } from './pictures.js';
import { newWorld, randomLevel } from './play.js';

const at = (x, y = 0) => ({ x, y });
const corridor = () => game('@...........', { sightRadius: 2 });

test('in a new game the nearby cells are in sight and a far corner is never seen', () => {
  const { world, view } = game(openRoom(20, 2));
  expect([at(2, 2), at(3, 3), at(7, 2)].map((cell) => view.fog(cell))).toEqual(['visible', 'visible', 'visible']);
  expect([view.fog(at(19, 19)), view.tile(at(19, 19))]).toEqual(['unseen', undefined]);
  expect(world.options).toMatchObject({ sightRadius: 5, mapRadius: 8, scoutRadius: 12 });
});

test('after walking 3 cells with radius 2, the starting cell is remembered', () => {
  const { world, view } = corridor();
  for (const x of [1, 2, 3]) world.move('hero', at(x));
  expect(view.fog(at(0))).toBe('remembered');
});

test('on any walk, no cell returns to never seen', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const world = newWorld(randomLevel(seed));
      const random = seededRandom(seed);
      const cells = cellsOf(world.level);
      for (let step = 0; step < 20; step++) {
        const known = cells.filter((cell) => world.view('me').fog(cell) !== 'unseen');
        world.move('me', random.pick(cells));
        expect(known.filter((cell) => world.view('me').fog(cell) === 'unseen')).toEqual([]);
      }
    }),
    { numRuns: 20 },
  );
});

describe('a floor that became a door out of sight', () => {
  const setUp = () => {
    const { world, view } = corridor();
    world.move('hero', at(5));
    const changes = changesOf(view);
    world.setTile(at(0), 'door');
    return { world, view, changes };
  };

  test('still shows as floor on the minimap, and no listener is called', () => {
    const { view, changes } = setUp();
    expect(view.minimap(at(5), 5)[5][0]).toEqual({ fog: 'remembered', tile: 'floor' });
    expect([changes, view.doors()]).toEqual([[], []]);
  });

  test('shows the door once it is back in sight', () => {
    const { world, view } = setUp();
    world.move('hero', at(2));
    expect(view.minimap(at(2), 2)[2][0]).toEqual({ fog: 'visible', tile: 'door' });
    expect(view.doors()).toEqual([{ id: 'door-0-0', state: 'closed', fog: 'visible', cells: [at(0)] }]);
  });
});

describe('a scroll', () => {
  test('makes far cells and cells behind walls remembered, and none of them is in sight', () => {
    const { world, view } = game('@.#............');
    world.add({ id: 'rat', ghost: true, ...at(4) });
    world.reveal('me', at(0));
    expect(shown(view)).toBe('@.#..........??');
    expect([2, 3, 12].map((x) => view.fog(at(x)))).toEqual(['visible', 'remembered', 'remembered']);
    expect(view.entities().map(({ id }) => id)).toEqual(['hero']);
  });

  test('changes no memory', () => {
    const { world, view } = corridor();
    world.move('hero', at(5));
    world.setTile(at(0), 'wall');
    world.reveal('me', at(5));
    expect(shown(view)).toBe('.....@......');
  });

  test('of radius 0 does nothing', () => {
    const { world, view } = corridor();
    world.configure({ scoutRadius: 0 });
    world.reveal('me', at(9));
    expect(view.fog(at(9))).toBe('unseen');
  });
});

test('after a new run the player is at the start, the cells around are in sight, and all else is never seen', () => {
  const { world, view } = game('@+..........', { sightRadius: 2 });
  world.setState('door-1-0', 'open');
  world.setTile(at(9), 'wall');
  world.add({ id: 'tower', ghost: true, ...at(5) });
  for (const x of [5, 11]) world.move('hero', at(x));
  world.restart();
  expect(shown(view)).toBe('@+??????????');
  expect(view.fog(at(1))).toBe('visible');
  expect(view.entities().map(({ id }) => id)).toEqual(['hero']);
  expect([world.tile(at(9)), view.bounds()]).toEqual(['floor', { x: 0, y: 0, width: 2, height: 1 }]);
});

test('a new run that ends as the old one did tells no listener', () => {
  const { world, view } = game('@..+.G......', { sightRadius: 2 });
  const begin = () => {
    world.restart();
    world.reveal('me', at(0), 6);
    world.discover('me', at(5));
  };
  begin();
  const changes = changesOf(view);
  world.batch(begin);
  expect(changes).toEqual([]);
});

test('in a corner, a minimap of radius 2 is 5 × 5 with the player in the middle and the rest outside', () => {
  const rows = game(openRoom(9, 0)).view.minimap(at(0), 2);
  expect(rows.map((row) => row.map(({ fog }) => fog[0]).join(''))).toEqual([
    'ooooo',
    'ooooo',
    'oovvv',
    'oovvv',
    'oovvv',
  ]);
});

describe('entities', () => {
  const others = (view) => view.entities().filter(({ id }) => id !== 'hero');

  test('something placed in plain sight appears before the viewer moves', () => {
    const { world, view } = corridor();
    world.add({ id: 'rat', kind: 'rat', ...at(2) });
    world.setTile(at(1), 'hills');
    expect(others(view)).toEqual([{ id: 'rat', kind: 'rat', x: 2, y: 0, fog: 'visible' }]);
    expect(view.tile(at(1))).toBe('hills');
  });

  test('another entity is listed only while in sight', () => {
    const { world, view } = corridor();
    world.add({ id: 'rat', ...at(2) });
    world.move('rat', at(3));
    expect(others(view)).toEqual([]);
  });

  test('a removed unit sees no more, and the others go on seeing', () => {
    const { world, view } = corridor();
    world.add({ id: 'scout', owner: 'me', ...at(3) });
    world.remove('scout');
    expect([2, 3].map((x) => view.fog(at(x)))).toEqual(['visible', 'remembered']);
  });

  test('a ghost stays when its building is destroyed unseen, and goes when the empty place is seen', () => {
    const { world, view } = corridor();
    world.add({ id: 'tower', ghost: true, data: { health: 9 }, ...at(1) });
    world.move('hero', at(8));
    world.update('tower', { data: { health: 1 } });
    world.remove('tower');
    expect(others(view)).toEqual([{ id: 'tower', x: 1, y: 0, data: { health: 9 }, fog: 'remembered' }]);
    world.move('hero', at(3));
    expect(others(view)).toEqual([]);
  });

  test('a cell counts any number of viewers', () => {
    const { world, view } = corridor();
    const ids = Array.from({ length: 600 }, (_, index) => `scout-${index}`);
    for (const id of ids) world.add({ id, owner: 'me', ...at(9) });
    const fogs = ids.map((id) => {
      world.remove(id);
      return view.fog(at(9));
    });
    expect(fogs).toEqual([...Array(599).fill('visible'), 'remembered']);
  });
});

describe('doors', () => {
  test('a door of several cells opens as one, and the view updates the cells that it sees', () => {
    const { world, view } = game('.++\n@..', { sightRadius: 2 });
    world.configure({ sightRadius: 1 });
    world.setState('door-1-0', 'open');
    expect([world.tile(at(1)), world.tile(at(2))]).toEqual(['open-door', 'open-door']);
    expect(shown(view)).toBe(".'+\n@..");
    expect(view.doors()).toMatchObject([{ state: 'open', cells: [at(1), at(2)] }]);
  });

  test('a door that changes out of sight stays as last seen', () => {
    const { world, view } = game('+@..........', { sightRadius: 2 });
    world.move('hero', at(9));
    world.setState('door-0-0', 'open');
    expect(view.doors()).toMatchObject([{ state: 'closed', fog: 'remembered' }]);
  });

  test('a gate that cannot be opened yet is on the map from the moment it is seen', () => {
    const { world, view } = game('@.=.');
    expect(view.doors()).toMatchObject([{ id: 'door-2-0', state: 'locked' }]);
    world.setState('door-2-0', 'open');
    world.setState('door-2-0', 'locked');
    expect(shown(view)).toBe('@.=.');
  });
});
