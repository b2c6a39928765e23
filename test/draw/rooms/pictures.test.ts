import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { layoutRooms, RoomWorld, roomsToSvg, roomsToText } from 'fogline';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { town } from '../../../bench/room-levels.js';
import { shortenNames } from '../../../src/draw/rooms/names.js';
import { anyLevel, sketch, walk } from '../../rooms/support.js';

const picture = (text) => text.slice(1).replace(/^ {4}/gm, '');

test('the player, a door, stairs and an unentered room, in Unicode and in ASCII', () => {
  const level = sketch('Hall e Den, Den s Yard, Den u Loft');
  level.rooms[0].exits.east = { to: 'Den', door: 'open' };
  const { view } = walk(level, 'e');
  expect(roomsToText(view)).toBe(
    picture(`
    Ground floor
    ╭───────────╮   ╔═@═══════▲═╗
    │   Hall    ├─□─╢    Den    ║
    ╰───────────╯   ╚═════╤═════╝
                          ╎
                    ╭╌╌╌╌╌╌╌╌╌╌╌╮
                    ╎     ?     ╎
                    ╰╌╌╌╌╌╌╌╌╌╌╌╯
    @ you   □ open door   ▲ up`),
  );
  expect(roomsToText(view, { ascii: true, key: false })).toBe(
    picture(`
    Ground floor
    +-----------+   #=@=======^=#
    |   Hall    |-'-#    Den    #
    +-----------+   #===========#
                          :
                    .............
                    :     ?     :
                    '...........'`),
  );
  expect(roomsToText(view, { colour: true })).toContain('\x1b[2m╎     ?     ╎');
});

test('a loop, a one-way exit and a wrap', () => {
  expect(roomsToText(layoutRooms(sketch('A n> A, A e> B, B e C, C e A')), { key: false })).toBe(
    picture(`
                                           ↺
     ╭───────────╮   ╭───────────╮   ╭─────┴─────╮
    a┤     B     ├───┤     C     ├───┤     A     ├a
    →╰───────────╯   ╰───────────╯   ╰───────────╯`),
  );
});

test('a bent link leaves each room on its true side', () => {
  expect(roomsToText(layoutRooms(sketch('A n> B, B w> A')), { key: false })).toBe(
    picture(`
      ╭───────────╮
    ╭─┤     B     │
    │ ╰───────────╯
    │
    ╰───────╮
            │
      ╭─────┴─────╮
      │     A     │
      ╰───────────╯`),
  );
});

test('an empty map says so', () => {
  const view = new RoomWorld(sketch('A e B')).view('ada');
  expect(roomsToText(view)).toBe('There is no map yet.');
  expect(roomsToSvg(view, { labels: { empty: 'Rien.' } })).toContain('>Rien.<');
});

test('a large map is cut to the terminal around the player', () => {
  const level = town(400);
  const world = new RoomWorld({ rooms: level.rooms.map((room) => ({ ...room, name: `東の間 ${room.id}` })) });
  for (const { id } of level.rooms) world.enter('ada', id);
  for (const [id, width, height] of [
    ['r0', 80, 24],
    ['r210', 41, 12],
    ['r399', 23, 6],
  ]) {
    world.enter('ada', id);
    const lines = roomsToText(world.view('ada'), { width, height }).split('\n');
    expect(lines.length).toBeLessThanOrEqual(height);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    expect(lines.join('\n')).toMatch(new RegExp(`╔═@.*\\n.*[║╢] ?東の間 ${id}`));
  }
});

test('names that differ still differ when they are shortened', () => {
  const space = { width: 11, lines: 2, ellipsis: '…' };
  const shorten = (names) => [...shortenNames(names, space, (text) => text).values()];
  expect(shorten(['Hall of the Mountain King', 'Conservatory'])).toEqual([
    ['Hall Mount…', 'King'],
    ['Conserva-', 'tory'],
  ]);
  expect(
    shorten(['east', 'west'].map((end) => `Long Dusty Corridor at the ${end} end of the Old Palace`)).map(String),
  ).toEqual(['Long east', 'Long west']);
  const word = fc.constantFrom(
    'of',
    'Passage',
    'Passageway',
    'Northeastern',
    '日本語の部屋です',
    '👩‍🚀',
    'a-b',
    'x'.repeat(30),
    '1',
  );
  fc.assert(
    fc.property(fc.uniqueArray(fc.array(word, { minLength: 1 }).map((words) => words.join(' '))), (names) => {
      const short = shorten(names);
      expect(new Set(short.map(String)).size).toBe(names.length);
      expect(short.filter((lines) => lines.length > 2 || lines.some((line) => stringWidth(line) > 11))).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('names stay text', () => {
  const name = '<b>"\x1b[2J&é';
  const level = { rooms: [{ id: name, exits: { [name]: name } }], entities: [{ id: name, room: name }] };
  const { view } = walk(level);
  expect(roomsToText(view, { ascii: true })).toMatch(/^[ -~\n]+$/);
  expect(roomsToSvg(view)).not.toContain('<b>');
  expect(parseXml(roomsToSvg(view)).root.text).toContain('<b>"\ufffd[2J&é');
});

test('in SVG the current room is gold, and what is unentered is dashed', () => {
  const svg = roomsToSvg(walk('A e B, A u C').view);
  expect(svg).toMatch(
    /data-state="current"><title>A\. east to Unexplored; up to Unexplored<\/title><rect [^>]*fill="#e6c34a"/,
  );
  expect(svg).toMatch(/data-state="known"><title>[^<]*<\/title><rect [^>]*stroke-dasharray/);
  expect(svg).toMatch(/<path d="M0 0L160 0"[^>]*stroke-dasharray/);
  expect(svg.match(/data-room/g)).toHaveLength(2);
});

test('bad arguments are refused', () => {
  const { world, view } = walk('A e B');
  expect(() => roomsToText(world)).toThrow(/a view of rooms/);
  expect(() => roomsToSvg(view, { floor: 3 })).toThrow(/floor must be one of 0, "all"/);
  expect(() => roomsToText(view, { width: 0 })).toThrow(/width/);
});

test('every room of any level is in both pictures', () => {
  fc.assert(
    fc.property(anyLevel, (level) => {
      const map = layoutRooms(level);
      const [text, svg] = [roomsToText(map, { ascii: true }), roomsToSvg(map)];
      expect(text).toMatch(/^[ -~\n]+$/);
      expect(svg).not.toMatch(/NaN|undefined/);
      expect(level.rooms.filter(({ name }) => !text.includes(` ${name} `) || !svg.includes(`>${name}</text>`))).toEqual(
        [],
      );
    }),
  );
});
