import { quote } from '../../core/errors.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { checkGridLevel } from '../../grid/level.js';
import { tileKinds } from '../../grid/tiles.js';
import type { MapFile } from '../map-file.js';
import type { Reader } from '../reader.js';
import type { GridReadOptions } from './options.js';

const TERRAIN = { '.': 'floor', G: 'floor', S: 'floor', '@': 'wall', O: 'wall', T: 'wall', W: 'water' };

interface Row {
  readonly text: string;
  readonly line: number;
  readonly indent: number;
}

/** The lines that are not blank, one at a time, so that a huge file is refused from its header alone. */
function* rowsOf(text: string): Generator<Row, undefined> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start);
    const whole = text.slice(start, end < 0 ? undefined : end);
    start += whole.length + 1;
    if (whole.trim()) yield { text: whole.trim(), line, indent: whole.search(/\S/) };
  }
}

function readHeader(file: MapFile, rows: Generator<Row, undefined>): { width: number; height: number } {
  const size = { width: 0, height: 0 };
  for (let row = rows.next().value; row; row = rows.next().value) {
    const [key, value = ''] = row.text.toLowerCase().split(/\s+/, 2);
    const place = { line: row.line };
    if (key === 'map') {
      if (!size.width || !size.height) file.fail('The header needs a height and a width before "map".', place);
      checkLimit(size.width * size.height, MAX_CELLS, 'cells');
      return size;
    }
    if (key === 'width' || key === 'height') {
      if (!/^0*[1-9]\d*$/.test(value)) file.fail(`The ${key} must be a whole number above 0.`, place);
      size[key] = Number(value);
    } else if (key !== 'type') file.fail(`Expected "height", "width" or "map", but got ${quote(row.text)}.`, place);
    else if (value !== 'octile') file.fail(`Only "type octile" is read, not ${quote(value)}.`, place, 'unsupported');
  }
  return file.fail('The header has no line "map".');
}

export const movingAiReader: Reader<GridReadOptions> = {
  format: 'Moving AI',
  detect: (file) => /^\s*type[ \t]+\S+\s+(height|width)\b|^\s*type[ \t]+octile/i.test(file.text),
  read(file, options) {
    const rows = rowsOf(file.text);
    const { width, height } = readHeader(file, rows);
    const tiles = tileKinds(options.tiles);
    const kindOf = new Int8Array(128).fill(-1);
    for (const [character, kind] of Object.entries(TERRAIN)) {
      kindOf[character.charCodeAt(0)] = tiles.findIndex(({ name }) => name === kind);
    }
    const cells = new Uint16Array(width * height);
    const short: number[] = [];
    let y = 0;
    let last = 1;
    for (const { text, line, indent } of rows) {
      if (y === height) file.fail(`The header gives ${height} rows, and this is one more.`, { line });
      for (let x = 0; x < text.length; x++) {
        const kind = kindOf[text.charCodeAt(x)] ?? -1;
        if (kind < 0 || x === width) {
          const problem =
            kind < 0
              ? `Unknown character ${quote(text[x])}. Use ${Object.keys(TERRAIN).join(' ')}.`
              : `The header gives a width of ${width}, and this row has ${text.length} cells.`;
          file.fail(problem, { line, column: indent + x + 1 });
        }
        cells[y * width + x] = kind;
      }
      if (text.length < width) short.push(line);
      cells.fill(kindOf['@'.charCodeAt(0)], y * width + text.length, ++y * width);
      last = line;
    }
    if (y < height) file.fail(`The header gives ${height} rows, but the file ends after ${y}.`, { line: last });
    const notes = short.length
      ? [`Rows shorter than the width of ${width} were filled with wall: ${short.length}, from line ${short[0]}.`]
      : [];
    return checkGridLevel({ kind: 'grid', width, height, tiles, cells, notes });
  },
};
