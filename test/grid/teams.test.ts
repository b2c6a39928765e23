import { createGrid } from 'fogline';
import { describe, expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { changesOf, game, shown } from './pictures.js';

const at = (x) => ({ x, y: 0 });

describe('a disguise', () => {
  test('is all that a view holds, whether the cell is seen or revealed', () => {
    const { world, view } = game('@G..G', { sightRadius: 1 });
    world.reveal('me', at(0));
    expect(shown(view)).toBe('@^..^');
    expect(view.tileKind('gold')).toBeUndefined();
    expect(world.overview().tile(at(1))).toBe('gold');
  });

  test('falls for the player who discovers it, and the fog stays as it is', () => {
    const { world, view } = game('@G^.G.G', { sightRadius: 2 });
    world.add({ id: 'rival', owner: 'them', ...at(0) });
    world.reveal('me', at(0), 4);
    for (const x of [1, 2, 4, 6]) world.discover('me', at(x));
    expect(shown(view)).toBe('@G^.G??');
    expect([1, 2, 3, 4, 6].map((x) => view.discovered(at(x)))).toEqual([true, true, false, true, true]);
    expect([4, 6].map((x) => view.fog(at(x)))).toEqual(['remembered', 'unseen']);
    expect([world.view('them').tile(at(1)), world.view('them').discovered(at(1))]).toEqual(['hills', false]);
  });

  test('keeps a secret door out of the list and out of paths, also when it is locked', () => {
    const { world, view } = game('@S.');
    world.reveal('me', at(0));
    const changes = changesOf(view);
    world.setState('door-1-0', 'locked');
    world.setState('door-1-0', 'closed');
    expect([shown(view), view.doors(), changes]).toEqual(['@#.', [], []]);
    expect(view.findPath(at(0), at(2), { doors: 'open' })).toBeUndefined();
    world.discover('me', at(1));
    expect(view.doors()).toMatchObject([{ id: 'door-1-0', state: 'closed' }]);
    expect(view.findPath(at(0), at(2), { doors: 'open' })).toHaveLength(3);
  });

  test.each([
    { disguise: 'wall' },
    { disguise: 'floor', blocksMovement: true },
    { disguise: 'nothing' },
    { disguise: 'trap' },
    { disguise: 'open-door' },
  ])('that would give itself away is refused: %o', (trap) => {
    expectRefusal(() => createGrid({ width: 1, height: 1, tiles: { trap } }), 'bad-level', /disguise of "trap"/);
  });
});

describe('sharing', () => {
  const setUp = () => {
    const { world, view } = game('@...G...........', { sightRadius: 1 });
    world.add({ id: 'friend', owner: 'ally', ...at(4) });
    world.discover('ally', at(4));
    world.move('friend', at(8));
    world.share('ally', 'me');
    return { world, view };
  };

  test('gives sight from now on, and memory as a scroll would, but no discoveries', () => {
    const { view } = setUp();
    expect(shown(view)).toBe('@.?.^.?...??????');
    expect([view.fog(at(4)), view.fog(at(8)), view.discovered(at(4))]).toEqual(['remembered', 'visible', false]);
    expect(view.tileKind('gold')).toBeUndefined();
  });

  test('gives what the giver remembers, not what is there now', () => {
    const { world } = setUp();
    world.setTile(at(3), 'wall');
    world.share('ally', 'third');
    expect(world.view('third').tile(at(3))).toBe('floor');
  });

  test('goes one way, and is not passed on', () => {
    const { world } = setUp();
    world.share('me', 'third');
    world.move('friend', at(14));
    expect(world.view('ally').fog(at(0))).toBe('unseen');
    expect([0, 14].map((x) => world.view('third').fog(at(x)))).toEqual(['visible', 'unseen']);
  });

  test('ends at once, and the memory stays', () => {
    const { world, view } = setUp();
    world.unshare('ally', 'me');
    expect([view.fog(at(8)), view.entity('friend')]).toEqual(['remembered', undefined]);
  });

  test('ends with a new run, as discoveries do', () => {
    const { world, view } = setUp();
    world.restart();
    expect(shown(view)).toBe('@.??????????????');
    expect([world.view('ally').tile(at(4)), world.view('ally').discovered(at(4))]).toEqual(['hills', false]);
  });

  test('ends when the giver is removed, with its entities and its knowledge', () => {
    const { world, view } = setUp();
    world.removePlayer('ally');
    expect([view.fog(at(8)), world.entity('friend'), world.players()]).toEqual(['remembered', undefined, ['me']]);
    expect(world.view('ally').bounds()).toBeUndefined();
  });
});
