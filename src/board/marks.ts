import { checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { quote } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import type { Point } from '../core/point.js';
import { checkPosition } from '../vector/level.js';

/** Something drawn on a page to explain it. It blocks nothing, and no side's view holds it. */
export interface Mark {
  readonly id: string;
  readonly kind: 'arrow' | 'line' | 'text';
  /** Two or more for a line, and for an arrow, whose head is at the last. Text is centred on its first. */
  readonly points: readonly Point[];
  /** What text says. On an arrow or a line it is a caption. */
  readonly text?: string;
  /** Any CSS colour, or the name of one in the theme. */
  readonly colour?: string;
}

/** The fields of a mark to replace. `undefined` clears one. */
export type MarkChanges = Partial<Omit<Mark, 'id'>>;

export const MARK_FIELDS = ['kind', 'points', 'text', 'colour'];
export const MAX_MARK_POINTS = 10_000;
export const MAX_MARK_TEXT = 10_000;

export function checkMark(mark: Mark): Mark {
  const { kind, points, text, colour } = checkObject(mark, 'A mark', ['id', ...MARK_FIELDS]);
  const id = checkName(mark.id, 'The id of a mark');
  const of = `of the mark ${quote(id)}`;
  const isText = checkOneOf(kind, ['arrow', 'line', 'text'], `The kind ${of}`) === 'text';
  checkLimit(checkList(points, `The points ${of}`).length, MAX_MARK_POINTS, `points ${of}`);
  if (points.length < (isText ? 1 : 2)) refuse(`The points ${of}`, isText ? 'one or more' : 'two or more', points);
  if (isText || text !== undefined) {
    checkLimit(checkName(text, `The text ${of}`).length, MAX_MARK_TEXT, `characters in the text ${of}`);
  }
  // In an SVG a paint may also be the address of another file, and a board may come from anyone.
  if (colour !== undefined && /url|\\/i.test(checkName(colour, `The colour ${of}`))) {
    refuse(`The colour ${of}`, 'a CSS colour', colour);
  }
  const checked = Object.freeze(Array.from(points, (at) => checkPosition(at, `Each point ${of}`)));
  return snapshot({ id, kind, points: checked, text, colour });
}
