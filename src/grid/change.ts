import { checkFunction } from '../core/check.js';
import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { EntityChange } from '../core/sightings.js';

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

/** The points that were last made, by the low seven bits of their x and y. */
const recentPoints: (Point | undefined)[] = new Array(1 << 14).fill(undefined);

/** Freezing is slow, and a cell that comes into sight soon leaves it again, so its point serves twice. */
function frozenPoint(x: number, y: number): Point {
  const slot = ((y & 127) << 7) | (x & 127);
  const recent = recentPoints[slot];
  if (recent !== undefined && recent.x === x && recent.y === y) return recent;
  const point = Object.freeze({ x, y });
  recentPoints[slot] = point;
  return point;
}

/** A class, because an object literal with a getter takes longer to make than a whole move. */
export class DescribedChange implements GridChange {
  /** `cells` is a property of each change and not of the class, so that a copy of a change, or its JSON, has it too. */
  static readonly #CELLS: PropertyDescriptor = {
    enumerable: true,
    get(this: DescribedChange) {
      this.#points ??= this.#makePoints();
      return this.#points;
    },
  };

  declare readonly cells: readonly Point[];
  readonly entities: readonly string[];
  readonly appeared: readonly string[];
  readonly vanished: readonly string[];
  readonly doors: readonly string[];
  /** In reading order, each once. */
  readonly #numbers: ArrayLike<number>;
  readonly #width: number;
  #points: readonly Point[] | undefined;

  constructor(numbers: ArrayLike<number>, width: number, entities: EntityChange, doors: readonly string[]) {
    this.entities = entities.entities;
    this.appeared = entities.appeared;
    this.vanished = entities.vanished;
    this.doors = doors;
    this.#numbers = numbers;
    this.#width = width;
    Object.freeze(Object.defineProperty(this, 'cells', DescribedChange.#CELLS));
  }

  get [INTERNALS](): number {
    return this.#numbers.length;
  }

  eachCell(visit: (x: number, y: number) => void): void {
    checkFunction(visit, 'What eachCell calls');
    const numbers = this.#numbers;
    const width = this.#width;
    for (let index = 0; index < numbers.length; index++) {
      const y = (numbers[index] / width) | 0;
      visit(numbers[index] - y * width, y);
    }
  }

  /** Not through `eachCell`, whose one call is quick only while it meets few different functions. */
  #makePoints(): readonly Point[] {
    const numbers = this.#numbers;
    const width = this.#width;
    const points: Point[] = new Array(numbers.length);
    for (let index = 0; index < numbers.length; index++) {
      const y = (numbers[index] / width) | 0;
      points[index] = frozenPoint(numbers[index] - y * width, y);
    }
    return Object.freeze(points);
  }
}
