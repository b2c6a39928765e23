import * as v from 'valibot';
import { quote } from '../../core/errors.js';
import type { Json } from '../../core/json.js';
import { checkLimit, MAX_CELLS, MAX_FILE_BYTES } from '../../core/limits.js';
import { type MapFile, unlessBroken } from '../map-file.js';
import type { Reader } from '../reader.js';
import { sheetToLevel } from './editor/level.js';
import { count, pixels, positive, text, whole } from './editor/schemas.js';
import { groupBy, type Layer, rectangle, type Sheet, type SheetObject, type Traits } from './editor/sheet.js';
import { listed } from './editor/words.js';
import type { GridReadOptions } from './options.js';

const listOf = <Schema extends v.GenericSchema>(item: Schema) => v.nullish(v.array(item), []);
const pair = v.tuple([pixels, pixels]);

const Entry = v.looseObject({ identifier: v.string(), iid: text, externalRelPath: text });
const LayerDefinition = v.object({
  uid: whole,
  intGridValues: listOf(v.object({ value: v.optional(count), identifier: text, groupUid: v.nullish(whole) })),
  intGridValuesGroups: listOf(v.object({ uid: whole, identifier: text })),
});
const Project = v.object({
  defs: v.optional(v.object({ layers: listOf(LayerDefinition) }), {}),
  levels: listOf(Entry),
  worlds: listOf(v.object({ identifier: text, levels: listOf(Entry) })),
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
  intGridCsv: v.optional(v.custom<unknown[]>(Array.isArray, 'Expected a list.'), []),
  gridTiles: listOf(v.object({ px: pair, t: v.optional(count, 0) })),
  entityInstances: listOf(Entity),
});
const LevelData = v.object({ iid: text, pxWid: positive, pxHei: positive, layerInstances: v.array(LayerInstance) });

type Path = readonly (string | number)[];
type Definition = v.InferOutput<typeof LayerDefinition>;

interface Listed {
  /** With its world's name before it, where two worlds have a level of that name. */
  readonly name: string;
  readonly world: string;
  readonly entry: v.InferOutput<typeof Entry>;
  readonly path: Path;
}

const isLevelFile = (file: MapFile) => 'layerInstances' in (file.json() ?? {});

