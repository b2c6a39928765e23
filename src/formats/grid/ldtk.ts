import * as v from 'valibot';
import { quote } from '../../core/errors.js';
import type { Json } from '../../core/json.js';
import { checkLimit, MAX_CELLS, MAX_FILE_BYTES } from '../../core/limits.js';
import { type MapFile, unlessBroken } from '../map-file.js';
import type { Reader } from '../reader.js';
import { ldtkPictures, withLdtkArt } from './art/ldtk.js';
import { sheetToLevel } from './editor/level.js';
import { count, pixels, positive, text, whole } from './editor/schemas.js';
import { groupBy, type Layer, rectangle, type Sheet, type SheetObject, type Traits } from './editor/sheet.js';
import { listed } from './editor/words.js';
import { PlaceFields, placeOf, type WorldLevel } from './ldtk-place.js';
import { listOf, PlacedTile, pair, Tileset, TilesetDefinition, tileChunks, tileTraits } from './ldtk-tiles.js';
import type { GridReadOptions } from './options.js';

const Entry = v.looseObject({ identifier: v.string(), iid: text, externalRelPath: text, ...PlaceFields });
const LayerDefinition = v.object({
  uid: whole,
  intGridValues: listOf(v.object({ value: v.optional(count), identifier: text, groupUid: v.nullish(whole) })),
  intGridValuesGroups: listOf(v.object({ uid: whole, identifier: text })),
});
const Project = v.object({
  defs: v.optional(v.object({ layers: listOf(LayerDefinition), tilesets: listOf(TilesetDefinition) }), {}),
  worldLayout: text,
  levels: listOf(Entry),
  worlds: listOf(v.object({ identifier: text, worldLayout: text, levels: listOf(Entry) })),
});
const Entity = v.object({
  __identifier: v.string(),
  __pivot: v.optional(pair, [0, 0]),
  iid: text,
  px: pair,
  width: v.optional(pixels, 0),
  height: v.optional(pixels, 0),
  fieldInstances: listOf(v.object({ __identifier: v.string(), __value: v.optional(v.unknown(), null) })),
});
const LayerInstance = v.object({
  __identifier: v.string(),
  __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: count,
  __cHei: count,
  __gridSize: positive,
  __pxTotalOffsetX: v.optional(pixels, 0),
  __pxTotalOffsetY: v.optional(pixels, 0),
  layerDefUid: v.optional(whole),
  // Checked cell by cell below, where no copy is made.
  intGridCsv: v.optional(v.custom<unknown[]>(Array.isArray, 'Expected a list.')),
  // Before LDtk 1.0: only the filled cells, with their values counted from 0.
  intGrid: v.nullish(v.array(v.object({ coordId: count, v: whole }))),
  __tilesetDefUid: v.nullish(whole),
  gridTiles: listOf(PlacedTile),
  // Checked only where its tiles may have tags.
  autoLayerTiles: v.optional(v.unknown()),
  entityInstances: listOf(Entity),
});
const LevelData = v.object({ iid: text, pxWid: positive, pxHei: positive, layerInstances: v.array(LayerInstance) });

type Path = readonly (string | number)[];
type Definition = v.InferOutput<typeof LayerDefinition>;

interface Definitions {
  readonly layers: readonly Definition[];
  readonly tilesets: ReadonlyMap<unknown, Tileset>;
}

interface Listed extends WorldLevel {
  readonly entry: v.InferOutput<typeof Entry>;
  readonly path: Path;
}

const isLevelFile = (file: MapFile) => 'layerInstances' in (file.json() ?? {});

function readProject(file: MapFile): { definitions: Definitions; levels: Listed[] } {
  if (isLevelFile(file)) {
    const entry = { ...file.check(Entry, file.json()), externalRelPath: '' };
    const definitions = { layers: [], tilesets: new Map() };
    return { definitions, levels: [{ name: entry.identifier, world: '', layout: '', entry, path: [] }] };
  }
  const project = file.check(Project, file.json());
  const all = [{ ...project, identifier: '' }, ...project.worlds].flatMap(
    ({ identifier, worldLayout, levels }, world) =>
      levels.map((entry, index) => ({
        world: identifier,
        layout: worldLayout,
        entry,
        path: [...(world ? ['worlds', world - 1] : []), 'levels', index],
      })),
  );
  const namesakes = groupBy(all, ({ entry }) => [entry.identifier]);
  const levels = all.map((level) => {
    const { identifier } = level.entry;
    return { ...level, name: namesakes.get(identifier)?.length === 1 ? identifier : `${level.world}/${identifier}` };
  });
  const tilesets = new Map(project.defs.tilesets.map((tileset) => [tileset.uid, new Tileset(tileset)]));
  return { definitions: { layers: project.defs.layers, tilesets }, levels };
}

