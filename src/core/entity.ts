import { checkDistance, checkFinite, checkList, checkName, checkObject, checkOneOf, refuse } from './check.js';
import { FoglineError } from './errors.js';
import { frozenJson, type Json } from './json.js';
import { checkLimit, MAX_ENTITY_SIDE, MAX_TAGS } from './limits.js';
import type { Point } from './point.js';

/** A way to find entities without seeing them, such as telepathy or a metal detector. It works all round. */
export interface Sense {
  /** It finds the entities that have this among their `tags`, hidden or not, lit or not. */
  readonly tag: string;
  readonly radius: number;
  /** Without it, the sense needs a line of sight. */
  readonly throughWalls?: boolean;
}

/** Something that stands in a world: a unit, a building, an item. */
export interface Entity extends Point {
  readonly id: string;
  /** The player for whom it sees. */
  readonly owner?: string;
  readonly kind?: string;
  /** Defaults to the world's. */
  readonly sightRadius?: number;
  /** Radians, 0 east and clockwise. */
  readonly facing?: number;
  /** The full width of its cone of sight, in radians. Without it, the entity looks all round. */
  readonly angle?: number;
  /** Whether it stays in a view where it was last seen, until that place is seen again. */
  readonly ghost?: boolean;
  /** The game's own JSON. Every player who sees the entity gets all of it. */
  readonly data?: Json;
  /** In a dark world it lights what is in sight of it within this radius, all round, whether or not it has an owner. */
  readonly light?: number;
  /** Any CSS colour. */
  readonly lightColour?: string;
  /** How far it sees without light, though no farther than its sight radius. */
  readonly darkvision?: number;
  /** Sight shows it only to its owner, and to those with whom the owner shares. */
  readonly hidden?: boolean;
  /** Words for senses to find it by. They are never in a view. */
  readonly tags?: readonly string[];
  readonly senses?: readonly Sense[];
  /** When it goes out of sight, a ghost stays where it was last seen, even if that place is still in sight. */
  readonly lastSeen?: boolean;
  /** It is drawn above lower layers. Defaults to 1 with an owner, and to 0 without. */
  readonly layer?: number;
  /** On a grid: the cells that it covers, from its x and y. It is seen when any of them is. */
  readonly size?: { readonly width: number; readonly height: number };
  /** On a grid: how far its eye, and its light, are above the ground. */
  readonly eyeHeight?: number;
  /** On a wall map: its round body. It is seen when any part of that is. */
  readonly radius?: number;
}

/** The fields to replace. `undefined` clears one. */
export type EntityChanges = Partial<Omit<Entity, 'id'>>;

type Check = (value: never, what: string) => unknown;

const checkFlag = (value: unknown, what: string) => checkOneOf(value, [true, false], what);
/** Adding 0 turns -0 into 0, as a save would. */
const checkNumber = (value: unknown, what: string) => checkFinite(value, what) + 0;

const listOf = (check: Check) => (list: readonly never[], what: string) => {
  checkLimit(checkList(list, what).length, MAX_TAGS, 'tags or senses on one entity');
  return Object.freeze(Array.from(list, (item, index) => check(item, `${what}, number ${index + 1}`)));
};

function checkSense(sense: Sense, what: string): Sense {
  const { tag, radius, throughWalls } = checkObject(sense, what, ['tag', 'radius', 'throughWalls']);
  return snapshot({
    tag: checkName(tag, `${what}: its tag`),
    radius: checkDistance(radius, `${what}: its radius`),
    throughWalls: throughWalls === undefined ? undefined : checkFlag(throughWalls, `${what}: its throughWalls`),
  });
}

function checkEntitySize(size: Required<Entity>['size'], what: string) {
  const { width, height } = checkObject(size, what, ['width', 'height']);
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) refuse(what, 'whole numbers above 0', size);
  checkLimit(Math.max(width, height), MAX_ENTITY_SIDE, 'cells along the side of an entity');
  return Object.freeze({ width, height });
}

/** The fields that most entities lack. A copy has all of them or none, so that the others pay nothing for them. */
const RARE_CHECKS = {
  light: checkDistance,
  lightColour: checkName,
  darkvision: checkDistance,
  hidden: checkFlag,
  tags: listOf(checkName),
  senses: listOf(checkSense),
  lastSeen: checkFlag,
  layer: checkNumber,
  size: checkEntitySize,
  eyeHeight: checkDistance,
  radius: (value: unknown, what: string) => checkNumber(checkDistance(value, what), what),
} satisfies Partial<Record<keyof Entity, Check>>;

const RARE_FIELDS = Object.keys(RARE_CHECKS) as (keyof typeof RARE_CHECKS)[];

const KEYS = ['id', 'x', 'y', 'owner', 'kind', 'sightRadius', 'facing', 'angle', 'ghost', 'data', ...RARE_FIELDS];

/** A checked copy. Copies come in only two shapes, which keeps the code that reads them fast. */
export function checkEntity(entity: Entity): Entity {
  checkObject(entity, 'An entity', KEYS);
  const id = checkName(entity.id, 'The id of an entity');
  const optional = <T>(key: keyof Entity, check: (value: never, what: string) => T) =>
    entity[key] === undefined ? undefined : check(entity[key] as never, `The ${key} of "${id}"`);
  const copy = {
    id,
    x: checkNumber(entity.x, `The x of "${id}"`),
    y: checkNumber(entity.y, `The y of "${id}"`),
    owner: optional('owner', checkName),
    kind: optional('kind', checkName),
    sightRadius: optional('sightRadius', checkDistance),
    facing: optional('facing', checkNumber),
    angle: optional('angle', checkDistance),
    ghost: optional('ghost', checkFlag),
    data: optional('data', frozenJson<Json>),
  };
  if (RARE_FIELDS.every((key) => entity[key] === undefined)) return movedEntity(copy, copy.x, copy.y);
  const rare = Object.fromEntries(RARE_FIELDS.map((key) => [key, optional<unknown>(key, RARE_CHECKS[key])]));
  return movedEntity({ ...copy, ...rare }, copy.x, copy.y);
}

/** A copy of a checked entity in another place. The fields are spelt out because a spread is several times slower. */
export function movedEntity(entity: Entity, x: number, y: number): Entity {
  const { id, owner, kind, sightRadius, facing, angle, ghost, data } = entity;
  if (!('light' in entity)) return { id, x, y, owner, kind, sightRadius, facing, angle, ghost, data };
  const { light, lightColour, darkvision, hidden, tags, senses, lastSeen, layer, size, eyeHeight, radius } = entity;
  // biome-ignore format: one line for the common fields, and one for the rare
  return {
    id, x, y, owner, kind, sightRadius, facing, angle, ghost, data,
    light, lightColour, darkvision, hidden, tags, senses, lastSeen, layer, size, eyeHeight, radius,
  } satisfies Record<keyof Entity, unknown>;
}

/** Refuses a field that belongs to another kind of map, because one that is ignored would give wrong sight. */
export function refuseField(entity: Entity, field: keyof Entity, map: string): void {
  if (entity[field] === undefined) return;
  const hint = 'Grids have "size" and "eyeHeight", and wall maps "radius".';
  throw new FoglineError('unsupported', `An entity on ${map} cannot have "${field}". ${hint}`);
}

export const changedEntity = (entity: Entity, changes: EntityChanges): Entity =>
  checkEntity({ ...entity, ...checkObject(changes, 'The changes', KEYS.slice(1)) });

/** A frozen copy without the fields that are not set, to hand to a user. */
export const snapshot = <T extends object>(record: T): T =>
  Object.freeze(Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined))) as T;
