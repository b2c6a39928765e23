// Lengths, transforms and viewports: how an element's own numbers become places on the map.
import svgpath from 'svgpath';
import type { Point } from '../../../core/point.js';
import type { Size } from '../../../vector/geometry/plane.js';
import type { XmlElement } from '../../xml.js';

/** As in SVG's matrix(a b c d e f). */
export type Matrix = readonly [number, number, number, number, number, number];

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const shift = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

/** Applies `inner`, and then the first. */
export const multiply = ([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix => [
  a * inner[0] + c * inner[1],
  b * inner[0] + d * inner[1],
  a * inner[2] + c * inner[3],
  b * inner[2] + d * inner[3],
  a * inner[4] + c * inner[5] + e,
  b * inner[4] + d * inner[5] + f,
];

const NUMBER = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/gi;

export const numbersIn = (text = ''): number[] => (text.match(NUMBER) ?? []).map(Number);

/** Reads a `transform`, as an attribute or as CSS in px and deg. */
export function matrixOf(transform: string | undefined): Matrix {
  if (!transform) return IDENTITY;
  // svgpath wants plain numbers, apart and on one line. It keeps its matrix to itself, so three points are put through it.
  const plain = transform
    .replace(NUMBER, ' $& ')
    .replace(/px|deg/g, '')
    .replace(/\s+/g, ' ');
  const moved: number[] = [];
  svgpath('M0 0M1 0M0 1')
    .transform(plain)
    .iterate(([, ...numbers]) => void moved.push(...numbers));
  const [e, f, x1, y1, x2, y2] = moved;
  return [x1 - e, y1 - f, x2 - e, y2 - f, e, f];
}

const PIXELS_IN: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 4 / 3, pc: 16, em: 16 };

/** A length in user units, or undefined if there is none. `whole` is what 100% stands for. */
export function lengthOf(text: string | undefined, whole: number): number | undefined {
  const value = Number.parseFloat(text ?? '');
  const unit = text?.trim().slice(-2) ?? '';
  const length = unit.endsWith('%') ? (value * whole) / 100 : value * (PIXELS_IN[unit] ?? 1);
  return Number.isFinite(length) ? length : undefined;
}

export function viewBoxOf({ attributes }: XmlElement): (Point & Size) | undefined {
  const [x, y, width, height] = numbersIn(attributes.viewBox);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Puts a viewBox into a viewport, by the rule of a `preserveAspectRatio`. */
export function fit(box: Point & Size, port: Size, rule = ''): Matrix {
  let [across, down] = [port.width / box.width, port.height / box.height];
  if (!rule.includes('none')) across = down = (rule.includes('slice') ? Math.max : Math.min)(across, down);
  const share = (axis: string) => (rule.includes(`${axis}Min`) ? 0 : rule.includes(`${axis}Max`) ? 1 : 0.5);
  const x = share('x') * (port.width - box.width * across) - box.x * across;
  const y = share('Y') * (port.height - box.height * down) - box.y * down;
  return [across, 0, 0, down, x, y];
}
