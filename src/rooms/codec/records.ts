// A view of rooms as the small keyed records that packets carry.
import { INTERNALS } from '../../core/internals.js';
import type { Json } from '../../core/json.js';
import { Knowledge, type KnownDoor, type KnownRoom } from '../knowledge.js';
import type { RoomEntity } from '../level.js';
import { RoomView } from '../view.js';
import { checkKnowledge } from './check.js';

export const sortedEntries = <T>(map: ReadonlyMap<string, T>) => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

/** `here`, then `room:N` in the order heard of, then `door:ID` and `entity:ID`. */
export function viewRecords(view: RoomView): Map<string, Json> {
  const { here, rooms, doors, entities } = view[INTERNALS];
  const records = new Map<string, unknown>(here === undefined ? [] : [['here', here]]);
  for (const [index, room] of rooms.entries()) records.set(`room:${index}`, room);
  for (const [id, door] of sortedEntries(doors)) records.set(`door:${id}`, door);
  for (const [id, entity] of sortedEntries(entities)) records.set(`entity:${id}`, entity);
  return records as Map<string, Json>;
}

export const emptyView = (player: string | undefined): RoomView =>
  new RoomView(player, new Knowledge(player === undefined));

/** Throws, and changes nothing, unless the result is a view that holds together. */
export function applyRecords(view: RoomView, changed: ReadonlyMap<string, Json>, removed: readonly string[]): void {
  const records: Map<string, unknown> = viewRecords(view);
  for (const key of removed) records.delete(key);
  for (const [key, record] of changed) records.set(key, record);

  const rooms: KnownRoom[] = [];
  while (records.has(`room:${rooms.length}`)) rooms.push(records.get(`room:${rooms.length}`) as KnownRoom);
  const doors: [string, KnownDoor][] = [];
  const entities: RoomEntity[] = [];
  for (const [key, record] of records) {
    if (key.startsWith('door:')) doors.push([key.slice('door:'.length), record as KnownDoor]);
    else if (key.startsWith('entity:')) entities.push(record as RoomEntity);
  }
  const knowledge = view[INTERNALS];
  knowledge.copy(checkKnowledge({ here: records.get('here') as number | undefined, rooms, doors, entities }));
  knowledge.post();
  knowledge.listeners.deliver();
}
