import { inspectLevel, loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal, SAVED_AS } from '../support.js';
import { at, fixture, spans } from './support.js';

const text = `${fixture('cellar.dd2vtt')}`;
const load = (fields, options = {}) =>
  loadLevel(file({ resolution: { map_size: at(10, 10) }, ...fields }, 'a.uvtt'), options);

test('walls, portals and the picture are read from the origin, and a gap beside a door is welded', async () => {
  const { level, format } = await inspectLevel(file(text));
  expect(format).toBe('Universal VTT');
  expect(level).toMatchObject({ kind: 'vector', width: 10, height: 8, picture: { type: 'image/png' } });
  expect(spans(level.walls)).toEqual(['5,0 5,1', '5,1 5,2', '5,2 5,4', '5,5 5,8', '7,6 8,6', '8,6 8,7']);
  expect(level.doors).toEqual([
    { id: 'door-5-4.5', kind: 'door', a: at(5, 4), b: at(5, 5), state: 'closed', secret: false },
  ]);
  expect(level.notes.join('\n')).toMatch(/1 object outline.*1 open portal for a window.*Welded 1 wall end/s);
});

test('an open portal is a window, or on request an open door', async () => {
  const windows = (level) => spans(level.walls.filter((wall) => !wall.blocksSight && wall.blocksMovement));
  expect(windows(await loadLevel(file(text)))).toEqual(['5,1 5,2']);
  const level = await loadLevel(file(text), { openPortals: 'doors' });
  expect(windows(level)).toEqual([]);
  expect(level.doors.map(({ id, state }) => `${id} ${state}`)).toEqual(['door-5-4.5 closed', 'door-5-1.5 open']);
  expect((await refusal(loadLevel(file(text), { openPortals: 'gates' }))).message).toMatch(/"windows", "doors"/);
});

test('only the size is needed, and no format number is refused', async () => {
  expect(await load({ format: 99, portals: null })).toMatchObject({ width: 10, walls: [], doors: [], notes: [] });
});

test('a wall that crosses a cropped map with both ends outside is kept', async () => {
  const { walls } = await load({
    line_of_sight: [
      [at(-5, 3), at(15, 3)],
      [at(20, 0), at(20, 9)],
    ],
  });
  expect(spans(walls)).toEqual(['0,3 10,3']);
});

test('portals that have no place, repeat another or lie on an uncut wall are mended and noted', async () => {
  const bounds = [at(4, 3), at(5, 3)];
  const { walls, doors, notes } = await load({
    line_of_sight: [[at(0, 3), at(10, 3)]],
    portals: [{ bounds: [at(null, null), at(null, null)] }, { bounds }, { bounds: bounds.toReversed() }, {}],
  });
  expect(spans(walls)).toEqual(['0,3 4,3', '10,3 5,3']);
  expect(doors).toHaveLength(1);
  expect(notes.join('\n')).toMatch(/2 portals without.*1 portal in the same place.*wall under 1 door/s);
});

test("a door's id tells nothing of other doors, and doors with one middle get two ids", async () => {
  const [near, far] = [{ bounds: [at(1, 2), at(3, 2)] }, { bounds: [at(8, 8), at(9, 8)] }];
  const ids = async (portals) => (await load({ portals })).doors.map(({ id }) => id);
  expect((await ids([far, near]))[1]).toBe((await ids([near]))[0]);
  expect(await ids([near, { bounds: [at(2, 1), at(2, 3)] }])).toEqual(['door-2-2', 'door-2-2-2']);
});

const portal = (from, to, closed, y = 3) => ({ bounds: [at(from, y), at(to, y)], closed });

test.each([
  ['the same', JSON.parse(`${fixture('frame-over-door.dd2vtt')}`).portals, ['3,2 3,4'], []],
  ['a hair apart', [portal(2.004, 4.03, false), portal(2.006, 4, true)], ['2.006,3 4,3'], []],
  ['wider', [portal(1.75, 4.25, false), portal(2, 4, true)], ['2,3 4,3'], ['1.75,3 2,3', '4,3 4.25,3']],
  ['narrower', [portal(2.25, 3.75, false), portal(2, 4, true)], ['2,3 4,3'], []],
  ['beside it', [portal(2, 4, false, 3.1), portal(2, 4, true)], ['2,3 4,3'], ['2,3 2,3.1', '4,3 4,3.1']],
  ['over two', [portal(2, 4, false), portal(2, 3, true), portal(4, 3, true)], ['2,3 3,3', '3,3 4,3'], []],
])('a frame that is %s leaves the shut door, in any order and under any option', async (_, portals, doors, walls) => {
  for (const order of [portals, portals.toReversed()]) {
    for (const openPortals of [undefined, 'doors']) {
      const level = await load({ portals: order }, { openPortals });
      expect([spans(level.doors), spans(level.walls)]).toEqual([doors, walls]);
      expect(level.doors.every(({ state }) => state === 'closed')).toBe(true);
      expect(level.walls.every(({ blocksSight }) => blocksSight)).toBe(true);
    }
  }
});

