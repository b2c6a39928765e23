// The measures of an SVG map, in pixels, and the small shapes that its parts share.
import type { Point } from '../../core/point.js';
import { COMPASS } from '../../rooms/directions.js';
import { type Attributes, type Box, escapeXml, short, tag } from '../svg.js';
import type { Theme } from '../theme.js';
import type { Extent } from './chunks.js';
import type { Way } from './ends.js';
import { isFaint, kindColours } from './kinds.js';
import { widthOf } from './names.js';
import type { Scene } from './scene.js';
import type { Words } from './words.js';

/** A cell, and the room in its middle. */
export const CELL = { width: 160, height: 108 };
export const ROOM = { width: 108, height: 56 };
export const DASHES = '5 5';

/** The colours of a kind of room. */
interface KindStyle {
  readonly fill: string;
  readonly stroke: string;
}

/** What is drawn, and with which colours and words. The element's colours are custom properties. */
export interface Look {
  readonly scene: Scene;
  readonly theme: Theme;
  readonly words: Words;
  readonly kinds: ReadonlyMap<string | undefined, KindStyle>;
}

export function lookOf(scene: Scene, theme: Theme, words: Words, recolour = (colour: string, _kind: string) => colour) {
  const kinds = new Map<string | undefined, KindStyle>();
  for (const [kind, colour] of kindColours(scene)) {
    const fill = recolour(colour, kind);
    kinds.set(kind, { fill, stroke: isFaint(colour) ? theme.muted : fill });
  }
  return { scene, theme, words, kinds } satisfies Look;
}

export const toPixels = ({ x, y }: Point): Point => ({ x: x * CELL.width, y: y * CELL.height });

export function boundsOf({ left, top, right, bottom }: Extent): Box {
  const [first, last] = [
    toPixels({ x: Math.ceil(left) - 0.6, y: Math.ceil(top) - 0.6 }),
    toPixels({ x: Math.floor(right) + 0.6, y: Math.floor(bottom) + 0.6 }),
  ];
  return { ...first, width: last.x - first.x, height: last.y - first.y };
}

export const pair = ({ x, y }: Point): string => `${short(x)} ${short(y)}`;

export function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The point `out` pixels beyond a room's edge on this side, and the angle in degrees at which that side faces. */
export function beyond(room: Point, side: Point, out: number): Point & { angle: number } {
  const way = toPixels(side);
  const reach = side.y ? (Math.hypot(way.x, way.y) * ROOM.height) / 2 / CELL.height : ROOM.width / 2;
  const at = towards(toPixels(room), toPixels({ x: room.x + side.x, y: room.y + side.y }), reach + out);
  return { ...at, angle: (Math.atan2(way.y, way.x) * 180) / Math.PI };
}

export const placed = (at: Point & { angle?: number }): string =>
  `translate(${pair(at)})${at.angle ? ` rotate(${short(at.angle)})` : ''}`;

/** Text that is centred on a point. */
export function label({ x, y }: Point, text: string, size: number, fill: string, more?: Attributes): string {
  const attributes = { x, y: y + size * 0.35, 'font-size': size, 'text-anchor': 'middle', fill, ...more };
  return tag('text', attributes, escapeXml(text));
}

/** In ems. There is no font to measure, so capitals are taken to be a quarter wider than the rest. */
export const emsOf = (text: string, { bold = false } = {}): number =>
  (widthOf(text) + text.replace(/[^\p{Lu}mw]/gu, '').length / 4) * (bold ? 0.61 : 0.56);

/** A way to the unexplored is thin with short dashes. One that can be taken only at times has long dashes. */
export function strokeOf(way: Way, { scene, theme }: Look): Attributes {
  const isUnexplored = scene.leadsToUnexplored(way);
  return {
    fill: 'none',
    stroke: theme.corridor,
    'stroke-width': !isUnexplored && COMPASS.has(way.direction) ? 3.5 : 2,
    'stroke-dasharray': way.conditional ? '11 5' : isUnexplored ? DASHES : undefined,
  };
}
