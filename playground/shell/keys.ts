// The names under which a map's files and the work on it are kept.
import type { Level, LevelReport, LoadOptions } from 'fogline/formats';
import type { MapSource } from './files.js';
import { keep, recall } from './store.js';

/** A short name for these bytes. */
async function digest(parts: readonly BlobPart[]): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', await new Blob([...parts]).arrayBuffer());
  return Array.from(new Uint8Array(hash, 0, 8), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A name for these files, in this order and under these names. */
export const idOfFiles = (files: readonly File[]): Promise<string> =>
  digest([JSON.stringify(files.map(({ name, size }) => [name, size])), ...files]);

/** A level is the same with its pictures and without. */
const LOOKS = { art: undefined, tilesets: undefined, isometric: undefined };

/** A name for what a level holds, whichever file it came from. `name` tells the levels of one project apart. */
export function idOfLevel(level: Level, name = ''): Promise<string> {
  const arrays: BlobPart[] = [];
  // A grid's cells would be many megabytes as text.
  const text = JSON.stringify({ ...level, ...LOOKS, notes: undefined }, (_, value) =>
    ArrayBuffer.isView(value) ? arrays.push(value as BlobPart) : value,
  );
  return digest([name, text, ...arrays]);
}

/** For a browser that stores nothing. */
const keysOfThisVisit = new Map<string, string>();

/** The key that any of these names has had before, or else the last name. From now on, all of them lead to it. */
export async function keyFor(...names: string[]): Promise<string> {
  const known = await Promise.all(names.map((name) => keysOfThisVisit.get(name) ?? recall<string>(`key:${name}`)));
  const key = known.find((each) => each !== undefined) ?? names[names.length - 1];
  for (const [index, name] of names.entries()) {
    if (known[index] !== undefined) continue;
    keysOfThisVisit.set(name, key);
    await keep(`key:${name}`, key);
  }
  return key;
}

/**
 * The key of the work on a map. It comes from the level, so that every way to open that level finds the same work. The
 * files are remembered with it, so that the work is still found when a later Fogline reads them a little differently.
 */
export async function keyOfMap({ files, options }: MapSource, { level, files: read, levels }: LevelReport) {
  const name = levels.find((each) => each === options.level) ?? options.level ?? levels[0];
  // A plan fits its map whichever way the portals are read. The map's own name matters only among several maps.
  const choices = Object.entries({ ...options, level: name, file: files.length > 1 ? read[0] : undefined })
    .filter(([option, value]) => option !== 'openPortals' && value !== undefined)
    .sort();
  const contents = (await Promise.all(files.map((file) => digest([file])))).sort();
  return keyFor(await digest([JSON.stringify([contents, choices])]), await idOfLevel(level, name));
}

/** The keys that Fogline 0.1 may have used for this map. It had one for each way to open it. This way comes first. */
export async function oldKeysOfMap({ files, options }: MapSource, { files: read, levels }: LevelReport) {
  const { file, level, ...rest } = options;
  const ways: LoadOptions[] = [options];
  const isFirst = level === undefined || level === levels[0];
  for (const named of [undefined, file ?? read[0]]) {
    for (const chosen of isFirst ? [undefined, levels[0]] : [level]) ways.push({ file: named, level: chosen, ...rest });
  }
  const texts = new Set(ways.map((way) => JSON.stringify(way)));
  return Promise.all([...texts].map((text) => digest([text, ...files])));
}