function chooseLevel(file: MapFile, levels: readonly Listed[], wanted: string | undefined): Listed {
  if (levels.length === 0) file.fail('This project has no levels.');
  if (wanted === undefined) return levels[0];
  const found = levels.filter(({ world, entry }) =>
    [entry.identifier, entry.iid, `${world}/${entry.identifier}`].includes(wanted),
  );
  if (found.length === 1) return found[0];
  return file.ambiguous(
    `${found.length ? 'Several levels are' : 'No level is'} named ${quote(wanted)}. Choose with the option "level":`,
    (found.length ? found : levels).map(({ name }) => ({ label: name, options: { level: name } })),
  );
}

async function openLevel(project: MapFile, path: string): Promise<MapFile> {
  const file = await project.open(path, 'level file');
  return isLevelFile(file) ? file : file.fail('This is not an LDtk level.');
}

function readEntity(
  entity: v.InferOutput<typeof Entity>,
  offset: { x: number; y: number },
  level: string,
): SheetObject {
  const { __identifier: kind, __pivot: pivot, iid, px, width, height, fieldInstances } = entity;
  const properties = Object.fromEntries(fieldInstances.map((field) => [field.__identifier, field.__value as Json]));
  const name = properties.name ?? properties.Name;
  const targets = Object.values(properties).map((value) => (value as { levelIid?: unknown } | null)?.levelIid);
  return {
    id: iid,
    name: typeof name === 'string' ? name : '',
    kind,
    properties,
    outline: rectangle(offset.x + px[0] - pivot[0] * width, offset.y + px[1] - pivot[1] * height, width, height),
    leaves: targets.some((target) => target && target !== level),
  };
}

function valueTraits(definition: Definition | undefined): Map<number, Traits> {
  const groups = new Map(definition?.intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier]));
  return new Map(
    definition?.intGridValues.map(({ value, identifier, groupUid }, index) => [
      value ?? index + 1,
      { kind: identifier, group: groups.get(groupUid ?? 0), properties: {} },
    ]),
  );
}

function readValues(file: MapFile, instance: v.InferOutput<typeof LayerInstance>, path: Path): Uint32Array {
  const { __cWid, __cHei, intGrid, intGridCsv } = instance;
  const ids = new Uint32Array(__cWid * __cHei);
  if (intGrid && !intGridCsv?.length) {
    for (const [index, { coordId, v: value }] of intGrid.entries()) {
      if (coordId >= ids.length) file.fail(`The layer has no cell ${coordId}.`, [...path, 'intGrid', index]);
      ids[coordId] = Math.max(0, value + 1);
    }
    return ids;
  }
  const place = [...path, 'intGridCsv'];
  if (intGridCsv?.length !== ids.length) {
    return file.fail(`The layer's size gives ${ids.length} cells, but this holds ${intGridCsv?.length ?? 0}.`, place);
  }
  for (let cell = 0; cell < ids.length; cell++) {
    const id = intGridCsv[cell];
    if (typeof id === 'number' && id >>> 0 === id) ids[cell] = id;
    else file.fail(`Expected a whole number, 0 or more, but got ${quote(id)}.`, [...place, cell]);
  }
  return ids;
}

