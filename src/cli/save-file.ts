import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { FoglineError } from '../core/errors.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { loadData, loadWorld, saveWorld, type World } from '../sync/index.js';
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

/** The saved game, or undefined if there is no such file yet. */
export function readSave(path: string): SavedGame | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('It is not a file.');
    checkLimit(stats.size, MAX_FILE_BYTES, 'bytes');
    const bytes = readFileSync(path);
    const map = (loadData(bytes) as { playedMap?: unknown } | undefined)?.playedMap;
    if (typeof map !== 'string') throw new Error('It is not a game of fogline play.');
    return { world: loadWorld(bytes), map };
  } catch (error) {
    throw cannotResume(path, (error as Error).message);
  }
}

export const cannotResume = (path: string, why: string): FoglineError =>
  new FoglineError('bad-file', `Cannot resume ${path}: ${why} The file is left as it is.`, { file: path });

/** The new save is whole on the disk before it takes the old one's name, so a kill leaves one or the other. */
export function writeSave(path: string, { world, map }: SavedGame): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  const bytes = saveWorld(world, { playedMap: map });
  try {
    const file = openSync(draft, 'w', statSync(target, { throwIfNoEntry: false })?.mode);
    try {
      writeFileSync(file, bytes);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new FoglineError('bad-argument', `Cannot save to ${path}: ${(error as Error).message}`, { file: path });
  }
}
