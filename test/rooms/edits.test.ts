import { FoglineError, loadWorld, RoomWorld, saveWorld } from 'fogline';
import { describe, expect, test, vi } from 'vitest';
import { outputs, sketch, walk } from './support.js';

const exitsIn = (view, id) =>
  view.room(id).exits.map(({ direction, to }) => `${direction} ${to.replace(/\?\d+/, '?')}`);
const namesOn = (view) => view.map().rooms.map(({ name }) => name);

describe('replacing and removing exits', () => {
  test('`exits` replaces them all, and a "?" that nothing leads to leaves the map', () => {
    const { world, view } = walk('A n B, A e C, B e D');
    world.updateRoom('A', { exits: { n: 'D' } });
    expect(world.room('A').exits).toEqual({ north: 'D' });
    expect([exitsIn(view, 'A'), namesOn(view)]).toEqual([['north ?'], ['A', '?']]);
  });

  test('a view learns of it only in that room', () => {
    const { world, view } = walk('A e B, B e C', 'e e');
    const before = outputs(view);
    expect([world.removeExit('A', 'E'), world.removeExit('A', 'E')]).toEqual([true, false]);
    world.go('ada', 'w');
    world.go('ada', 'e');
    expect(outputs(view)).toEqual(before);
    world.enter('ada', 'A');
    expect([exitsIn(view, 'A'), view.visited()]).toEqual([[], ['A', 'B', 'C']]);
  });

  test('`to` removes one of several', () => {
    const world = new RoomWorld({ rooms: [{ id: 'A', exits: { n: ['A', 'B'] }, stubs: ['n'] }, { id: 'B' }] });
    world.removeExit('A', 'n', 'A');
    expect(world.room('A')).toMatchObject({ exits: { north: 'B' }, stubs: ['north'] });
    world.removeExit('A', 'n');
    expect(world.room('A')).toEqual({ id: 'A', name: 'A', exits: {} });
  });

  test('a stub leads nowhere, until an exit takes its place', () => {
    const { world, view } = walk({ rooms: [{ id: 'A', stubs: ['n', 'e', 'w'] }, { id: 'B' }] });
    expect([world.go('ada', 'n'), namesOn(view)]).toEqual([false, ['A']]);
    world.updateRoom('A', { exits: { n: 'B' } });
    world.addExit('A', 'e', 'B');
    world.addExit('A', 'w', { to: 'B', hidden: true });
    expect(view.current().stubs).toEqual(['west']);
  });

  test('a door that leaves the room of the player is no longer in sight on the map', () => {
    const gate = (to) => ({ to, door: { id: 'gate', state: 'open' } });
    const { world, view } = walk(
      {
        rooms: [
          { id: 'A', exits: { up: gate('A'), e: 'B' } },
          { id: 'B', exits: { up: gate('B') } },
        ],
      },
      'e',
    );
    const fogs = () => view.map().links.flatMap(({ door }) => door?.fog ?? []);
    expect(fogs()).toEqual(['visible', 'visible']);
    world.removeExit('B', 'up');
    expect(fogs()).toEqual(['remembered']);
  });

  test('hearing of a hidden exit from afar tells nothing of the exits that went', () => {
    const { world, view } = walk('A e B, A s C', 'e');
    world.updateRoom('A', { exits: { down: { to: 'C', hidden: true, door: 'closed' } } });
    world.setState('A:down', 'open');
    world.discover('ada', 'down', 'A');
    expect(exitsIn(view, 'A')).toEqual(['south ?', 'east B', 'down ?']);
    expect(view.doors()).toMatchObject([{ state: 'closed' }]);
  });
});

