import { checkFunction } from '../core/check.js';
import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { EntityChange } from '../core/sightings.js';
import type { SomeCells } from './topology/some-cells.js';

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

/** Its constructor gives back the list, so a subclass puts its private fields on that list and not on a new object. */
class OnList {
  constructor(list: readonly string[]) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return list;
  }
}

/**
 * A change keeps its cells out of sight on its own list of doors. A private field of the change itself could not be read
 * through a Proxy, in which stores of state wrap what they hold. A hidden property of the change is slower to make.
 */
class HiddenCells extends OnList {
  readonly #cells: SomeCells;
  #points: readonly Point[] | undefined;

  constructor(doors: readonly string[], cells: SomeCells) {
    super(doors);
    this.#cells = cells;
  }

  static of({ doors }: GridChange): SomeCells {
    return (doors as unknown as HiddenCells).#cells;
  }

  static pointsOf({ doors }: GridChange): readonly Point[] {
    const hidden = doors as unknown as HiddenCells;
    hidden.#points ??= Object.freeze(hidden.#cells.points());
    return hidden.#points;
  }
}

function getCells(this: GridChange): readonly Point[] {
  return HiddenCells.pointsOf(this);
}

/** A class, because an object literal with a getter takes longer to make than a whole move. */
export class DescribedChange implements GridChange {
  declare readonly cells: readonly Point[];
  readonly entities: readonly string[];
  readonly appeared: readonly string[];
  readonly vanished: readonly string[];
  readonly doors: readonly string[];
  /** The older and quicker form of `Object.defineProperty`, which every object has. */
  declare private __defineGetter__: (name: string, getter: () => unknown) => void;

  /** `doors` must be a new list. */
  constructor(cells: SomeCells, entities: EntityChange, doors: string[]) {
    new HiddenCells(doors, cells);
    this.entities = entities.entities;
    this.appeared = entities.appeared;
    this.vanished = entities.vanished;
    this.doors = Object.freeze(doors);
    // On the change and not on its class, so that a copy of a change, or its JSON, has it too.
    this.__defineGetter__('cells', getCells);
    Object.freeze(this);
  }

  get [INTERNALS](): number {
    return HiddenCells.of(this).count();
  }

  /** A getter, so that a listener may take it out of the change, as it does the lists. */
  get eachCell(): GridChange['eachCell'] {
    const cells = HiddenCells.of(this);
    return (visit) => cells.each(checkFunction(visit, 'What eachCell calls'));
  }
}
