import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { GridWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { fromKeep, keep, refusal, rowsOf, SAVED_AS } from './support.js';
import { LEFT, load, map, RIGHT, rows, things, tiles } from './tiled-support.js';

const yes = (name) => [{ name, type: 'bool', value: true }];
const xml = (inside, attributes = '') =>
  `<map width="3" height="2" tilewidth="10" tileheight="10" ${attributes}>
  <layer name="Walls" width="3" height="2">${inside}</layer></map>`;

describe.each(['keep.tmx', 'keep.tmj'])('%s', (name) => {
  const text = readFileSync(keep(name), 'utf8');

  test('keeps its walls, doors, start, regions and objects', async () => {
    const level = await loadLevel(keep(name));
    expect(rowsOf(level)).toEqual(['#######', '#@.=..#', '#..=..#', '#..#..#', '#####+#']);
    expect(level.doors.map(({ id, cells }) => [id, cells.length])).toEqual([
      ['vault', 2],
      ['door-5-4', 1],
    ]);
    expect(level.tileSize).toEqual({ width: 16, height: 16 });
    expect(level.regions).toEqual([{ id: 'Café', x: 4, y: 1, width: 2, height: 3 }]);
    expect(level.objects[2]).toMatchObject({ id: '3', kind: 'room', layer: 'Things/Objects' });
    expect(level.objects[2].properties).toEqual({ dark: true, gold: 12, sign: 'Keep out', trap: { odds: 0.5 } });
    expect(level.notes).toEqual(['Walls are the tiles marked "collides".']);
  });

  test('has windows where the user says', async () => {
    expect(rowsOf(await loadLevel(keep(name), { seeThrough: 'Bars' }))[2]).toBe('#..=.."');
  });

  test.each(Object.entries(SAVED_AS))('is the same with %s, as are its parts', async (_, save) => {
    const resolve = (path) => save(readFileSync(keep(path), 'utf8'));
    expect(await loadLevel(save(text), { resolve })).toEqual(await loadLevel(keep(name)));
  });

  test('loads or is refused, however it is damaged', () =>
    fuzz(text, { options: { resolve: fromKeep }, use: (level) => new GridWorld(level) }));
});

test.each([
  ['keep.tmx', 'parts/stone.tsx'],
  ['keep.tmx', 'parts/door.tx'],
  ['keep.tmj', 'parts/stone.tsj'],
  ['keep.tmj', 'parts/door.tj'],
])('%s loads or is refused, however %s is damaged', (name, part) =>
  fuzz(readFileSync(keep(part), 'utf8'), {
    runs: 100,
    load: (text) => loadLevel(keep(name), { resolve: (path) => (path === part ? text : undefined) }),
  }),
);

/** A zstd frame of one block that is stored as it is. */
const zstd = (bytes, sized = true) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...(sized ? [32, bytes.length] : [0, 0]), bytes.length * 8 + 1, 0, 0, ...bytes]);

describe('layer data', () => {
  test('in a zstd block of a few bytes that asks for gigabytes of copying is refused', async () => {
    // One literal, and 98,047 sequences that each repeat it 65,539 times.
    const data = Buffer.from('28b52ffd20185500000841ffffff5400003401', 'hex').toString('base64');
    const error = await refusal(load(map([tiles('Walls', data, { encoding: 'base64', compression: 'zstd' })])));
    expect(error.message).toContain('past the limit of 24 bytes');
  });

  const gids = [1, 0, 0xf0000001, 0, 0x80000000, 1];
  const bytes = Buffer.from(Uint32Array.from(gids).buffer);
  const expected = ['#.#', '..#'];

  describe.each([
    ['', (data) => data],
    ['zlib', deflateSync],
    ['gzip', gzipSync],
    ['zstd', zstd],
    ['zstd', (data) => zstd(data, false)],
  ])('in base64 with %j', (compression, pack) => {
    const layer = (data) => map([tiles('Walls', data.toString('base64'), { encoding: 'base64', compression })]);
    const inXml = xml(
      `<data encoding="base64" compression="${compression}">\n ${pack(bytes).toString('base64')}\n</data>`,
    );

    test('is read from JSON and from XML', async () => {
      expect(await rows(layer(pack(bytes)))).toEqual(expected);
      expect(await rows(inXml)).toEqual(expected);
    });

    test('is refused if it is short, long, cut off or empty', async () => {
      const long = Buffer.concat([bytes, Buffer.alloc(4)]);
      for (const data of [pack(bytes.subarray(4)), pack(long), pack(bytes).subarray(0, -3), Buffer.alloc(0)]) {
        expect((await refusal(load(layer(data)))).message).toContain('At layers[0]');
      }
    });

    test('loads or is refused, however it is damaged', () => fuzz(inXml, { runs: 80 }));
  });

  test('is read from a list, CSV and elements', async () => {
    expect(await rows(map([tiles('Walls', gids)]))).toEqual(expected);
    expect(await rows(xml(`<data encoding="csv">${gids}</data>`))).toEqual(expected);
    const elements = gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>'));
    expect(await rows(xml(`<data>${elements.join('')}</data>`))).toEqual(expected);
  });

  test.each(['1,0,,1,0,0,1', '1,0,x,0,0,1', '1,0,0,0,1', '1,0,0,0,1,1,1', '1,0,0,0,1,99999999999'])(
    'the CSV %s is refused at its line',
    async (csv) => expect(await refusal(load(xml(`<data encoding="csv">${csv}</data>`)))).toMatchObject({ line: 2 }),
  );

  test('a wrong checksum is damage', async () => {
    const data = deflateSync(bytes);
    data[data.length - 1] ^= 1;
    const layer = tiles('Walls', data.toString('base64'), { encoding: 'base64', compression: 'zlib' });
    expect((await refusal(load(map([layer])))).message).toContain('damaged');
  });
});

