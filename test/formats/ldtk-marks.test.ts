import { inspectLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { file, refusal } from './support.js';
import { load, rows } from './tiled-support.js';

const layer = (name, type, more) => ({
  __identifier: name,
  __type: type,
  __cWid: 3,
  __cHei: 1,
  __gridSize: 8,
  __tilesetDefUid: 1,
  ...more,
});
const placed = (...pairs) => pairs.map(([x, t]) => ({ px: [8 * x, 0], t }));
const level = (identifier, layerInstances = [], more = {}) => ({
  identifier,
  iid: `${identifier}!`,
  pxWid: 24,
  pxHei: 8,
  layerInstances,
  ...more,
});
const project = (layers, tags = {}) => {
  const enumTags = Object.entries(tags).map(([enumValueId, tileIds]) => ({ enumValueId, tileIds }));
  return {
    defs: { tilesets: [{ uid: 1, identifier: 'Cave', __cWid: 4, __cHei: 4, enumTags }] },
    levels: [level('A', layers)],
  };
};
const STACKED = layer('Art', 'Tiles', { gridTiles: placed([0, 0], [0, 5], [1, 5], [2, 7]) });

test('a tile counts under another, by its id or by its id plus one', async () => {
  for (const walls of ['id:0', 'tile:1', 'id:Cave/0-4'])
    expect(await rows(project([STACKED]), { walls })).toEqual(['#..']);
  expect(await rows(project([STACKED]), { walls: 'id:5' })).toEqual(['##.']);
  expect(await rows(project([STACKED]), { walls: 'id:15' })).toEqual(['...']);
});

test('enum tags mark walls and doors, and can be named', async () => {
  const content = project([STACKED], { Solid: [0], Door: [7], Pool: [5], Lava: [9] });
  expect(await rows(content)).toEqual(['#.+']);
  expect(await rows(content, { kinds: { water: ['enum:Pool', 'enum:Lava'] } })).toEqual(['#~+']);
  await fuzz(JSON.stringify(content), { runs: 100 });
});

test("an auto-layer counts by its tiles' tags, and never by its name", async () => {
  const auto = layer('Walls', 'AutoLayer', { autoLayerTiles: placed([0, 1], [2, 3]) });
  expect(await rows(project([auto], { Solid: [3] }))).toEqual(['..#']);
  expect((await refusal(load(project([auto], { Moss: [3] })))).choices[0].options).toEqual({ walls: 'enum:Moss' });
});

test('the upper layer, which LDtk lists first, gives a cell its kind', async () => {
  const content = project([layer('Bridge', 'Tiles', { gridTiles: placed([1, 1]) }), STACKED]);
  expect(await rows(content, { kinds: { floor: 'Bridge', water: 'Art' } })).toEqual(['~.~']);
});

test('an old intGrid lists its filled cells, with values from 0', async () => {
  const old = (coordId) =>
    project([
      layer('Collisions', 'IntGrid', {
        intGrid: [
          { coordId: 0, v: 0 },
          { coordId, v: 1 },
        ],
      }),
    ]);
  expect(await rows(old(2))).toEqual(['#.#']);
  expect(await rows(old(2), { walls: 'value:2-9' })).toEqual(['..#']);
  expect((await refusal(load(old(3)))).message).toMatch(/intGrid\[1\].*no cell 3/);
});

test.each([
  ['Free', { x: 240, y: -16 }],
  ['LinearHorizontal', { x: 24, y: 0 }],
  ['LinearVertical', { x: 0, y: 8 }],
])("a level's place in a %s world", async (worldLayout, at) => {
  const second = level('B', [], {
    worldX: 240,
    worldY: -16,
    worldDepth: 1,
    __neighbours: [{ levelIid: 'A!', dir: 'w' }],
  });
  const worlds = [
    { identifier: 'Moon', worldLayout, levels: [level('Crater')] },
    { identifier: 'Earth', worldLayout, levels: [level('A'), second] },
  ];
  const { place } = await inspectLevel(file({ defs: {}, worlds }), { level: 'B', walls: [] });
  const neighbours = [{ level: 'A', direction: 'w' }];
  expect(place).toEqual({ world: 'Earth', ...at, width: 24, height: 8, depth: 1, neighbours });
});
