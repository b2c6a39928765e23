import { checkFunction } from '../core/check.js';
import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { EntityChange } from '../core/sightings.js';
import type { SomeCells } from './topology/cell-list.js';

/** What changed in a view. With every list empty, it was `mapRadius`, `dark` or the size of the art's tiles. */
export interface GridChange extends EntityChange {
  /** The cells whose fog, tile, art, data, light or discovery changed, in reading order. In the dark, also the walls beside them. */
  readonly cells: readonly Point[];
  readonly doors: readonly string[];
  /** Visits the same cells in the same order, and is quicker because it makes no points. */
  eachCell(visit: (x: number, y: number) => void): void;
  /** @internal */
  readonly [INTERNALS]: number;
}

/** How many cells changed. Unlike `change.cells.length`, it makes no points. */
export const countCells = (change: GridChange): number => change[INTERNALS];

/** A class, because an object literal with a getter takes longer to make than a whole move. */
export class DescribedChange implements GridChange {
  /** `cells` is a property of each change and not of the class, so that a copy of a change, or its JSON, has it too. */
  static readonly #CELLS: PropertyDescriptor = {
    enumerable: true,
    get(this: DescribedChange) {
      this.#points ??= Object.freeze(this.#cells.points());
      return this.#points;
    },
  };

  declare readonly cells: readonly Point[];
  readonly entities: readonly string[];
  readonly appeared: readonly string[];
  readonly vanished: readonly string[];
  readonly doors: readonly string[];
  readonly #cells: SomeCells;
  #points: readonly Point[] | undefined;

  constructor(cells: SomeCells, entities: EntityChange, doors: readonly string[]) {
    this.entities = entities.entities;
    this.appeared = entities.appeared;
    this.vanished = entities.vanished;
    this.doors = doors;
    this.#cells = cells;
    Object.freeze(Object.defineProperty(this, 'cells', DescribedChange.#CELLS));
  }

  get [INTERNALS](): number {
    return this.#cells.count();
  }

  eachCell(visit: (x: number, y: number) => void): void {
    this.#cells.each(checkFunction(visit, 'What eachCell calls'));
  }
}
