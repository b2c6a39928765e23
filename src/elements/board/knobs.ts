import type { Point } from '../../core/point.js';
import { circle, layer, line, type Pen, polyline, type Shape, shape } from '../../draw/vector/shape.js';
import { distance, TURN } from '../../vector/geometry/plane.js';
import { around, direction } from './edits.js';

/** What is dragged to turn or reshape the selection. */
export interface Knob {
  /** The point that it moves. */
  readonly at: Point;
  /** Where it is drawn: there, or on a stalk. */
  readonly shown: Point;
  /** Where the stalk begins, if not `at`. */
  readonly root?: Point;
}

/** In pixels: points that are closer than ROOM get stalks, so that their knobs leave the line itself to be pressed. */
const [ROOM, STALK] = [64, 30];

/** On a short line the ends' stalks point outward, and the others to each side in turn. */
export function knobsAlong(points: readonly Point[], { pixel }: Pen): Knob[] {
  return points.map((at, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (![before, after].some((other) => other && distance(other, at) < ROOM * pixel)) return { at, shown: at };
    const angle =
      before && after ? direction(before, after) + (index % 2 ? -1 : 1) * (TURN / 4) : direction(before ?? after, at);
    return { at, shown: around(at, angle, STALK * pixel) };
  });
}

export function knobOnRim(centre: Point, radius: number, { pixel }: Pen): Knob {
  return { at: around(centre, 0, radius), shown: around(centre, 0, Math.max(radius, STALK * pixel)) };
}

export function knobLayer(knobs: readonly Knob[], pen: Pen, nameOf: (number: number) => string): Shape {
  const { theme, pixel } = pen;
  const shapes = knobs.map(({ at, shown, root = at }, index) => {
    const control = { 'data-handle': index, role: 'button', tabindex: 0, 'aria-label': nameOf(index + 1) };
    return shape('g', {}, [
      line(polyline([root, shown]), theme.text, pixel),
      circle(shown, 5 * pixel, { fill: theme.text, stroke: theme.ground, 'stroke-width': 2 * pixel }),
      circle(shown, 12 * pixel, { ...control, fill: 'transparent', 'stroke-width': 2 * pixel }),
    ]);
  });
  return layer('knobs', shapes);
}

export const outlineShape = (points: readonly Point[], { theme, pixel }: Pen): Shape =>
  layer('picked', [line(polyline(points), theme.focus, 20 * pixel, { opacity: 0.35 })]);

export function cursorShape(at: Point, { theme, pixel }: Pen): Shape {
  const arm = (quarter: number) => polyline([5, 14].map((gap) => around(at, (quarter * TURN) / 4, gap * pixel)));
  const d = [0, 1, 2, 3].map(arm).join('');
  return layer('cursor', [line(d, theme.ground, 5 * pixel), line(d, theme.focus, 2 * pixel)]);
}

/** The number of the knob that an element is, if it is one. */
export const knobOf = (target: Element): number | undefined =>
  target.hasAttribute('data-handle') ? Number(target.getAttribute('data-handle')) : undefined;
