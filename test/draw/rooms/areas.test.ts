import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { layoutRooms, RoomWorld, roomsToSvg, roomsToText } from 'fogline';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { provinces, town, warren } from '../../../bench/room-levels.js';
import { graphemes, widthOf } from '../../../src/draw/rooms/names.js';
import { act, anyActions } from '../../rooms/changing.js';
import { anyLevel, sketch, walk } from '../../rooms/support.js';
import { PORT, visitPort } from './port.js';

const picture = (text) => text.slice(1).replace(/^ {4}/gm, '');
const roomsIn = (svg) => [...svg.matchAll(/data-room="([^"]*)"/g)].map(([, id]) => id).sort();
const sizeOf = (svg) => ['width', 'height'].map((side) => +parseXml(svg).root.attributes[side]);

test('text shows one area, with the names of the next, a door on each side, and what is unknown or conditional', () => {
  const { view } = visitPort();
  expect(roomsToText(view, { width: 80 })).toBe(
    picture(`
    Docks
                          ?                   [Roofs]
    ╭───────────╮   ╔═@═══╧═════╗   ╭─────────▲─╮
    │   Pier    ├┅┅┅╢   Quay    ╟□─▣┤  Office   ├[Old Town]
    ╰───────────╯   ╚═════╤═════╝   ╰───────────╯
                          ×
                    ╭╌╌╌╌╌╌╌╌╌╌╌╮
                    ╎   Steps   ╎
                    ╰╌╌╌╌╌╌╌╌╌╌╌╯
    ? somewhere unknown   @ you   × avoided   ┅ only at times   ╭╌ not visited
    □ open door   ▣ locked door   ▲ up`),
  );
  expect(roomsToText(view, { area: 'Old Town', ascii: true, key: false })).toBe(
    picture(`
    Old Town
           .............   .............
    [Docks]:   Gate    :---:  Square   :
           '...........'   '...........'`),
  );
  expect(roomsToText(view, { width: 36 })).toContain('(more off screen)');
});

test('where the name of an area does not fit, the key has it', () => {
  const level = sketch('A e B, A w Far');
  level.rooms[2].area = 'The Isle of the Drowned Kings';
  expect(roomsToText(layoutRooms(level))).toMatch(/\[1\]┤ +A .*\n.*\n\[1\] The Isle of the Drowned Kings$/);
});

test('compact text has one character to a room', () => {
  expect(roomsToText(visitPort().view, { compact: true, width: 80 })).toBe(
    picture(`
    Docks
      ?  2
    ■┅@▣▲1
      ×
      □
    1 Old Town   2 Roofs   ? somewhere unknown   @ you   × avoided   ┅ only at times
    □ not visited   ▣ locked door   ▲ up`),
  );
  const lines = roomsToText(layoutRooms(town(1000)), { compact: true }).split('\n');
  expect([lines.length, lines[0].length, lines.join('').match(/■/g).length]).toEqual([63, 63, 1000]);
});

test('SVG says the same, and each room tells of the door on its own side', () => {
  const svg = roomsToSvg(visitPort().view);
  expect(roomsIn(svg)).toEqual(['office', 'pier', 'quay', 'steps']);
  for (const words of [
    'Quay (road). north to somewhere unknown; south to Steps (avoided); east to Office (open door); west to Pier (only at times)',
    'Office (shop). east to Old Town; west to Quay (locked door); up to Roofs',
    'Steps (not visited). north to Quay (avoided)',
    ...['Docks', 'Old Town', 'Roofs'],
  ]) {
    expect(svg).toContain(`>${words}<`);
  }
  expect(svg.match(/<path d="M-3 -11h6v6|<path d="M-5 -11h10/g)).toHaveLength(2);
  expect(svg.match(/stroke-dasharray="11 5"/g)).toHaveLength(1);
});

test("an area's name is on no sign until the player knows it", () => {
  for (const layout of ['explored', 'world']) {
    const { world, view } = walk(PORT, 'e', { layout });
    expect(roomsToText(view) + roomsToSvg(view)).not.toContain('Old Town');
    for (const way of ['e', 'w']) world.go('ada', way);
    expect(roomsToText(view)).toContain('╟[Old Town]');
  }
});

test("rooms have their kind's colour: the level's, or one that suits, or one that no other kind has", () => {
  const { view } = visitPort();
  for (const compact of [false, true]) {
    expect(roomsToSvg(view, { compact })).toMatch(/fill="#aa3377"[\s\S]*>road<[\s\S]*>shop<[\s\S]*>water</);
  }
  const text = roomsToText(view, { colour: true });
  for (const part of ['35m╭─────────', '35mshop', '34m╭───────────╮', '34mwater'])
    expect(text).toContain(`\x1b[${part}`);
  const rooms = Array.from({ length: 12 }, (_, index) => ({ id: `r${index}`, kind: `terrain ${index * 12}` }));
  const washes = roomsToSvg(layoutRooms({ rooms })).match(/fill="#\w+"(?= fill-opacity)/g);
  expect(new Set(washes).size).toBe(12);
});