describe('the shape of a map', () => {
  const chunk = (x, y, data) => ({ x, y, width: 2, height: 2, data });
  const infinite = (...chunks) => map([{ name: 'Walls', chunks }, { name: 'Empty' }], { infinite: true });

  test('an infinite map is the box around its tiles, and keeps its origin', async () => {
    const content = infinite(chunk(-4, -2, [0, 0, 0, 1]), chunk(0, 0, [1, 0, 0, 0]));
    content.layers.push(things('Objects', { name: 'start', x: -15, y: 5 }));
    const level = await load(content);
    expect(rowsOf(level)).toEqual(['#...', '.@.#']);
    expect(level.origin).toEqual({ x: -30, y: -10 });
    const chunks =
      '<chunk x="-2" y="0" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>';
    expect(await rows(xml(`<data encoding="csv">${chunks}</data>`, 'infinite="1"'))).toEqual(['#.#']);
    await fuzz(JSON.stringify(content), { runs: 150 });
  });

  test('an isometric map is a square grid', async () => {
    const objects = things(
      'Objects',
      { name: 'start', x: 15, y: 5 },
      { type: 'door', gid: 9, x: 30, y: 20, width: 20, height: 40 },
    );
    const content = map([tiles('Walls', LEFT, { offsety: -10 }), objects], { orientation: 'isometric', tilewidth: 20 });
    expect(await rows(content)).toEqual(['#@.', '#.+']);
  });

  test.each(['oblique', 'round'])('a %s map is refused by name', async (orientation) => {
    const error = await refusal(load(map([tiles('Walls', LEFT)], { orientation })));
    expect(error.code).toBe('unsupported');
    expect(error.message).toContain(orientation);
  });

  test("a layer's offset moves its walls", async () => {
    const level = await load(map([tiles('Walls', LEFT, { offsetx: 12 })]));
    expect(rowsOf(level)).toEqual(['.#.', '.#.']);
    expect(level.notes[1]).toContain('rounded');
  });
});

describe('finding walls', () => {
  const marked = (tile) => ({ tilesets: [{ firstgid: 1, tiles: [{ id: 1, ...tile }] }] });

  test.each([
    { properties: yes('collides') },
    { properties: yes('ge_collide') },
    { properties: yes('solid') },
    { class: 'Wall' },
  ])('a tile with %j comes before a named layer, and a note says what was left', async (tile) => {
    const level = await load(map([tiles('Walls', LEFT), tiles('Props', RIGHT)], marked(tile)));
    expect(rowsOf(level)).toEqual(['..#', '...']);
    expect(level.notes[1]).toMatch(/2 more cells.*"Walls"/);
  });

  test('old JSON keeps properties in objects, as strings', async () => {
    const tilesets = [{ firstgid: 1, tileproperties: { 0: { collides: 'false' }, 1: { collides: 'true' } } }];
    expect(await rows(map([tiles('A', LEFT), tiles('B', RIGHT)], { tilesets }))).toEqual(['..#', '...']);
    expect(await rows(map([tiles('A', LEFT, { properties: { solid: 'true' } }), tiles('Walls', RIGHT)]))).toEqual([
      '#..',
      '#..',
    ]);
  });

  test.each(['collision', 'Collisions', 'trees_blocking', 'WallLayer', 'Solid 2', 'WALLS'])(
    '%s is a wall layer',
    async (name) => {
      const hidden = { type: 'group', name: 'Logic', layers: [tiles(name, LEFT, { visible: false })] };
      expect(await rows(map([hidden]))).toEqual(['#..', '#..']);
    },
  );

  test.each(['nonblocking', 'non-blocking', 'enemy_collision', 'Wallpaper', 'wall shadows'])(
    '%s is not',
    async (name) => {
      expect((await refusal(load(map([tiles(name, LEFT)])))).message).toContain('Nothing in this map is marked');
    },
  );

  test('layers that compete are offered with their counts, and each choice works', async () => {
    const content = map([tiles('Walls', LEFT), tiles('Collision', RIGHT)]);
    const { choices, message } = await refusal(load(content));
    expect(message).toContain('Layer "Walls", 2 cells: { walls: "layer:Walls" }');
    expect(choices.slice(0, 3).map(({ cells }) => cells)).toEqual([2, 1, 3]);
    for (const { cells, options } of choices) {
      expect((await rows(content, options)).join('').replaceAll('.', '')).toHaveLength(cells);
    }
  });

  test('walls that would cover the map are refused, unless the user names them', async () => {
    const content = map([tiles('Walls', [1, 1, 1, 1, 1, 1])]);
    expect((await refusal(load(content))).message).toContain('Every cell');
    expect(await rows(content, { walls: 'walls' })).toEqual(['###', '###']);
  });

  test('water among the walls is a warning, until it is made see-through', async () => {
    const content = map([tiles('trees_blocking', LEFT), tiles('water_blocking', RIGHT)]);
    expect((await load(content)).notes[1]).toMatch(/^Warning.*"water_blocking"/);
    const level = await load(content, { seeThrough: ['water_blocking'] });
    expect([rowsOf(level), level.notes.length]).toEqual([['#."', '#..'], 1]);
  });

  test('a name that is not in the map is refused with those that are', async () => {
    const { message, choices } = await refusal(load(map([tiles('Rock', LEFT)]), { walls: 'Rok' }));
    expect(message).toContain('"Rok"');
    expect(choices[0].options).toEqual({ walls: 'layer:Rock' });
  });

  test('shapes in a collision layer are walls', async () => {
    const at = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
    const shapes = things(
      'Collision',
      { x: 0, y: 0, polygon: at([0, 0], [32, 0], [0, 32]) },
      { x: 60, y: 0, width: 20, height: 2, rotation: 90 },
      { x: 5, y: 45, polyline: at([0, 0], [30, 0]) },
      { x: 70, y: 0, width: 40, height: 40, ellipse: true },
    );
    const content = map([shapes], { width: 11, height: 5 });
    expect(await rows(content)).toEqual(['###..#..##.', '##...#.####', '#......####', '........##.', '###........']);
    await fuzz(JSON.stringify(content), { runs: 150 });
  });
});

