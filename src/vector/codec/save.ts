// Writes a wall map's world in the last version.
import { BitWriter } from '../../core/bitstream.js';
import type { SaveFormat } from '../../core/codec.js';
import { snapshot } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson, writeReaches } from '../../core/json.js';
import { byId, sortedIds } from '../../core/sightings.js';
import { sameDoor } from '../edits.js';
import { type Stretch, stretchOf } from '../memory/stretches.js';
import type { Unseen } from '../memory/unseen.js';
import type { Observer } from '../observer.js';
import type { VectorWorld } from '../world.js';
import { restore } from './restore.js';
import { readVersion1 } from './version-1.js';
import { readVersion2, type StoredWalls2, upgradeVersion1 } from './version-2.js';

export const vectorSaves: SaveFormat<VectorWorld> = {
  readers: [(bytes) => restore(upgradeVersion1(readVersion1(bytes))), (bytes) => restore(readVersion2(bytes))],
  write: (world) => new BitWriter().json(stored(world)).finish(),
};

type Player = StoredWalls2['players'][0];

function stored(world: VectorWorld): StoredWalls2 {
  const { truth, roster } = world[INTERNALS];
  const { level } = world;
  const { walls } = truth;
  const doors = difference(level.doors, truth.doors, sameDoor);
  const kept = level.doors.filter((door) => sameDoor(door, truth.doors.get(door.id)));
  return {
    level,
    options: writeReaches(world.options),
    walls: {
      removed: level.walls.flatMap((wall, index) => (walls.removed.has(wall) ? index : [])),
      added: walls.added(),
    },
    doors: {
      ...doors,
      states: kept.flatMap(({ id, state }) => (world.state(id) === state ? [] : { id, state: world.state(id) })),
    },
    lights: difference(level.lights ?? [], truth.lights, sameJson),
    gone: truth.gone.list().map((lost) => ({ wall: numbersOf(lost), door: lost.door })),
    pieces: [...truth.pieces.values()].sort(byId),
    entities: [...truth.bodies.values()]
      .map(({ entity, home }) => snapshot({ ...writeReaches(entity), senses: entity.senses?.map(writeReaches), home }))
      .sort(byId),
    shares: roster.shares,
    players: roster.names().map((id) => storedPlayer(roster.get(id))),
  };
}

function difference<T extends { id: string }>(
  given: readonly T[],
  now: ReadonlyMap<string, T>,
  same: (p: T, q: T | undefined) => boolean,
) {
  const kept = new Set(given.filter((item) => same(item, now.get(item.id))).map(({ id }) => id));
  return {
    removed: given.filter(({ id }) => !kept.has(id)).map(({ id }) => id),
    added: [...now.values()].filter(({ id }) => !kept.has(id)).sort(byId),
  };
}

const numbersOf = ({ a, b, mask }: Stretch) => [a.x, a.y, b.x, b.y, mask] as const;

const leavesOf = ({ rings, quarters }: Unseen, key = ''): Player['ground']['leaves'] =>
  quarters ? quarters.flatMap((each, quarter) => leavesOf(each, key + quarter)) : [{ key, rings }];

export function storedPlayer({ player, memory, knowledge }: Observer): Player {
  const { unseen, walls, doors, pieces, sightings } = knowledge;
  return {
    id: player,
    discovered: sortedIds(memory.discovered),
    leavesGhost: sortedIds(sightings.leavesGhost),
    leavesLastSeen: sortedIds(sightings.leavesLastSeen),
    ground: { holds: 'unseen', leaves: leavesOf(unseen) },
    walls: walls.list().map((wall) => numbersOf(stretchOf(wall))),
    doors: doors.list(),
    pieces: pieces.list(),
    entities: sightings.list(),
  };
}
