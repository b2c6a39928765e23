// The one check. A button, a unit list, a new order and an old one at the end of the turn are all judged by these two
// halves, and both see only the view. targets.ts makes the same check on many cells at once.

import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import type { Topology } from '../grid/topology/topology.js';
import type { GridView } from '../grid/view.js';
import type { Action } from './action.js';
import type { OrderReason } from './order.js';

export function cellProblem(view: GridView, action: Required<Action>, at: Point): OrderReason | undefined {
  const fog = view.fog(at);
  if (fog === 'outside') return 'wrong-tile';
  if (fog === 'unseen' && !action.unseen) return 'unseen';
  return action.qualifies(view, at) ? undefined : 'wrong-tile';
}

export function unitProblem(
  view: GridView,
  action: Required<Action>,
  unit: SeenEntity | undefined,
  at: Point,
): OrderReason | undefined {
  // One answer for a unit that is another's and for one that never was, so that ids cannot be probed.
  if (!unit || unit.owner !== view.player) return 'no-unit';
  if (!isFor(action, unit)) return 'wrong-unit';
  return topologyOf(view).inRange(unit, at.x, at.y, action.range) && action.reaches(view, unit, at)
    ? undefined
    : 'out-of-reach';
}

const topologyOf = (view: GridView): Topology => view[INTERNALS].knowledge.topology;

export const isFor = (action: Action, unit: { kind?: string }): boolean => action.units.includes(unit.kind as string);
