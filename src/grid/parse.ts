import { checkObject, refuse } from '../core/check.js';
import { FoglineError, quote } from '../core/errors.js';
import type { Point } from '../core/point.js';
import { createGrid, type GridLevel, type GridOptions } from './level.js';

export interface ParseGridOptions extends Omit<GridOptions, 'width' | 'height' | 'tile'> {
  /** Characters and the tile kinds that they stand for, beside or instead of the built-in ones. */
  readonly legend?: Readonly<Record<string, string>>;
}

const LEGEND = { '#': 'wall', '.': 'floor', '+': 'door', "'": 'open-door', '@': 'floor', ' ': 'wall' };

/**
 * A level from a drawing: `#` wall, `.` floor, `+` door, `'` open door, and `@` floor that is the start. Blank lines
 * and indentation around the drawing are dropped. Spaces within it, and what a short row lacks, are solid rock.
 */
export function parseGrid(text: string, options: ParseGridOptions = {}): GridLevel {
  if (typeof text !== 'string') refuse('A drawn map', 'a string', text);
  const { legend: ownLegend = {}, ...rest } = checkObject(options, 'The options');
  const legend = new Map(Object.entries({ ...LEGEND, ...checkObject(ownLegend, 'The legend') }));
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  // A game that gives the space a meaning keeps its spaces.
  const trimmed = ' ' in ownLegend ? lines : lines.map((line) => line.trimEnd());
  const drawn = trimmed.flatMap((row, index) => (row ? [{ row, line: index + 1 }] : []));
  if (drawn.length === 0) throw new FoglineError('bad-level', 'The map is empty. Draw it with # and . characters.');
  const margin = ' ' in ownLegend ? 0 : drawn.reduce((least, { row }) => Math.min(least, row.search(/\S/)), Infinity);
  // Only a row with characters beyond 16 bits is worth splitting.
  const rows = drawn.map(({ row }) => (/[\ud800-\udbff]/.test(row) ? [...row] : row).slice(margin));

  let start: Point | undefined;
  const fail = (problem: string, { x, y }: Point): never => {
    const place = { line: drawn[y].line, column: margin + x + 1 };
    throw new FoglineError('bad-level', `Line ${place.line}, column ${place.column}: ${problem}`, place);
  };
  const level = createGrid({
    ...rest,
    width: rows.reduce((most, row) => Math.max(most, row.length), 0),
    height: rows.length,
    tile(at) {
      const character = rows[at.y][at.x] ?? ' ';
      if (character === '@') start = start ? fail('a second @. Keep one start.', at) : at;
      return (
        legend.get(character) ??
        fail(`unknown character ${quote(character)}. Use ${[...legend.keys()].join(' ').trim()} or a legend.`, at)
      );
    },
  });
  const notes = Object.freeze([...level.notes, ...droppedRowsNote(drawn.map(({ line }) => line))]);
  return Object.freeze(start ? { ...level, notes, start: Object.freeze(start) } : { ...level, notes });
}

/** A blank line within a drawing is dropped like those around it, which may join what its author drew apart. */
function droppedRowsNote(drawnLines: readonly number[]): string[] {
  const gaps = drawnLines.filter((line, index) => drawnLines[index + 1] > line + 1);
  const isDoubleSpaced = gaps.length > 1 && drawnLines.every((line, row) => line === drawnLines[0] + 2 * row);
  if (gaps.length === 0 || isDoubleSpaced) return [];
  const others = gaps.length > 1 ? `, as in ${gaps.length - 1} more ${gaps.length > 2 ? 'places' : 'place'}` : '';
  return [
    `Line ${gaps[0] + 1} is blank and was dropped${others}, so the rows around it touch. Draw a row of rock with #.`,
  ];
}
