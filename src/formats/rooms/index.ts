import type { Reader } from '../reader.js';
import { mudletReader } from './mudlet.js';
import { jsonReader, yamlReader } from './own.js';
import { trizbortReader } from './trizbort.js';
import { trizbortIoReader } from './trizbort-io.js';

/** What the room formats add to the options of `loadLevel`. */
export type RoomReadOptions = Record<never, never>;

export const roomReaders: readonly Reader<RoomReadOptions>[] = [
  jsonReader,
  trizbortIoReader,
  mudletReader,
  trizbortReader,
  yamlReader,
];
