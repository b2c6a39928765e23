import type { World } from 'fogline';

/** Saving more cells or rooms than this would be felt on every move. */
const LARGE = { cells: 100_000, rooms: 1000 };

export const isLarge = ({ level }: World): boolean =>
  level.kind === 'rooms' ? level.rooms.length > LARGE.rooms : level.width * level.height > LARGE.cells;
