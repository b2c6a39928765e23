// What every space promises alike.
import { loadWorld, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { describe, expect, test, vi } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { knownTo, SPACES } from './spaces.js';

const nested = (depth) => (depth === 0 ? 'deep' : [nested(depth - 1)]);

function received(view, receiver = new ViewReceiver()) {
  expect(receiver.apply(new ViewSender(view).snapshot())).toBe('applied');
  return receiver.view;
}

describe.each(Object.entries(SPACES))('on %s', (kind, space) => {
  const { near, far, door, join, walk, put } = space;
  const start = (size = undefined) => {
    const world = space.create(size);
    join(world, 'ann', near);
    return { world, view: world.view('ann') };
  };

  test('a ghost stays as last seen, until its place is seen again', () => {
    const { world, view } = start();
    put(world, 'chest', near, { data: 'full' });
    expect(view.entity('chest')).toMatchObject({ fog: 'visible' });
    walk(world, 'ann', far);
    world.update('chest', { data: 'empty' });
    world.remove('chest');
    expect(view.entity('chest')).toMatchObject({ fog: 'remembered', data: 'full' });
    walk(world, 'ann', near);
    expect(view.entity('chest')).toBeUndefined();
  });

  test('a ghost goes when its entity is seen elsewhere', () => {
    const { world, view } = start();
    put(world, 'cat', near);
    walk(world, 'ann', far);
    world.move('cat', far);
    expect(view.entities().filter(({ id }) => id === 'cat')).toMatchObject([{ fog: 'visible' }]);
  });

  test.runIf(space.hasOwners).each([
    ['dies', (world) => world.remove('fort')],
    ['is captured', (world) => world.update('fort', { owner: 'bob' })],
  ])("a player's own entity leaves no ghost when it %s", (_, lose) => {
    const { world, view } = start();
    put(world, 'fort', far, { owner: 'ann' });
    lose(world);
    expect(view.entity('fort')).toBeUndefined();
  });

  test('a door stays as last seen', () => {
    const { world, view } = start();
    walk(world, 'ann', far);
    world.setState(door, 'open');
    expect(view.doors()).toMatchObject([{ id: door, state: 'closed', fog: 'remembered' }]);
  });

  test('after a restart, a view is that of a new game, down to its bytes', () => {
    const { world, view } = start();
    const follower = new ViewReceiver();
    const sender = new ViewSender(view);
    world.setState(door, 'open');
    walk(world, 'ann', far);
    follower.apply(sender.snapshot());
    world.restart();
    const fresh = start().view;
    expect(follower.apply(sender.delta())).toBe('applied');
    for (const each of [view, follower.view]) {
      expect(knownTo(each)).toEqual(knownTo(fresh));
      expect(each.tileKind?.('open-door')).toBeUndefined();
      expect(new ViewSender(each).snapshot()).toEqual(new ViewSender(fresh).snapshot());
    }
  });

  test('a batch that throws leaves no player, and takes none away', () => {
    const { world, view } = start();
    const before = saveWorld(world);
    const listener = vi.fn();
    view.subscribe(listener);
    let handedOut;
    const changes = () => {
      join(world, 'bob', far);
      handedOut = world.view('cy');
      world.removePlayer('ann');
      world.view('ann');
      world.restart();
      throw new Error('No.');
    };
    expect(() => world.batch(changes)).toThrow('No.');
    expect(world.players()).toEqual(['ann']);
    expect(saveWorld(world)).toEqual(before);
    expect(listener).not.toHaveBeenCalled();
    expect(world.view('ann')).toBe(view);
    expect(world.view('cy')).toBe(handedOut);
  });

  test('the deepest data that is accepted can be saved and sent', () => {
    const { world, view } = start();
    expectRefusal(() => put(world, 'box', near, { data: nested(65) }), 'limit', /nesting/);
    put(world, 'box', near, { data: nested(64) });
    for (const copy of [loadWorld(saveWorld(world)).view('ann'), received(view)]) {
      expect(copy.entity('box').data).toEqual(nested(64));
    }
  });

  test('a received view can be sent on, even when it moves to a level of another size', () => {
    const relay = new ViewReceiver();
    const sender = new ViewSender(received(start().view, relay));
    const far = new ViewReceiver();
    far.apply(sender.snapshot());
    for (const size of [7, 70]) {
      const { world, view } = start(size);
      put(world, `sign ${size}`, near);
      received(view, relay);
      expect(far.apply(sender.delta())).toBe('applied');
      expect(knownTo(far.view)).toEqual(knownTo(view));
      expect(sender.delta()).toBeUndefined();
    }
  });

  test("a removed player's view is no longer updated, and their name starts afresh", () => {
    const { world, view } = start();
    put(world, 'chest', near);
    world.removePlayer('ann');
    expect(world.players()).toEqual([]);
    world.setState(door, 'open');
    // Both are released: a view of rooms is emptied, and the others keep their memory.
    const memory = { doors: [{ state: 'closed', fog: 'remembered' }], entities: [{ id: 'chest', fog: 'remembered' }] };
    expect(knownTo(view)).toMatchObject(kind === 'rooms' ? { doors: [], entities: [] } : memory);
    expect(world.view('ann')).not.toBe(view);
    expect(knownTo(world.view('ann'))).toMatchObject({ doors: [], entities: [] });
  });
});
