import { loadWorld, saveWorld, VectorWorld, ViewSender } from 'fogline';
import { describe, expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { changesOf, game } from './pictures.js';

const at = (x, y = 0) => ({ x, y });
const listed = (view) => view.entities().flatMap(({ id, x, fog }) => (id === 'hero' ? [] : `${id} ${x} ${fog}`));

test('a hidden entity is in no view, event or packet, but for its owner and their allies', () => {
  const { world, view } = game('@....');
  const sender = new ViewSender(view);
  sender.snapshot();
  const changes = changesOf(view);
  world.add({ id: 'thief', owner: 'guild', ...at(2), hidden: true, ghost: true, tags: ['mind'] });
  world.move('thief', at(1));
  expect([listed(view), changes, sender.delta()]).toEqual([[], [], undefined]);
  for (const knows of [world.view('guild'), world.overview()]) expect(listed(knows)).toEqual(['thief 1 visible']);
  world.share('guild', 'me');
  expect(view.entity('thief')).toEqual({ id: 'thief', owner: 'guild', x: 1, y: 0, fog: 'visible' });
  world.unshare('guild', 'me');
  expect(listed(view)).toEqual([]);
});

test('a sense finds its tag in range, needs a line of sight unless it goes through walls, and shows no ground', () => {
  const { world, view } = game('@..+...', { sightRadius: 0 });
  world.add({ id: 'mine', ...at(2), hidden: true, tags: ['metal'] });
  world.add({ id: 'ogre', ...at(5), tags: ['mind', 'metal'] });
  world.update('hero', { senses: [{ tag: 'metal', radius: 5 }] });
  expect([listed(view), view.fog(at(2))]).toEqual([['mine 2 visible'], 'unseen']);
  world.setState('door-3-0', 'open');
  expect(listed(view)).toEqual(['mine 2 visible', 'ogre 5 visible']);
  world.setState('door-3-0', 'closed');
  world.update('hero', { senses: [{ tag: 'mind', radius: 5, throughWalls: true }] });
  expect(listed(view)).toEqual(['ogre 5 visible']);
  world.move('ogre', at(6));
  expect(listed(view)).toEqual([]);
});

test("world.sees counts the viewer's own radius, cone and light, inside a batch too", () => {
  const { world } = game('@.....');
  world.add({ id: 'guard', ...at(4), sightRadius: 3, facing: Math.PI, angle: 1 });
  expect([world.sees('guard', 'hero'), world.sees('hero', 'guard')]).toEqual([false, true]);
  world.batch(() => {
    const answers = [
      () => world.move('hero', at(1)),
      () => world.update('guard', { facing: 0 }),
      () => world.update('guard', { angle: undefined }),
      () => world.configure({ dark: true }),
      () => world.update('hero', { light: 0 }),
      () => world.update('hero', { hidden: true }),
    ].map((change) => [change(), world.sees('guard', 'hero')][1]);
    expect(answers).toEqual([true, false, true, false, true, false]);
  });
  expectRefusal(() => world.sees('guard', 'nobody'), 'unknown-id', /nobody/);
});

test('a large entity is seen when any part of it is, and must fit on the map', () => {
  const { world, view } = game('......@\n.......', { sightRadius: 2 });
  world.add({ id: 'dragon', ...at(2), size: { width: 2, height: 2 }, ghost: true, layer: 2 });
  expect(listed(view)).toEqual([]);
  world.move('hero', at(5));
  expect(view.entity('dragon')).toMatchObject({ x: 2, size: { width: 2, height: 2 }, layer: 2, fog: 'visible' });
  world.move('hero', at(6));
  world.remove('dragon');
  expect(listed(view)).toEqual(['dragon 2 remembered']);
  world.move('hero', at(5));
  expect(listed(view)).toEqual([]);
  expectRefusal(() => world.update('hero', { size: { width: 3, height: 1 } }), 'outside', /Each cell of an entity/);
});

describe('a last-known position', () => {
  function withOrc() {
    const { world, view } = game('..@.......', { sightRadius: 2 });
    world.add({ id: 'orc', ...at(4), lastSeen: true });
    return { world, view };
  }

  test('stays in plain sight, through a save, until its place comes into sight anew', () => {
    const { world } = withOrc();
    world.move('orc', at(9));
    for (const each of [loadWorld(saveWorld(world)), world]) {
      const ghosts = [3, 0, 2].map((x) => [each.move('hero', at(x)), ...listed(each.view('me'))].join(''));
      expect(ghosts).toEqual(['orc 4 remembered', 'orc 4 remembered', '']);
    }
  });

  test('goes when the entity is seen again', () => {
    const { world, view } = withOrc();
    const changes = changesOf(view);
    world.move('orc', at(9));
    world.move('orc', at(1));
    expect(listed(view)).toEqual(['orc 1 visible']);
    expect(changes).toMatchObject([
      { appeared: [], vanished: ['orc'] },
      { appeared: ['orc'], vanished: [] },
    ]);
  });

  test('is left by one who slips away and dies unseen, and not by one who is seen to die', () => {
    const [seen, unseen] = [withOrc(), withOrc()];
    seen.world.remove('orc');
    unseen.world.batch(() => {
      unseen.world.move('orc', at(9));
      unseen.world.remove('orc');
    });
    expect([listed(seen.view), listed(unseen.view)]).toEqual([[], ['orc 4 remembered']]);
  });
});

test.each([
  [{ light: -1 }, 'bad-argument', /The light of "x"/],
  [{ lightColour: 7 }, 'bad-argument', /lightColour/],
  [{ hidden: 'yes' }, 'bad-argument', /hidden/],
  [{ tags: 'mind' }, 'bad-argument', /tags of "x" must be a list/],
  [{ tags: Array(257).fill('a') }, 'limit', /256/],
  [{ senses: [{ tag: 'mind' }] }, 'bad-argument', /senses of "x", number 1: its radius/],
  [{ senses: [{ tag: 'mind', radius: 1, walls: false }] }, 'bad-argument', /"walls"/],
  [{ size: { width: 0, height: 1 } }, 'bad-argument', /whole numbers above 0/],
  [{ size: { width: 65, height: 1 } }, 'limit', /64/],
  [{ layer: Number.NaN }, 'bad-argument', /layer/],
])('an entity with %j is refused', (fields, code, message) => {
  const { world } = game('@.');
  expectRefusal(() => world.add({ id: 'x', ...at(0), ...fields }), code, message);
  expect(world.entity('x')).toBeUndefined();
});

test("each space refuses the other's kind of body, rather than ignore it", () => {
  const world = new VectorWorld({ width: 9, height: 9 });
  const size = { width: 2, height: 2 };
  expectRefusal(() => world.add({ id: 'ogre', x: 1, y: 1, size }), 'unsupported', /"size"/);
  expectRefusal(() => game('@.').world.add({ id: 'ogre', ...at(1), radius: 1 }), 'unsupported', /"radius"/);
});
