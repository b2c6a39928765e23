import type { Point } from '../../core/point.js';
import type { VectorDoor } from '../../vector/doors.js';
import type { Segment, Size } from '../../vector/geometry/plane.js';
import type { Piece } from '../../vector/pieces.js';
import { type Attributes, escapeXml, short, tag } from '../svg.js';
import type { Theme } from '../theme.js';
import type { WallLooks } from './looks.js';

export type { WallLooks };

/** An SVG element as data. Files and elements draw the same shapes, so an export looks like the screen. */
export interface Shape {
  readonly name: string;
  readonly attributes: Attributes;
  /** Its children, or its text. */
  readonly content: readonly Shape[] | string;
  /** Tells it from its siblings over time, so that an element keeps its focus and its transitions. */
  readonly key?: string;
}

export type Shapes = readonly (Shape | false | undefined)[];

/** Something on the map that a user can press. */
export type Part =
  | ({ readonly type: 'door' } & Required<VectorDoor>)
  | { readonly type: 'piece'; readonly id: string; readonly piece: Piece; readonly segment?: number }
  | { readonly type: 'agent'; readonly id: string; readonly name: string; readonly at: Point };

/** How shapes are drawn. */
export interface Pen {
  readonly theme: Theme;
  readonly looks?: WallLooks;
  /** The map units in a pixel. */
  readonly pixel: number;
  /** The unit of line widths and tokens: a pixel, but less on a small map and more on a large one. */
  readonly ink: number;
  readonly flipped: boolean;
  /** The attributes that make a part a control. Without them it gets no hit area. */
  readonly control?: (part: Part) => Attributes | undefined;
}

/** The width of a hit area, in pixels. */
const HIT = 28;

export function penFor({ width, height }: Size, scale: number, rest: Omit<Pen, 'pixel' | 'ink'>): Pen {
  const weight = Math.min(Math.max((Math.max(width, height) * scale) / 800, 0.75), 1.25);
  return { ...rest, pixel: 1 / scale, ink: weight / scale };
}

export const present = (shapes: Shapes): Shape[] => shapes.filter((each): each is Shape => !!each);

export const shape = (name: string, attributes: Attributes, content: Shapes | string = '', key?: string): Shape => ({
  name,
  attributes,
  content: typeof content === 'string' ? content : present(content),
  key,
});

export const layer = (name: string, shapes: Shapes): Shape => shape('g', { class: name }, shapes, name);

export const line = (d: string, stroke: string, width: number, more?: Attributes): Shape =>
  shape('path', { d, fill: 'none', stroke, 'stroke-width': width, ...more });

/** The padded area that takes the pointer, and lights up on hover and focus. */
export const hitLine = (d: string, { theme, pixel }: Pen): Shape =>
  line(d, theme.focus, HIT * pixel, { class: 'hit', opacity: 0 });

export const hitCircle = (at: Point, radius: number, { theme, pixel }: Pen): Shape =>
  circle(at, Math.max(radius + 4 * pixel, (HIT / 2) * pixel), { class: 'hit', fill: theme.focus, opacity: 0 });

export const circle = ({ x, y }: Point, r: number, more: Attributes): Shape =>
  shape('circle', { cx: x, cy: y, r, ...more });

export const dashes = (on: number, off: number, { ink }: Pen): Attributes => ({
  'stroke-dasharray': `${short(on * ink)} ${short(off * ink)}`,
});

const pair = ({ x, y }: Point) => `${short(x)} ${short(y)}`;

export const polyline = (points: readonly Point[]): string => (points.length ? `M${points.map(pair).join('L')}` : '');
export const segmentsPath = (segments: readonly Segment[]): string =>
  segments.map(({ a, b }) => polyline([a, b])).join('');
export const translate = (at: Point): string => `translate(${pair(at)})`;
export const rotate = (radians: number): string => `rotate(${short((radians * 180) / Math.PI)})`;

/** Remembers a result for as long as its frozen argument lives, so that a redraw costs only what changed. */
export function memo<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

export const ringPath = memo((ring: readonly Point[]) => (ring.length ? `${polyline(ring)}Z` : ''));

export const ringsPath = memo((rings: readonly (readonly Point[])[]) => rings.map(ringPath).join(''));

export const toMarkup = ({ name, attributes, content }: Shape): string =>
  tag(name, attributes, typeof content === 'string' ? escapeXml(content) : content.map(toMarkup));