test('a window beside a door, or a glass front with a door in it, is no frame', async () => {
  const glass = async (...portals) => spans((await load({ portals })).walls.filter((wall) => !wall.blocksSight));
  expect(await glass(portal(1, 2, false), portal(2, 3, true))).toEqual(['1,3 2,3']);
  expect(await glass(portal(1, 6, false), portal(2, 3, true))).toEqual(['1,3 2,3', '3,3 6,3']);
});

test('lights are read from the origin, and one that is broken or off the map costs only a note', async () => {
  const { lights, notes } = await load({
    resolution: { map_size: at(10, 10), map_origin: at(2, 1) },
    lights: [
      { position: at(4.5, 4), range: 5, color: '80FFAD58' },
      { position: at(3, 3), range: 2, color: 'ffffffff', shadows: false },
      { position: at(3, 3), range: 1, color: 7 },
      { position: at(1, 1), range: 5 },
      { position: at(null, null), range: 5 },
    ],
  });
  expect(lights).toEqual([
    { id: 'light-2.5-3', x: 2.5, y: 3, radius: 5, colour: '#ffad58' },
    { id: 'light-1-2', x: 1, y: 2, radius: 2 },
    { id: 'light-1-2-2', x: 1, y: 2, radius: 1 },
  ]);
  expect(notes.join('\n')).toMatch(/Walls stop 1 light.*1 light without a position.*1 light outside/s);
  expect((await load({ lights: 'many', environment: 3 })).lights).toBeUndefined();
});

test.each([
  ['ff202030', /map is dark/],
  ['ffffffff', /lit all over/],
])('a note says what the ambient light %s means', async (ambient_light, note) => {
  const { notes } = await load({ environment: { ambient_light }, lights: [{ position: at(1, 1), range: 1 }] });
  expect(notes).toEqual([expect.stringMatching(note)]);
});

test.each([
  ['image/jpeg', btoa('\xff\xd8\xff\xe0 and so on')],
  ['image/webp', btoa('RIFF\n\0\0\0WEBPVP8 ').replace(/.{4}/g, '$&\n')],
  ['image/png', `data:image/jpeg;base64,${btoa('\x89PNG\r\n\x1a\n')}`],
])('a picture is told to be %s by its bytes', async (type, image) => {
  expect((await load({ image })).picture.type).toBe(type);
});

test.each(['maps/cellar.png', btoa('<svg onload="1"/>'), `${btoa('\x89PNG\r\n\x1a\n....')}"/><script>`])(
  'the picture %s is left out with a note',
  async (image) => {
    const { picture, notes } = await load({ image });
    expect(picture).toBeUndefined();
    expect(notes).toEqual([expect.stringContaining('Left out the picture')]);
  },
);

test.each(Object.entries(SAVED_AS))('the level is the same with %s', async (_, save) => {
  expect(await loadLevel(file(save(text), 'Mön é.DD2VTT'))).toEqual(await loadLevel(file(text)));
});

test.each([
  [{ line_of_sight: [[at(0, 0), at('1', 0)]] }, 'a.uvtt: At line_of_sight[0][1].x: Expected number'],
  [{ line_of_sight: [], resolution: undefined }, 'a.uvtt: At resolution: This is missing'],
  [{ resolution: { map_size: at(0, 5) } }, 'a.uvtt: At resolution.map_size.x'],
  [{ portals: [{ closed: 'no' }] }, 'a.uvtt: At portals[0].closed'],
])('a fault is reported with its place: %j', async (fields, message) => {
  expect(await refusal(load(fields))).toMatchObject({ code: 'bad-file', message: expect.stringContaining(message) });
});

test.each([
  [{ line_of_sight: [Array(200_002).fill(0)] }, '200,000'],
  [{ portals: Array(200_001).fill(0) }, '200,000'],
  [{ lights: Array(100_001).fill(0) }, '100,000'],
  [{ resolution: { map_size: at(1e15, 5) } }, '1,000,000'],
])('a file past a limit is refused before it is read (%#)', async (fields, limit) => {
  expect(await refusal(load(fields))).toMatchObject({ code: 'limit', message: expect.stringContaining(limit) });
});

test('a mutated file loads or is refused cleanly', () => fuzz(text, { runs: 600 }));
