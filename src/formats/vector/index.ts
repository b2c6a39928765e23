import type { Reader } from '../reader.js';

/** What the vector formats add to the options of `loadLevel`. */
export interface VectorReadOptions {
  /** What a Universal VTT portal that is not closed stands for. */
  readonly openPortals?: 'windows' | 'doors';
}

export const vectorReaders: readonly Reader<VectorReadOptions>[] = [];
