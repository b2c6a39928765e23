import { VectorWorld } from 'fogline';
import { inspectLevel, loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal, SAVED_AS } from '../support.js';
import { at, fixture, spans } from './support.js';

const [NEW, OLD] = ['crypt.foundry.json', 'crypt.foundry-old.json'].map((name) => `${fixture(name)}`);
const load = (fields, options = {}) =>
  loadLevel(
    file(
      { width: 1000, height: 1000, padding: 0, grid: { size: 100 }, globalLight: true, walls: [], ...fields },
      'a.json',
    ),
    options,
  );

test.each([
  ['new', NEW],
  ['old', OLD],
  ['old, with numbers as text,', OLD.replace(/(?<=[ [])\d[\d.]*/g, '"$&"')],
])('a scene of the %s kind is read in cells, without its padding', async (_, text) => {
  const { level, format } = await inspectLevel(file(text));
  expect([format, level.width, level.height]).toEqual(['Foundry VTT scene', 10, 6]);
  const plain = { blocksSight: true, blocksMovement: true };
  expect(level.walls).toEqual([
    { ...plain, a: at(5, 0), b: at(5, 2) },
    { ...plain, a: at(5, 5), b: at(5, 6), blocksSight: false },
    { ...plain, a: at(1, 1), b: at(2, 1), terrain: true },
    { ...plain, a: at(1, 2), b: at(2, 2), blocksMovement: false },
    { ...plain, a: at(6, 3), b: at(9, 3), blocksFrom: 'left' },
  ]);
  expect(level.doors.map(({ id, state, secret }) => [id, state, secret])).toEqual([
    ['door-5-2.5', 'locked', false],
    ['door-5-4.5', 'open', false],
    ['door-5-3.5', 'closed', true],
  ]);
  expect(level.lights).toEqual([{ id: 'light-2.5-4.5', x: 2.5, y: 4.5, radius: 4, colour: '#ff9933' }]);
  expect(level.notes.join('\n')).toMatch(/map is dark.*Left out the picture "the crypt.png"/s);
});

// In Foundry, a wall that runs east with `dir` 1 stops a token to its north, and with `dir` 2 one to its south.
test.each([
  [1, [200, 500, 800, 500], 'north'],
  [2, [200, 500, 800, 500], 'south'],
  [1, [800, 500, 200, 500], 'south'],
])('a one-way wall with dir %i along %j blocks the view from the %s', async (dir, c, blind) => {
  const world = new VectorWorld(await load({ walls: [{ c, dir }] }));
  const [north, south] = [at(5, 3), at(5, 7)];
  expect([world.canSee(north, south), world.canSee(south, north)]).toEqual([blind !== 'north', blind !== 'south']);
});

test.each([
  ['a shifted picture', { background: { offsetX: 20, offsetY: -30 } }, at(-20, 30)],
  ['a shifted picture, as old and the newest scenes say it', { shiftX: 20, shiftY: -30 }, at(-20, 30)],
  ['padding that Foundry rounds up by a whisker', { padding: 0.1, width: 1500, grid: { size: 50 } }, at(150, 100)],
  ['hexes in rows', { padding: 0.25, grid: { size: 100, type: 2 } }, at(350, 259.81)],
  ['hexes in columns', { padding: 0.15, grid: { size: 100, type: 4 } }, at(173.21, 200)],
  ['old hexes', { padding: 0.25, grid: 100, gridType: 2 }, at(300, 300)],
  [
    'upgraded hexes',
    { padding: 0.25, grid: { size: 100, type: 2 }, flags: { core: { legacyHex: true } } },
    at(345, 345),
  ],
])('the origin allows for %s', async (_, fields, origin) => {
  const { lights } = await load({ ...fields, lights: [{ x: 500, y: 500, config: { dim: 5 } }] });
  const size = fields.grid?.size ?? 100;
  expect(500 - lights[0].x * size).toBeCloseTo(origin.x, 1);
  expect(500 - lights[0].y * size).toBeCloseTo(origin.y, 1);
});

test("a door's id is the same whatever other doors there are, and whether or not it is secret", async () => {
  const door = { c: [100, 200, 300, 200], door: 1, _id: 'abc' };
  const others = [
    { c: [200, 100, 200, 300], door: 2 },
    { c: [800, 800, 900, 800], door: 1 },
  ];
  const idIn = async (walls) => (await load({ walls })).doors.find(({ a }) => a.x === 1).id;
  expect(await idIn([...others, door])).toBe('door-2-2');
  expect(await idIn([door])).toBe('door-2-2');
  expect(await idIn([{ ...door, door: 2 }])).toBe('door-2-2');
});

test('of two doors in one gap the shut one stays, in either order', async () => {
  const walls = [1, 0].map((ds) => ({ c: [100, 200, 300, 200], door: 1, ds }));
  for (const order of [walls, walls.toReversed()]) {
    expect((await load({ walls: order })).doors).toMatchObject([{ id: 'door-2-2', state: 'closed' }]);
  }
});

const wall = (fields) => ({ walls: [{ c: [100, 100, 200, 100], ...fields }] });
const light = (config, fields = {}) => ({ lights: [{ x: 100, y: 100, config: { dim: 10, ...config }, ...fields }] });

test.each([
  [wall({ sight: 30, threshold: { sight: 10 } }), /1 proximity wall for window/, { walls: [{ blocksSight: false }] }],
  [wall({ sight: 40, threshold: { sight: 10 } }), /depends on distance/, { walls: [{ blocksSight: true }] }],
  [wall({ sight: 20, light: 0 }), /Light follows sight/, { walls: [{ blocksSight: true }] }],
  [wall({ sight: 0, door: 1 }), /blocks all when shut/, { doors: [{ state: 'closed' }] }],
  [light({ angle: 90 }), /all round/, { lights: [{ radius: 2 }] }],
  [light({}, { walls: false }), /Walls stop 1 light/, { lights: [{ radius: 2 }] }],
  [light({ darkness: { min: 0.5 } }), /Switched on for good/, { lights: [{ radius: 2 }] }],
  [light({}, { hidden: true }), /switched off/, undefined],
  [light({ negative: true }), /source of darkness/, undefined],
  [light({ luminosity: -0.5 }), /source of darkness/, undefined],
  [light({ dim: -10 }), /source of darkness/, undefined],
  [light({}, { x: -50 }), /outside the map/, undefined],
  [{ globalLightThreshold: 0.5, darkness: 0.8 }, /map is dark/, undefined],
  [light({}), /5 a cell/, { lights: [{ radius: 2 }] }],
  [{ regions: [{}] }, /1 region/, undefined],
])('%j has a note', async (fields, note, expected) => {
  const level = await load(fields);
  expect(level.notes[0]).toMatch(note);
  if (expected) expect(level).toMatchObject(expected);
  else expect(level.lights).toBeUndefined();
});

test('a scene with several levels gives the first, or the one that is named', async () => {
  const scene = {
    levels: [
      { _id: 'a', name: 'Hall' },
      { _id: 'b', name: 'Attic' },
    ],
    walls: [['a'], ['b'], []].map((levels, index) => ({ c: [100, 100 + 100 * index, 200, 100 + 100 * index], levels })),
  };
  expect(spans((await load(scene)).walls)).toEqual(['1,1 2,1', '1,3 2,3']);
  expect(spans((await load(scene, { level: 'Attic' })).walls)).toEqual(['1,2 2,2', '1,3 2,3']);
  expect((await refusal(load(scene, { level: 'Roof' }))).choices).toHaveLength(2);
});

test('the picture is read when it comes with the scene, and is looked for nowhere else', async () => {
  const dropped = [file(fixture('hall.png'), 'the crypt.png'), file(NEW, 'crypt.json')];
  expect(await loadLevel(dropped)).toMatchObject({ width: 10, picture: { type: 'image/png' } });
  const asked = [];
  for (const img of ['/maps/a.png', '..%2F..%2Fa.png', 'https://maps.invalid/a.png?v=2', 'C:a.png', 'notes.txt']) {
    await load({ img }, { resolve: (path) => void asked.push(path) });
  }
  expect(asked).toEqual(['a.png', 'a.png', 'a.png', 'a.png']);
});

test.each(Object.entries(SAVED_AS))('the level is the same with %s', async (_, save) => {
  expect(await loadLevel(file(save(NEW)))).toEqual(await loadLevel(file(NEW)));
});

test.each([
  [wall({ c: [1, 2, 3] }), 'bad-file', 'a.json: At walls[0].c[3]'],
  [wall({ dir: 3 }), 'bad-file', 'a.json: At walls[0].dir'],
  [{ width: undefined }, 'bad-file', 'At width: This is missing'],
  [{ walls: Array(200_001).fill(0) }, 'limit', '200,000'],
  [{ lights: Array(100_001).fill(0) }, 'limit', '100,000'],
])('a fault is refused with its cause (%#)', async (fields, code, message) => {
  expect(await refusal(load(fields))).toMatchObject({ code, message: expect.stringContaining(message) });
});

test('a mutated scene loads or is refused cleanly', async () => {
  for (const text of [NEW, OLD]) await fuzz(text, { runs: 200 });
});
