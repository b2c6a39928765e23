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
export const FROM_LEFT = 16;
export const FROM_RIGHT = 32;
export const ONE_SIDED = FROM_LEFT | FROM_RIGHT;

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
