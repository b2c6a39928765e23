// The check of check.ts, for all the cells in a unit's range. What is the same for every cell is asked only once.
import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import type { TileKind } from '../grid/tiles.js';
import { boundsAround, EVERYWHERE, intersection } from '../grid/topology/bounds.js';
import type { GridView } from '../grid/view.js';
import type { Action } from './action.js';
import { isFor } from './check.js';

type KindTest = (kind: TileKind | undefined) => boolean;

const kindTests = new WeakMap<Action['qualifies'], KindTest>();

/** The kind of tile in a cell, by a view's knowledge or by a world's. */
export function kindAt(source: Pick<GridView, 'tile' | 'tileKind'>, at: Point): TileKind | undefined {
  const name = source.tile(at);
  return name === undefined ? undefined : source.tileKind(name);
}

/** A `qualifies` for the undiscovered cells of some kinds. `findTargets` asks it once for each kind, and not for each cell. */
export function byKindUntilDiscovered(test: KindTest): Action['qualifies'] {
  const qualifies: Action['qualifies'] = (view, at) => test(kindAt(view, at)) && !view.discovered(at);
  kindTests.set(qualifies, test);
  return qualifies;
}

/**
 * In reading order, with the cells that other orders have claimed. Making and freezing points takes longer than finding
 * them, so those of an `earlier` result are used again.
 */
export function findTargets(
  view: GridView,
  action: Required<Action>,
  unit: SeenEntity,
  earlier: readonly Point[],
): Point[] {
  if (unit.owner !== view.player || !isFor(action, unit)) return [];
  const { topology, tiles, kinds, bounds, discovered, width } = view[INTERNALS].knowledge;
  const { range, unseen } = action;
  const kindTest = kindTests.get(action.qualifies);
  const mayQualify = Uint8Array.from(kinds, (kind) => +((unseen || kind !== undefined) && (kindTest?.(kind) ?? true)));
  const targets: Point[] = [];
  let next = 0;
  for (const part of topology.partsOnMap(boundsAround(unit, range))) {
    const { left, top, right, bottom } = intersection(part, unseen ? EVERYWHERE : bounds);
    for (let y = top; y <= bottom; y++) {
      for (let x = left, cell = y * width + left; x <= right; x++, cell++) {
        if (mayQualify[tiles[cell]] === 0 || (range !== Infinity && !topology.inRange(unit, x, y, range))) continue;
        while (next < earlier.length && earlier[next].y * width + earlier[next].x < cell) next++;
        const isEarlier = next < earlier.length && earlier[next].x === x && earlier[next].y === y;
        const at = isEarlier ? earlier[next] : { x, y };
        const qualifies = kindTest ? discovered.size === 0 || !discovered.has(cell) : action.qualifies(view, at);
        if (qualifies && action.reaches(view, unit, at)) targets.push(isEarlier ? at : Object.freeze(at));
      }
    }
  }
  return topology.wrap ? targets.sort((a, b) => a.y - b.y || a.x - b.x) : targets;
}
