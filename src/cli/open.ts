import { statSync } from 'node:fs';
import { inspectLevel, type Level, type LevelPlace, type LoadOptions } from '../formats/index.js';
import { grid } from './grid.js';
import { rooms } from './rooms.js';
import type { Flags, Space } from './space.js';
import { vector } from './vector.js';

export const spaces: Readonly<Record<Level['kind'], Space<Level>>> = { grid, rooms, vector } as never;

export const builtIns = new Map(Object.values(spaces).flatMap(({ builtIn = {} }) => Object.entries(builtIn)));

/** The built-in level that `file` names, unless there is such a file. */
export const builtInNamed = (file: string): (() => Level) | undefined =>
  builtIns.has(file) && !statSync(file, { throwIfNoEntry: false })?.isFile() ? builtIns.get(file) : undefined;

export function loadOptions(flags: Flags): LoadOptions {
  const own = Object.values(spaces).map((space) => space.loadOptions?.(flags));
  const walls = flags.walls === false ? [] : flags.walls;
  const options: LoadOptions = Object.assign({ level: flags.level, walls, art: flags.art }, ...own);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

export interface Opened {
  readonly level: Level;
  readonly space: Space<Level>;
  readonly format: string;
  readonly files: readonly string[];
  readonly levels: readonly string[];
  readonly place?: LevelPlace;
}

export async function openLevel(file: string, flags: Flags): Promise<Opened> {
  const builtIn = builtInNamed(file);
  const report = builtIn
    ? { level: builtIn(), format: 'built in', files: [], levels: [] }
    : await inspectLevel(file, loadOptions(flags));
  return { ...report, space: spaces[report.level.kind] };
}