function readSheet(file: MapFile, value: unknown, path: Path, definitions: Definitions, notes: string[]): Sheet {
  const { iid, pxWid, pxHei, layerInstances } = file.check(LevelData, value, path);
  const hasTaggedAutoTiles = ({ autoLayerTiles, __tilesetDefUid }: (typeof layerInstances)[0]) =>
    Array.isArray(autoLayerTiles) && autoLayerTiles.length > 0 && definitions.tilesets.get(__tilesetDefUid)?.tags.size;
  const drawn = [
    ...layerInstances.filter(({ __type }) => __type === 'IntGrid' || __type === 'Tiles'),
    ...layerInstances.filter(hasTaggedAutoTiles),
  ];
  for (const { __cWid, __cHei } of drawn) checkLimit(__cWid * __cHei, MAX_CELLS, 'cells');
  const bytes = drawn.reduce((sum, { __cWid, __cHei }) => sum + __cWid * __cHei * 4, 0);
  checkLimit(bytes, MAX_FILE_BYTES, 'bytes of tiles once unpacked');

  const layers = layerInstances.flatMap((instance, index): Layer[] => {
    const { __identifier: name, __type: type, __cWid: width, __cHei: height, __gridSize: size } = instance;
    const common = { name, kind: '', groups: [], properties: {} };
    const offset = { x: instance.__pxTotalOffsetX, y: instance.__pxTotalOffsetY };
    if (type === 'Entities') {
      const objects = instance.entityInstances.map((entity) => readEntity(entity, offset, iid));
      return [{ ...common, holds: 'objects', objects }];
    }
    const place = [...path, 'layerInstances', index];
    const grid = { ...common, offset, tileSize: { width: size, height: size } };
    const tileset = definitions.tilesets.get(instance.__tilesetDefUid);
    const tileLayer = (tiles: typeof instance.gridTiles, generated = false): Layer => ({
      ...grid,
      holds: 'tiles',
      generated,
      chunks: tileChunks(tiles, { width, height }, size),
      traits: (id) => tileTraits(tileset, id - 1),
    });
    if (type === 'Tiles') return [tileLayer(instance.gridTiles)];
    const own: Layer[] = [];
    if (hasTaggedAutoTiles(instance)) {
      const tiles = file.check(v.array(PlacedTile), instance.autoLayerTiles, [...place, 'autoLayerTiles']);
      const tagged = tiles.filter(({ t }) => tileset?.tags.has(t));
      own.push(tileLayer(tagged, true));
    }
    if (type === 'IntGrid') {
      const values = valueTraits(definitions.layers.find(({ uid }) => uid === instance.layerDefUid));
      own.push({
        ...grid,
        holds: 'values',
        chunks: [{ x: 0, y: 0, width, height, ids: readValues(file, instance, place) }],
        defined: [...values.keys()],
        traits: (id) => values.get(id) ?? { kind: '', properties: {} },
      });
    }
    return own;
  });

  const frame = (walls: readonly Layer[]) => {
    // The level takes the finest grid among its walls, and that layer's offset.
    const grids = (from: readonly Layer[]) => from.filter((layer) => layer.holds !== 'objects');
    const own = grids(walls).sort((a, b) => a.tileSize.width - b.tileSize.width);
    const size =
      (own[0] ?? grids(layers).find(({ generated }) => !generated))?.tileSize.width ??
      layerInstances[0]?.__gridSize ??
      16;
    const [width, height] = [Math.ceil(pxWid / size), Math.ceil(pxHei / size)];
    checkLimit(width * height, MAX_CELLS, 'cells');
    return { width, height, origin: own[0]?.offset ?? { x: 0, y: 0 }, tileSize: { width: size, height: size } };
  };
  const tilesets = [...definitions.tilesets.values()];
  const tiles = tilesets.flatMap((tileset) => [...tileset.tags.keys()].map((id) => tileTraits(tileset, id)));
  return { layers, topFirst: true, tilesets, tiles, notes, frame };
}

export const ldtkReader: Reader<GridReadOptions> = {
  format: 'LDtk',
  options: ['walls', 'seeThrough', 'kinds', 'art'],
  detect(file) {
    const json = file.json() ?? {};
    return isLevelFile(file) || ('defs' in json && ('levels' in json || 'worlds' in json));
  },
  isPart: isLevelFile,
  levels: (file) => readProject(file).levels.map(({ name }) => name),

  async read(project, options, findings) {
    const { definitions, levels } = readProject(project);
    const level = chooseLevel(project, levels, options.level);
    const { name, entry, path } = level;
    findings.place = placeOf(level, levels);
    const notes = [];
    if (options.level === undefined && levels.length > 1) {
      const others = listed(levels.slice(1).map(({ name }) => name));
      notes.push(`This is the first level, ${quote(name)}. The option "level" picks another: ${others}.`);
    }
    if (isLevelFile(project)) notes.push('Warning: without its project, the names of IntGrid values are not known.');
    const file = entry.externalRelPath ? await openLevel(project, entry.externalRelPath) : undefined;
    const place = { file: file ?? project, value: file?.json() ?? entry, path: file ? [] : path };
    const sheet = readSheet(place.file, place.value, place.path, definitions, notes);
    return withLdtkArt(project, sheetToLevel(project, sheet, options, findings), options, place);
  },

  async referred(project) {
    const files: MapFile[] = [];
    for (const { externalRelPath } of readProject(project).levels.map(({ entry }) => entry)) {
      if (externalRelPath) await unlessBroken(async () => files.push(await openLevel(project, externalRelPath)));
    }
    return [...files, ...(await ldtkPictures(project))];
  },
};
