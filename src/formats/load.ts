import { checkFunction, checkName, checkObject, checkOneOf } from '../core/check.js';
import { type ErrorChoice, FoglineError } from '../core/errors.js';
import { frozenJson } from '../core/json.js';
import { drawnReader, type GridReadOptions, gridReaders } from './grid/index.js';
import { type MapFile, unlessBroken } from './map-file.js';
import { inFile } from './place.js';
import type { CommonReadOptions, Findings, Level, LevelPlace, Reader } from './reader.js';
import { roomReaders } from './rooms/index.js';
import { type LevelSource, type Location, locate, type OpenMap, openMap, type Resolve } from './source.js';
import { type VectorReadOptions, vectorReaders } from './vector/index.js';
import { refuseWrapping } from './wrapping.js';

/** Each format takes the options that concern it, and ignores the others. */
export interface LoadOptions<Kind extends Level['kind'] = Level['kind']>
  extends CommonReadOptions,
    GridReadOptions,
    VectorReadOptions {
  /** Refuses a level of any other kind, and narrows the type of the result. */
  readonly expect?: Kind;
  /** Asked first for each file that the map refers to. */
  readonly resolve?: Resolve;
  /** Which of several dropped maps to read, by its name. */
  readonly file?: string;
  /** Has `inspectLevel` list the ways to read the map, for a program that lets its user choose. */
  readonly choices?: boolean;
}

/** A level, and what it was read from. */
export interface LevelReport<Kind extends Level['kind'] = Level['kind']> {
  readonly level: Extract<Level, { kind: Kind }>;
  /** The format's name, for people. */
  readonly format: string;
  /** The files that were read, the map first. */
  readonly files: readonly string[];
  /** The names that the `level` option takes, where the format has levels. */
  readonly levels: readonly string[];
  /** Where the level lies in its LDtk world. */
  readonly place?: LevelPlace;
  /** With the option `choices`: the maps among the files, and what could be the walls or water of this one. */
  readonly choices?: readonly ErrorChoice[];
}

const readers: readonly Reader<LoadOptions>[] = [...gridReaders, ...vectorReaders, ...roomReaders];

/** Reads a map in any format that Fogline knows, which it tells by the content. */
export async function loadLevel<Kind extends Level['kind'] = Level['kind']>(
  source: LevelSource,
  options?: LoadOptions<Kind>,
): Promise<Extract<Level, { kind: Kind }>> {
  return (await inspectLevel(source, options)).level;
}

/** Like `loadLevel`, and also says which format it was and which files were read. */
export async function inspectLevel<Kind extends Level['kind'] = Level['kind']>(
  source: LevelSource,
  options: LoadOptions<Kind> = {},
): Promise<LevelReport<Kind>> {
  const { file, files } = await findMap(source, options);
  try {
    const reader = readerOf(file, options);
    const findings: Findings = {};
    const level = await reader.read(file, options, findings);
    if (options.expect && level.kind !== options.expect) {
      file.fail(`Expected a ${options.expect} level, but this is a ${level.kind} level.`, [], 'bad-level');
    }
    const choices = options.choices
      ? [...(await otherMaps(source, options)), ...(findings.choices?.() ?? [])]
      : undefined;
    return Object.freeze({
      ...frozenJson<object>({ place: findings.place, choices }, 'The report'),
      level: level as LevelReport<Kind>['level'],
      format: reader.format,
      files: Object.freeze(files.map(({ name }) => name)),
      levels: Object.freeze(reader.levels?.(file) ?? []),
    });
  } catch (error) {
    if (!pictureReaderOf(file)) refuseWrapping(file, error);
    throw inFile(error, file.name);
  }
}

/**
 * @internal The map, then every file that it refers to and that is there, each named by its path from the map's folder. The list
 * is itself a source, so a server can hand it to a page. It is complete for any `level` or `walls`.
 */
