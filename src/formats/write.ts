import { checkFunction, checkObject, checkOneOf, refuse } from '../core/check.js';
import { INTERNALS } from '../core/internals.js';
import type { RoomLevelInput } from '../rooms/level.js';
import { createVectorLevel, type VectorLevelInput } from '../vector/level.js';
import { ROOM_FORMATS, writeRooms } from './rooms/write/index.js';
import { writeUvtt } from './vector/uvtt/write.js';

export interface WriteOptions {
  /** 'uvtt' is Universal VTT, for a wall map. The others are for rooms. Defaults to 'fogline', the rooms as JSON. */
  readonly format?: 'trizbort' | 'mudlet' | 'fogline' | 'uvtt';
  /** For 'uvtt': the side of a cell, in the level's units. Defaults to 1. */
  readonly cellSize?: number;
  /** For 'uvtt': called with a sentence for each kind of thing that the format cannot hold. */
  readonly onNote?: (note: string) => void;
}

/** A level of rooms or of walls as the text of a file, which `loadLevel` reads back. */
export function writeLevel(level: RoomLevelInput | VectorLevelInput, options: WriteOptions = {}): string {
  const {
    format = 'fogline',
    cellSize = 1,
    onNote,
  } = checkObject(options, 'The options', ['format', 'cellSize', 'onNote']);
  checkOneOf(format, [...ROOM_FORMATS, 'uvtt'], 'The option "format"');
  if (!Number.isFinite(cellSize) || cellSize <= 0) refuse('The option "cellSize"', 'a number above 0', cellSize);
  if (onNote !== undefined) checkFunction(onNote, 'The option "onNote"');
  checkObject(level, 'A level', undefined, 'bad-level');
  if (INTERNALS in level) refuse('A level', 'plain data, such as world.level', level, 'bad-level');

  if (format !== 'uvtt') {
    if (level.kind === 'vector' || (!level.kind && 'width' in level))
      refuse('The option "format"', '"uvtt" for a wall map', format);
    return writeRooms(level as RoomLevelInput, format);
  }
  const { text, notes } = writeUvtt(createVectorLevel(level as VectorLevelInput), cellSize);
  for (const note of notes) onNote?.(note);
  return `${text}\n`;
}
