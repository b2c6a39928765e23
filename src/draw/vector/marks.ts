import type { Mark } from '../../board/marks.js';
import type { Point } from '../../core/point.js';
import { between, distance } from '../../vector/geometry/plane.js';
import { colourIn } from '../grid/looks.js';
import type { Attributes } from '../svg.js';
import { line, memo, type Pen, polyline, type Shape, shape, translate } from './shape.js';

/** In ink. */
const [FONT, LEADING, HEAD] = [16, 20, 14];

const pathOf = memo(polyline);

export function markShape(mark: Mark, pen: Pen, control?: Attributes): Shape {
  const { id, kind, points, text, colour = 'text' } = mark;
  const { theme, ink } = pen;
  const d = kind === 'text' ? '' : pathOf(points) + (kind === 'arrow' ? headPath(points, ink) : '');
  const shapes = [
    d !== '' && line(d, theme.ground, 6.5 * ink, { opacity: 0.7 }),
    d !== '' && line(d, 'currentColor', 3.5 * ink),
    text !== undefined && textShape(text, textBox(mark, pen), pen),
  ];
  return shape('g', { 'data-mark': id, class: kind, color: colourIn(theme, colour), ...control }, shapes, id);
}

/** Points away from a place a head's length back, since the last stretch of a drawn line may go any way. */
function headPath(points: readonly Point[], ink: number): string {
  const tip = points[points.length - 1];
  const tail = [...points].reverse().find((at) => distance(at, tip) >= HEAD * ink) ?? points[0];
  const back = Math.atan2(tail.y - tip.y, tail.x - tip.x);
  const barb = (turn: number) => ({
    x: tip.x + HEAD * ink * Math.cos(back + turn),
    y: tip.y + HEAD * ink * Math.sin(back + turn),
  });
  return polyline([barb(-0.5), tip, barb(0.5)]);
}

/** The middle of a mark's text, and about how large it is. */
export function textBox({ kind, points, text = '' }: Mark, { ink }: Pen): Point & { width: number; height: number } {
  const half = (points.length - 1) / 2;
  const { x, y } = kind === 'text' ? points[0] : between(points[Math.floor(half)], points[Math.ceil(half)], 0.5);
  const rows = text.split('\n');
  const longest = Math.max(...rows.map((row) => row.length));
  return { x, y, width: (longest * 0.6 + 1) * FONT * ink, height: (rows.length * LEADING + 6) * ink };
}

/** It stays upright from either side. Set in units of ink, because browsers set very small font sizes badly. */
function textShape(text: string, at: Point, { theme, ink, flipped }: Pen): Shape {
  const rows = text.split('\n');
  const attributes = {
    transform: `${translate(at)} scale(${ink.toPrecision(5)})${flipped ? ' rotate(180)' : ''}`,
    'text-anchor': 'middle',
    'font-size': FONT,
    'font-weight': 700,
    fill: 'currentColor',
    stroke: theme.ground,
    'stroke-width': 4,
    'paint-order': 'stroke',
  };
  const y = (index: number) => FONT / 3 + (index - (rows.length - 1) / 2) * LEADING;
  return shape(
    'g',
    attributes,
    rows.map((row, index) => shape('text', { y: y(index) }, row)),
  );
}
