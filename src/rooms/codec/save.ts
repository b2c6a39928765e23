// Writes a world of rooms, and builds one from what a version's reader gives.

import { BitWriter } from '../../core/bitstream.js';
import { checkName, checkOneOf, refuse } from '../../core/check.js';
import type { SaveFormat } from '../../core/codec.js';
import { DOOR_STATES, type DoorState } from '../../core/fog.js';
import { INTERNALS } from '../../core/internals.js';
import { Atlas } from '../atlas.js';
import { Knowledge } from '../knowledge.js';
import type { Place } from '../layout/graph.js';
import type { Explorer } from '../observer.js';
import { doorOf } from '../truth/doors.js';
import { sideOf } from '../truth/passages.js';
import type { Truth } from '../truth/truth.js';
import { RoomWorld } from '../world.js';
import { applyChanges, checkPlace } from './check.js';
import { plainRoom } from './records.js';
import { readVersion1 } from './version-1.js';
import { readVersion2, type SavedRooms2, upgradeVersion1 } from './version-2.js';

type SavedPlayer = SavedRooms2['players'][number];

export const roomSaves: SaveFormat<RoomWorld> = {
  readers: [(bytes) => restore(upgradeVersion1(readVersion1(bytes))), (bytes) => restore(readVersion2(bytes))],
  write: (world) => new BitWriter().json(stored(world)).finish(),
};

const BAD = 'bad-file';

const sorted = <T>(entries: Iterable<[string, T]>) => [...entries].sort(([a], [b]) => (a < b ? -1 : 1));

function stored(world: RoomWorld): SavedRooms2 {
  const { truth, layout, observers, atlas } = world[INTERNALS];
  const { kind, title, start, rooms, doors, entities, colours, notes } = world.level;
  const placeOf = ({ x, y, floor }: Place) => ({ x, y, floor });
  return {
    level: { kind, title, start, rooms, doors, entities, colours, notes } as SavedRooms2['level'],
    layout,
    places: atlas && rooms.map(({ id }) => placeOf(atlas.get(id) as Place)),
    doors: sorted([...truth.states, ...statesByKey(truth)]),
    entities: sorted(truth.entities).map(([id, entity]) => ({ ...entity, home: truth.homes.get(id) as string })),
    merges: sorted(truth.merges),
    players: observers.roster.names().map((player) => storedPlayer(observers.roster.get(player))),
  };
}

function statesByKey(truth: Truth): [string, DoorState][] {
  return Array.from(truth.sideStates, ([side, state]) => {
    const [from, , to] = JSON.parse(side) as string[];
    return [truth.between(from, to).find((passage) => sideOf(passage) === side)?.key as string, state];
  });
}

function storedPlayer({ player, room, firstRoom, secrets, surveyor, knowledge }: Explorer): SavedPlayer {
  return {
    player,
    room,
    firstRoom,
    discovered: [...secrets].sort().map((secret) => JSON.parse(secret)),
    ids: surveyor.ids.ids,
    visits: surveyor.visits,
    known: {
      here: knowledge.here,
      rooms: knowledge.rooms.map(plainRoom),
      doors: sorted(knowledge.doors),
      entities: sorted(knowledge.entities).map(([, entity]) => entity),
    },
  };
}

export function restore(saved: SavedRooms2): RoomWorld {
  const world = new RoomWorld(saved.level, { layout: saved.layout });
  const parts = world[INTERNALS];
  const { truth, observers } = parts;
  if (parts.atlas) {
    const places = world.level.rooms.map(({ id, area }, index) => {
      const { x, y, floor } = checkPlace(saved.places?.[index]);
      return [id, { x, y, floor, area }] as const;
    });
    parts.atlas = new Atlas(truth, parts.layout, new Map(places));
  }
  for (const [id, state] of saved.doors) restoreDoor(truth, id, checkOneOf(state, DOOR_STATES, 'A saved door', BAD));
  for (const [dropped, kept] of saved.merges) {
    if (truth.has(checkName(dropped, 'A merged room', BAD))) refuse('A merged room', 'gone', dropped, BAD);
    truth.setMerge(dropped, truth.room(kept).id);
  }
  for (const { id } of world.level.entities) world.remove(id);
  for (const { home, ...entity } of saved.entities) {
    world.add(entity);
    truth.setHome(entity.id, truth.room(home).id);
  }
  for (const player of saved.players) {
    const explorer = observers.roster.get(player.player);
    const [room, firstRoom] = [player.room, player.firstRoom].map((id) => id && truth.room(id).id);
    explorer.secrets = new Set(player.discovered.map((secret) => JSON.stringify(secret)));
    explorer.resume(restoreKnowledge(player), player.ids, player.visits);
    explorer.knowledge.post();
    observers.resume(explorer, room, firstRoom);
  }
  truth.commit();
  return world;
}

/** Version 1 may hold the state of a door that had gone from its exit. That is left out. */
function restoreDoor(truth: Truth, id: string, state: DoorState): void {
  const passage = truth.passageByKey(id);
  if (truth.doors.has(id)) truth.setState(id, state);
  else if (passage && doorOf(truth, passage)?.sides?.[0] === passage) truth.setSideState(sideOf(passage), state);
}

function restoreKnowledge({ ids, visits, known: { here, rooms, doors, entities } }: SavedPlayer): Knowledge {
  const known = new Knowledge();
  applyChanges(known, {
    here,
    rooms: new Map(rooms.entries()),
    doors: new Map(doors),
    entities: new Map(entities.map((entity) => [entity.id, entity])),
  });
  const isOwn = (id: string, index: number) => (known.rooms[index].id ?? checkName(id, 'A saved id', BAD)) === id;
  if (ids.length !== rooms.length || new Set(ids).size !== ids.length || !ids.every(isOwn)) {
    refuse('The saved ids', 'one for each room', ids, BAD);
  }
  if (!Number.isSafeInteger(visits) || known.rooms.some(({ visit = -1 }) => visit >= visits)) {
    refuse('The saved count of visits', 'above that of every room', visits, BAD);
  }
  return known;
}
