// Writes a wall map's world, and builds one from what a version's reader gives.
import { BitWriter, expectSound } from '../../core/bitstream.js';
import { checkName, refuse, unknownId } from '../../core/check.js';
import type { SaveFormat } from '../../core/codec.js';
import { checkEntity, snapshot } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson, writeReach } from '../../core/json.js';
import { byId, checkSeenEntity, sortedIds } from '../../core/sightings.js';
import { checkDoorState } from '../doors.js';
import { onMap, point } from '../geometry/plane.js';
import type { Knowledge } from '../knowledge.js';
import { checkPosition, checkWall } from '../level.js';
import { keyOf, stretch } from '../memory/stretches.js';
import { maskOf } from '../mesh/masks.js';
import type { Door } from '../mesh/obstacles.js';
import { checkPiece } from '../pieces.js';
import { VectorWorld } from '../world.js';
import { checkCone, checkRing, checkSeenDoor, checkSeenPiece, isQuadKey } from './check.js';
import { viewRecords } from './records.js';
import { readVersion1, type SavedWalls1, type StoredWalls1 } from './version-1.js';

export const vectorSaves: SaveFormat<VectorWorld> = {
  readers: [(bytes) => restore(readVersion1(bytes))],
  write: (world) => new BitWriter().json(stored(world)).finish(),
};

const BAD = 'bad-file';

function stored(world: VectorWorld): StoredWalls1 {
  const { truth, roster } = world[INTERNALS];
  const { level } = world;
  return {
    level,
    sightRadius: writeReach(truth.sightRadius),
    doors: level.doors.flatMap(({ id, state }) => (world.state(id) === state ? [] : { id, state: world.state(id) })),
    pieces: [...truth.pieces.values()].sort(byId),
    entities: [...truth.bodies.values()]
      .map(({ entity, home }) =>
        snapshot({ ...entity, sightRadius: writeReach(entity.sightRadius), angle: writeReach(entity.angle), home }),
      )
      .sort(byId),
    players: roster.names().map((id) => {
      const { discovered, knowledge, view } = roster.get(id);
      return {
        id,
        discovered: sortedIds(discovered),
        leavesGhost: sortedIds(knowledge.sightings.leavesGhost),
        view: Object.fromEntries(viewRecords(view)),
      };
    }),
  };
}

function restore(saved: SavedWalls1): VectorWorld {
  const world = new VectorWorld(saved.level, { sightRadius: saved.sightRadius });
  const { truth, roster, observers } = world[INTERNALS];
  const doorOf = (id: string): Door => truth.doors.get(id) ?? unknownId('door', id);

  for (const { id, state } of saved.doors) {
    truth.setDoor({ ...doorOf(id), state: checkDoorState(doorOf(id), state, BAD) });
  }
  for (const piece of saved.pieces) truth.setPiece(piece.id, checkPiece(piece));
  for (const { home, ...rest } of saved.entities) {
    const entity = checkEntity(rest);
    for (const at of [entity, checkPosition(home, 'The home of an entity', BAD)]) {
      if (!onMap(world.level, at)) refuse('Each saved entity', 'on the map', at, BAD);
    }
    truth.setBody(entity.id, { entity, home: point(home.x, home.y) });
  }
  for (const player of saved.players) {
    const { discovered, knowledge } = roster.get(player.id);
    restoreKnowledge(knowledge, player.view);
    for (const id of player.discovered) discovered.add(doorOf(id).id);
    for (const id of player.leavesGhost) knowledge.sightings.leavesGhost.add(checkName(id, 'The id of a ghost', BAD));
  }
  observers.resume();
  return world;
}

function restoreKnowledge(knowledge: Knowledge, known: SavedWalls1['players'][0]['view']): void {
  const { rounding } = knowledge;
  if (!sameJson(known.size, rounding.size)) refuse('A saved view', 'of the saved map', known.size, BAD);
  for (const { key, rings } of known.quads) {
    expectSound(isQuadKey(key));
    knowledge.quads.set(key, rings.map(checkRing));
  }
  for (const { id, owner, ring } of known.cones) knowledge.cones.set(id, checkCone(id, owner, ring, rounding));
  for (const wall of known.walls.map(checkWall)) {
    const ordered = stretch(wall, maskOf(wall));
    knowledge.walls.set(keyOf(ordered), ordered);
  }
  for (const door of known.doors) knowledge.doors.set(door.id, checkSeenDoor(door));
  for (const piece of known.pieces) knowledge.pieces.set(piece.id, checkSeenPiece(piece));
  for (const entity of known.entities) knowledge.sightings.set(checkSeenEntity(entity));
}