export async function levelFiles(source: LevelSource, options: LoadOptions = {}): Promise<File[]> {
  const { file } = await findMap(source, options);
  const referred = (await readerOf(file, options).referred?.(file)) ?? [];
  return [...new Set([file, ...referred])].map(({ bytes, path }) => new File([bytes as BlobPart], path));
}

const pictureReaderOf = (file: MapFile) => readers.find((reader) => reader.isPicture && reader.detect(file));

function readerOf(file: MapFile, options: LoadOptions): Reader<LoadOptions> {
  const picture = pictureReaderOf(file);
  if (picture) return picture;
  // A legend may give a meaning to the characters that JSON and XML begin with.
  const first = /\S/.exec(file.text)?.[0] ?? '';
  if ('{<'.includes(first) && Object.hasOwn(options.legend ?? {}, first)) return drawnReader;
  const reader = readers.find((reader) => reader.detect(file));
  if (reader || drawnReader.detect(file)) return reader ?? drawnReader;
  const formats = [...new Set([...readers, drawnReader].map(({ format }) => format))].join(', ');
  const syntax = file.json() ? 'JSON' : file.xml() ? 'XML' : 'file';
  return file.fail(`This ${syntax} is not a map in a known format. Fogline reads: ${formats}.`, [], 'unknown-format');
}

async function findMap(source: LevelSource, options: LoadOptions): Promise<OpenMap> {
  const own = [...readers, drawnReader].flatMap((reader) => reader.options ?? []);
  checkObject(options, 'The options', [...new Set(['level', 'expect', 'resolve', 'file', 'choices', ...own])]);
  const { level, expect, resolve, file } = options;
  if (level !== undefined) checkName(level, 'The option "level"');
  if (expect !== undefined) checkOneOf(expect, ['grid', 'rooms', 'vector'], 'The option "expect"');
  checkOneOf(options.choices ?? false, [true, false], 'The option "choices"');
  if (resolve !== undefined) checkFunction(resolve, 'The option "resolve"');

  const locations = locate(source);
  if (locations.length === 1) return openMap(locations[0], resolve);
  const names = locations.map(({ name }) => name);
  if (file !== undefined)
    return openMap(locations[names.indexOf(checkOneOf(file, names, 'The option "file"'))], resolve);

  const found = await mapsAmong(locations, options);
  if (found.length === 1) return found[0];
  return found[0].file.ambiguous('Several of these files are maps. Choose one:', found.map(choiceOf));
}

const choiceOf = ({ file: { name } }: OpenMap): ErrorChoice => ({ label: name, options: { file: name } });

/** A choice for each map among the files, where `file` has picked one of several. */
async function otherMaps(source: LevelSource, options: LoadOptions): Promise<ErrorChoice[]> {
  const locations = locate(source);
  const maps: OpenMap[] = [];
  if (options.file !== undefined && locations.length > 1) {
    await unlessBroken(async () => maps.push(...(await mapsAmong(locations, options))));
  }
  return maps.length > 1 ? maps.map(choiceOf) : [];
}

/** Tilesets, pictures and notes come with a map, and are no maps themselves. Throws if there is none. */
async function mapsAmong(locations: readonly Location[], options: LoadOptions): Promise<OpenMap[]> {
  const maps: OpenMap[] = [];
  const parts: OpenMap[] = [];
  const drawings: OpenMap[] = [];
  const pictures: OpenMap[] = [];
  let broken: FoglineError | undefined;
  for (const location of locations) {
    try {
      const map = await openMap(location, options.resolve);
      const reader = readerOf(map.file, options);
      if (reader.isPicture) pictures.push(map);
      else (reader === drawnReader ? drawings : reader.isPart?.(map.file) ? parts : maps).push(map);
    } catch (error) {
      if (!(error instanceof FoglineError)) throw error;
      if (!broken || broken.code === 'unknown-format') broken = error;
    }
  }
  const ranked = broken && broken.code !== 'unknown-format' ? [maps] : [maps, parts, drawings, pictures];
  const found = ranked.find(({ length }) => length);
  if (!found) throw broken;
  return found;
}