describe('removing a room', () => {
  test('takes the exits into it and its entities, and moves the start', () => {
    const entities = [
      { id: 'urn', room: 'A' },
      { id: 'cat', room: 'A' },
    ];
    const { world } = walk({ ...sketch('A e B, B e C'), entities }, 'e');
    world.move('cat', 'C');
    world.removeRoom('A');
    world.restart();
    expect([world.room('B').exits, world.level.start, world.roomOf('ada')]).toEqual([{ east: 'C' }, 'B', 'B']);
    expect(world.entities()).toEqual([{ id: 'cat', room: 'C' }]);
  });

  test('it stays on a map until every way into it has been seen to end', () => {
    const { world, view } = walk('A e B, B s C, C w D, D n A', 'e s w n');
    world.removeRoom('C');
    world.go('ada', 'e');
    expect([view.visited(), exitsIn(view, 'D')]).toEqual([[...'ABCD'], ['north A', 'east C']]);
    world.enter('ada', 'D');
    expect([view.visited(), namesOn(view), view.fog('C')]).toEqual([[...'ABD'], [...'ABD'], 'unseen']);
  });

  test('what was seen in it goes with it', () => {
    const { world, view } = walk({ ...sketch('A e B'), entities: [{ id: 'urn', room: 'B' }] }, 'e w');
    world.removeRoom('B');
    expect([view.entities(), loadWorld(saveWorld(world)).view('ada').visited()]).toEqual([[], ['A']]);
  });

  test('a wing goes as a whole', () => {
    const { world, view } = walk('A e B, B e C, C e D', 'e e w w');
    for (const id of 'DCB') world.removeRoom(id);
    expect(namesOn(view)).toEqual(['A']);
  });

  test('`reveal` takes it off a map from afar', () => {
    const { world, view } = walk('A e B, B e C', 'e e');
    world.removeRoom('A');
    world.reveal('ada', ['A']);
    expect([namesOn(view), exitsIn(view, 'B')]).toEqual([['B', 'C'], ['east C']]);
  });
});

describe('merging rooms', () => {
  test('the kept room gets what the dropped one had', () => {
    const { world, view } = walk({
      start: 'twin',
      rooms: [
        { id: 'hall', name: 'Hall', exits: { e: 'yard' }, stubs: ['s', 'up'] },
        { id: 'twin', name: 'Twin', kind: 'stone', exits: { e: 'yard', s: { to: 'yard', hidden: true }, n: 'hall' } },
        { id: 'yard', exits: { w: ['twin', 'hall'] } },
      ],
      entities: [{ id: 'cat', room: 'twin' }],
    });
    world.discover('ada');
    world.mergeRooms('hall', 'twin');
    const exits = { north: 'hall', south: { to: 'yard', hidden: true }, east: 'yard' };
    expect(world.level.rooms).toEqual([
      { id: 'hall', name: 'Hall', kind: 'stone', exits, stubs: ['south', 'up'] },
      { id: 'yard', name: 'yard', exits: { west: 'hall' } },
    ]);
    expect([view.visited(), exitsIn(view, 'hall')]).toEqual([['hall'], ['north hall', 'south ?', 'east ?']]);
    world.restart();
    expect([world.level.start, world.roomOf('ada'), view.entity('cat').room]).toEqual(['hall', 'hall', 'hall']);
  });

  test('a view has two rooms until its player stands in the one', () => {
    const { world, view } = walk('A e B, B e C, C e D, D e E', 'e e e e');
    const before = outputs(view);
    world.mergeRooms('C', 'A');
    expect(outputs(view)).toEqual(before);
    world.enter('ada', 'C');
    expect(view.visited()).toEqual([...'CBDE']);
    expect(exitsIn(view, 'B')).toEqual(['east C', 'west C']);
  });

  test('a room known only by its dropped id stays as it is known, and can be walked to', () => {
    const { world, view } = walk('A e B, C n D', 'e w');
    const before = outputs(view);
    world.mergeRooms('C', 'B');
    expect(outputs(view)).toEqual(before);
    expect(world.go('ada', 'e', 'B')).toBe(true);
    expect(view.visited()).toEqual(['A', 'C']);
  });
});

