import type { Reader } from '../reader.js';
import { uvttReader, type VectorReadOptions } from './uvtt.js';

export type { VectorReadOptions };

export const vectorReaders: readonly Reader<VectorReadOptions>[] = [uvttReader];
