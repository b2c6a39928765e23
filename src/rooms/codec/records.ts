// A view of rooms as the small keyed records that packets carry: `here`, `room:N`, `door:ID` and `entity:ID`. A snapshot
// is every record. A patch is those that changed and the keys of those that went, and costs no more than that.
import { BitReader, BitWriter } from '../../core/bitstream.js';
import type { Codec, Encoder } from '../../core/codec.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson } from '../../core/json.js';
import { Knowledge, type KnownDoor, type KnownRoom, type Tracked } from '../knowledge.js';
import type { RoomEntity } from '../level.js';
import { RoomView } from '../view.js';
import { applyChanges } from './check.js';

type Entry = readonly [key: string, record: unknown];
type Patch = readonly [changed: readonly Entry[], removed: readonly string[]];

interface Keys {
  readonly rooms: Iterable<number>;
  readonly doors: Iterable<string>;
  readonly entities: Iterable<string>;
}

/** With its fields in one order, so that the bytes do not depend on how the player came to know it. */
export function plainRoom(room: KnownRoom): KnownRoom {
  const { x, y, floor, area, id, name, kind, colour, description, data, visit, exits, stubs, away, gone } = room;
  return { x, y, floor, area, id, name, kind, colour, description, data, visit, exits, stubs, away, gone };
}

const allKeys = ({ rooms, doors, entities }: Knowledge): Keys => ({
  rooms: rooms.keys(),
  doors: doors.keys(),
  entities: entities.keys(),
});

/** In one order. The record of what is not known is undefined. */
function records(known: Knowledge, { rooms, doors, entities }: Keys): Entry[] {
  const room = (index: number) => known.rooms[index] && plainRoom(known.rooms[index]);
  return [
    ['here', known.here],
    ...[...rooms].sort((a, b) => a - b).map((index): Entry => [`room:${index}`, room(index)]),
    ...[...doors].sort().map((id): Entry => [`door:${id}`, known.doors.get(id)]),
    ...[...entities].sort().map((id): Entry => [`entity:${id}`, known.entities.get(id)]),
  ];
}

const allRecords = (known: Knowledge) => records(known, allKeys(known)).filter(([, record]) => record !== undefined);

function encoder(view: RoomView): Encoder {
  const told = new Map<string, unknown>();
  /** From the first patch on. */
  let following: { known: Knowledge; changes: Tracked } | undefined;
  return {
    patch() {
      const known = view[INTERNALS];
      const touched = records(known, following?.changes ?? allKeys(known));
      following ??= { known, changes: known.track() };
      for (const keys of Object.values(following.changes)) keys.clear();
      const news = touched.filter(([key, record]) => !sameJson(told.get(key), record));
      if (news.length === 0) return undefined;
      for (const [key, record] of news) told.set(key, record);
      const removed = news.filter(([, record]) => record === undefined).map(([key]) => key);
      const patch: Patch = [news.filter(([, record]) => record !== undefined), removed];
      return new BitWriter().json(patch).finish();
    },
    whole: () => new BitWriter().json(allRecords(view[INTERNALS])).finish(),
    dispose() {
      following?.known.untrack(following.changes);
      told.clear();
    },
  };
}

function apply(view: RoomView, [changed, removed]: Patch): void {
  const known = view[INTERNALS];
  const rooms = new Map<number, KnownRoom | undefined>();
  const doors = new Map<string, KnownDoor | undefined>();
  const entities = new Map<string, RoomEntity | undefined>();
  let { here } = known;
  for (const [key, record] of [...removed.map((gone): Entry => [gone, undefined]), ...changed]) {
    const id = key.slice(key.indexOf(':') + 1);
    if (key === 'here') here = record as number;
    else if (key.startsWith('room:')) rooms.set(Number(id), record as KnownRoom);
    else if (key.startsWith('door:')) doors.set(id, record as KnownDoor);
    else if (key.startsWith('entity:')) entities.set(id, record as RoomEntity);
  }
  applyChanges(known, { here, rooms, doors, entities });
  known.post();
  known.listeners.deliver();
}

export const roomCodec: Codec<RoomView> = {
  encoder,
  empty: (player) => new RoomView(player, new Knowledge(player === undefined)),
  replace: (view, whole) => apply(view, [new BitReader(whole).json(), allRecords(view[INTERNALS]).map(([key]) => key)]),
  patch: (view, patch) => apply(view, new BitReader(patch).json()),
};
