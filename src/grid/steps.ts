// The geometry that worlds and views both offer. It is no secret, since it follows from the shape of the map alone.
import type { Point } from '../core/point.js';
import { checkPathOptions, type GridPathOptions } from './path/costs.js';
import { cellOf, pointOf } from './topology/cells.js';
import type { Topology } from './topology/topology.js';

/** The options of a path will do. */
export type GridStepOptions = Pick<GridPathOptions, 'directions'>;

export function neighboursOf(topology: Topology, at: Point, options: GridStepOptions): readonly Point[] {
  const directions = checkPathOptions(options).directions === 4 ? topology.sides : topology.directions;
  const cell = cellOf(at, topology);
  const cells = cell < 0 ? [] : topology.around(cell, directions);
  return Object.freeze(cells.sort((a, b) => a - b).map((other) => pointOf(other, topology.width)));
}

export function stepsBetween(topology: Topology, a: Point, b: Point, options: GridStepOptions): number {
  for (const end of [a, b]) cellOf(end, topology);
  return topology.distance(a.x, a.y, b.x, b.y, checkPathOptions(options).directions === 4 ? 2 : 1);
}
