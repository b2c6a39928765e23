import { FoglineError } from '../../../core/errors.js';
import { checkRoomLevel, type RoomLevel, type RoomLevelInput } from '../../../rooms/level.js';
import { writeMudlet } from './mudlet.js';
import { writeTrizbort } from './trizbort.js';

function writeOwn({ kind: _kind, notes: _notes, doors, entities, ...level }: RoomLevel): string {
  const unlessEmpty = (list: readonly unknown[]) => (list.length > 0 ? list : undefined);
  return JSON.stringify({ ...level, doors: unlessEmpty(doors), entities: unlessEmpty(entities) }, null, 2);
}

const WRITERS = { fogline: writeOwn, trizbort: writeTrizbort, mudlet: writeMudlet };

export const ROOM_FORMATS = Object.keys(WRITERS);

/** A level of rooms as the text of a file. `loadLevel` reads it back with the same rooms and exits. */
export function writeRooms(level: RoomLevelInput, format: keyof typeof WRITERS): string {
  const checked = checkRoomLevel(level);
  if (checked.rooms.length === 0) throw new FoglineError('bad-level', 'The level has no rooms to write.');
  return `${WRITERS[format](checked)}\n`;
}
