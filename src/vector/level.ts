import { checkList, checkName, checkObject, checkOneOf, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { type ErrorCode, quote } from '../core/errors.js';
import { checkLimit, MAX_WALLS } from '../core/limits.js';
import { checkPoint, type Point, samePoint } from '../core/point.js';
import { checkDoorState, ELEMENT_STATES, type VectorDoor, type VectorDoorKind } from './doors.js';
import { onMap, point, type Segment, type Size } from './geometry/plane.js';

/** A wall. A window has `blocksSight: false`, a curtain `blocksMovement: false`. */
export interface Wall extends Segment {
  readonly blocksSight?: boolean;
  readonly blocksMovement?: boolean;
}

/** What sets a wall apart from a plain one. */
interface WallKind {
  /** Sight and light pass the first such wall and stop at the second, so a boulder is seen but hides what is behind it. */
  readonly terrain?: boolean;
  /** The one side that it blocks from, looking from `a` to `b` on the screen. From the other it blocks nothing. */
  readonly blocksFrom?: 'left' | 'right';
}

/** A wall of any kind: plain, terrain or one-sided. */
export interface VectorWall extends Wall, WallKind {}

/** A wall with its defaults filled in. A plain one has neither `terrain` nor `blocksFrom`. */
export interface CheckedWall extends Required<Wall>, WallKind {}

/** A lamp. It lights what is in sight of it within its radius. */
export interface VectorLight extends Point {
  readonly id: string;
  readonly radius: number;
  /** Any CSS colour. */
  readonly colour?: string;
}

/** An image that covers the whole map. */
export interface VectorPicture {
  readonly type: 'image/png' | 'image/jpeg' | 'image/webp';
  /** A base64 data URL of that type. */
  readonly url: string;
}

/** A drawing that covers the whole map. A level gives it back as its `picture`, with this `type`. */
export interface SvgPicture {
  readonly type: 'image/svg+xml';
  /** A base64 data URL of that type. */
  readonly url: string;
}

/** A map of wall segments, as a game writes it. It reaches from (0, 0) to (width, height). */
export interface VectorLevelInput {
  readonly kind?: 'vector';
  readonly width: number;
  readonly height: number;
  readonly walls?: readonly VectorWall[];
  readonly doors?: readonly VectorDoor[];
  readonly lights?: readonly VectorLight[];
  readonly start?: Point;
  readonly picture?: VectorPicture | SvgPicture;
  /** What a reader assumed. */
  readonly notes?: readonly string[];
}

/** A checked, frozen map of wall segments, with its defaults filled in. */
export interface VectorLevel extends VectorLevelInput {
  readonly kind: 'vector';
  readonly walls: readonly CheckedWall[];
  readonly doors: readonly Required<VectorDoor>[];
  readonly picture?: VectorPicture;
  readonly notes: readonly string[];
}

export const MAX_LIGHTS = 100_000;

const BAD = 'bad-level';
// Far enough inside the range of numbers that no product of coordinates overflows or vanishes.
const LARGEST = 1e12;
const SMALLEST_MAP = 1e-6;
const checked = new WeakSet<object>();

/** Checks a level and fills in its defaults. Its walls may cross, overlap and leave the map. */
export function createVectorLevel(input: VectorLevelInput): VectorLevel {
  if (checked.has(input)) return input as VectorLevel;
  checkOneOf(checkObject(input, 'A level', undefined, BAD).kind ?? 'vector', ['vector'], 'The kind of the level', BAD);
  checkObject(
    input,
    'A level',
    ['kind', 'width', 'height', 'walls', 'doors', 'lights', 'start', 'picture', 'notes'],
    BAD,
  );
  const { width, height, walls = [], doors = [], lights = [], start, picture, notes = [] } = input;
  for (const [name, value] of Object.entries({ width, height })) {
    if (typeof value !== 'number' || !(value >= SMALLEST_MAP && value <= LARGEST)) {
      refuse(`The ${name} of the map`, 'a number from 1e-6 to 1e12', value, BAD);
    }
  }
  checkLimit(checkList(walls, 'The walls', BAD).length, MAX_WALLS, 'walls');
  checkLimit(checkList(doors, 'The doors', BAD).length, MAX_WALLS, 'doors');
  checkLimit(checkList(lights, 'The lights', BAD).length, MAX_LIGHTS, 'lights');
  if (start !== undefined && !onMap(input, checkPosition(start, 'The start', BAD))) {
    refuse('The start', `on the ${width} × ${height} map`, start, BAD);
  }
  const level = snapshot<VectorLevel>({
    kind: 'vector',
    width,
    height,
    walls: Object.freeze(Array.from(walls, checkWall)),
    doors: Object.freeze(Array.from(doors, checkDoor)),
    lights: lights.length > 0 ? checkLights(input, lights) : undefined,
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

export function checkOnMap(size: Size, at: Point, what: string, code: ErrorCode = 'outside'): Point {
  if (onMap(size, checkPoint(at, what))) return at;
  return refuse(what, `on the ${size.width} × ${size.height} map`, { x: at.x, y: at.y }, code);
}

const checkFlag = (value: unknown, what: string, code: ErrorCode) => checkOneOf(value, [true, false], what, code);

const WALL_KEYS = ['a', 'b', 'blocksSight', 'blocksMovement', 'terrain', 'blocksFrom'];

/** A frozen copy with its defaults filled in. `name` is its index among a level's walls, or what else to call it. */
export function checkWall(wall: VectorWall, name: number | string): CheckedWall {
  const [what, code] =
    typeof name === 'number' ? ([`walls[${name}]`, BAD] as const) : ([name, 'bad-argument'] as const);
  checkObject(wall, what, WALL_KEYS, code);
  const { a, b, blocksSight = true, blocksMovement = true, terrain = false, blocksFrom } = wall;
  if (blocksFrom !== undefined) checkOneOf(blocksFrom, ['left', 'right'], `${what}.blocksFrom`, code);
  return Object.freeze({
    a: checkPosition(a, `${what}.a`, code),
    b: checkPosition(b, `${what}.b`, code),
    blocksSight: checkFlag(blocksSight, `${what}.blocksSight`, code),
    blocksMovement: checkFlag(blocksMovement, `${what}.blocksMovement`, code),
    ...(checkFlag(terrain, `${what}.terrain`, code) && { terrain }),
    ...(blocksFrom && { blocksFrom }),
  });
}

/** A frozen copy. Whether it is on the map is for the caller to check. */
export function checkLight(light: VectorLight, what: string, code?: ErrorCode): VectorLight {
  const { radius, colour } = checkObject(light, what, ['id', 'x', 'y', 'radius', 'colour'], code);
  const id = checkName(light.id, `${what}: its id`, code);
  const of = `of the light ${quote(id)}`;
  if (!inBounds(radius) || radius < 0) refuse(`The radius ${of}`, 'a number from 0 to 1e12', radius, code);
  if (colour !== undefined) checkName(colour, `The colour ${of}`, code);
  return snapshot({ id, ...checkPosition(light, `The position ${of}`, code), radius: radius + 0, colour });
}

function checkLights(size: Size, lights: readonly VectorLight[]): readonly VectorLight[] {
  const byId = new Map<string, VectorLight>();
  for (const [index, given] of lights.entries()) {
    const light = checkLight(given, `lights[${index}]`, BAD);
    const { id } = light;
    checkOnMap(size, light, `The light ${quote(id)}`, BAD);
    if (byId.has(id)) duplicateId('light', id);
    byId.set(id, light);
  }
  return Object.freeze([...byId.values()]);
}

/** A frozen copy with its defaults filled in. `name` is its index among a level's doors, or what else to call it. */
export function checkDoor(door: VectorDoor, name: number | string): Required<VectorDoor> {
  const inLevel = typeof name === 'number';
  const [what, code] = inLevel ? ([`doors[${name}]`, BAD] as const) : ([name, 'bad-argument'] as const);
  checkObject(door, what, ['id', 'kind', 'a', 'b', 'state', 'secret'], code);
  const id = checkName(door.id, inLevel ? `${what}.id` : `${what}: its id`, code);
  const of = `of the door ${quote(id)}`;
  const kind = checkOneOf(door.kind ?? 'door', Object.keys(ELEMENT_STATES) as VectorDoorKind[], `The kind ${of}`, code);
  const a = checkPosition(door.a, `The end a ${of}`, code);
  const b = checkPosition(door.b, `The end b ${of}`, code);
  if (samePoint(a, b)) refuse(`The ends ${of}`, 'apart', { a, b }, code);
  const secret = checkFlag(door.secret ?? false, `The secret ${of}`, code);
  if (secret && kind !== 'door') refuse(`The kind ${of}`, '"door", because it is secret', kind, code);
  const state = checkDoorState({ id, kind }, door.state ?? ELEMENT_STATES[kind][0], code);
  return Object.freeze({ id, kind, a, b, state, secret });
}

function checkPicture(picture: VectorPicture | SvgPicture): VectorPicture {
  const { type, url } = checkObject(picture, 'The picture', ['type', 'url'], BAD);
  checkOneOf(type, ['image/png', 'image/jpeg', 'image/webp', 'image/svg+xml'], 'The type of the picture', BAD);
  const prefix = `data:${type};base64,`;
  if (typeof url !== 'string' || !url.startsWith(prefix) || /[^A-Za-z0-9+/=]/.test(url.slice(prefix.length))) {
    refuse('The url of the picture', `base64 after "${prefix}"`, url, BAD);
  }
  // Programs switch over the three types of a level's picture, so a fourth in its declared type would stop them compiling.
  return Object.freeze({ type, url }) as VectorPicture;
}
