import type { Reader } from '../reader.js';
import { movingAiReader } from './moving-ai.js';
import type { GridReadOptions } from './options.js';

export { drawnReader } from './drawn.js';
export type { GridReadOptions };

export const gridReaders: readonly Reader<GridReadOptions>[] = [movingAiReader];
