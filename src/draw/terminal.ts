import type { Rgb } from './colour.js';

/** What every text picture can be asked for. */
export interface TextOptions {
  /** Whether to use ANSI colours. Defaults to false. */
  readonly colour?: boolean;
  /** Whether to keep to ASCII. Defaults to false. */
  readonly ascii?: boolean;
}

// Control codes could drive the terminal, and direction overrides could reorder the rest of the line.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const LOOKALIKES: Record<string, string> = { '×': 'x', '…': '...', '·': '-', '–': '-', '—': '-', '‘': "'", '’': "'" };

/** A user's text as one line that a terminal only shows. Pass every name and id through it before adding colour. */
export function safeText(text: string, { ascii }: TextOptions = {}): string {
  const safe = text.replace(/[\t\n\r]+/g, ' ').replace(UNSAFE, '\ufffd');
  return ascii ? toAscii(safe) : safe;
}

/** The same for text of several lines. */
export const safeLines = (text: string, options?: TextOptions): string =>
  text
    .split(/\r?\n/)
    .map((line) => safeText(line, options))
    .join('\n');

/** Drops accents, and writes `?` for what has no likeness in ASCII. */
const toAscii = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[“”]/g, '"')
    .replace(/\P{ASCII}/gu, (character) => LOOKALIKES[character] ?? '?');

// The terminal's own colours, which its user has matched to its background.
const CODES = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
  grey: 90,
};

/** One of those, or a number from the 256 colours that terminals share. */
export type Ink = keyof typeof CODES | number;

/** The values that a channel has among those colours. */
const STEPS = [0, 95, 135, 175, 215, 255];

export function nearestInk(colour: Rgb): Ink {
  const step = (value: number) => STEPS.findIndex((low, index) => value <= (low + (STEPS[index + 1] ?? low)) / 2);
  return 16 + 36 * step(colour[0]) + 6 * step(colour[1]) + step(colour[2]);
}

/** `ink('@', ['bold', 'yellow'], options)`: the text in colour if `options.colour` is set, and as it is if not. */
export function ink(text: string, inks: Ink | readonly Ink[], { colour }: TextOptions): string {
  if (!colour || !text) return text;
  const codes = [inks].flat().map((name) => (typeof name === 'number' ? `38;5;${name}` : CODES[name]));
  return codes.length === 0 ? text : `\x1b[${codes.join(';')}m${text}\x1b[0m`;
}
