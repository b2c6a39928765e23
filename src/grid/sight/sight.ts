import type { Point } from '../../core/point.js';
import type { TileKind } from '../tiles.js';
import type { BitGrid } from '../topology/bit-grid.js';
import type { Bounds } from '../topology/bounds.js';
import type { Field } from './field.js';

/** Where a viewer or a lamp is. */
export interface Eye extends Point {
  /** How far above the ground. */
  readonly eyeHeight?: number | undefined;
}

/** The rule of sight over the true tiles. The rest of the grid knows the rule only through this. */
export interface Sight {
  /** Whether any cell has had an elevation or a height. */
  readonly hasHeights: boolean;
  /** Takes note of a cell's new kind. Returns the cells that now block differently, if any do. */
  block(x: number, y: number, kind: TileKind): Bounds | undefined;
  canSee(from: Eye, to: Point, radius: number): boolean;
  /** Fills `field` with the cells that `canSee` allows. */
  look(from: Eye, radius: number, field: Field): void;
  /** The cells on which the result of that look depends. They may reach over a seam. */
  boundsOf(from: Eye, radius: number, field: Field): Bounds;
}

/**
 * The rule for one shape of cell, on level ground that does not wrap. `opaque` cells block sight. The `walls` are those of
 * them that block movement too.
 */
export interface FlatSight {
  canSee(opaque: BitGrid, walls: BitGrid, a: Point, b: Point, radius: number): boolean;
  look(opaque: BitGrid, walls: BitGrid, x: number, y: number, radius: number, field: Field): void;
}
