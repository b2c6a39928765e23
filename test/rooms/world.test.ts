import { FoglineError, RoomWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { outputs, sketch, walk } from './support.js';

const house = (east) => ({
  rooms: [
    { id: 'hall', name: 'Hall', exits: { east, N: 'yard' } },
    { id: 'vault', name: 'Vault', exits: { west: 'hall' } },
    { id: 'yard', name: 'Yard', exits: { south: 'hall' } },
  ],
});

test('the map is empty until the player enters', () => {
  const world = new RoomWorld(sketch('A e B'));
  expect(world.view('ada').map()).toEqual({ rooms: [], links: [], origin: { x: 0, y: 0 }, misfits: [] });
  expect(world.go('ada', 'east')).toBe(false);
});

test('an unentered room is one "?", however many exits lead to it', () => {
  const { view } = walk('A e B, A s C, B sw C', 'e');
  expect(view.visited()).toEqual(['A', 'B']);
  expect(view.map().rooms.map(({ name, state }) => `${name} ${state}`)).toEqual(['A visited', 'B current', '? known']);
  expect(JSON.stringify(outputs(view))).not.toContain('C');
  expect(['A', 'B', 'C'].map((id) => view.fog(id))).toEqual(['remembered', 'visible', 'unseen']);
});

test('a link is one-way only once the far room has shown no way back', () => {
  const { world, view } = walk('A e> B');
  expect(view.map().links[0].oneWay).toBe(false);
  world.go('ada', 'E');
  expect(view.map().links[0].oneWay).toBe(true);
  expect(view.findPath('A')).toBeUndefined();
});

test('a hidden exit leaves no trace until that player discovers it', () => {
  const { world, view } = walk(house({ to: 'vault', hidden: true, door: 'open' }));
  world.enter('bo');
  expect(outputs(view)).toEqual(outputs(walk(house(undefined)).view));
  expect(world.go('ada', 'east')).toBe(false);
  expect([world.discover('ada', 'east'), world.discover('ada', 'east')]).toEqual([true, false]);
  expect([world.go('ada', 'east'), world.go('bo', 'east')]).toEqual([true, false]);
});

test('a hidden exit is found from afar, or by coming through it', () => {
  const { world, view } = walk(house({ to: 'vault', hidden: true }), 'n');
  world.addExit('hall', 'down', 'vault');
  world.discover('ada', 'east', 'hall');
  expect(view.room('hall').exits.map(({ direction }) => direction)).toEqual(['north', 'east']);
  const other = walk(house({ to: 'vault', hidden: true })).world;
  other.enter('ada', 'vault');
  expect([other.go('ada', 'w'), other.go('ada', 'e')]).toEqual([true, true]);
});

test.each([
  ['gate', 'gate'],
  [{ id: 'gate', state: 'locked' }, 'gate'],
  ['locked', 'hall:east'],
  [true, 'hall:east'],
])('the door %j shuts both sides, and is remembered as last seen', (door, id) => {
  const { world, view } = walk(house({ to: 'vault', door }));
  expect(world.go('ada', 'east')).toBe(false);
  world.setState(id, 'open');
  world.go('ada', 'east');
  world.setState(id, 'closed');
  expect(world.go('ada', 'west')).toBe(false);
  expect(view.doors()).toEqual([{ id, state: 'closed', fog: 'visible' }]);
  world.enter('ada', 'yard');
  world.setState(id, 'locked');
  expect(view.map().links.find((link) => link.door).door).toEqual({ id, state: 'closed', fog: 'remembered' });
  expect(view.findPath('vault')).toEqual(['south', 'east']);
  world.go('ada', 's');
  expect(view.findPath('vault')).toBeUndefined();
});

test('go takes the first exit of a list that can be used, and findPath agrees', () => {
  const { world, view } = walk(house([{ to: 'vault', door: 'gate' }, 'yard']), 'e s');
  expect(view.visited()).toEqual(['hall', 'yard']);
  const vault = view.map().rooms.at(-1).id;
  expect(view.findPath('hall', vault)).toEqual(['east 1']);
  expect(world.go('ada', 'east 1')).toBe(false);
  world.setState('gate', 'open');
  expect(view.findPath('yard', vault)).toEqual(['south', 'east']);
});

test('go can pick one of several exits, but only by the id that the view gives it', () => {
  const { world, view } = walk(house(['yard', 'vault']));
  expect(world.go('ada', 'e', 'vault')).toBe(false);
  expect(world.go('ada', 'e', view.exits('E')[1].to)).toBe(true);
  expect(world.roomOf('ada')).toBe('vault');
});

test('entities stay where they were last seen', () => {
  const { world, view } = walk('A e B');
  world.add({ id: 'cat', room: 'A', kind: 'character' });
  world.go('ada', 'e');
  world.update('cat', { name: 'Cat' });
  expect(view.entities()).toEqual([{ id: 'cat', room: 'A', kind: 'character', fog: 'remembered' }]);
  world.move('cat', 'B');
  expect(view.map().rooms.map(({ entities }) => entities.length)).toEqual([0, 1]);
  world.move('cat', 'A');
  expect(view.entities()).toEqual([]);
});

test.each(['explored', 'world'])('a client can learn rooms as it goes, laid out as %s', (layout) => {
  const world = new RoomWorld({ rooms: [] }, { layout });
  const overview = world.overview();
  world.addRoom({ id: '__proto__' });
  world.enter('ada');
  world.addRoom({ id: 'next', exits: { w: '__proto__' } });
  world.addExit('__proto__', 'Climb Rope', 'next');
  world.updateRoom('next', { name: 'Loft' });
  expect(world.go('ada', 'climb  rope')).toBe(true);
  world.addRoom({ id: 'island' });
  world.enter('ada', 'island');
  expect(
    world
      .view('ada')
      .map()
      .rooms.map(({ name }) => name),
  ).toEqual(['__proto__', 'Loft', 'island']);
  expect(overview.map().rooms).toHaveLength(3);
  expect(world.level.rooms[0].exits).toEqual({ 'climb rope': 'next' });
});

test('a listener hears once of a batch, and never of what its player cannot see', () => {
  const { world, view } = walk(house({ to: 'vault', door: 'gate' }));
  const listener = vi.fn();
  view.subscribe(listener);
  world.restart();
  world.batch(() => {
    world.setState('gate', 'open');
    world.go('ada', 'n');
  });
  world.setState('gate', 'locked');
  expect(listener.mock.calls).toEqual([[{ moved: true, rooms: ['?1', 'yard'], doors: [], entities: [] }]]);
});

test('a batch that throws is taken back', () => {
  const { world, view } = walk(house({ to: 'vault', hidden: true, door: 'gate' }), 'n s');
  const state = () => [outputs(view), world.overview().map(), world.level, world.players(), world.state('gate')];
  const before = state();
  const changes = () => {
    world.discover('ada', 'east');
    world.setState('gate', 'open');
    world.addRoom({ id: 'loft', exits: { down: { to: 'hall', door: 'hatch' } } });
    world.add({ id: 'cat', room: 'hall' });
    world.go('ada', 'east');
    world.restart();
    world.removePlayer('ada');
    world.enter('ada', 'nowhere');
  };
  expect(() => world.batch(changes)).toThrow(/"nowhere"/);
  expect(state()).toEqual(before);
  expect(world.view('ada')).toBe(view);
});

test('restart goes back to the beginning, and removePlayer empties the view', () => {
  const level = { ...house({ to: 'vault', hidden: true, door: 'gate' }), entities: [{ id: 'cat', room: 'hall' }] };
  const { world, view } = walk(level);
  world.discover('ada', 'e');
  world.setState('gate', 'open');
  world.move('cat', 'yard');
  world.go('ada', 'e');
  world.restart();
  expect(outputs(view)).toEqual(outputs(walk(level).view));
  expect(world.state('gate')).toBe('closed');
  world.removePlayer('ada');
  expect([view.map().rooms, world.players()]).toEqual([[], []]);
});

test.each([
  [{ rooms: [{ id: 'a', exits: { n: 'lost' } }] }, /"north" of the room "a" leads to "lost"/],
  [{ rooms: [{ id: 'a' }, { id: 'a' }] }, /id "a" is already taken/],
  [{ start: 'b', rooms: [{ id: 'a' }] }, /start.*"b"/],
  [{ rooms: [{ id: 'a', exit: {} }] }, /room "a".*"exit"/],
  [{ rooms: [{ id: 'a', exits: { n: { to: 'a', door: 3 } } }] }, /its door/],
  [{ rooms: [{ id: '?1' }] }, /unentered/],
  [{ rooms: [{ id: 'a', x: 0.5, y: 0 }] }, /whole number/],
  [{ rooms: new Array(100_001) }, /100,000/],
  [{ kind: 'grid' }, /"grid"/],
  [undefined, /an object/],
])('bad level %# is refused, with the cause', (level, message) => {
  expect(() => new RoomWorld(level)).toThrow(FoglineError);
  expect(() => new RoomWorld(level)).toThrow(message);
});

test('the world lists each door once and its entities, and a view finds an entity as last seen', () => {
  const world = new RoomWorld({
    ...house({ to: 'vault', door: 'locked' }),
    doors: [{ id: 'trap', name: 'trapdoor', state: 'open' }],
    entities: [
      { id: 'urn', room: 'hall' },
      { id: 'gem', room: 'vault' },
    ],
  });
  world.enter('ada');
  world.go('ada', 'north');
  world.setState('vault:west', 'closed');
  world.move('urn', 'vault');
  expect(world.doors()).toEqual([
    { id: 'hall:east', state: 'closed' },
    { id: 'trap', name: 'trapdoor', state: 'open' },
  ]);
  expect(world.entities()).toEqual([
    { id: 'gem', room: 'vault' },
    { id: 'urn', room: 'vault' },
  ]);
  expect(world.view('ada').entity('urn')).toEqual({ id: 'urn', room: 'hall', fog: 'remembered' });
  expect(world.view('ada').entity('gem')).toBeUndefined();
});

test('an empty line is a way that no exit leads, and what is not text is misuse', () => {
  const { world, view } = walk('A e B', '');
  const { player } = view;
  expect([world.go(player, ''), world.discover(player, ''), view.exits('')]).toEqual([false, false, []]);
  expect(() => world.go(player, undefined)).toThrow(FoglineError);
});

test('a search with no direction finds every hidden exit of the room', () => {
  const hidden = { to: 'den', hidden: true };
  const world = new RoomWorld({ rooms: [{ id: 'hall', exits: { east: hidden, crawl: hidden } }, { id: 'den' }] });
  world.enter('ada');
  expect([world.discover('ada'), world.discover('ada')]).toEqual([true, false]);
  expect(world.view('ada').current().exits).toMatchObject([{ direction: 'east' }, { direction: 'crawl' }]);
});
