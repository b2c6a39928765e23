import { fillIn } from './layout/fill.js';
import type { Place } from './layout/graph.js';
import { solve } from './layout/solve.js';
import type { Truth } from './truth.js';

/**
 * Where a player's map puts rooms. 'explored' works it out from what that player knows. 'world' lays out the whole
 * level once and 'author' takes each room's x, y and floor: these never move, but their gaps hint at unseen rooms.
 */
export type RoomLayout = 'explored' | 'world' | 'author';

export const LAYOUTS: readonly RoomLayout[] = ['explored', 'world', 'author'];

/** Places every room. Those in `kept` stay where they are. */
export function drawAtlas(
  truth: Truth,
  layout: RoomLayout,
  start: string | undefined,
  kept?: ReadonlyMap<string, Place>,
): ReadonlyMap<string, Place> {
  const rooms = [...truth.rooms.values()];
  const indexes = new Map(rooms.map(({ id }, index) => [id, index]));
  const graph = rooms.map(({ id }) =>
    truth.passages(id).map(({ direction, to }) => ({ direction, to: indexes.get(to) as number })),
  );
  const given = rooms.map(({ id, x, y = 0, floor = 0 }) => {
    return kept?.get(id) ?? (layout === 'author' && x !== undefined ? { x, y, floor } : undefined);
  });
  const places = given.some(Boolean) ? fillIn(graph, given) : solve(graph, indexes.get(start ?? ''));
  return new Map(rooms.map(({ id }, index) => [id, places[index]]));
}
