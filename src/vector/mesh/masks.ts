import type { Segment } from '../geometry/plane.js';
import type { CheckedWall, VectorWall } from '../level.js';

// What a segment blocks, as bits of a mask.
export const SIGHT = 1;
export const MOVEMENT = 2;
export const SOLID = SIGHT | MOVEMENT;
/** The rim of the explored area: it stops an agent's centre, but not its body. */
export const FRONTIER = 4;
/** With SIGHT: sight stops only at the second such wall. */
export const TERRAIN = 8;
// A wall with one of these blocks from that side alone, looking from its a to its b on the screen.
const FROM_LEFT = 16;
const FROM_RIGHT = 32;
const ONE_SIDED = FROM_LEFT | FROM_RIGHT;

/** It is 0 for a wall that blocks nothing. */
export function maskOf({ blocksSight, blocksMovement, terrain, blocksFrom }: VectorWall): number {
  const mask = (blocksSight ? SIGHT | (terrain ? TERRAIN : 0) : 0) | (blocksMovement ? MOVEMENT : 0);
  return mask && blocksFrom ? mask | (blocksFrom === 'left' ? FROM_LEFT : FROM_RIGHT) : mask;
}

export function wallOf({ a, b }: Segment, mask: number): CheckedWall {
  const plain = { a, b, blocksSight: (mask & SIGHT) !== 0, blocksMovement: (mask & MOVEMENT) !== 0 };
  const wall = mask & TERRAIN ? { ...plain, terrain: true } : plain;
  return mask & ONE_SIDED ? { ...wall, blocksFrom: mask & FROM_LEFT ? 'left' : 'right' } : wall;
}

/** The mask of the same wall with its a and b swapped. */
export const reversed = (mask: number): number => (mask & ONE_SIDED ? mask ^ ONE_SIDED : mask);

/** The fewest masks for walls in one place that block as these do: at most one for both sides, and one for each side. */
export function mergeMasks(masks: Iterable<number>): number[] {
  const all = [...masks];
  const merged = (sides: number) => {
    const group = all.filter((mask) => (mask & ONE_SIDED) === sides);
    const isOpaque = group.some((mask) => (mask & (SIGHT | TERRAIN)) === SIGHT);
    return group.reduce((joined, mask) => joined | mask, 0) & (isOpaque ? ~TERRAIN : ~0);
  };
  const both = merged(0);
  const addsSomething = (mask: number) =>
    mask & SOLID & ~both || (both & TERRAIN && (mask & (SIGHT | TERRAIN)) === SIGHT);
  const oneSided = [merged(FROM_LEFT), merged(FROM_RIGHT)].filter(addsSomething);
  return both || oneSided.length === 0 ? [both, ...oneSided] : oneSided;
}

/** The sources below this number are walls, and each is its own mask. Those of doors and pieces follow. */
export const WALL_SOURCES = 64;

export const reversedSource = (source: number): number => (source < WALL_SOURCES ? reversed(source) : source);

/** What a one-sided wall has in place of MOVEMENT in a mesh. It stops an agent's centre, but not its body. */
export const ONE_WAY = 64;

/**
 * What a wall does to all that comes at it from its right: SIGHT or TERRAIN, MOVEMENT or ONE_WAY, and FRONTIER. Unlike
 * masks, the stops of walls that overlap can be joined bit by bit.
 */
export function stopsFromRight(mask: number): number {
  if (mask & FROM_LEFT) return 0;
  const movement = mask & MOVEMENT && (mask & FROM_RIGHT ? ONE_WAY : MOVEMENT);
  return (mask & TERRAIN || mask & SIGHT) | movement | (mask & FRONTIER);
}

/** The stops that matter to a query for a mask: what asks for SIGHT minds terrain too. */
export const stopsFor = (mask: number): number => (mask & SIGHT ? mask | TERRAIN : mask);
