import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import { sortedIds } from '../core/sightings.js';
import { pointOf } from './topology/cells.js';

/** What changed in a view. With all three empty, it was `mapRadius`. */
export interface GridChange {
  /** The cells whose fog, tile or discovery changed, in reading order. */
  readonly cells: readonly Point[];
  readonly entities: readonly string[];
  readonly doors: readonly string[];
  /** @internal */
  readonly [INTERNALS]: Int32Array;
}

/** The cells of a change as numbers, in any order and some more than once. Unlike `change.cells`, it costs nothing. */
export const changedCells = (change: GridChange): Int32Array => change[INTERNALS];

export function describeChange(numbers: Int32Array, width: number, entities: string[], doors: string[]): GridChange {
  let cells: readonly Point[] | undefined;
  const change = {
    // Most listeners only redraw, so the points are made on demand.
    get cells() {
      cells ??= Object.freeze(
        Array.from(
          numbers.sort().filter((cell, index) => cell !== numbers[index - 1]),
          (cell) => pointOf(cell, width),
        ),
      );
      return cells;
    },
    entities: sortedIds(entities),
    doors: sortedIds(doors),
  };
  return Object.freeze(Object.defineProperty(change as GridChange, INTERNALS, { value: numbers }));
}
