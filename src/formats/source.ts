import { refuse } from '../core/check.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { type Bytes, isBytes, missing, nodeFs, readBytes, readPath, readUrl } from './bytes.js';
import { isAbsolute, joinPath, MapFile } from './map-file.js';
import { inFile } from './place.js';

/** A path (in a browser, a URL), a URL, a file's bytes, or dropped files. */
export type LevelSource = string | URL | Bytes | FileList | readonly File[];

type Resolved = Bytes | string | undefined | null;

/** Gives the bytes or text of a file that a map refers to, by its path from the map's folder, or else undefined. */
export type Resolve = (path: string) => Resolved | Promise<Resolved>;

/** Where a map is, and how to reach the files around it. */
export interface Location {
  readonly name: string;
  /** The last part of the name. */
  readonly base: string;
  read(): Promise<Uint8Array>;
  nameOf(path: string): string;
  readReferred(path: string): Promise<Uint8Array>;
}

const baseName = (path: string) => path.slice(path.search(/[^/\\]*$/));

/** One location, or one for each dropped file. */
export function locate(source: LevelSource): Location[] {
  if (source instanceof URL) return [atUrl(source)];
  if (typeof source === 'string') {
    if (!source || source.includes('\n')) {
      refuse('The source', 'a path or a URL (for the text of a map, pass new Blob([text]))', source);
    }
    if (nodeFs() && !/^(https?|file|data|blob):/i.test(source)) return [atPath(source)];
    const base = globalThis.document?.baseURI ?? globalThis.location?.href;
    return [atUrl(URL.canParse(source, base) ? new URL(source, base) : refuse('The source', 'a URL', source))];
  }
  if (isBytes(source) && !('name' in source)) {
    const readReferred = () => missing('Bytes have no folder: supply it with the `resolve` option.');
    return [{ name: 'The map', base: 'map', read: () => readBytes(source), nameOf: (path) => path, readReferred }];
  }
  const files = (isBytes(source) ? [source] : Array.from(source ?? [])) as File[];
  if (!files.length || !files.every((file) => file instanceof Blob && typeof file.name === 'string')) {
    refuse('The source', 'a path, a URL, bytes, or one or more files', source);
  }
  return files.map((file) => among(file, files));
}

function atPath(name: string): Location {
  const { dirname, join } = process.getBuiltinModule('node:path');
  const nameOf = (path: string) => (isAbsolute(path) ? path : join(dirname(name), path));
  return {
    name,
    base: baseName(name),
    read: () => readPath(name, false),
    nameOf,
    // On Windows, two slashes name another machine.
    readReferred: (path) => (path.startsWith('//') ? elsewhere() : readPath(nameOf(path), true)),
  };
}

const elsewhere = () => missing('It is on another host: supply it with the `resolve` option.');

function atUrl(url: URL): Location {
  if (url.protocol === 'file:' && nodeFs()) {
    if (url.host && process.platform !== 'win32') refuse('A file URL', 'on this machine', url.href);
    return atPath(process.getBuiltinModule('node:url').fileURLToPath(url));
  }
  const urlOf = (path: string) => {
    const escaped = isAbsolute(path) ? path : path.replace(/[%#?]/g, encodeURIComponent);
    return URL.canParse(escaped, url) ? new URL(escaped, url) : undefined;
  };
  const inline = url.protocol === 'data:' || url.protocol === 'blob:';
  return {
    name: inline ? 'The map' : url.href,
    base: inline ? 'map' : baseName(url.pathname),
    read: () => readUrl(url),
    nameOf: (path) => urlOf(path)?.href ?? path,
    readReferred(path) {
      const target = urlOf(path) ?? missing('The map has no folder: supply it with the `resolve` option.');
      return target.protocol === url.protocol && target.host === url.host ? readUrl(target) : elsewhere();
    },
  };
}

const pathOf = (file: File) => file.webkitRelativePath || file.name;

// File systems differ in case and in how they store accents.
const stepsBack = (path: string) => path.normalize().toLowerCase().split('/').reverse();

/** A drop loses the folders, so the file whose path ends most like the wanted one is taken. */
function among(file: File, files: readonly File[]): Location {
  return {
    name: pathOf(file),
    base: baseName(file.name),
    read: () => readBytes(file),
    nameOf: (path) => path,
    readReferred(path) {
      const whole = joinPath(pathOf(file), path);
      const wanted = stepsBack(whole);
      const scores = files.map((other) => {
        if (pathOf(other) === whole) return Infinity;
        const steps = stepsBack(pathOf(other));
        const differs = steps.findIndex((step, index) => step !== wanted[index]);
        return differs < 0 ? steps.length : differs;
      });
      const best = Math.max(...scores);
      if (best === 0) missing('It is not among the files given. Drop it together with the map.');
      if (scores.indexOf(best) !== scores.lastIndexOf(best)) missing('Several of the files given have that name.');
      return readBytes(files[scores.indexOf(best)]);
    },
  };
}

export interface OpenMap {
  readonly file: MapFile;
  /** The files read so far, the map first. */
  readonly files: readonly MapFile[];
}

export async function openMap(location: Location, resolve?: Resolve): Promise<OpenMap> {
  const files: MapFile[] = [];
  const opened = new Map<string, Promise<MapFile>>();
  let total = 0;

  async function load(name: string, path: string, read: () => Promise<Uint8Array>): Promise<MapFile> {
    try {
      const bytes = await read();
      total += bytes.length;
      checkLimit(total, MAX_FILE_BYTES, 'bytes in a map and the files that it refers to');
      const file = new MapFile(name, path, bytes, open);
      files.push(file);
      return file;
    } catch (error) {
      throw inFile(error, name);
    }
  }

  async function readReferred(path: string): Promise<Uint8Array> {
    const given = await resolve?.(path);
    if (given === undefined || given === null) return location.readReferred(path);
    if (typeof given === 'string') return new TextEncoder().encode(given);
    return isBytes(given) ? readBytes(given) : refuse('What `resolve` returns', 'bytes, text or undefined', given);
  }

  function open(path: string): Promise<MapFile> {
    const file = opened.get(path) ?? load(location.nameOf(path), path, () => readReferred(path));
    opened.set(path, file);
    return file;
  }

  return { file: await load(location.name, location.base, location.read), files };
}
