import type { Reader } from '../reader.js';

/** What the room formats add to the options of `loadLevel`. */
export type RoomReadOptions = Record<never, never>;

export const roomReaders: readonly Reader<RoomReadOptions>[] = [];
