import type { ErrorChoice } from '../core/errors.js';
import type { GridLevel } from '../grid/level.js';
import type { RoomLevel } from '../rooms/level.js';
import type { VectorLevel } from '../vector/level.js';
import type { MapFile } from './map-file.js';

/** What `loadLevel` returns. Tell them apart by `kind`. */
export type Level = GridLevel | RoomLevel | VectorLevel;

export interface CommonReadOptions {
  /** Which level of a file that holds several, by its name. */
  readonly level?: string;
}

/** Where a level lies in its LDtk world, in pixels. */
export interface LevelPlace {
  /** The world's name. It is empty in a project of one world. */
  readonly world: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Its floor, where levels lie above one another. */
  readonly depth: number;
  /** The levels that touch it, by the names that the `level` option takes, with LDtk's sign for where: `n`, `se`, `<`. */
  readonly neighbours: readonly { readonly level: string; readonly direction: string }[];
}

/** What a reader may leave for `inspectLevel`, beside the level. */
export interface Findings {
  place?: LevelPlace;
  /** The ways in which the map could be read. They take time to count, so this is called only on request. */
  choices?(): readonly ErrorChoice[];
}

/** One file format. A FoglineError that it throws is given the file's name, unless it has one. */
export interface Reader<Options = object> {
  /** The format's name, for people. */
  readonly format: string;
  /** The keys that it adds to the options of `loadLevel`, which refuses any other. It checks their values itself. */
  readonly options?: readonly string[];
  /** It reads pictures, so it is asked before the file is taken for text. Among dropped files, it has the last turn. */
  readonly isPicture?: true;
  /** Whether the content is meant to be in this format, even if it is broken. */
  detect(file: MapFile): boolean;
  read(file: MapFile, options: Options & CommonReadOptions, findings: Findings): Level | Promise<Level>;
  /** Whether the file belongs to another map, which is the one to read when both are dropped. */
  isPart?(file: MapFile): boolean;
  /** The names that the `level` option takes. */
  levels?(file: MapFile): readonly string[];
  /** The files that it refers to, under any options, and that can be read as what they should be. */
  referred?(file: MapFile): Promise<readonly MapFile[]>;
}
