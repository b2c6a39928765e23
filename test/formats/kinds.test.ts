import { inspectLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { file, refusal, rowsOf } from './support.js';
import { LEFT, load, map, RIGHT, rows, tiles } from './tiled-support.js';

const COUNTING = [1, 2, 3, 4, 5, 6];
/** Tile n has n wet corners. */
const CORNERS = [0, 1, 2, 3, 4].map((wet) => [0, 1, 2, 3].map((corner) => (corner < wet ? 2 : 1)));
const NAMES = ['Sand', 'Water'].map((name) => ({ name }));
const wangtiles = CORNERS.map((corners, tileid) => ({ tileid, wangid: corners.flatMap((colour) => [0, colour]) }));
const coast = (tileset, ...more) => map([tiles('Ground', COUNTING), ...more], { tilesets: [tileset] });
const TODAY = { name: 'Beach', tilecount: 8, wangsets: [{ name: 'Coast', type: 'corner', colors: NAMES, wangtiles }] };
const COAST = coast(TODAY);

const inXml = (inside) => `<map width="3" height="2" tilewidth="10" tileheight="10"><tileset>${inside}</tileset>
  <layer name="Ground" width="3" height="2"><data encoding="csv">${COUNTING}</data></layer></map>`;
const xmlSet = (tag, write) =>
  inXml(`<wangsets><wangset name="Coast"><${tag} name="Sand"/><${tag} name="Water"/>
    ${wangtiles.map(({ tileid, wangid }) => `<wangtile tileid="${tileid}" wangid="${write(wangid)}"/>`).join('')}
  </wangset></wangsets>`);
const fromZero = CORNERS.map((corners) => corners.map((colour) => colour - 1));

describe('a Wang terrain', () => {
  test.each([
    ['JSON', COAST],
    ['XML', xmlSet('wangcolor', String)],
    ['JSON of 1.1', coast({ wangsets: [{ cornercolors: NAMES, edgecolors: [], wangtiles }] })],
    ['XML of 1.1', xmlSet('wangcornercolor', (id) => `0x${id.toReversed().join('')}`)],
    ['older JSON', coast({ terrains: NAMES, tiles: { ...fromZero.map((terrain) => ({ terrain })) } })],
    [
      'older XML',
      inXml(`<terraintypes><terrain name="Sand"/><terrain name="Water"/></terraintypes>
        ${fromZero.map((corners, id) => `<tile id="${id}" terrain="${corners}"/>`).join('')}`),
    ],
  ])('in %s is the tiles that are at least half of it', async (_, content) => {
    expect(await rows(content, { kinds: { water: 'wang:Water' } })).toEqual(['..~', '~~.']);
    expect(await rows(content, { walls: 'wang:sand' })).toEqual(['###', '...']);
  });

  test('gives way to a layer of its name, in any case', async () => {
    expect(await rows(coast(TODAY, tiles('WATER', LEFT)), { walls: 'Water' })).toEqual(['#..', '#..']);
    expect(await rows(COAST, { walls: 'Water' })).toEqual(['..#', '##.']);
  });

  test('of edges takes in the end of a fence', async () => {
    const set = {
      name: 'Farm',
      colors: [{ name: 'Fence' }],
      wangtiles: [{ tileid: 1, wangid: [1, 0, 0, 0, 0, 0, 0, 0] }],
    };
    expect(await rows(coast({ wangsets: [set] }), { walls: 'wang:Farm/Fence' })).toEqual(['.#.', '...']);
  });

  test('loads or is refused, however it is damaged', () =>
    fuzz(JSON.stringify(COAST), { runs: 100, options: { kinds: { water: 'wang:Water' } } }));
});

describe('water', () => {
  test('is the first choice of a map without walls, and a note where it is left as floor', async () => {
    const [{ label, options }] = (await refusal(load(COAST))).choices;
    expect([label, await rows(COAST, options)]).toEqual(['Terrain "Water" as water', ['..~', '~~.']]);
    expect((await load(COAST, { walls: [] })).notes[1]).toMatch(/"Water" was read as floor.*"water=wang:Water"/);
    expect((await load(COAST, { walls: 'wang:Water' })).notes).toHaveLength(1);
  });

  test('that has no name is offered by its animation', async () => {
    const content = coast({ tiles: [{ id: 0, animation: [{ tileid: 0 }] }] });
    expect(await rows(content, (await refusal(load(content))).choices[0].options)).toEqual(['~..', '...']);
  });

  test('is among the choices that a report lists on request, each of which works', async () => {
    const files = [file(COAST, 'coast.tmj'), file(COAST, 'other.tmj')];
    const chosen = { file: 'coast.tmj', walls: [] };
    expect(await inspectLevel(files, chosen)).not.toHaveProperty('choices');
    const { choices } = await inspectLevel(files, { ...chosen, choices: true });
    expect(new Set(choices.flatMap(({ options }) => Object.keys(options)))).toEqual(
      new Set(['file', 'walls', 'kinds']),
    );
    for (const { cells = 0, options } of choices) {
      const { level } = await inspectLevel(files, { ...chosen, ...options });
      expect(rowsOf(level).join('').replaceAll('.', '')).toHaveLength(cells);
    }
  });
});

describe('kinds', () => {
  test('an upper layer covers a lower one, and walls cover both', async () => {
    const content = coast(TODAY, tiles('Bridge', RIGHT), tiles('Walls', LEFT));
    expect(await rows(content, { kinds: { floor: 'Bridge', water: 'wang:Water' } })).toEqual(['#..', '#~.']);
  });

  test('what is named is no wall, and no cause for a warning', async () => {
    const content = map([tiles('trees_blocking', LEFT), tiles('water_blocking', RIGHT)]);
    const level = await load(content, { kinds: ['water=water_blocking'] });
    expect(rowsOf(level)).toEqual(['#.~', '#..']);
    expect(level.notes.join()).not.toContain('Warning');
  });

  test("may be the game's own, or doors", async () => {
    const level = await load(COAST, { tiles: { marsh: { cost: 3 } }, kinds: { marsh: 'id:0', door: 'id:1-2' } });
    expect([rowsOf(level), level.tiles[level.cells[0]].cost, level.doors.length]).toEqual([['?++', '...'], 3, 1]);
  });

  test.each([
    [{ lava: 'id:0' }, /option "tiles".*"lava"/],
    [{ water: 7 }, /Each name in the option "kinds"/],
    ['water', /as in water=wang:Water/],
    [7, /must be an object/],
    [{ water: 'id:4-2' }, /the lower first/],
    [{ water: 'wang:Sea' }, /named "wang:Sea"[\s\S]*water=wang:Water/],
  ])('%j is refused', async (kinds, message) => {
    expect((await refusal(load(COAST, { kinds }))).message).toMatch(message);
  });
});

describe('numbers', () => {
  const two = map([tiles('Ground', COUNTING)], {
    tilesets: [
      { name: 'A', firstgid: 1, tilecount: 3 },
      { name: 'B', firstgid: 4, tilecount: 9, tiles: [{ id: 7, type: 'Cliff' }] },
    ],
  });

  test.each([
    ['2', '.#....'],
    ['tile:2-4', '.###..'],
    ['tile:1,5-6', '#...##'],
    ['id:0', '#..#..'],
    ['id:B/1-8', '....##'],
    ['tile:11', '......'],
    [['tile:1', 'tile:11', 'id:500', 'class:Cliff'], '#.....'],
  ])('%j', async (walls, expected) => expect((await rows(two, { walls })).join('')).toBe(expected));

  test.each(['tile:99', 'id:C/1', 'id:A/3', 'class:Clif'])('%s is in no tileset, and is refused', async (walls) => {
    expect((await refusal(load(two, { walls }))).code).toBe('ambiguous');
  });
});
