import type { Reader } from '../reader.js';
import { foundryReader } from './foundry/index.js';
import type { VectorReadOptions } from './options.js';
import { pictureReader } from './picture.js';
import { svgReader } from './svg/index.js';
import { uvttReader } from './uvtt/read.js';

export type { VectorReadOptions };

// The reader of pixels goes before that of SVG, which takes the file for text.
export const vectorReaders: readonly Reader<VectorReadOptions>[] = [
  uvttReader,
  foundryReader,
  pictureReader,
  svgReader,
];
