import type { Reader } from '../reader.js';
import { ldtkReader } from './ldtk.js';
import { movingAiReader } from './moving-ai.js';
import type { GridReadOptions } from './options.js';
import { tiledReader } from './tiled/index.js';

export { drawnReader } from './drawn.js';
export type { GridReadOptions };

export const gridReaders: readonly Reader<GridReadOptions>[] = [movingAiReader, tiledReader, ldtkReader];