describe('doors', () => {
  const withDoor = (door, layer = 'Objects') =>
    load(map([tiles('Walls', LEFT), things(layer, { id: 7, x: 10, y: 0, width: 20, height: 3, ...door })]));

  test.each([[{ type: 'door' }], [{ class: 'IronDoor' }], [{ name: 'Door' }], [{}, 'doors']])(
    'a thin door is one door over its cells: %j',
    async (door, layer) => {
      const level = await withDoor(door, layer);
      expect([rowsOf(level), level.doors.length]).toEqual([['#++', '#..'], 1]);
    },
  );

  test('a switch for a door is no door', async () => {
    expect((await withDoor({ type: 'door_switch' }, 'doors')).doors).toEqual([]);
  });

  test('a door to another map stays an object', async () => {
    const to = (value) => withDoor({ type: 'door', properties: [{ name: 'targetLevel', value }] });
    expect(await to('cave')).toMatchObject({ doors: [], objects: [{ id: '7', kind: 'door' }] });
    expect((await to('')).doors).toHaveLength(1);
  });

  test('__proto__ is just a name', async () => {
    const level = await withDoor({
      type: 'door',
      name: '__proto__',
      properties: [{ name: '__proto__', value: { a: 1 } }],
    });
    expect(Object.entries(level.objects[0].properties)).toEqual([['__proto__', { a: 1 }]]);
    const world = new GridWorld(level);
    world.setState('__proto__', 'open');
    expect(world.tile({ x: 2, y: 0 })).toBe('open-door');
  });
});

describe('limits', () => {
  const packed = (data, compression) => tiles('Walls', data.toString('base64'), { encoding: 'base64', compression });
  const full = { width: 4096, height: 4096 };
  const far = [0, 1e6].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));

  test.each([
    ['a huge map', map([], { width: 1e5, height: 1e5 })],
    ['a huge layer', map([tiles('Walls', [], { width: 1e5, height: 1e5 })])],
    ['chunks far apart', map([{ name: 'Walls', chunks: far }], { infinite: true })],
    ['many large layers', map(Array(5).fill(tiles('Walls', '', full)), full)],
    ['a zlib bomb', map([packed(deflateSync(Buffer.alloc(1e7)), 'zlib')])],
    // The first layer is broken, so this is the refusal only if no layer is unpacked before the bomb is found.
    ['a bomb after a large layer', map([tiles('Floor', [], full), packed(gzipSync(Buffer.alloc(1e7)), 'gzip')], full)],
    ['a zstd frame that claims a gigabyte', map([packed(Buffer.from('28b52ffda000000040', 'hex'), 'zstd')])],
    ['a door as large as the map', map([things('doors', { width: 40960, height: 40960 })], full), { walls: [] }],
    ['deep JSON', `{"type":"map","layers":${'['.repeat(1e5)}`],
    ['deep XML', `<map tilewidth="1">${'<group name="/>">'.repeat(1e5)}`],
  ])('%s is refused with the limit', async (_, content, options = {}) => {
    const error = await refusal(load(content, options));
    expect([error.code, error.file]).toEqual(['limit', 'map']);
    expect(error.message).toContain('limit');
  });
});
