import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { FoglineError } from 'fogline';
import { expect } from 'vitest';

const MARKS = { floor: '.', wall: '#', door: '+', 'open-door': "'", 'locked-door': '=', window: '"', water: '~' };

/** A level as rows of characters. */
export const rowsOf = ({ width, height, cells, tiles, start }) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) =>
      start?.x === x && start.y === y ? '@' : (MARKS[tiles[cells[y * width + x]].name] ?? '?'),
    ).join(''),
  );

export const file = (content, name = 'map') =>
  new File([typeof content === 'string' || ArrayBuffer.isView(content) ? content : JSON.stringify(content)], name);

export async function refusal(loading) {
  const error = await loading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(FoglineError);
  return error;
}

/** The ways in which editors save one text. */
export const SAVED_AS = {
  'a byte-order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16 without a mark': (text) => Buffer.from(text, 'utf16le'),
  'Windows line ends': (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'old Mac line ends': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'trailing spaces and blank lines': (text) => Buffer.from(`\n${text.replaceAll('\n', '  \n\n')}`),
};

export const keep = (name) => fileURLToPath(new URL(`fixtures/keep/${name}`, import.meta.url));

/** Gives a map that is loaded from bytes the files of the keep. */
export const fromKeep = (path) => readFile(keep(path)).catch(() => undefined);
