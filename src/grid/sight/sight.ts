import type { Point } from '../../core/point.js';
import type { TileKind } from '../tiles.js';
import type { Field } from './field.js';

/** A rule of sight over the true tiles. The rest of the grid knows the rule only through this, so another can replace it. */
export interface Sight {
  /** Takes note of a cell's new kind. Returns whether anyone's sight could change. */
  block(x: number, y: number, kind: TileKind): boolean;
  canSee(a: Point, b: Point, radius: number): boolean;
  /** Fills `field` with the cells that `canSee` allows from (x, y). */
  look(x: number, y: number, radius: number, field: Field): void;
}
