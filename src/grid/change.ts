import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import { type EntityChange, sortedIds } from '../core/sightings.js';
import { pointOf } from './topology/cells.js';

/** What changed in a view. With every list empty, it was `mapRadius`, `dark` or the size of the art's tiles. */
export interface GridChange extends EntityChange {
  /** The cells whose fog, tile, art, data, light or discovery changed, in reading order. In the dark, also the walls beside them. */
  readonly cells: readonly Point[];
  readonly doors: readonly string[];
  /** @internal */
  readonly [INTERNALS]: Int32Array;
}

/** The cells of a change as numbers, in any order and some more than once. Unlike `change.cells`, it costs nothing. */
export const changedCells = (change: GridChange): Int32Array => change[INTERNALS];

/** In reading order, each once. */
function pointsOf(numbers: Int32Array, width: number): readonly Point[] {
  const points: Point[] = [];
  numbers.sort();
  for (let index = 0; index < numbers.length; index++) {
    if (index === 0 || numbers[index] !== numbers[index - 1]) points.push(pointOf(numbers[index], width));
  }
  return Object.freeze(points);
}

export function describeChange(
  numbers: Int32Array,
  width: number,
  entities: EntityChange,
  doors: string[],
): GridChange {
  let cells: readonly Point[] | undefined;
  const change = {
    // Most listeners only redraw, so the points are made on demand.
    get cells() {
      cells ??= pointsOf(numbers, width);
      return cells;
    },
    entities: entities.entities,
    appeared: entities.appeared,
    vanished: entities.vanished,
    doors: sortedIds(doors),
  };
  return Object.freeze(Object.defineProperty(change as GridChange, INTERNALS, { value: numbers }));
}
