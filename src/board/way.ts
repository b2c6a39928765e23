import { type Point, samePoint } from '../core/point.js';
import { distance } from '../vector/geometry/plane.js';
import type { Mesh } from '../vector/mesh/mesh.js';
import { findPath, type SearchSteps, searchSteps } from '../vector/path/search.js';
import { stepClear } from './footing.js';

/** Gives the obstacles as they are now, with a number that changes when they do. */
type Obstacles = () => { readonly mesh: Mesh; readonly version: number };

/** `board.findPath`, a corner at a time. If a door, a piece or a wall changes between two steps, it begins again. */
export function* wayInSteps(obstacles: Obstacles, from: Point, to: Point, radius = 0): SearchSteps {
  const { mesh, version } = obstacles();
  const steps = fromAnywhere(mesh, from, to, radius);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    yield;
    if (obstacles().version !== version) return yield* wayInSteps(obstacles, from, to, radius);
  }
}

function* fromAnywhere(mesh: Mesh, from: Point, to: Point, radius: number): SearchSteps {
  const clear = stepClear((a, b, size) => findPath(mesh, a, b, size, distance(a, b)), from, radius);
  const onward = clear && (yield* searchSteps(mesh, clear, to, radius));
  return onward && !samePoint(onward[0], from) ? [from, ...onward] : onward;
}
