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
  read(file: MapFile, options: Options & CommonReadOptions): Level | Promise<Level>;
  /** Whether the file belongs to another map, which is the one to read when both are dropped. */
  isPart?(file: MapFile): boolean;
  /** The names that the `level` option takes. */
  levels?(file: MapFile): readonly string[];
  /** The files that it refers to, under any options, and that can be read as what they should be. */
  referred?(file: MapFile): Promise<readonly MapFile[]>;
}
