import { checkObject, checkOneOf } from '../../../core/check.js';
import { FoglineError } from '../../../core/errors.js';
import { checkRoomLevel, type RoomLevel, type RoomLevelInput } from '../../../rooms/level.js';
import { writeMudlet } from './mudlet.js';
import { writeTrizbort } from './trizbort.js';

export interface WriteOptions {
  /** Defaults to 'fogline', which is the level as JSON. */
  readonly format?: 'trizbort' | 'mudlet' | 'fogline';
}

function writeOwn({ kind: _kind, notes: _notes, doors, entities, ...level }: RoomLevel): string {
  const unlessEmpty = (list: readonly unknown[]) => (list.length > 0 ? list : undefined);
  return JSON.stringify({ ...level, doors: unlessEmpty(doors), entities: unlessEmpty(entities) }, null, 2);
}

const WRITERS = { fogline: writeOwn, trizbort: writeTrizbort, mudlet: writeMudlet };

/** A level of rooms as the text of a file. `loadLevel` reads it back with the same rooms and exits. */
export function writeLevel(level: RoomLevelInput, options: WriteOptions = {}): string {
  const { format = 'fogline' } = checkObject(options, 'The options', ['format']);
  checkOneOf(format, Object.keys(WRITERS), 'The option "format"');
  const checked = checkRoomLevel(level);
  if (checked.rooms.length === 0) throw new FoglineError('bad-level', 'The level has no rooms to write.');
  return `${WRITERS[format](checked)}\n`;
}
