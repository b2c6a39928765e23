import type { World } from 'fogline';

/** Saving more cells, rooms or characters of pictures than this would be felt on every move. */
const LARGE = { cells: 100_000, rooms: 1000, pictures: 500_000 };

export function isLarge({ level }: World): boolean {
  if (level.kind === 'rooms') return level.rooms.length > LARGE.rooms;
  const tilesets = (level.kind === 'grid' && level.tilesets) || [];
  const pictures = tilesets.reduce((sum, { url = '' }) => sum + url.length, 0);
  return level.width * level.height > LARGE.cells || pictures > LARGE.pictures;
}