describe('a door without an id keeps its state when the exits around it change', () => {
  const hall = (north, back = {}) =>
    walk({ rooms: [{ id: 'hall', exits: { north, east: 'C' } }, { id: 'B', exits: back }, { id: 'C' }, { id: 'D' }] });
  const statesOf = (view) => view.exits('north').map(({ door }) => door?.state);
  const closed = (to) => ({ to, door: 'closed' });

  test('a visible exit in place of a hidden one to the same room', () => {
    const { world, view } = hall({ ...closed('B'), hidden: true });
    world.setState('hall:north', 'open');
    world.addExit('hall', 'north', { to: 'B', door: 'locked' });
    expect([statesOf(view), world.go('ada', 'n')]).toEqual([['locked'], false]);
  });

  test('an exit added before a hidden one', () => {
    const { world, view } = hall({ ...closed('B'), hidden: true });
    world.setState('hall:north', 'open');
    world.addExit('hall', 'north', { to: 'C', door: 'locked' });
    expect([statesOf(view), world.go('ada', 'n'), world.state('hall:north:2')]).toEqual([['locked'], false, 'open']);
  });

  test.each([
    ['the exit is removed', (world) => world.removeExit('hall', 'north', 'B')],
    ['its room is removed', (world) => world.removeRoom('B')],
    ['the exits are replaced', (world) => world.updateRoom('hall', { exits: { north: closed('C') } })],
  ])('the one before it goes: %s', (_, remove) => {
    const { world, view } = hall([closed('B'), closed('C')]);
    world.setState('hall:north', 'open');
    world.setState('hall:north:2', 'locked');
    remove(world);
    expect(view.doors()).toEqual([{ id: 'hall:north', state: 'locked', fog: 'visible' }]);
  });

  test('an exit that is removed and added again has a new door, on both sides', () => {
    const { world, view } = hall(closed('B'), { south: 'hall' });
    world.setState('hall:north', 'open');
    world.removeExit('hall', 'north');
    world.addExit('hall', 'north', closed('B'));
    expect([statesOf(view), world.state('B:south')]).toEqual([['closed'], 'closed']);
  });

  test('an exit given again keeps its door, unless it gives another state', () => {
    const { world, view } = hall(closed('B'), { south: 'hall' });
    world.setState('hall:north', 'open');
    world.addExit('hall', 'north', { ...closed('B'), cost: 2 });
    expect(statesOf(view)).toEqual(['open']);
    world.addExit('hall', 'north', { to: 'B', door: 'locked' });
    expect([statesOf(view), world.state('B:south')]).toEqual([['locked'], 'locked']);
  });

  test('a way back that is added later shares the state, and keeps it alone', () => {
    const { world } = hall(closed('B'));
    world.setState('hall:north', 'open');
    world.addExit('B', 'south', closed('hall'));
    world.removeExit('hall', 'north');
    expect(world.doors()).toEqual([{ id: 'B:south', state: 'open' }]);
  });

  test.each([
    ['D', 'B', 'hall:north', 'D:south'],
    ['D', 'hall', 'D:north', 'B:south'],
  ])('merging into %s the room %s', (keep, drop, ...sides) => {
    const { world } = hall(closed('B'), { south: 'hall' });
    world.setState('hall:north', 'locked');
    world.mergeRooms(keep, drop);
    expect(sides.map((side) => world.state(side))).toEqual(['locked', 'locked']);
  });

  test('a merge that makes two exits one keeps the door of the kept room', () => {
    const { world, view } = hall([closed('B'), closed('C')]);
    world.setState('hall:north', 'open');
    world.mergeRooms('C', 'B');
    expect(statesOf(view)).toEqual(['closed']);
  });

  test('two exits the same way to the same room have a door each, or share the one that is there', () => {
    const paired = hall([closed('B'), closed('B')], { south: ['hall', 'hall'] });
    paired.world.setState('B:south:2', 'open');
    expect(statesOf(paired.view)).toEqual(['closed', 'open']);
    const spare = hall(['B', 'B'], { south: closed('hall') });
    spare.world.setState('hall:north:2', 'locked');
    expect(statesOf(spare.view)).toEqual(['locked', 'locked']);
  });

  test('a declared door that has the same id is another door', () => {
    const { world, view } = hall({ to: 'B', door: { id: 'hall:north', state: 'open' } });
    world.updateRoom('hall', { exits: { north: closed('C') } });
    world.setState(view.exits('north')[0].door.id, 'locked');
    expect([statesOf(view), world.state('hall:north')]).toEqual([['locked'], 'open']);
  });

  test('what is remembered of the far side stays with its door', () => {
    const { world, view } = hall(
      [
        { to: 'B', door: 'open' },
        { to: 'C', door: 'locked' },
      ],
      { south: closed('hall') },
    );
    world.setState('hall:north', 'open');
    world.go('ada', 'n');
    world.go('ada', 's');
    world.removeExit('hall', 'north', 'B');
    expect(view.room('B').exits[0].door).toEqual({ id: 'B:south', state: 'open', fog: 'remembered' });
    expect(view.exits('north')[0].door).toEqual({ id: 'hall:north', state: 'locked', fog: 'visible' });
  });
});

