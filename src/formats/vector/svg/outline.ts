// A shape as straight lines on the map.
import svgpath from 'svgpath';
import { checkLimit } from '../../../core/limits.js';
import { type Point, samePoint } from '../../../core/point.js';
import { between, distance } from '../../../vector/geometry/plane.js';
import type { MapFile } from '../../map-file.js';
import { tagOf } from './document.js';
import type { Shape } from './shapes.js';
import { lengthOf, numbersIn } from './space.js';

/** Above the limit on walls, since shapes that are joined lose many of their points. */
const MAX_POINTS = 1_000_000;

/** The `d` of a path that draws the same. Text and images have none. */
function pathOf({ element, viewport }: Shape): string {
  const { attributes } = element;
  const across = (name: string) => lengthOf(attributes[name], viewport.width);
  const down = (name: string) => lengthOf(attributes[name], viewport.height);
  const at = (x: string, y: string) => [across(x) ?? 0, down(y) ?? 0];
  const radii = () => [across('rx') ?? down('ry') ?? 0, down('ry') ?? across('rx') ?? 0];
  const tag = tagOf(element);
  switch (tag) {
    case 'path':
      return attributes.d ?? '';
    case 'line':
      return `M${at('x1', 'y1')}L${at('x2', 'y2')}`;
    case 'polyline':
    case 'polygon': {
      const numbers = numbersIn(attributes.points);
      if (numbers.length % 2) numbers.pop();
      return numbers.length ? `M${numbers}${tag === 'polygon' ? 'Z' : ''}` : '';
    }
    case 'rect':
      return roundedBox(at('x', 'y'), at('width', 'height'), radii());
    case 'circle':
    case 'ellipse': {
      const radius = lengthOf(attributes.r, Math.hypot(viewport.width, viewport.height) / Math.SQRT2) ?? 0;
      const [rx, ry] = tag === 'circle' ? [radius, radius] : radii();
      const [x, y] = at('cx', 'cy');
      return roundedBox([x - rx, y - ry], [2 * rx, 2 * ry], [rx, ry]);
    }
    // These two stand for the viewport that clips what is in them.
    case 'svg':
    case 'symbol':
      return roundedBox([0, 0], [viewport.width, viewport.height], [0, 0]);
    default:
      return '';
  }
}

function roundedBox([left, top]: number[], [width, height]: number[], radii: number[]): string {
  if (!(width > 0 && height > 0)) return '';
  const [right, bottom] = [left + width, top + height];
  const [rx, ry] = [Math.min(radii[0], width / 2), Math.min(radii[1], height / 2)];
  if (!(rx > 0 && ry > 0)) return `M${left} ${top}H${right}V${bottom}H${left}Z`;
  const arcTo = (x: number, y: number) => `A${rx} ${ry} 0 0 1 ${x} ${y}`;
  return `M${left + rx} ${top}H${right - rx}${arcTo(right, top + ry)}V${bottom - ry}${arcTo(right - rx, bottom)}
    H${left + rx}${arcTo(left, bottom - ry)}V${top + ry}${arcTo(left + rx, top)}Z`;
}

/** The point of a Bézier curve at t, from its ends and the control points between them. */
function onCurve(points: readonly Point[], t: number): Point {
  if (points.length === 1) return points[0];
  return onCurve(
    points.slice(1).map((next, index) => between(points[index], next, t)),
    t,
  );
}

/** How many equal steps of t keep the chords within `tolerance` of the curve, by Wang's formula. */
function stepsFor(points: readonly Point[], tolerance: number): number {
  const degree = points.length - 1;
  const bends = points
    .slice(2)
    .map((last, index) => 2 * distance(between(points[index], last, 0.5), points[index + 1]));
  return Math.max(1, Math.ceil(Math.sqrt((degree * (degree - 1) * Math.max(0, ...bends)) / (8 * tolerance))));
}

export class Outliner {
  #points = 0;

  /** No line strays from its curve by more than `tolerance`, and no point may lie beyond `farthest`. */
  constructor(
    readonly file: MapFile,
    readonly tolerance: number,
    readonly farthest: number,
  ) {}

  /** One polyline for each subpath. A closed one ends on its first point. */
  linesOf(shape: Shape): Point[][] {
    const path = svgpath(pathOf(shape));
    if (path.err) this.file.fail(`This shape cannot be read: ${path.err.replace('SvgPath: ', '')}.`, shape.element);
    const lines: Point[][] = [];
    let line: Point[] = [];
    const placed = path
      .abs()
      .unshort()
      .unarc()
      .matrix([...shape.matrix]);
    placed.iterate(([command, ...numbers], _, x, y) => {
      // A path may go on after Z without a move, from where it closed.
      if (command === 'M' || line.length === 0) {
        line = command === 'M' ? [] : [{ x, y }];
        lines.push(line);
      }
      const ends = command === 'H' ? [numbers[0], y] : command === 'V' ? [x, numbers[0]] : numbers;
      const curve = [{ x, y }, ...(/z/i.test(command) ? [line[0]] : pairs(ends as number[]))];
      if (!curve.every((at) => Math.abs(at.x) <= this.farthest && Math.abs(at.y) <= this.farthest)) {
        this.file.fail('This shape reaches too far outside the picture.', shape.element);
      }
      const steps = stepsFor(curve, this.tolerance);
      this.#points += steps;
      checkLimit(this.#points, MAX_POINTS, 'points in the shapes that are walls');
      for (let step = 1; step < steps; step++) line.push(onCurve(curve, step / steps));
      line.push(curve[curve.length - 1]);
      if (/z/i.test(command)) line = [];
    });
    return lines.filter((points) => points.some((at) => !samePoint(at, points[0])));
  }
}

const pairs = (numbers: readonly number[]): Point[] =>
  numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
