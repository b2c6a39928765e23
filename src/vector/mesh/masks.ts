import type { Segment } from '../geometry/plane.js';
import type { Wall } from '../level.js';

// What a segment blocks, as bits of a mask.
export const SIGHT = 1;
export const MOVEMENT = 2;
export const SOLID = SIGHT | MOVEMENT;
/** The rim of the explored area: it stops an agent's centre, but not its body. */
export const FRONTIER = 4;

export const maskOf = (wall: Wall): number => (wall.blocksSight ? SIGHT : 0) | (wall.blocksMovement ? MOVEMENT : 0);

export const wallOf = ({ a, b }: Segment, mask: number): Required<Wall> => ({
  a,
  b,
  blocksSight: (mask & SIGHT) !== 0,
  blocksMovement: (mask & MOVEMENT) !== 0,
});