describe('the exit taken in a batch', () => {
  test('is known, though it was added in that batch', () => {
    const { world, view } = walk({ rooms: [{ id: 'A', stubs: ['e'] }, { id: 'B' }] });
    world.batch(() => {
      world.addExit('A', 'e', 'B');
      world.addExit('A', 'w', 'B');
      world.go('ada', 'e');
    });
    expect(view.map().links).toMatchObject([{ from: 'A', to: 'B', direction: 'east', shape: 'straight' }]);
    expect(view.room('A').stubs).toBeUndefined();
  });

  test('takes the place of the one that was remembered that way, and its door was open', () => {
    const { world, view } = walk('A e B, C n D');
    world.batch(() => {
      world.updateRoom('A', { exits: { e: { to: 'C', door: 'locked' } } });
      world.setState('A:east', 'open');
      world.go('ada', 'e');
    });
    expect([exitsIn(view, 'A'), view.findPath('A', 'C')]).toEqual([['east C'], ['east']]);
  });

  test('is known out of a room that was only run through', () => {
    const { world, view } = walk('A e> B, B e> C, B s D');
    world.batch(() => [world.go('ada', 'e'), world.go('ada', 'e')]);
    expect([namesOn(view), view.findPath('A', 'C')]).toEqual([
      ['A', 'C', '?'],
      ['east', 'east'],
    ]);
    expect(JSON.stringify(outputs(view))).not.toContain('B');
  });
});

describe('the overview', () => {
  test('shows the world from before a batch that is running', () => {
    const { world } = walk('A e B');
    const overview = world.overview();
    world.addRoom({ id: 'C' });
    world.batch(() => {
      world.removeRoom('B');
      expect(namesOn(overview)).toEqual([...'ABC']);
      expect(world.room('B')).toBeUndefined();
    });
    expect(namesOn(overview)).toEqual([...'AC']);
  });

  test('tells a listener only of what changes after it subscribes', () => {
    const { world } = walk('A e B');
    const listener = vi.fn();
    world.overview().map();
    world.add({ id: 'urn', room: 'A' });
    world.overview().subscribe(listener);
    world.add({ id: 'cat', room: 'B' });
    expect(listener.mock.calls).toEqual([[{ moved: false, rooms: [], doors: [], entities: ['cat'] }]]);
  });
});

test.each([
  [(world) => world.updateRoom('A', { exits: { n: { to: 'B', door: 'new' }, s: 'lost' } }), '"lost"'],
  [(world) => world.updateRoom('A', { id: 'Z' }), '"id"'],
  [(world) => world.updateRoom('A', { exits: ['B'] }), 'The exits of the room "A"'],
  [(world) => world.removeExit('lost', 'n'), '"lost"'],
  [(world) => world.removeExit('A', 3), 'The direction'],
  [(world) => world.removeRoom('A'), 'while "ada" is in it'],
  [(world) => world.removeRoom('lost'), '"lost"'],
  [(world) => world.mergeRooms('A', 'A'), 'another than the room to keep'],
  [(world) => world.mergeRooms('lost', 'A'), '"lost"'],
  [(world) => world.reveal('bo', ['B', 'lost']), '"lost"'],
  [(world) => world.reveal('bo', 'B'), 'a list'],
])('bad edit %# names its cause and changes nothing', (edit, message) => {
  const { world } = walk('A e B');
  const before = saveWorld(world);
  expect(() => edit(world)).toThrow(FoglineError);
  expect(() => edit(world)).toThrow(message);
  expect(saveWorld(world)).toEqual(before);
});

test('which of two unentered rooms was kept in a merge does not show', () => {
  const [one, other] = [
    ['B', 'C'],
    ['C', 'B'],
  ].map(([keep, drop]) => {
    const { world, view } = walk('A n> B, A e> C');
    world.mergeRooms(keep, drop);
    return outputs(view);
  });
  expect(one).toEqual(other);
});

test('when a merged id is used again, a later change out of sight tells the player nothing', () => {
  const { world, view } = walk('A e> B, B e> C, C n> B, C s> E, E n> C, D e> D', 'e e');
  world.mergeRooms('D', 'B');
  world.addRoom({ id: 'B' });
  const listener = vi.fn();
  view.subscribe(listener);
  world.updateRoom('E', { name: 'Elsewhere' });
  expect(listener).not.toHaveBeenCalled();
});
