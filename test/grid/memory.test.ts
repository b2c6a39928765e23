import { loadWorld, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { describe, expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { changesOf, game, shown } from './pictures.js';

const at = (x, y = 0) => ({ x, y });

describe("a cell's data", () => {
  test('is remembered as last seen', () => {
    const { world, view } = game('@......', { sightRadius: 1 });
    const changes = changesOf(view);
    world.setData(at(1), { owner: 'red' });
    expect(changes).toMatchObject([{ cells: [at(1)] }]);
    world.move('hero', at(6));
    world.setData(at(1), { owner: 'blue' });
    expect([view.data(at(1)), world.data(at(1))]).toEqual([{ owner: 'red' }, { owner: 'blue' }]);
    expect(view.minimap(at(1), 0)).toEqual([[{ fog: 'remembered', tile: 'floor', data: { owner: 'red' } }]]);
    world.setData(at(1), undefined);
    world.move('hero', at(0));
    expect([view.data(at(1)), view.data(at(-1))]).toEqual([undefined, undefined]);
  });

  test('comes with a scroll as it is, and from an ally as the ally saw it', () => {
    const { world, view } = game('@......', { sightRadius: 0 });
    world.setData(at(4), 'road');
    world.reveal('ally', at(4), 1);
    world.setData(at(4), null);
    world.share('ally', 'me');
    world.reveal('reader', at(4), 1);
    expect([view.data(at(4)), world.view('reader').data(at(4))]).toEqual(['road', null]);
  });

  test('is refused unless it is JSON on the map, and ends with the run', () => {
    const { world, view } = game('@.');
    expectRefusal(() => world.setData(at(0), new Map()), 'bad-argument', /data of a cell/);
    expectRefusal(() => world.setData(at(2), 1), 'outside');
    world.setData(at(0), 'blood');
    world.restart();
    expect([world.data(at(0)), view.data(at(0))]).toEqual([undefined, undefined]);
  });
});

test('forgetting makes memory, doors and ghosts never seen, in an area or everywhere, and leaves sight', () => {
  const { world, view } = game("@'..'....", { sightRadius: 1 });
  world.add({ id: 'chest', ...at(2), ghost: true });
  world.setData(at(2), 'blood');
  for (let x = 1; x < 9; x++) world.move('hero', at(x));
  world.forget('me', { x: -5, y: 0, width: 8, height: 9 });
  expect([shown(view), view.doors().length, view.entity('chest'), view.data(at(2))]).toEqual([
    "???.'...@",
    1,
    undefined,
    undefined,
  ]);
  world.forget('me');
  expect([shown(view), view.bounds(), view.tileKind('open-door')]).toEqual([
    '???????.@',
    { x: 7, y: 0, width: 2, height: 1 },
    undefined,
  ]);
  world.move('hero', at(3));
  expect([shown(view), view.data(at(2))]).toEqual(["??.@'??..", 'blood']);
  expectRefusal(() => world.forget('me', at(1)), 'bad-argument', /width, height/);
});

describe('a kind defined in play', () => {
  test('blocks as it says, and is saved and sent', () => {
    const { world, view } = game('@...\n####', { sightRadius: 9 });
    world.defineTile('smoke', { blocksSight: true, cost: Infinity, light: Infinity });
    world.setTile(at(1), 'smoke');
    const receiver = new ViewReceiver();
    receiver.apply(new ViewSender(view).snapshot());
    for (const each of [view, receiver.view, loadWorld(saveWorld(world)).view('me')]) {
      expect([each.fog(at(2)), each.tileKind('smoke')]).toEqual(['remembered', world.tileKind('smoke')]);
    }
  });

  test('may be defined again only as it is, and is taken back with its batch', () => {
    const { world, view } = game('@.');
    world.defineTile('mud', { cost: 2 });
    world.defineTile('mud', { cost: 2 });
    expect(view.tileKind('mud')).toBeUndefined();
    expectRefusal(() => world.defineTile('mud', { cost: 3 }), 'duplicate-id', /"mud"/);
    expectRefusal(() => world.defineTile('pit', { disguise: 'wall' }), 'bad-level', /disguise of "pit"/);
    const changes = () => {
      world.defineTile('ice');
      world.setTile(at(1), 'ice');
      throw new Error('No.');
    };
    expect(() => world.batch(changes)).toThrow('No.');
    expect([world.tileKind('ice'), world.tile(at(1))]).toEqual([undefined, 'floor']);
  });
});
