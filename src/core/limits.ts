import { FoglineError } from './errors.js';

export const MAX_CELLS = 16_777_216;
export const MAX_TILE_KINDS = 65_535;
export const MAX_TILE_LIGHTS = 1_000_000;
export const MAX_CELLS_WITH_DATA = 4_194_304;
export const MAX_TOPS = 256;
/** The cells of a grid, times its different tops. */
export const MAX_TOP_CELLS = 16 * MAX_CELLS;
export const MAX_TAGS = 256;
export const MAX_ENTITY_SIDE = 64;
export const MAX_ROOMS = 100_000;
export const MAX_ROOM_STUBS = 1000;
export const MAX_ROOM_COLOURS = 65_535;
export const MAX_EXIT_COST = 1e12;
export const MAX_WALLS = 200_000;
export const MAX_FILE_BYTES = 268_435_456;
export const MAX_NESTING = 64;

/** Call it before the memory is allocated. `what` is a plural, such as "cells". */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  const [got, most] = [count, limit].map((value) => value.toLocaleString('en'));
  throw new FoglineError('limit', `Too many ${what}: ${got}, and the limit is ${most}.`);
}
