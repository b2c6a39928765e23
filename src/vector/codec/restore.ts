// Builds a wall map's world from what a version's reader gives, and checks all of it on the way.
import { expectSound } from '../../core/bitstream.js';
import { checkName, unknownId } from '../../core/check.js';
import { checkEntity } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import { checkSeenEntity } from '../../core/sightings.js';
import { checkDoorState } from '../doors.js';
import { onMap } from '../geometry/plane.js';
import type { Knowledge } from '../knowledge.js';
import { checkDoor, checkLight, checkPosition, checkWall } from '../level.js';
import { exploredRings } from '../memory/explored.js';
import { addStretch, type Stretch, stretch } from '../memory/stretches.js';
import { allUnseen, branch, leaf, MAX_DEPTH, type Quad, quarterOf, type Unseen } from '../memory/unseen.js';
import { checkPiece } from '../pieces.js';
import type { Truth } from '../truth.js';
import { VectorWorld } from '../world.js';
import { checkMask, checkRing, checkSeenDoor, checkSeenPiece } from './check.js';
import type { SavedWalls2 } from './version-2.js';

const BAD = 'bad-file';

type Player = SavedWalls2['players'][0];

export function restore(saved: SavedWalls2): VectorWorld {
  const world = new VectorWorld(saved.level, saved.options);
  const { truth, roster, observers } = world[INTERNALS];
  restoreMap(truth, saved);
  for (const piece of saved.pieces) truth.setPiece(piece.id, checkPiece(piece));
  for (const { home, ...rest } of saved.entities) {
    const entity = checkEntity(rest);
    const place = checkPosition(home, 'The home of an entity', BAD);
    expectSound(onMap(world.level, place) && onMap(world.level, entity));
    truth.setBody(entity.id, { entity, home: place });
  }
  for (const player of saved.players) {
    const { memory, knowledge } = roster.get(player.id);
    restoreKnowledge(knowledge, player);
    for (const id of player.discovered) memory.discovered.add(doorOf(truth, id).id);
  }
  // In a batch, so that the views observe nothing before the eyes are open.
  world.batch(() => {
    for (const [from, to] of saved.shares) roster.share(from, to);
    observers.resume();
  });
  return world;
}

const doorOf = (truth: Truth, id: string) => truth.doors.get(id) ?? unknownId('door', id);

function restoreMap(truth: Truth, { walls, doors, lights, gone }: SavedWalls2): void {
  const { level } = truth;
  for (const index of new Set(walls.removed)) {
    expectSound(Number.isInteger(index) && level.walls[index]);
    truth.setWall(level.walls[index], false);
  }
  for (const wall of walls.added.map(checkWall)) truth.setWall(wall, true);

  for (const id of doors.removed) truth.setDoor(doorOf(truth, id), false);
  for (const door of doors.added.map(checkDoor)) {
    expectSound(!truth.doors.has(door.id));
    truth.setDoor(door, true);
  }
  for (const { id, state } of doors.states) truth.setState(id, checkDoorState(doorOf(truth, id), state, BAD));

  for (const id of lights.removed) truth.setLight(id, undefined);
  for (const light of lights.added.map((each) => checkLight(each, 'A light', BAD))) {
    expectSound(onMap(level, light));
    truth.setLight(light.id, light);
  }

  for (const lost of truth.gone.list()) truth.gone.set(lost, false);
  for (const { wall, door } of gone) {
    truth.gone.set(
      { ...readStretch(wall), door: door === undefined ? door : checkName(door, 'The id of a door', BAD) },
      true,
    );
  }
}

function readStretch([ax, ay, bx, by, mask]: Player['walls'][0]): Stretch {
  const end = (x: number, y: number) => checkPosition({ x, y }, 'The end of a wall', BAD);
  return stretch({ a: end(ax, ay), b: end(bx, by) }, checkMask(mask));
}

export function restoreKnowledge(knowledge: Knowledge, player: Player): void {
  const { sightings } = knowledge;
  knowledge.unseen = treeOf(player.ground, knowledge.quad);
  for (const wall of player.walls) addStretch(knowledge.walls, readStretch(wall));
  for (const door of player.doors) knowledge.doors.set(door.id, checkSeenDoor(door));
  for (const piece of player.pieces) knowledge.pieces.set(piece.id, checkSeenPiece(piece));
  for (const entity of player.entities) sightings.set(checkSeenEntity(entity));
  for (const ids of ['leavesGhost', 'leavesLastSeen'] as const) {
    for (const id of player[ids]) sightings[ids].add(checkName(id, 'The id of a ghost', BAD));
  }
}

function treeOf({ holds, leaves }: Player['ground'], root: Quad): Unseen {
  if (leaves.length === 0) return allUnseen(root);
  const byKey = new Map(leaves.map(({ key, rings }) => [key, rings.map(checkRing)]));
  const nodeAt = (key: string, quad: Quad): Unseen => {
    const rings = byKey.get(key);
    // Turning a leaf inside out works both ways round.
    if (rings) return leaf(holds === 'unseen' ? rings : exploredRings(leaf(rings), quad));
    expectSound(quad.depth < MAX_DEPTH);
    return branch([0, 1, 2, 3].map((quarter) => nodeAt(key + quarter, quarterOf(quad, quarter))));
  };
  return nodeAt('', root);
}
