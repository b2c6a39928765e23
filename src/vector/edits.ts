// Changes to a level's walls, doors and lights. Those that take `batches` run inside a batch, which takes all of it back
// if a part throws. The others return their undoing.
import type { Batches } from '../core/batches.js';
import { checkList, checkObject, duplicateId } from '../core/check.js';
import { FoglineError, quote } from '../core/errors.js';
import { sameJson } from '../core/json.js';
import { checkLimit, MAX_WALLS } from '../core/limits.js';
import type { VectorDoor } from './doors.js';
import type { Segment } from './geometry/plane.js';
import {
  type CheckedWall,
  checkDoor,
  checkLight,
  checkOnMap,
  checkPosition,
  checkWall,
  MAX_LIGHTS,
  type VectorLight,
  type VectorWall,
} from './level.js';
import type { Door } from './mesh/obstacles.js';
import type { Truth } from './truth.js';

export interface WallEdits {
  readonly add?: readonly VectorWall[];
  /** By their two ends, either way round. Every wall between those goes. */
  readonly remove?: readonly Segment[];
}

/** Mending the mesh for one wall costs about as much as building it for this many. */
const MENDING_COST = 20;

export function editWalls(truth: Truth, batches: Batches, edits: WallEdits): void {
  const { add = [], remove = [] } = checkObject(edits, 'The edits', ['add', 'remove']);
  checkLimit(checkList(add, 'The walls to add').length, MAX_WALLS, 'walls');
  const added = Array.from(add, (wall, index) => checkWall(wall, `add[${index}]`));
  const removed = Array.from(checkList(remove, 'The walls to remove'), (ends, index) =>
    wallsBetween(truth, ends, `remove[${index}]`),
  );
  replaceWalls(truth, batches, [...new Set(removed.flat())], added);
}

function wallsBetween(truth: Truth, ends: Segment, what: string): CheckedWall[] {
  const [a, b] = [checkPosition(ends?.a, `${what}.a`), checkPosition(ends?.b, `${what}.b`)];
  const found = truth.walls.between({ a, b });
  if (found.length > 0) return found;
  throw new FoglineError(
    'unknown-id',
    `There is no wall from ${quote(a)} to ${quote(b)}. Give its ends as world.walls() has them.`,
  );
}

export function replaceWalls(
  truth: Truth,
  batches: Batches,
  removed: readonly CheckedWall[],
  added: readonly CheckedWall[],
): void {
  const { count } = truth.walls;
  checkLimit(count - removed.length + added.length, MAX_WALLS, 'walls');
  if ((removed.length + added.length) * MENDING_COST > count + 1000) truth.dropObstacles();
  for (const wall of removed) batches.changed(truth.setWall(wall, false));
  for (const wall of added) batches.changed(truth.setWall(wall, true));
}

export function addDoor(truth: Truth, door: VectorDoor): () => void {
  const checked = checkDoor(door, 'A door');
  if (truth.doors.has(checked.id)) duplicateId('door', checked.id);
  checkLimit(truth.doors.size + 1, MAX_WALLS, 'doors');
  return truth.setDoor(checked, true);
}

export function setLight(truth: Truth, light: VectorLight): () => void {
  const checked = checkLight(light, 'A light');
  checkOnMap(truth.level, checked, 'A light');
  if (!truth.lights.has(checked.id)) checkLimit(truth.lights.size + 1, MAX_LIGHTS, 'lights');
  return truth.setLight(checked.id, checked);
}

/** Makes the walls, doors and lights those of the level again. */
export function restoreLevel(truth: Truth, batches: Batches): void {
  const { level, walls, doors, lights } = truth;
  replaceWalls(truth, batches, walls.added(), [...walls.removed]);

  const levelDoors = new Map(level.doors.map((door) => [door.id, door]));
  for (const door of [...doors.values()]) {
    if (!sameDoor(door, levelDoors.get(door.id))) batches.changed(truth.setDoor(door, false));
  }
  for (const door of level.doors) {
    batches.changed(doors.has(door.id) ? truth.setState(door.id, door.state) : truth.setDoor(door, true));
  }

  const levelLights = new Map(level.lights?.map((light) => [light.id, light]));
  for (const id of new Set([...lights.keys(), ...levelLights.keys()])) {
    if (lights.get(id) !== levelLights.get(id)) batches.changed(truth.setLight(id, levelLights.get(id)));
  }
}

/** Whatever their states. */
export const sameDoor = (p: Door, q: Door | undefined): boolean => sameJson({ ...p, state: q?.state }, q);
