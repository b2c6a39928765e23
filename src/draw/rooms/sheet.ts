import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import type { Box } from '../svg.js';
import { type Ink, ink, type TextOptions } from '../terminal.js';
import { graphemes, widthOf } from './names.js';

// The arms of a character of line, as bits.
const UP = 1;
const RIGHT = 2;
const DOWN = 4;
const LEFT = 8;
const LINES = { unicode: ' │─╰││╭├─╯─┴╮┤┬┼', ascii: ' |-+||++-+-+++++' };

/** A line to an unexplored room is dotted, and one that can be taken only at times is dashed. */
export type LineStyle = 'solid' | 'dotted' | 'dashed';

const STYLES: Record<LineStyle, Record<string, string | undefined>> = {
  solid: {},
  dotted: { '│': '╎', '─': '╌', '|': ':', '-': '.' },
  dashed: { '│': '┇', '─': '┅', '╲': '┅', '╱': '┅', '|': '~', '-': '~', '\\': '~', '/': '~' },
};

interface Cell {
  /** Empty behind a wide character. */
  readonly text: string;
  readonly ink?: Ink;
  readonly arms?: number;
}

/** A window on an endless sheet of characters. What is written outside it is dropped. */
export class Sheet {
  readonly #window: Box;
  readonly #options: TextOptions;
  readonly #rows: (Cell | undefined)[][];

  constructor(window: Box, options: TextOptions) {
    checkLimit(window.width * window.height, 4 * MAX_CELLS, 'characters in a text map');
    this.#window = window;
    this.#options = options;
    this.#rows = Array.from({ length: window.height }, () => []);
  }

  shows({ x, y }: Point): boolean {
    const { x: left, y: top, width, height } = this.#window;
    return x >= left && x < left + width && y >= top && y < top + height;
  }

  at({ x, y }: Point): Cell | undefined {
    return this.#rows[y - this.#window.y]?.[x - this.#window.x];
  }

  /** Whether `width` columns from here are in the window, and blank. */
  isFree({ x, y }: Point, width: number): boolean {
    for (let at = { x, y }; at.x < x + width; at.x++) if (!this.shows(at) || this.at(at)) return false;
    return true;
  }

  write({ x, y }: Point, text: string, colour?: Ink): void {
    if (!this.shows({ x: this.#window.x, y })) return;
    for (const grapheme of graphemes(text)) {
      const width = widthOf(grapheme);
      if (width > 0 && this.shows({ x, y }) && this.shows({ x: x + width - 1, y })) {
        for (let part = 0; part < width; part++)
          this.#set({ x: x + part, y }, { text: part ? '' : grapheme, ink: colour });
      }
      x += width;
    }
  }

  /** A level or upright line, which joins those that it meets. */
  line(from: Point, to: Point, colour: Ink, style: LineStyle): void {
    const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
    const [ahead, behind] = dx ? (dx > 0 ? [RIGHT, LEFT] : [LEFT, RIGHT]) : dy > 0 ? [DOWN, UP] : [UP, DOWN];
    const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    // Only the steps that are in the window, since a corridor may be far longer than that.
    const { x, y, width, height } = this.#window;
    const edges = dx ? [x - from.x, x + width - from.x] : [y - from.y, y + height - from.y];
    const [first, last] = edges.map((distance) => distance * (dx || dy || 1)).sort((a, b) => a - b);
    for (let step = Math.max(first, 0); step <= Math.min(last, length); step++) {
      const at = { x: from.x + dx * step, y: from.y + dy * step };
      const arms = (this.at(at)?.arms ?? 0) | (step < length ? ahead : 0) | (step > 0 ? behind : 0);
      const text = LINES[this.#options.ascii ? 'ascii' : 'unicode'][arms];
      this.#set(at, { text: STYLES[style][text] ?? text, ink: colour, arms });
    }
  }

  /** A slanted line, one stroke to a row. Where it is shallow, underscores carry it from stroke to stroke. */
  slope(from: Point, to: Point, colour: Ink, style: LineStyle): void {
    const [top, bottom] = from.y < to.y ? [from, to] : [to, from];
    const [sign, rows] = [Math.sign(bottom.x - top.x), bottom.y - top.y];
    const [falling, rising, both] = this.#options.ascii ? '\\/X' : '╲╱╳';
    const [stroke, other] = sign > 0 ? [falling, rising] : [rising, falling];
    const columnAt = (row: number) => top.x + Math.round(((bottom.x - top.x) * row) / rows);
    for (let row = 0; row <= rows; row++) {
      const at = { x: columnAt(row), y: top.y + row };
      const old = this.at(at);
      const text = old?.text === other || old?.text === both ? both : stroke;
      if (!old?.arms) this.write(at, STYLES[style][text] ?? text, colour);
      for (let x = at.x + sign; row < rows && sign * (columnAt(row + 1) - x) > 0; x += sign) {
        if (!this.at({ x, y: at.y })) this.write({ x, y: at.y }, '_', colour);
      }
    }
  }

  /** The lines, without the blank ones above and below, or a blank margin. */
  toLines(): string[] {
    const margin = this.#rows.reduce(
      (least, row) => (row.length ? Math.min(least, row.findIndex(Boolean)) : least),
      Infinity,
    );
    const rows = this.#rows.slice(
      this.#rows.findIndex((row) => row.length),
      this.#rows.findLastIndex((row) => row.length) + 1,
    );
    return rows.map((row) => {
      let [line, run, colour] = ['', '', undefined as Ink | undefined];
      for (let x = margin; x <= row.length; x++) {
        if (x === row.length || row[x]?.ink !== colour) {
          line += ink(run, colour ?? [], this.#options);
          [run, colour] = ['', row[x]?.ink];
        }
        run += row[x]?.text ?? ' ';
      }
      return line.trimEnd();
    });
  }

  #set(at: Point, cell: Cell): void {
    if (this.shows(at)) this.#rows[at.y - this.#window.y][at.x - this.#window.x] = cell;
  }
}
