import { loadWorld, RoomWorld, saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { Adventure } from '../../src/demos/adventure.js';
import { manor } from '../../src/demos/manor.js';

const play = (game, commands) =>
  commands
    .split(', ')
    .map((command) => game.handle(command).lines.join(' '))
    .at(-1);

test('the manor can be won, across a save', () => {
  const world = new RoomWorld(manor());
  const game = new Adventure(world);
  expect(play(game, 'go north, N, n, u, open')).toBe('The brass door is locked.');
  expect(play(game, 'unlock')).toMatch(/no key/);
  expect(play(game, 'd, w, w')).toBe("You can't go that way.");
  expect(play(game, 'search, w, d, take key')).toBe('You take a brass key.');
  const again = new Adventure(loadWorld(saveWorld(world)));
  expect(play(again, 'go to landing, open the brass door, n')).toMatch(/lit window/);
  expect(again.turn).toBe(16);
});

test('the manor has 27 rooms on three floors, and every exit fits', () => {
  const { rooms, misfits } = new RoomWorld(manor()).overview().map();
  expect([rooms.length, new Set(rooms.map(({ floor }) => floor)).size, misfits]).toEqual([27, 3, []]);
});

test('doors, and several exits in one direction', () => {
  const exits = { north: [{ to: 'b', door: 'locked' }, 'c'], east: { to: 'b', door: true } };
  const game = new Adventure(
    new RoomWorld({ rooms: [{ id: 'a', exits }, { id: 'b' }, { id: 'c', exits: { s: 'a' } }] }),
  );
  expect(play(game, 'look')).toBe('Exits: north (locked door), north 2, east (closed door).');
  expect(play(game, 'e')).toBe('The door is closed.');
  expect(play(game, 'open')).toBe('Which one? Try "open north" or "open east".');
  expect(play(game, 'unlock n')).toMatch(/pick the lock/);
  play(game, 'n 2, s, close, go to ?1');
  expect(game.view.visited()).toEqual(['a', 'c', 'b']);
  expect(play(game, 'go to a')).toBe('You know of no open way there.');
});

test('commands may name the key, and use articles', () => {
  const game = new Adventure(new RoomWorld(manor()));
  expect(play(game, 'in, take a lantern, out, n, n, n, u, unlock door with key')).toBe('You carry no key.');
  expect(play(game, 'unlock door with the lantern')).toBe('You cannot unlock the brass door with a lantern.');
  play(game, 'd, w, search, w, d, take key, go to the  library');
  expect(game.room.name).toBe('Library');
  expect(play(game, 'go to the landing, unlock door with key')).toMatch(/turn a brass key in the lock/);
  expect(play(game, 'close the door, open north using my brass key')).toBe('You open the brass door.');
});
