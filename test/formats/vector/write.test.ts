import { createVectorLevel } from 'fogline';
import { loadLevel, writeLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { seededRandom } from '../../support/random.js';
import { file } from '../support.js';
import { at, fixture, spans } from './support.js';

function write(level, options = {}) {
  const notes = [];
  return { text: writeLevel(level, { format: 'uvtt', onNote: (note) => notes.push(note), ...options }), notes };
}

test('any level of walls, windows, doors and lights is read back the same, narrow gaps and all', async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seededRandom(seed);
    const place = () => at(random() * 3, random() * 2);
    const some = (make) => Array.from({ length: random.below(8) }, (_, index) => make(index));
    const corners = some(place);
    const level = createVectorLevel({
      width: 3,
      height: 2.5,
      walls: [
        ...corners.slice(1).map((b, index) => ({ a: corners[index], b })),
        ...some(() => ({ a: place(), b: place() })),
        ...some(() => ({ a: place(), b: place(), blocksSight: false })),
      ],
      doors: some((index) => ({ id: `"門 ${index}`, a: place(), b: place(), state: random.pick(['open', 'closed']) })),
      lights: some((index) => ({
        id: `${index}`,
        ...place(),
        radius: random(),
        colour: random.pick([undefined, '#0a8fc3']),
      })),
    });
    expect(await loadLevel(file(write(level).text), { openPortals: random.pick([undefined, 'doors']) })).toEqual(level);
  }
});

test('a picture traced in pixels goes out in cells, in the keys that other programs read', async () => {
  const level = {
    ...(await loadLevel(file(fixture('hall.png')), { expect: 'vector' })),
    walls: [
      { a: at(0, 0), b: at(20, 0) },
      { a: at(20, 0), b: at(20, 10) },
    ],
    doors: [{ id: 'gate', a: at(20, 10), b: at(20, 20) }],
    lights: [{ id: 'lamp', x: 10, y: 10, radius: 30, colour: 'orange' }],
  };
  const { text, notes } = write(level, { cellSize: 20 });
  expect(notes).toEqual([]);
  expect(JSON.parse(text)).toMatchObject({
    resolution: { map_origin: at(0, 0), map_size: at(2, 1), pixels_per_grid: 20 },
    line_of_sight: [[at(0, 0), at(1, 0), at(1, 0.5)]],
    portals: [{ position: at(1, 0.75), bounds: [at(1, 0.5), at(1, 1)], rotation: Math.PI / 2, closed: true }],
    lights: [{ position: at(0.5, 0.5), range: 1.5, color: 'ffffa500' }],
    image: fixture('hall.png').toString('base64'),
  });
  expect(write(level).notes).toEqual([expect.stringContaining('"cellSize"')]);
  expect(write({ ...level, height: 30 }, { cellSize: 20 }).notes).toEqual([expect.stringContaining('out of place')]);
});

const segment = { a: at(1, 1), b: at(2, 1) };
const door = (fields) => ({ doors: [{ id: 'd', ...segment, ...fields }] });

test.each([
  [{ walls: [{ ...segment, terrain: true }] }, '1 terrain wall', 1],
  [{ walls: [{ ...segment, blocksFrom: 'left' }] }, '1 one-sided wall', 1],
  [{ walls: [{ ...segment, blocksMovement: false }] }, '1 curtain', 1],
  [{ walls: [{ ...segment, blocksMovement: false, blocksSight: false }] }, 'Left out 1 wall', 0],
  [door({ secret: true }), '1 secret door', 1],
  [door({ state: 'locked' }), '1 locked door', 1],
  [door({ state: 'open' }), '1 open door', 1],
  [door({ kind: 'rotating-door' }), '1 rotating door', 1],
  [door({ kind: 'drop-wall', state: 'dropped' }), '1 drop wall', 1],
  [{ lights: [{ id: 'l', x: 1, y: 1, radius: 1, colour: 'var(--fire)' }] }, '1 light as white', 0],
  [{ start: at(1, 1) }, 'the start', 0],
  [{ picture: { type: 'image/svg+xml', url: `data:image/svg+xml;base64,${btoa('<svg/>')}` } }, 'an SVG', 0],
])('the caller is told what becomes of %j', async (fields, note, kept) => {
  const { text, notes } = write({ width: 5, height: 5, ...fields });
  expect(notes).toEqual([expect.stringContaining(note)]);
  const { walls, doors, picture } = await loadLevel(file(text), { expect: 'vector' });
  expect([spans([...walls, ...doors]), picture]).toEqual([Array(kept).fill('1,1 2,1'), undefined]);
});

test.each([
  [{ width: 5, height: 5 }, { format: undefined }, /"uvtt" for a wall map/],
  [{ kind: 'rooms', rooms: [] }, {}, /"vector", but got "rooms"/],
  [{ width: 5, height: 5 }, { cellSize: 0 }, /"cellSize" must be a number above 0/],
  [{ width: 5, height: 5 }, { cellSize: 1000 }, /"cellSize"/],
  [{ width: 5e6, height: 5 }, {}, /1,000,000/],
  [{ width: 5, height: 5, walls: [{ a: at(0, 0), b: at(1e10, 0) }] }, {}, /1e9 cells/],
  [{ width: 5, height: 5 }, { onNote: [] }, /"onNote"/],
])('misuse is refused (%#)', (level, options, message) => {
  expect(() => write(level, options)).toThrow(message);
});
