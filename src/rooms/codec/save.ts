// Writes a world of rooms, and builds one from what a version's reader gives.
import { BitWriter } from '../../core/bitstream.js';
import { checkOneOf, refuse } from '../../core/check.js';
import type { SaveFormat } from '../../core/codec.js';
import { DOOR_STATES } from '../../core/fog.js';
import { INTERNALS } from '../../core/internals.js';
import { RoomWorld } from '../world.js';
import { checkKnowledge, checkPlace } from './check.js';
import { sortedEntries, viewRecords } from './records.js';
import { readVersion1, type SavedRooms1, type StoredRooms1 } from './version-1.js';

export const roomSaves: SaveFormat<RoomWorld> = {
  readers: [(bytes) => restore(readVersion1(bytes))],
  write: (world) => new BitWriter().json(stored(world)).finish(),
};

const BAD = 'bad-file';

function stored(world: RoomWorld): StoredRooms1 {
  const { truth, layout, roster, homes, atlas } = world[INTERNALS];
  return {
    level: world.level as StoredRooms1['level'],
    layout,
    places: atlas && [...atlas.values()],
    doors: sortedEntries(truth.states),
    entities: sortedEntries(truth.entities).map(([id, entity]) => ({ ...entity, home: homes.get(id) as string })),
    players: roster.names().map((player) => {
      const { room, firstRoom, secrets, surveyor, view } = roster.get(player);
      return {
        player,
        room,
        firstRoom,
        discovered: [...secrets].sort().map((secret) => JSON.parse(secret)),
        ids: surveyor.ids,
        solvedAt: 0,
        records: [...viewRecords(view)],
      };
    }),
  };
}

function restore(saved: SavedRooms1): RoomWorld {
  const world = new RoomWorld(saved.level, { layout: saved.layout });
  const parts = world[INTERNALS];
  const { truth } = parts;
  if (parts.atlas) {
    parts.atlas = new Map(world.level.rooms.map(({ id }, index) => [id, checkPlace(saved.places?.[index])]));
  }
  for (const [id, state] of saved.doors) truth.states.set(id, checkOneOf(state, DOOR_STATES, 'A saved door', BAD));
  for (const { id } of world.level.entities) world.remove(id);
  for (const { home, ...entity } of saved.entities) {
    world.add(entity);
    parts.homes.set(entity.id, truth.room(home).id);
  }
  for (const player of saved.players) {
    const explorer = parts.roster.get(player.player);
    [explorer.room, explorer.firstRoom] = [player.room, player.firstRoom].map((id) => id && truth.room(id).id);
    explorer.secrets = new Set(player.discovered.map((secret) => JSON.stringify(secret)));
    explorer.knowledge.copy(checkKnowledge(player.known));
    explorer.knowledge.post();
    const ids = player.ids.map((id) => truth.room(id).id);
    if (new Set(ids).size !== explorer.knowledge.rooms.length) refuse('The saved ids', 'one for each room', ids, BAD);
    explorer.surveyor.resume(ids);
  }
  return world;
}
