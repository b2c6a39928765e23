// The names by which the option `walls` picks shapes, and the choices that are offered when it picks none.
import { checkName } from '../../../core/check.js';
import { type ErrorChoice, quote } from '../../../core/errors.js';
import { checkLimit } from '../../../core/limits.js';
import { parseColour } from '../../../draw/colour.js';
import type { MapFile } from '../../map-file.js';
import { toHex } from '../../rooms/colours.js';
import { counted } from '../tally.js';
import type { Names, Shape } from './shapes.js';

/** A name without one of these prefixes tries them in this order. */
const WAYS = ['id', 'class', 'fill', 'stroke'] as const;
export type Way = (typeof WAYS)[number];

/** For each way, so that all four fit in an error's message. */
const MOST_CHOICES = 7;
/** A group's id and classes count once for each shape in it. */
const MAX_NAMES = 10_000_000;

/** One spelling for each paint: 'black', '#000' and 'rgb(0,0,0)' are all '#000000'. */
function plainPaint(paint: string): string {
  const rgb = parseColour(paint);
  return rgb ? toHex(rgb) : paint.replace(/["']/g, '');
}

/** What a shape is filled or stroked with, if anything. */
export function paintOf({ style, element }: Shape, part: 'fill' | 'stroke'): string | undefined {
  // A line has no inside, though it inherits a fill.
  if (part === 'fill' && /(^|:)(line|image)$/.test(element.name)) return undefined;
  const paint = style[part] ?? (part === 'fill' ? 'black' : 'none');
  if (/^(none|transparent)$/i.test(paint)) return undefined;
  return plainPaint(/^currentcolor$/i.test(paint) ? (style.color ?? 'black') : paint);
}

export class ShapeNames {
  readonly #file: MapFile;
  readonly #shapes = new Map<string, Shape[]>();

  constructor(file: MapFile, shapes: readonly Shape[]) {
    this.#file = file;
    let entries = 0;
    const list = (name: string, shape: Shape) => {
      checkLimit(++entries, MAX_NAMES, 'ids and classes of shapes');
      const named = this.#shapes.get(name);
      if (!named) this.#shapes.set(name, [shape]);
      else if (named.at(-1) !== shape) named.push(shape);
    };
    for (const shape of shapes) {
      for (let names: Names | undefined = shape.names; names; names = names.outer) {
        for (const name of names.own) list(name, shape);
      }
      if (shape.hidden || /hidden|collapse/.test(shape.style.visibility ?? '')) continue;
      for (const part of ['fill', 'stroke'] as const) {
        const paint = paintOf(shape, part);
        if (paint) list(`${part}:${paint}`, shape);
      }
    }
  }

  /** The shapes that a name picks, and the way in which it does. */
  find(name: unknown): { way: Way; shapes: readonly Shape[] } {
    const text = checkName(name, 'Each name in the option "walls"');
    const prefix = WAYS.find((way) => text.startsWith(`${way}:`));
    const rest = (prefix ? text.slice(prefix.length + 1) : text).trim();
    for (const fold of [(name: string) => name, (name: string) => name.normalize().toLowerCase()]) {
      for (const way of prefix ? [prefix] : WAYS) {
        const wanted = fold(`${way}:${way === 'fill' || way === 'stroke' ? plainPaint(rest) : rest}`);
        const shapes = [...this.#shapes].flatMap(([known, named]) => (fold(known) === wanted ? named : []));
        if (shapes.length) return { way, shapes };
      }
    }
    return this.offer(`No shape in this SVG is named ${quote(text)}.`);
  }

  /** Refuses the file, and lists the choices. */
  offer(problem: string): never {
    return this.#file.ambiguous(`${problem} Choose with the option "walls":`, this.choices());
  }

  /** First any names that speak of walls, and then of each way those with the most shapes. */
  choices(): ErrorChoice[] {
    const speaksOfWalls = (name: string) => /wall|collision/i.test(name);
    const ranked = [...this.#shapes].sort(
      ([one, ones], [other, others]) => +speaksOfWalls(other) - +speaksOfWalls(one) || others.length - ones.length,
    );
    const choices = ['fill', 'stroke', 'id', 'class']
      .flatMap((way) => ranked.filter(([name]) => name.startsWith(`${way}:`)).slice(0, MOST_CHOICES))
      .sort(([one], [other]) => +speaksOfWalls(other) - +speaksOfWalls(one))
      .map(([name, { length }]): ErrorChoice => {
        const way = name.slice(0, name.indexOf(':'));
        const label = `${way[0].toUpperCase()}${way.slice(1)} ${quote(name.slice(way.length + 1))}`;
        return { label: `${label}, ${counted(length, 'shape')}`, options: { walls: name } };
      });
    return [...choices, { label: 'No walls', options: { walls: [] } }];
  }
}
