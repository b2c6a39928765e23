// What a world answers of its geometry alone, whatever the light and whoever asks.
import { checkDistance, checkFinite, checkObject } from '../core/check.js';
import { checkPoint, type Point } from '../core/point.js';
import { distance, onMap, TURN } from './geometry/plane.js';
import { checkOnMap } from './level.js';
import { SIGHT } from './mesh/masks.js';
import { findPath } from './path/search.js';
import { expand, type Viewer } from './sight/expand.js';
import { outline } from './sight/outline.js';
import type { Truth } from './truth.js';

export function sightPolygon(truth: Truth, viewer: Viewer): readonly Point[] {
  const { x, y } = checkOnMap(truth.level, viewer, 'A viewer');
  const { range = Infinity, facing = 0, angle = TURN } = viewer;
  checkDistance(range, 'The range');
  const checked = { x, y, range, facing: checkFinite(facing, 'The facing'), angle: checkDistance(angle, 'The angle') };
  const { mesh } = truth.obstacles;
  return outline(mesh, checked, expand(mesh, checked, SIGHT));
}

export function hasLineOfSight(truth: Truth, a: Point, b: Point, range: number): boolean {
  const apart = distance(checkPoint(a, 'The first position'), checkPoint(b, 'The second position'));
  if (apart > checkDistance(range, 'The range') || !onMap(truth.level, a) || !onMap(truth.level, b)) return false;
  return truth.obstacles.mesh.lineIsClear(a, b, SIGHT);
}

export function shortestPath(
  truth: Truth,
  from: Point,
  to: Point,
  options: { readonly radius?: number },
): readonly Point[] | undefined {
  const { radius = 0 } = checkObject(options, 'The options', ['radius']);
  checkDistance(radius, 'The radius');
  return findPath(truth.obstacles.mesh, checkPoint(from, 'The start'), checkPoint(to, 'The goal'), radius);
}
