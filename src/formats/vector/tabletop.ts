// What the files of virtual tabletops have in common. All lengths here are in cells.
import * as v from 'valibot';
import { checkLimit } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import type { VectorDoor } from '../../vector/doors.js';
import { onMap, type Segment, type Size } from '../../vector/geometry/plane.js';
import type { VectorLight } from '../../vector/level.js';
import { Vertices } from '../../vector/mesh/vertices.js';
import type { Tally } from './tally.js';

/** Real walls stop up to 0.04 cells short of each other, which would let light past a shut door. */
export const WELD = 0.05;
export const LEAST_SIDE = 0.01;
/** Far beyond any real map, and small enough for WELD to stay well above rounding errors. */
const MAX_SIDE = 1_000_000;
export const FARTHEST = 1e9;

export const DARK_NOTE = 'The file says that the map is dark: make its world with { dark: true }.';
export const BRIGHT_NOTE =
  'The file says that the map is lit all over. Its lights count in a world with { dark: true }.';

export const coordinate = v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST));

export const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

export const checkSides = ({ width, height }: Size): void =>
  checkLimit(Math.max(width, height), MAX_SIDE, 'cells along a side of the map');

/** A door or a light as a file gives it, which is nearly always without an id. */
export type Unnamed<T> = Omit<T, 'id'> & { readonly id?: string };

/**
 * Keeps one door of those whose ends lie together, since a door with a double would still block when opened. The one of
 * the lowest rank stays, wherever it stands in the file.
 */
export function onePerGap<T extends Segment>(doors: readonly T[], rankOf: (door: T) => number): T[] {
  const ends = new Vertices(WELD);
  const best = new Map<string, T>();
  for (const door of doors) {
    const gap = [ends.add(door.a.x, door.a.y), ends.add(door.b.x, door.b.y)].sort().join();
    const other = best.get(gap);
    if (!other || rankOf(door) < rankOf(other)) best.set(gap, door);
  }
  return [...best.values()];
}

/**
 * Gives ids by place, as in `door-12.5-6`: a serial number would tell a player of unseen doors, and change with each export.
 * Only things in the very same place are numbered, from the second on. Programs and saved boards name these ids.
 */
function namer(noun: string): (at: Point, wanted?: string) => string {
  const taken = new Set<string>();
  const serials = new Map<string, number>();
  return ({ x, y }, wanted) => {
    const name = wanted ?? [noun, ...[x, y].map((value) => Math.round(value * 100) / 100)].join('-');
    let [id, serial] = [name, serials.get(name) ?? 1];
    while (taken.has(id)) id = `${name}-${++serial}`;
    serials.set(name, serial);
    taken.add(id);
    return id;
  };
}

const middleOf = ({ a, b }: Segment): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Secret doors are named last, so that no other door's id depends on them, and in the same way. */
export function nameDoors(doors: readonly Unnamed<VectorDoor>[]): VectorDoor[] {
  const nameAt = namer('door');
  return doors
    .toSorted((one, other) => Number(one.secret ?? false) - Number(other.secret ?? false))
    .map((door) => ({ ...door, id: nameAt(middleOf(door), door.id) }));
}

/** The lights that are on the map, with their ids. White is the same as no colour. */
export function placeLights(size: Size, lights: readonly Unnamed<VectorLight>[], tally: Tally): VectorLight[] {
  const nameAt = namer('light');
  return lights.flatMap((light) => {
    const colour = light.colour?.toLowerCase();
    if (onMap(size, light)) {
      return { ...light, id: nameAt(light, light.id), colour: colour === '#ffffff' ? undefined : colour };
    }
    tally.add('Left out {light} outside the map.');
    return [];
  });
}