function readProject(file: MapFile): { definitions: Definition[]; levels: Listed[] } {
  if (isLevelFile(file)) {
    const entry = { ...file.check(Entry, file.json()), externalRelPath: '' };
    return { definitions: [], levels: [{ name: entry.identifier, world: '', entry, path: [] }] };
  }
  const project = file.check(Project, file.json());
  const all = [{ identifier: '', levels: project.levels }, ...project.worlds].flatMap(({ identifier, levels }, world) =>
    levels.map((entry, index) => ({
      world: identifier,
      entry,
      path: [...(world ? ['worlds', world - 1] : []), 'levels', index],
    })),
  );
  const namesakes = groupBy(all, ({ entry }) => [entry.identifier]);
  const levels = all.map((level) => {
    const { identifier } = level.entry;
    return { ...level, name: namesakes.get(identifier)?.length === 1 ? identifier : `${level.world}/${identifier}` };
  });
  return { definitions: project.defs.layers, levels };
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

function readSheet(file: MapFile, value: unknown, path: Path, definitions: Definition[], notes: string[]): Sheet {
  const { iid, pxWid, pxHei, layerInstances } = file.check(LevelData, value, path);
  // An auto-layer is only a picture of an IntGrid layer.
  const drawn = layerInstances.filter(({ __type }) => __type === 'IntGrid' || __type === 'Tiles');
  for (const { __cWid, __cHei } of drawn) checkLimit(__cWid * __cHei, MAX_CELLS, 'cells');
  const bytes = drawn.reduce((sum, { __cWid, __cHei }) => sum + __cWid * __cHei * 4, 0);
  checkLimit(bytes, MAX_FILE_BYTES, 'bytes of tiles once unpacked');

  const layers = layerInstances.flatMap((instance, index): Layer[] => {
    const { __identifier: name, __type: type, __cWid: width, __cHei: height, __gridSize: size, intGridCsv } = instance;
    const common = { name, groups: [], properties: {} };
    const offset = { x: instance.__pxTotalOffsetX, y: instance.__pxTotalOffsetY };
    if (type === 'AutoLayer') return [];
    if (type === 'Entities') {
      const objects = instance.entityInstances.map((entity) => readEntity(entity, offset, iid));
      return [{ ...common, holds: 'objects', objects }];
    }
    const ids = new Uint32Array(width * height);
    if (type === 'Tiles') {
      for (const { px, t } of instance.gridTiles) {
        const [x, y] = px.map((pixel) => Math.floor(pixel / size));
        if (x >= 0 && x < width) ids[y * width + x] = t + 1;
      }
    } else {
      const place = [...path, 'layerInstances', index, 'intGridCsv'];
      if (intGridCsv.length !== ids.length) {
        file.fail(`The layer's size gives ${ids.length} cells, but this holds ${intGridCsv.length}.`, place);
      }
      for (let cell = 0; cell < ids.length; cell++) {
        const id = intGridCsv[cell];
        if (typeof id === 'number' && id >>> 0 === id) ids[cell] = id;
        else file.fail(`Expected a whole number, 0 or more, but got ${quote(id)}.`, [...place, cell]);
      }
    }
    const values = valueTraits(definitions.find(({ uid }) => uid === instance.layerDefUid));
    return [
      {
        ...common,
        holds: type === 'Tiles' ? 'tiles' : 'values',
        offset,
        tileSize: { width: size, height: size },
        chunks: [{ x: 0, y: 0, width, height, ids }],
        defined: [...values.keys()],
        traits: (id) => values.get(id) ?? { kind: '', properties: {} },
      },
    ];
  });

  const frame = (walls: readonly Layer[]) => {
    // The level takes the finest grid among its walls, and that layer's offset.
    const grids = (from: readonly Layer[]) => from.filter((layer) => layer.holds !== 'objects');
    const own = grids(walls).sort((a, b) => a.tileSize.width - b.tileSize.width);
    const size = (own[0] ?? grids(layers)[0])?.tileSize.width ?? layerInstances[0]?.__gridSize ?? 16;
    const [width, height] = [Math.ceil(pxWid / size), Math.ceil(pxHei / size)];
    checkLimit(width * height, MAX_CELLS, 'cells');
    return { width, height, origin: own[0]?.offset ?? { x: 0, y: 0 }, tileSize: { width: size, height: size } };
  };
  return { layers, notes, frame };
}

export const ldtkReader: Reader<GridReadOptions> = {
  format: 'LDtk',
  options: ['walls', 'seeThrough'],
  detect(file) {
    const json = file.json() ?? {};
    return isLevelFile(file) || ('defs' in json && ('levels' in json || 'worlds' in json));
  },
  isPart: isLevelFile,
  levels: (file) => readProject(file).levels.map(({ name }) => name),

  async read(project, options) {
    const { definitions, levels } = readProject(project);
    const { name, entry, path } = chooseLevel(project, levels, options.level);
    const notes = [];
    if (options.level === undefined && levels.length > 1) {
      const others = listed(levels.slice(1).map(({ name }) => name));
      notes.push(`This is the first level, ${quote(name)}. The option "level" picks another: ${others}.`);
    }
    if (isLevelFile(project)) notes.push('Warning: without its project, the names of IntGrid values are not known.');
    const file = entry.externalRelPath ? await openLevel(project, entry.externalRelPath) : undefined;
    const sheet = readSheet(file ?? project, file?.json() ?? entry, file ? [] : path, definitions, notes);
    return sheetToLevel(project, sheet, options);
  },

  async referred(project) {
    const files: MapFile[] = [];
    for (const { externalRelPath } of readProject(project).levels.map(({ entry }) => entry)) {
      if (externalRelPath) await unlessBroken(async () => files.push(await openLevel(project, externalRelPath)));
    }
    return files;
  },
};
