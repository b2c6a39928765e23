// What saves and packets hold of a world of rooms. Both shapes are stored formats: add to them, and change nothing.
import { checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_ROOMS } from '../core/limits.js';
import type { RoomLayout } from './atlas.js';
import { Explorer } from './explorer.js';
import { Knowledge, type KnownDoor, type KnownRoom } from './knowledge.js';
import type { Place } from './layout/graph.js';
import { checkRoomEntity, type RoomEntity, type RoomLevel } from './level.js';
import { RoomView } from './view.js';
import { RoomWorld } from './world.js';

interface PlayerState {
  readonly player: string;
  readonly room?: string;
  readonly firstRoom?: string;
  /** The hidden exits discovered, as [room, direction, to]. */
  readonly discovered: readonly string[][];
  /** The real id of each room in `records`. */
  readonly ids: readonly string[];
  readonly solvedAt: number;
  readonly records: readonly [string, Json][];
}

interface WorldState {
  readonly level: RoomLevel;
  readonly layout: RoomLayout;
  /** Under a fixed layout, the place of each room of the level. */
  readonly places?: readonly Place[];
  readonly doors: readonly [string, DoorState][];
  readonly entities: readonly (RoomEntity & { readonly home: string })[];
  readonly players: readonly PlayerState[];
}

const BAD = 'bad-file';
const sorted = <T>(map: ReadonlyMap<string, T>) => [...map].sort(([a], [b]) => (a < b ? -1 : 1));

export function worldState(world: RoomWorld): Json {
  const { truth, layout, explorers, homes, atlas } = RoomWorld.parts(world);
  const state: WorldState = {
    level: world.level,
    layout,
    places: atlas && [...atlas.values()],
    doors: sorted(truth.states),
    entities: sorted(truth.entities).map(([id, entity]) => ({ ...entity, home: homes.get(id) as string })),
    players: sorted(explorers).map(([player, { room, firstRoom, secrets, surveyor, view }]) => ({
      player,
      room,
      firstRoom,
      discovered: [...secrets].sort().map((secret) => JSON.parse(secret)),
      ids: [...surveyor.ids],
      solvedAt: surveyor.layout.solvedAt,
      records: [...viewRecords(view)],
    })),
  };
  return state as unknown as Json;
}

export function restoreWorld(json: Json): RoomWorld {
  const state = checkObject(json, 'A saved world', undefined, BAD) as unknown as WorldState;
  const world = new RoomWorld(state.level, { layout: state.layout });
  const parts = RoomWorld.parts(world);
  const { truth } = parts;
  if (parts.atlas)
    parts.atlas = new Map(world.level.rooms.map(({ id }, index) => [id, checkPlace(state.places?.[index])]));
  for (const [id, doorState] of checkList(state.doors, 'The saved doors', BAD)) {
    truth.states.set(id, checkOneOf(doorState, DOOR_STATES, 'A saved door', BAD));
  }
  for (const { id } of world.level.entities) world.remove(id);
  for (const { home, ...entity } of checkList(state.entities, 'The saved entities', BAD)) {
    world.add(entity);
    parts.homes.set(entity.id, truth.room(home).id);
  }
  for (const saved of checkList(state.players, 'The saved players', BAD)) {
    const explorer = new Explorer(checkName(saved.player, 'A saved player', BAD), truth);
    [explorer.room, explorer.firstRoom] = [saved.room, saved.firstRoom].map((id) => id && truth.room(id).id);
    explorer.secrets = new Set(saved.discovered.map((secret) => JSON.stringify(secret)));
    applyRecords(explorer.view, new Map(saved.records), []);
    const ids = saved.ids.map((id) => truth.room(id).id);
    if (new Set(ids).size !== explorer.knowledge.rooms.length) refuse('The saved ids', 'one for each room', ids, BAD);
    explorer.surveyor.resume(ids, saved.solvedAt);
    parts.explorers.set(saved.player, explorer);
  }
  return world;
}

/** `here`, then `room:N` in the order heard of, then `door:ID` and `entity:ID`. */
export function viewRecords(view: RoomView): Map<string, Json> {
  const { here, rooms, doors, entities } = RoomView.knowledge(view);
  const records = new Map<string, unknown>(here === undefined ? [] : [['here', here]]);
  for (const [index, room] of rooms.entries()) records.set(`room:${index}`, room);
  for (const [id, door] of sorted(doors)) records.set(`door:${id}`, door);
  for (const [id, entity] of sorted(entities)) records.set(`entity:${id}`, entity);
  return records as Map<string, Json>;
}

export const emptyView = (player: string | undefined): RoomView =>
  new RoomView(player, new Knowledge(player === undefined));

/** Throws, and changes nothing, unless the result is a view that holds together. */
export function applyRecords(view: RoomView, changed: ReadonlyMap<string, Json>, removed: readonly string[]): void {
  const records = viewRecords(view);
  for (const key of removed) records.delete(key);
  for (const [key, record] of changed) records.set(key, frozenJson(record, 'A record'));
  const knowledge = RoomView.knowledge(view);
  knowledge.copy(readRecords(records));
  knowledge.post();
  knowledge.listeners.deliver();
}

function readRecords(records: ReadonlyMap<string, unknown>): Knowledge {
  const known = new Knowledge();
  for (let index = 0; records.has(`room:${index}`); index++) {
    checkLimit(index + 1, MAX_ROOMS, 'rooms');
    known.rooms.push(checkPlace(records.get(`room:${index}`) as KnownRoom));
  }
  const visited = known.rooms.filter((room) => room.exits !== undefined);
  const ids = new Set(visited.map((room) => room.id));
  for (const [key, record] of records) {
    if (key.startsWith('door:')) {
      checkOneOf((record as KnownDoor)?.state, DOOR_STATES, 'The state of a door', BAD);
      known.doors.set(key.slice(5), record as KnownDoor);
    } else if (key.startsWith('entity:')) {
      checkRoomEntity(record as RoomEntity, (id) => ids.has(id), BAD);
      known.entities.set(key.slice(7), record as RoomEntity);
    }
  }
  const isRoom = (index: unknown) => Number.isInteger(index) && known.rooms[index as number] !== undefined;
  const visits = new Set(visited.map((room) => room.visit));
  visited.forEach(({ id, name, exits = [] }, order) => {
    const sound =
      typeof id === 'string' &&
      typeof name === 'string' &&
      visits.has(order) &&
      checkList(exits, 'The exits of a room', BAD).every(
        (exit) =>
          typeof exit?.direction === 'string' &&
          isRoom(exit.to) &&
          (exit.door === undefined || known.doors.has(exit.door)),
      );
    if (!sound) refuse('Each visited room', 'whole, with exits to known rooms', id, BAD);
  });
  known.here = records.get('here') as number | undefined;
  if (known.here !== undefined && !isRoom(known.here)) refuse('The current room', 'a known room', known.here, BAD);
  return known;
}

function checkPlace<T extends Place>(place: T | undefined): T {
  const isWhole = place && [place.x, place.y, place.floor].every(Number.isSafeInteger);
  return isWhole ? place : refuse('The place of a room', 'whole numbers', place, BAD);
}
