import { checkList, checkName, checkObject, checkOneOf, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { type ErrorCode, quote } from '../core/errors.js';
import { checkLimit, MAX_WALLS } from '../core/limits.js';
import { type Point, samePoint } from '../core/point.js';
import { checkDoorState, ELEMENT_STATES, type VectorDoor, type VectorDoorKind } from './doors.js';
import { onMap, point, type Segment } from './geometry/plane.js';

/** A wall. A window has `blocksSight: false`, a curtain `blocksMovement: false`. */
export interface Wall extends Segment {
  readonly blocksSight?: boolean;
  readonly blocksMovement?: boolean;
}

/** An image that covers the whole map. */
export interface VectorPicture {
  readonly type: 'image/png' | 'image/jpeg' | 'image/webp';
  /** A base64 data URL of that type. */
  readonly url: string;
}

/** A map of wall segments, as a game writes it. It reaches from (0, 0) to (width, height). */
export interface VectorLevelInput {
  readonly kind?: 'vector';
  readonly width: number;
  readonly height: number;
  readonly walls?: readonly Wall[];
  readonly doors?: readonly VectorDoor[];
  readonly start?: Point;
  readonly picture?: VectorPicture;
  /** What a reader assumed. */
  readonly notes?: readonly string[];
}

/** A checked, frozen map of wall segments, with its defaults filled in. */
export interface VectorLevel extends VectorLevelInput {
  readonly kind: 'vector';
  readonly walls: readonly Required<Wall>[];
  readonly doors: readonly Required<VectorDoor>[];
  readonly notes: readonly string[];
}

const BAD = 'bad-level';
// Far enough inside the range of numbers that no product of coordinates overflows or vanishes.
const LARGEST = 1e12;
const SMALLEST_MAP = 1e-6;
const checked = new WeakSet<object>();

/** Checks a level and fills in its defaults. Its walls may cross, overlap and leave the map. */
export function createVectorLevel(input: VectorLevelInput): VectorLevel {
  if (checked.has(input)) return input as VectorLevel;
  checkOneOf(checkObject(input, 'A level', undefined, BAD).kind ?? 'vector', ['vector'], 'The kind of the level', BAD);
  checkObject(input, 'A level', ['kind', 'width', 'height', 'walls', 'doors', 'start', 'picture', 'notes'], BAD);
  const { width, height, walls = [], doors = [], start, picture, notes = [] } = input;
  for (const [name, value] of Object.entries({ width, height })) {
    if (typeof value !== 'number' || !(value >= SMALLEST_MAP && value <= LARGEST)) {
      refuse(`The ${name} of the map`, 'a number from 1e-6 to 1e12', value, BAD);
    }
  }
  checkLimit(checkList(walls, 'The walls', BAD).length, MAX_WALLS, 'walls');
  checkLimit(checkList(doors, 'The doors', BAD).length, MAX_WALLS, 'doors');
  if (start !== undefined && !onMap(input, checkPosition(start, 'The start', BAD))) {
    refuse('The start', `on the ${width} × ${height} map`, start, BAD);
  }
  const level = snapshot<VectorLevel>({
    kind: 'vector',
    width,
    height,
    walls: Object.freeze(Array.from(walls, checkWall)),
    doors: Object.freeze(Array.from(doors, checkDoor)),
    start: start && point(start.x, start.y),
    picture: picture === undefined ? undefined : checkPicture(picture),
    notes: Object.freeze(Array.from(checkList(notes, 'The notes', BAD), (note) => checkName(note, 'A note', BAD))),
  });
  const ids = new Set<string>();
  for (const { id } of level.doors) ids.has(id) ? duplicateId('door', id) : ids.add(id);
  checked.add(level);
  return level;
}

const inBounds = (value: unknown) => typeof value === 'number' && Math.abs(value) <= LARGEST;

/** A frozen copy of a point of a wall, a door or a piece. */
export const checkPosition = (at: Point, what: string, code?: ErrorCode): Point =>
  inBounds(at?.x) && inBounds(at.y)
    ? point(at.x, at.y)
    : refuse(what, '{ x, y } with numbers from -1e12 to 1e12', at, code);

const checkFlag = (value: unknown, what: string) => checkOneOf(value, [true, false], what, BAD);

export function checkWall(wall: Wall, index: number): Required<Wall> {
  const what = `walls[${index}]`;
  const keys = ['a', 'b', 'blocksSight', 'blocksMovement'];
  const { a, b, blocksSight = true, blocksMovement = true } = checkObject(wall, what, keys, BAD);
  return Object.freeze({
    a: checkPosition(a, `${what}.a`, BAD),
    b: checkPosition(b, `${what}.b`, BAD),
    blocksSight: checkFlag(blocksSight, `${what}.blocksSight`),
    blocksMovement: checkFlag(blocksMovement, `${what}.blocksMovement`),
  });
}

export function checkDoor(door: VectorDoor, index: number): Required<VectorDoor> {
  checkObject(door, `doors[${index}]`, ['id', 'kind', 'a', 'b', 'state', 'secret'], BAD);
  const id = checkName(door.id, `doors[${index}].id`, BAD);
  const of = `of the door ${quote(id)}`;
  const kind = checkOneOf(door.kind ?? 'door', Object.keys(ELEMENT_STATES) as VectorDoorKind[], `The kind ${of}`, BAD);
  const a = checkPosition(door.a, `The end a ${of}`, BAD);
  const b = checkPosition(door.b, `The end b ${of}`, BAD);
  if (samePoint(a, b)) refuse(`The ends ${of}`, 'apart', { a, b }, BAD);
  const secret = checkFlag(door.secret ?? false, `The secret ${of}`);
  if (secret && kind !== 'door') refuse(`The kind ${of}`, '"door", because it is secret', kind, BAD);
  const state = checkDoorState({ id, kind }, door.state ?? ELEMENT_STATES[kind][0], BAD);
  return Object.freeze({ id, kind, a, b, state, secret });
}

function checkPicture(picture: VectorPicture): VectorPicture {
  const { type, url } = checkObject(picture, 'The picture', ['type', 'url'], BAD);
  checkOneOf(type, ['image/png', 'image/jpeg', 'image/webp'], 'The type of the picture', BAD);
  const prefix = `data:${type};base64,`;
  if (typeof url !== 'string' || !url.startsWith(prefix) || /[^A-Za-z0-9+/=]/.test(url.slice(prefix.length))) {
    refuse('The url of the picture', `base64 after "${prefix}"`, url, BAD);
  }
  return Object.freeze({ type, url });
}
