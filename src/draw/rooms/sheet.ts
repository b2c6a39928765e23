import stringWidth from 'string-width';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import type { Box } from '../svg.js';
import { type Ink, ink, type TextOptions } from '../terminal.js';
import { graphemes } from './names.js';

// The arms of a character of line, as bits.
const UP = 1;
const RIGHT = 2;
const DOWN = 4;
const LEFT = 8;
const LINES = { unicode: ' │─╰││╭├─╯─┴╮┤┬┼', ascii: ' |-+||++-+-+++++' };
const DASHED: Record<string, string | undefined> = { '│': '╎', '─': '╌', '|': ':', '-': '.' };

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

  write({ x, y }: Point, text: string, colour?: Ink): void {
    for (const grapheme of graphemes(text)) {
      const width = stringWidth(grapheme);
      if (width > 0 && this.shows({ x, y }) && this.shows({ x: x + width - 1, y })) {
        for (let part = 0; part < width; part++)
          this.#set({ x: x + part, y }, { text: part ? '' : grapheme, ink: colour });
      }
      x += width;
    }
  }

  /** A level or upright line, which joins those that it meets. */
  line(from: Point, to: Point, colour: Ink, dashed: boolean): void {
    const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
    const [ahead, behind] = dx ? (dx > 0 ? [RIGHT, LEFT] : [LEFT, RIGHT]) : dy > 0 ? [DOWN, UP] : [UP, DOWN];
    const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    for (let step = 0; step <= length; step++) {
      const at = { x: from.x + dx * step, y: from.y + dy * step };
      const arms = (this.at(at)?.arms ?? 0) | (step < length ? ahead : 0) | (step > 0 ? behind : 0);
      const text = LINES[this.#options.ascii ? 'ascii' : 'unicode'][arms];
      this.#set(at, { text: (dashed && DASHED[text]) || text, ink: colour, arms });
    }
  }

  /** A slanted line, one stroke to a row. Where it is shallow, underscores carry it from stroke to stroke. */
  slope(from: Point, to: Point, colour: Ink): void {
    const [top, bottom] = from.y < to.y ? [from, to] : [to, from];
    const [sign, rows] = [Math.sign(bottom.x - top.x), bottom.y - top.y];
    const [falling, rising, both] = this.#options.ascii ? '\\/X' : '╲╱╳';
    const [stroke, other] = sign > 0 ? [falling, rising] : [rising, falling];
    const columnAt = (row: number) => top.x + Math.round(((bottom.x - top.x) * row) / rows);
    for (let row = 0; row <= rows; row++) {
      const at = { x: columnAt(row), y: top.y + row };
      const old = this.at(at);
      if (!old?.arms) this.write(at, old?.text === other || old?.text === both ? both : stroke, colour);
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
