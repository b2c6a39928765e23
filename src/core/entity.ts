import { checkDistance, checkFinite, checkName, checkObject, checkOneOf } from './check.js';
import { frozenJson, type Json } from './json.js';
import type { Point } from './point.js';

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
}

/** The fields to replace. `undefined` clears one. */
export type EntityChanges = Partial<Omit<Entity, 'id'>>;

const KEYS = ['id', 'x', 'y', 'owner', 'kind', 'sightRadius', 'facing', 'angle', 'ghost', 'data'];

/** A checked copy. Every copy has the same shape, which keeps the code that reads it fast. */
export function checkEntity(entity: Entity): Entity {
  checkObject(entity, 'An entity', KEYS);
  const id = checkName(entity.id, 'The id of an entity');
  const optional = <T>(key: keyof Entity, check: (value: unknown, what: string) => T) =>
    entity[key] === undefined ? undefined : check(entity[key], `The ${key} of "${id}"`);
  return {
    id,
    x: checkFinite(entity.x, `The x of "${id}"`) + 0,
    y: checkFinite(entity.y, `The y of "${id}"`) + 0,
    owner: optional('owner', checkName),
    kind: optional('kind', checkName),
    sightRadius: optional('sightRadius', checkDistance),
    facing: optional('facing', (value, what) => checkFinite(value, what) + 0),
    angle: optional('angle', checkDistance),
    ghost: optional('ghost', (value, what) => checkOneOf(value, [true, false], what)),
    data: optional('data', frozenJson<Json>),
  };
}

export const changedEntity = (entity: Entity, changes: EntityChanges): Entity =>
  checkEntity({ ...entity, ...checkObject(changes, 'The changes', KEYS.slice(1)) });

/** A frozen copy without the fields that are not set, to hand to a user. */
export const snapshot = <T extends object>(record: T): T =>
  Object.freeze(Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined))) as T;