test('the overview of 5,000 rooms in 60 areas is its largest area, at a size that can be looked at', () => {
  const level = provinces([...Array(59).fill(68), 1000]);
  for (const room of level.rooms.slice(-1000)) room.x += 1000;
  // Real maps have rooms that were put far from the rest, and then forgotten.
  level.rooms.push({ id: 'lost', area: 'Juniper Market', x: 3000, y: 0 });
  const overview = new RoomWorld(level, { layout: 'author' }).overview();
  for (const source of [overview, overview.map()]) {
    const svg = roomsToSvg(source);
    expect(svg).toContain('>Juniper Market (one of 60 areas)<');
    expect(roomsIn(svg)).toHaveLength(1001);
    expect(Math.max(...sizeOf(svg))).toBeLessThan(1920);
    expect(roomsToSvg(source, { area: 'Gull Wood' })).toMatch(/>Gull Wood<[\s\S]*>Hollow Wood</);
    expect(roomsToText(source, { width: 80, height: 24 }).match(/╭/g).length).toBeGreaterThan(10);
  }
  expect(() => roomsToText(overview, { area: 'Atlantis' })).toThrow(/no area "Atlantis".*"Amber Downs".*48 more/);
  expect(() => roomsToSvg(overview, { area: 3 })).toThrow(/area must be a string/);
  expect(() => roomsToSvg(overview, { compact: 'yes' })).toThrow(/"compact" must be true or false/);
});

test('a map of all areas is drawn as its view is, and a floor is found in whichever area has it', () => {
  const { view } = visitPort();
  for (const area of view.areas()) expect(roomsToText(view.map(), { area })).toBe(roomsToText(view, { area }));
  const level = sketch('A e B, B e C, C e D, D u E');
  for (const room of level.rooms.slice(3)) room.area = 'Tower';
  expect(roomsToText(layoutRooms(level))).toMatch(/^Elsewhere \(one of 2 areas\)/);
  expect(roomsToText(layoutRooms(level), { floor: 1 })).toMatch(/^Tower \(one of 2 areas\) · Floor 1/);
});

test('new words can be replaced, and names of areas and kinds stay text', () => {
  const name = '<b>"\x1b[2J&é';
  const level = sketch('A e B');
  Object.assign(level.rooms[0], { area: name, kind: name, stubs: ['west'] });
  const map = layoutRooms(level);
  for (const options of [{ area: name }, { area: '' }].flatMap((each) => [each, { ...each, compact: true }])) {
    expect(roomsToText(map, { ...options, ascii: true })).toMatch(/^[ -~\n]+$/);
    expect(roomsToText(map, { ...options, colour: true })).not.toContain('\x1b[2J');
    expect(parseXml(roomsToSvg(map, options)).root.text).toContain('<b>"\ufffd[2J&é');
  }
  const labels = { area: (area) => area || 'Ailleurs', unknown: 'inconnu' };
  expect(roomsToText(map, { area: name, labels })).toMatch(/\[Ailleurs\][\s\S]*\? inconnu/);
});

test('a picture that has followed every change is the one that the map alone gives', () => {
  const draw = (source, area) =>
    [false, true].flatMap((compact) => [
      roomsToText(source, { area, compact, colour: true, width: 50, height: 14 }),
      roomsToSvg(source, { area, compact, floor: 'all' }),
    ]);
  fc.assert(
    fc.property(anyLevel, anyActions, fc.constantFrom('explored', 'world'), (level, actions, layout) => {
      const { world, view } = walk(level, '', { layout });
      for (const action of actions) {
        act(world, action);
        if (!view.current()) world.enter('ada');
        for (const area of view.areas()) roomsToText(view, { area, width: 20, height: 6 });
      }
      for (const area of view.areas()) {
        const pictures = draw(view, area);
        expect(pictures.join()).not.toMatch(/NaN|undefined/);
        const alone = draw(structuredClone(view.map({ area })), area);
        // A map of one nameless area does not know that there are others, so it has no heading.
        if (area || view.areas().length === 1) expect(pictures).toEqual(alone);
      }
    }),
    { numRuns: 60 },
  );
});

test('a window is a cut from the whole picture, with every corridor that crosses it', () => {
  const { rooms } = warren(300);
  const world = new RoomWorld({ rooms }, { layout: 'world' });
  for (const { id } of rooms) world.enter('ada', id);
  for (const { id } of rooms.filter((_, index) => index % 30 === 0)) {
    world.enter('ada', id);
    const [whole, window] = [{}, { width: 21, height: 9 }].map((size) => {
      const lines = roomsToText(world.view('ada'), { ...size, compact: true, key: false }).split('\n');
      const y = lines.findIndex((line) => line.includes('@'));
      return { lines, y, x: lines[y].indexOf('@') };
    });
    const left = whole.x - window.x;
    const cut = window.lines.map((line, y) => whole.lines[whole.y - window.y + y].slice(left, left + line.length));
    expect(window.lines).toEqual(cut);
  }
});

test('the quick measure of narrow characters agrees with the proper one', () => {
  const characters = Array.from({ length: 0x2600 }, (_, code) => String.fromCharCode(code));
  expect(characters.filter((each) => widthOf(each) !== stringWidth(each))).toEqual([]);
  expect(graphemes('↘\ufe0f─')).toEqual(['↘\ufe0f', '─']);
});
