import { createHash } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { FoglineError } from '../core/errors.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { loadData, loadWorld, saveWorld, type World } from '../sync/index.js';
import { lock } from './save-lock.js';
import type { Flags } from './space.js';

export interface SavedGame {
  readonly world: World;
  /** What `identify` gave for the map on which it began. */
  readonly map: string;
}

/** By the file's bytes and not by the level, which a later Fogline may read a little differently. */
export function identify(file: string, { level = '' }: Flags): string {
  const content = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : file;
  return createHash('sha256').update(content).update(String(level)).digest('hex');
}

export const cannotResume = (path: string, why: string): FoglineError =>
  new FoglineError('bad-file', `Cannot resume ${path}: ${why} The file is left as it is.`, { file: path });

const cannotSave = (path: string, why: string) =>
  new FoglineError('bad-argument', `Cannot save to ${path || '""'}: ${why}`, { file: path });

/** The file of `--save`, which is this process's alone until it ends. */
export class SaveFile {
  readonly path: string;
  /** The game that it held, or undefined if there was no such file. */
  readonly saved: SavedGame | undefined;
  /** Where the path leads, if it is a link. */
  readonly #target: string;
  /** What this process last read or wrote. */
  #bytes: Uint8Array | undefined;

  constructor(path: string) {
    this.path = path;
    try {
      this.#target = targetOf(path);
      checkWritable(this.#target);
      lock(this.#target);
    } catch (error) {
      throw cannotSave(path, (error as Error).message);
    }
    try {
      this.#bytes = bytesOf(this.#target);
      this.saved = this.#bytes && gameIn(this.#bytes);
    } catch (error) {
      throw cannotResume(path, (error as Error).message);
    }
  }

  /** If the file may no longer be replaced, the game goes to a new one beside it, and the error names that. */
  write({ world, map }: SavedGame): void {
    const bytes = saveWorld(world, { playedMap: map });
    try {
      checkWritable(this.#target);
      // The lock binds only fogline play, and not, say, a program that syncs the folder.
      const found = bytesOf(this.#target);
      if (found && !(this.#bytes && found.equals(this.#bytes))) throw new Error('Another program has changed it.');
      replace(this.#target, bytes);
      this.#bytes = bytes;
    } catch (error) {
      throw cannotSave(this.path, `${(error as Error).message}${rescue(this.#target, bytes)}`);
    }
  }
}

function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  if (path === '') throw new Error('A file needs a name.');
  if (!existsSync(dirname(path))) throw new Error(`There is no folder ${dirname(path)}.`);
  // It may lead to a save on a disk that is not plugged in, and a new game would take the link's place.
  if (lstatSync(path, { throwIfNoEntry: false })) throw new Error('It is a link to a file that is not there.');
  return path;
}

function checkWritable(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) return;
  // Asked apart, since root may write to anything, and renaming over a file needs no right to it at all.
  if ((mode & 0o222) === 0) throw new Error('It is read-only, and is left as it is.');
  accessSync(path, constants.W_OK);
}

function bytesOf(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('It is not a file.');
  checkLimit(stats.size, MAX_FILE_BYTES, 'bytes');
  return readFileSync(path);
}

function gameIn(bytes: Uint8Array): SavedGame {
  const map = (loadData(bytes) as { playedMap?: unknown } | undefined)?.playedMap;
  if (typeof map !== 'string') throw new Error('It is not a game of fogline play.');
  return { world: loadWorld(bytes), map };
}

/** The new save is whole on the disk before it takes the old one's name, so a kill leaves one or the other. */
function replace(target: string, bytes: Uint8Array): void {
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const file = openSync(draft, 'w', statSync(target, { throwIfNoEntry: false })?.mode);
    try {
      writeFileSync(file, bytes);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Saves under the first free name beside the target. Returns the sentence that says so, or nothing if it cannot. */
function rescue(target: string, bytes: Uint8Array): string {
  let number = 2;
  while (existsSync(`${target}.${number}`)) number++;
  try {
    replace(`${target}.${number}`, bytes);
    return ` This game is saved as ${target}.${number} instead.`;
  } catch {
    return '';
  }
}
