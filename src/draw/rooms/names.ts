import stringWidth from 'string-width';
import { entry } from '../../rooms/layout/graph.js';

/** The room that a name has: columns, lines, and the mark for what was left out. */
export interface Space {
  readonly width: number;
  readonly lines: number;
  readonly ellipsis: string;
}

const FILLERS = /^(the|a|an|of|and|to|in|on|at)$/i;
/** More than any box shows. Cutting here first bounds the work on a name of any length. */
const MAX_LENGTH = 200;

let segmenter: Intl.Segmenter | undefined;

/**
 * ASCII and the symbols of a map: each is one character and one column. Measuring them properly is far slower. The ranges
 * of arrows and of box lines are escaped, or a script on a page that declares no charset would fail to parse.
 */
const NARROW = /^[ -~…×•·\u2190-\u2199↺\u2500-\u257f■□▣▲▼]*$/;

/** In a terminal's columns. */
export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth(text));

export function graphemes(text: string): string[] {
  if (NARROW.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** As much of the start as fits in `width` columns. */
export function head(text: string, width: number): string {
  if (NARROW.test(text)) return text.slice(0, Math.max(width, 0));
  let [kept, left] = ['', width];
  for (const grapheme of graphemes(text)) {
    left -= widthOf(grapheme);
    if (left < 0) break;
    kept += grapheme;
  }
  return kept;
}

/** The same, with an ellipsis for what is left out. */
export const clip = (text: string, width: number): string =>
  head(text, width) === text ? text : `${head(text, width - 1).trimEnd()}…`;

export function wrap(words: readonly string[], width: number, joint = ' '): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    const joined = last + (last && /\w[-/]$/.test(last) && /^\w/.test(word) ? '' : joint) + word;
    if (last !== undefined && widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

const wordsOf = (name: string) => name.split(/\s+|(?<=\w[-/])(?=\w)/).filter(Boolean);

/** Drops small words, then cuts the longest ones, and last of all drops the middle. */
function fit(given: readonly string[], { width, lines, ellipsis }: Space): string[] {
  const fits = (wrapped: string[]) => wrapped.length <= lines && wrapped.every((line) => widthOf(line) <= width);
  if (fits(wrap(given, width))) return wrap(given, width);
  if (given.length === 1 && lines > 1) {
    const first = head(given[0], Math.min(width - 1, widthOf(given[0]) - 4));
    return [`${first}-`, ...fit([given[0].slice(first.length)], { width, lines: lines - 1, ellipsis })];
  }
  const telling = given.filter((word) => !FILLERS.test(word));
  for (const words = telling.length ? telling : [...given]; ; words.splice(words.length >> 1, 1)) {
    for (let most = width; most >= 4; most--) {
      const cut = words.map((word) => (widthOf(word) > most ? head(word, most - 1) + ellipsis : word));
      if (fits(wrap(cut, width))) return wrap(cut, width);
    }
  }
}

/** The lines for each name. Names that differ get lines that differ. */
export function shortenNames(names: Iterable<string>, space: Space, clean: (text: string) => string) {
  const split = (name: string) => wordsOf(clean(name.slice(0, MAX_LENGTH)));
  const alike = new Map<string, string[]>();
  for (const name of new Set(names)) entry(alike, fit(split(name), space).join('\n'), () => []).push(name);
  const shortened = new Map<string, string[]>();
  const taken = new Set(alike.keys());
  let number = 1;
  for (const [text, group] of alike) {
    const words = group.map(split);
    const shared = words.reduce((common, each) => common.filter((word) => each.includes(word)));
    group.forEach((name, index) => {
      let lines = text.split('\n');
      if (group.length > 1) {
        // Keep the words that tell it from the others, and number it if even those are not enough.
        lines = fit(
          words[index].filter((word, at) => at === 0 || !shared.includes(word)),
          space,
        );
        const stem = lines.at(-1) ?? '';
        while (taken.has(lines.join('\n'))) {
          const suffix = `~${number++}`;
          lines = [...lines.slice(0, -1), head(stem, space.width - suffix.length) + suffix];
        }
        taken.add(lines.join('\n'));
      }
      shortened.set(name, lines);
    });
  }
  return shortened;
}
