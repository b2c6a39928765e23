// What the dungeon's rules share. Every bit of a game's state is in its world, so saving the world saves the game.
import type { Entity, GridLevel, GridObject, GridWorld, Point } from '../index.js';

export const PLAYER = 'you';
export const HERO = 'hero';
/** The layer of the objects that the dungeon's rules act on. Other maps have none. */
export const DUNGEON_LAYER = 'fogline-dungeon';

/** The hero's `data`. The optional fields are set once the hero has found something in the dark wing. */
export type Progress = {
  readonly turn: number;
  readonly keys: number;
  readonly won: boolean;
  readonly potion?: boolean;
  /** How many more turns the potion works. */
  readonly telepathy?: number;
  readonly ruby?: boolean;
};

export interface Outcome {
  /** Whether the world changed. */
  readonly changed: boolean;
  /** What the player noticed. */
  readonly news: readonly string[];
  /** Whether a creature, or a thing not seen before, came into view. */
  readonly sighting?: boolean;
}

export const refused = (why: string): Outcome => ({ changed: false, news: [why] });
export const same = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

/** A cell and those that touch it. */
export const around = (world: GridWorld, at: Point): Point[] => [at, ...world.neighbours(at)];

/** The cells that share a side with this one: four squares, or six hexes. */
export const sidesOf = (world: GridWorld, at: Point): readonly Point[] => world.neighbours(at, { directions: 4 });

/** The two cells that a diagonal step passes between. A step across a side, as each is on hexes, passes none. */
export function cornersOf(world: GridWorld, from: Point, to: Point): Point[] {
  const isBeside = (one: Point, other: Point) => world.distance(one, other, { directions: 4 }) === 1;
  return isBeside(from, to) ? [] : sidesOf(world, from).filter((at) => isBeside(at, to));
}

export const heroOf = (world: GridWorld): Entity => world.entity(HERO) as Entity;
export const progressOf = (world: GridWorld): Progress => heroOf(world).data as Progress;

export function advance(world: GridWorld, changes: Partial<Progress>): void {
  world.update(HERO, { data: { ...progressOf(world), ...changes } });
}

export function objectsOf(level: GridLevel, kind?: string): GridObject[] {
  return level.objects.filter((object) => object.layer === DUNGEON_LAYER && (!kind || object.kind === kind));
}

export const isDungeon = (level: GridLevel): boolean => objectsOf(level).length > 0;
/** An older save holds the dungeon without it. */
export const hasDarkWing = (level: GridLevel): boolean => objectsOf(level, 'thief').length > 0;
