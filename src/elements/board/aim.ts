// What lies near a point of the map. Walls are one path in the DOM, so they are found by geometry, and lamps and marks
// with them.
import type { Board } from '../../board/board.js';
import type { Mark } from '../../board/marks.js';
import type { Point } from '../../core/point.js';
import { textBox } from '../../draw/vector/marks.js';
import type { Pen } from '../../draw/vector/shape.js';
import { along, between, distance, distanceToSegment, point, type Segment } from '../../vector/geometry/plane.js';
import type { CheckedWall } from '../../vector/level.js';

/** What is being edited, other than an agent or a piece. */
export type Picked =
  | { readonly type: 'wall'; readonly wall: CheckedWall }
  | { readonly type: 'door' | 'light' | 'mark'; readonly id: string };

function nearest<T>(items: Iterable<T>, away: (item: T) => number, reach: number): T | undefined {
  let best: T | undefined;
  let least = reach;
  for (const item of items) {
    const gap = away(item);
    if (gap <= least) [best, least] = [item, gap];
  }
  return best;
}

const nearestSegment = <T extends Segment>(segments: readonly T[], at: Point, reach: number) =>
  nearest(segments, ({ a, b }) => distanceToSegment(a, b, at), reach);

export function nearestEnd(segments: readonly Segment[], at: Point, reach: number): Point | undefined {
  const segment = nearest(segments, ({ a, b }) => Math.min(distance(a, at), distance(b, at)), reach);
  return segment && (distance(segment.a, at) <= distance(segment.b, at) ? segment.a : segment.b);
}

/** The nearest end within reach, or else the nearest place on a segment. A gap that is left would let sight through. */
export function snapped(segments: readonly Segment[], at: Point, reach: number): Point | undefined {
  const end = nearestEnd(segments, at, reach);
  const on = end ? undefined : nearestSegment(segments, at, reach * 0.7);
  if (!on) return end;
  const { x, y } = between(on.a, on.b, along(on.a, on.b, at));
  return point(x, y);
}

function distanceToMark(mark: Mark, at: Point, pen: Pen): number {
  const { kind, points, text } = mark;
  const box = textBox(mark, pen);
  if (text && Math.abs(at.x - box.x) <= box.width / 2 && Math.abs(at.y - box.y) <= box.height / 2) return 0;
  if (kind === 'text') return Infinity;
  return Math.min(...points.slice(1).map((end, index) => distanceToSegment(points[index], end, at)));
}

/** The topmost thing within reach. Without `editing` only marks count. */
export function pickAt(board: Board, at: Point, reach: number, pen: Pen, editing: boolean): Picked | undefined {
  const mark = nearest(board.page.marks, (each) => distanceToMark(each, at, pen), reach);
  if (mark || !editing) return mark && { type: 'mark', id: mark.id };
  const { walls, doors, lights = [] } = board.level;
  const light = nearest(lights, (each) => distance(each, at), reach);
  if (light) return { type: 'light', id: light.id };
  const found = nearestSegment([...walls, ...doors], at, reach);
  return found && ('id' in found ? { type: 'door', id: found.id } : { type: 'wall', wall: found });
}
