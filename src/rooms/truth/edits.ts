// The changes to a level. Each leaves the truth whole: no exit, entity or start is left pointing at a room that is gone.
import { checkName, checkObject, duplicateId, refuse } from '../../core/check.js';
import { snapshot } from '../../core/entity.js';
import { sameJson } from '../../core/json.js';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { typedDirection } from '../directions.js';
import { checkExit, checkExits, type DoorTable, exitsOf, type FlatExit, groupExits, type RoomExit } from '../exits.js';
import { type CheckedRoom, checkRoom, checkTargets, type Room } from '../level.js';
import { changesBy, type Rename, replaceRooms } from './door-states.js';
import type { Truth } from './truth.js';

/** The fields of a room to replace. `undefined` clears one. */
export type RoomChanges = Pick<Room, 'name' | 'description' | 'area' | 'kind' | 'data' | 'stubs' | 'exits'>;

const CHANGES = ['name', 'description', 'area', 'kind', 'data', 'stubs', 'exits'];

// These run inside a batch, which takes back the doors that were declared before a check failed.
const doorsOf = (truth: Truth): DoorTable => ({
  get: (id) => truth.doors.get(id),
  set: (id, door) => sameJson(truth.doors.get(id), door) || truth.setDoor(door),
});

function putRoom(truth: Truth, given: Room): void {
  const room = checkRoom(given, doorsOf(truth));
  checkTargets(room, (id) => id === room.id || truth.has(id));
  // A client tells of its room again on every step. The text is compared because the order of keys in `data` shows.
  if (truth.has(room.id) && JSON.stringify(truth.room(room.id)) === JSON.stringify(room)) return;
  replaceRooms(truth, new Map([[room.id, room]]));
}

/** A hidden exit leaves the stub, whose going would give it away. */
const stubsBeside = (stubs: Room['stubs'], exits: readonly FlatExit[]) =>
  stubs?.filter((way) => !exits.some(({ direction, hidden }) => direction === way && !hidden));

export function addRoom(truth: Truth, room: Room): void {
  if (truth.has(room?.id)) duplicateId('room', room.id);
  checkLimit(truth.rooms.size + 1, MAX_ROOMS, 'rooms');
  putRoom(truth, room);
  truth.setMerge(room.id, undefined);
}

export function updateRoom(truth: Truth, id: string, changes: RoomChanges): void {
  const room = truth.room(id);
  checkObject(changes, 'The changes', CHANGES);
  const stubs = stubsBeside(room.stubs, checkExits(id, changes.exits, doorsOf(truth)));
  putRoom(truth, { ...room, stubs, ...changes });
}

export function addExit(truth: Truth, from: string, direction: string, exit: string | RoomExit): void {
  const room = truth.room(from);
  const [exits, added] = [exitsOf(room), checkExit(from, direction, exit, doorsOf(truth))];
  const index = exits.findIndex((old) => old.direction === added.direction && old.to === added.to);
  exits[index < 0 ? exits.length : index] = added;
  putRoom(truth, { ...room, exits: groupExits(exits), stubs: stubsBeside(room.stubs, [added]) });
}

export function removeExit(truth: Truth, from: string, direction: string, to: string | undefined): boolean {
  const [room, way] = [truth.room(from), typedDirection(direction)];
  if (to !== undefined) checkName(to, 'The room that the exit leads to');
  const exits = exitsOf(room).filter((exit) => exit.direction !== way || (to !== undefined && exit.to !== to));
  const stubs = to === undefined ? room.stubs?.filter((stub) => stub !== way) : room.stubs;
  putRoom(truth, { ...room, exits: groupExits(exits), stubs });
  return truth.room(from) !== room;
}

export function removeRoom(truth: Truth, id: string): void {
  const rooms = new Map<string, CheckedRoom | undefined>();
  for (const from of truth.roomsLeadingTo(truth.room(id).id)) {
    const room = truth.room(from);
    rooms.set(from, snapshot({ ...room, exits: groupExits(exitsOf(room).filter(({ to }) => to !== id)) }));
  }
  if (truth.start === id) truth.setStart(undefined);
  replaceRooms(truth, rooms.set(id, undefined));
  for (const entity of truth.contents(id)) removeEntity(truth, entity.id);
  for (const entity of truth.entitiesFrom(id)) truth.setHome(entity, truth.entities.get(entity)?.room);
  for (const merged of [...truth.mergedInto(id)]) truth.setMerge(merged, undefined);
}

export function removeEntity(truth: Truth, id: string): void {
  truth.setEntity(id, undefined);
  truth.setHome(id, undefined);
}

export function mergeRooms(truth: Truth, keepId: string, dropId: string): void {
  const [keep, drop] = [truth.room(keepId), truth.room(dropId)];
  if (keep === drop) refuse('The room to drop', 'another than the room to keep', dropId);
  const rename: Rename = (id) => (id === dropId ? keepId : id);

  const rooms = new Map<string, CheckedRoom | undefined>();
  for (const from of truth.roomsLeadingTo(dropId)) {
    rooms.set(from, snapshot({ ...truth.room(from), exits: groupExits(joinedExits(truth, [from], rename)) }));
  }
  const exits = joinedExits(truth, [keepId, dropId], rename);
  const unmet = (stubs: Room['stubs'], other: CheckedRoom) => stubsBeside(stubs, exitsOf(other)) ?? [];
  const merged: Room = {
    ...drop,
    // Coordinates mean something only in their own area.
    ...((keep.area ?? drop.area) === drop.area && keep.x === undefined
      ? {}
      : { x: undefined, y: undefined, floor: undefined }),
    ...keep,
    name: [keep, drop].find(({ id, name }) => name !== id)?.name,
    exits: groupExits(exits),
    stubs: [...unmet(keep.stubs, drop), ...unmet(drop.stubs, keep)],
  };
  rooms.set(keepId, checkRoom(merged, doorsOf(truth))).set(dropId, undefined);
  if (truth.start === dropId) truth.setStart(keepId);
  replaceRooms(truth, rooms, rename);

  for (const entity of truth.contents(dropId)) truth.setEntity(entity.id, snapshot({ ...entity, room: keepId }));
  for (const entity of truth.entitiesFrom(dropId)) truth.setHome(entity, keepId);
  for (const id of [dropId, ...truth.mergedInto(dropId)]) truth.setMerge(id, keepId);
}

/** The exits of these rooms as those of one room, without the repeats that the merge makes. */
function joinedExits(truth: Truth, rooms: readonly string[], rename: Rename): FlatExit[] {
  const all = rooms.flatMap((room) => truth.passages(room));
  const isRepeat = (exit: (typeof all)[number]) =>
    all.some(
      (other) =>
        other.direction === exit.direction &&
        rename(other.to) === rename(exit.to) &&
        changesBy(rename, other) < changesBy(rename, exit),
    );
  return all.filter((exit) => !isRepeat(exit)).map((exit) => ({ ...exit, to: rename(exit.to) }));
}

/** Puts the doors and the entities back as they began. */
export function restart(truth: Truth): void {
  for (const id of [...truth.states.keys()]) truth.setState(id, undefined);
  for (const side of [...truth.sideStates.keys()]) truth.setSideState(side, undefined);
  for (const entity of [...truth.entities.values()]) {
    truth.setEntity(entity.id, snapshot({ ...entity, room: truth.homes.get(entity.id) as string }));
  }
}
