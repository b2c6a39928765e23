// Finds what matters to a map in a game's reply. A room is shown by its heading, which is its name on a line of its
// own, and often by a description straight below:
//
//   You squeeze through the gap.
//
//   Boathouse (in the punt)                 the heading, with a suffix that is no part of the name
//   Green light ripples on the rafters.     the description

export interface Heading {
  readonly type: 'heading';
  readonly name: string;
  /** The player is in or on something, as in "Boathouse (in the punt)". */
  readonly seated: boolean;
  /** The lines below it, up to the next blank one. */
  readonly below: readonly string[];
  /** If there are none, the paragraph after that blank line. Some games put the description there. */
  readonly apart: readonly string[];
}

export type Sign = Heading | { readonly type: 'darkness' | 'ending' | 'banner' | 'refusal' };

/** What earlier turns have shown of the game's headings. */
export interface HeadingHabits {
  readonly isKnown: (name: string) => boolean;
  /** The game has left a blank line below each heading so far. */
  readonly describesApart: boolean;
  /** The length of the longest line so far. */
  readonly width: number;
}

const MAX_NAME_LENGTH = 70;

const BANNER = [
  /^(release|revision|version) \d|\bserial (number|no\.?) \d|^identification number|^(standard )?interpreter (\d|version)/i,
  /^(copyright(?! \p{L}+$)|©|\(c\))|\b(copyright|©) (\(c\) |© )?\d{4}|all rights reserved|is a registered trademark/iu,
  /^(an?|infocom) interactive \w+( \w+)?( by\b| -|\.?$)|\ba transcript of( interaction with)?\b|\b(inform|tads) v?\d/i,
];
const BYLINE = /^(([Aa]n? [\w -]{1,40} )|[Ww]ritten )?[Bb]y (?!The )\p{Lu}[\p{L}.'-]*( \p{Lu}[\p{L}.'-]*){0,3}$/u;
const ENDING = [
  /^\*{2,}.*\b(died?|dead|death|killed|lost|won|end|over|failed)\b.*\*{2,}$|^\W*you (have died|are dead)\W*$/i,
  /\bRESTART\b.*\bRESTORE\b|\bRESTORE\b.*\bRESTART\b|[Ww]ould you like to restart\b/,
];
const DARK_HEADING = /^(darkness|in (the )?dark(ness)?|(pitch|total) (dark(ness)?|black))$/i;
const DARK_PLACE = [
  /^it( is|['’]s) (now )?(pitch|completely|totally|utterly)[ -](black|dark)/i,
  /^it( is|['’]s) too dark to see( anything| a thing)?( in here| here)?\./i,
  /^you have moved into a dark place/i,
];
const REFUSAL = [
  /^you (can['’]?t|cannot|can not)( go\b|, since)|^you['’]ll have to open\b/i,
  /^there is (a wall|no way)\b|^the [\w -]{1,30} is (closed|locked|shut)\.$/i,
];
const NOT_A_NAME = [
  /^(chapter|part|act|book|day|scene) (\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b/i,
  /^(prologue|epilogue|the end|ok|okay|done|taken|dropped|yes|no|no (exit|way|entry))$|^dear /i,
  /^(obvious |visible )?exits?:|^press\b.*\b(key|space|enter)|\b(score|moves|turns): ?-?\d/i,
];
/** What gives away a line that is not in title case as part of a sentence. */
const PROSE =
  /^(You|I|It|There|He|She|They|We)\b|: |\b(is|are|was|were|says?|has|have|will)\b|n['’]t\b|\b(the|an?|and|of|to|that)$/;
const SEAT =
  / \((in|on|inside|under|behind|atop|as|riding|sitting|standing|lying)\b[^()]*\)$|, ((sitting|standing|lying|seated|riding)\b.*|(in|on|inside) (the|an?|your) \p{Ll}.*)$/u;
const NAME_END = [
  /[\p{L}\p{N}\ufffd)]\*?$|\p{L} \[[\p{L}\p{N} ]+\]$|s['’]$/u,
  /\b(St|Ave|Rd|Sq|Inc|\p{Lu}\.\p{Lu})\.$/u,
  /^([^"“.!?,:]+ )?["“][^.!?,]+["”]$/,
];
/** As in "Where Am I?". One word such as "Ouch!" is far more often a reply than a name. */
const EXCLAIMED = /^\p{Lu}\p{Ll}[^.!?]* [^.!?]+([!?]|\.\.\.|…)$/u;
const SENTENCE_END = /[.!?:)\]"”'’*]$/;
const SMALL_WORDS =
  /^(a|an|and|at|by|de|for|from|in|into|near|of|off|on|or|over|the|to|under|with|above|below|behind|beside|between|outside|inside)$/;

const matches = (patterns: readonly RegExp[], text: string): boolean => patterns.some((pattern) => pattern.test(text));

const isBanner = (line: string): boolean => matches([...BANNER, BYLINE], line.trim());

const isTitleCase = (name: string): boolean =>
  !/^\p{Ll}/u.test(name) &&
  name
    .replace(/ \([^()]*\)$/, '')
    .split(' ')
    .every((word) => !/^\p{Ll}/u.test(word) || SMALL_WORDS.test(word));

/** The line without a suffix, and without marks of emphasis as in "-= Kitchen =-". */
export function nameIn(line: string): string {
  let name = line.replace(/^(-= |\*\*|=+ |#+ )(.+?)( =-|\*\*| =+)?$/, '$2');
  while (SEAT.test(name)) name = name.replace(SEAT, '');
  return name;
}

function hasShapeOfName(name: string, isDescribedOnArrival: boolean): boolean {
  const ending = matches(NAME_END, name) || (isDescribedOnArrival && isTitleCase(name) && EXCLAIMED.test(name));
  const breaks = / {2}|[|<>=_]/.test(name) || (/[!?;] |\p{Ll}{3}\. /u.test(name) && !isTitleCase(name));
  return ending && !breaks && /^["“#]?[\p{L}\p{N}]/u.test(name) && /\p{L}/u.test(name) && !matches(NOT_A_NAME, name);
}

function paragraphAt(lines: readonly string[], start: number): string[] {
  const end = lines.indexOf('', start);
  return lines.slice(start, end < 0 ? undefined : end);
}

function headingAt(
  lines: readonly string[],
  at: number,
  roomIsDue: boolean,
  habits: HeadingHabits,
): Heading | undefined {
  const { isKnown, describesApart, width } = habits;
  const [before = '', line, next = ''] = [lines[at - 1], lines[at], lines[at + 1]];
  if (line.length > 2 * MAX_NAME_LENGTH) return undefined;
  const name = nameIn(line);
  const isShapely = isKnown(name) || hasShapeOfName(name, roomIsDue && !before && next !== '');
  if (name.length > MAX_NAME_LENGTH || !isShapely) return undefined;
  // A line in the middle of a sentence was only wrapped there, and one after a colon begins a list or a quotation.
  if (before && !isBanner(before) && (!SENTENCE_END.test(before) || before.endsWith(':'))) return undefined;
  if (/^\p{Ll}/u.test(next) && !isKnown(name)) return undefined;

  const below = paragraphAt(lines, at + 1);
  const following = next ? [] : paragraphAt(lines, at + 2);
  const apart = /[.!?]|^.{40}/.test(following[0] ?? '') ? following : [];
  if (!isKnown(name)) {
    const words = name.split(' ').length;
    const isDescribed = (describesApart ? apart : below).some((each) => /[.!?]["”')]?$/.test(each));
    // Prose is wrapped only where the next word does not fit.
    const widest = Math.max(width, ...below.map(({ length }) => length));
    const mayBeWrapped = next !== '' && line.length + 1 + next.split(' ')[0].length > widest;
    if (words > 12 || (!isTitleCase(name) && (PROSE.test(name) || (words > 5 && mayBeWrapped)))) return undefined;
    // A sign or a letter may begin with a line like a heading.
    const isQuoted = /(:|\b(reads|says))$/.test(before || (lines[at - 2] ?? ''));
    if ((isQuoted && !(roomIsDue && isDescribed)) || (!roomIsDue && /^["“]/.test(next))) return undefined;
    if (!roomIsDue && !(isDescribed && (isTitleCase(name) || (!before && words <= 4)))) return undefined;
    if (/^\p{Ll}/u.test(name) && (before || !isDescribed)) return undefined;
  }
  return { type: 'heading', name, seated: SEAT.test(line), below, apart };
}

/** "By Lake Tahoe" reads like a byline. It is a room if it answers a move, and no title stands above it. */
function isRoomBeside(lines: readonly string[], at: number, roomIsDue: boolean, habits: HeadingHabits): boolean {
  const [line, next = ''] = [lines[at], lines[at + 1]];
  if (!BYLINE.test(line)) return false;
  const above = lines.slice(0, at).findLast(Boolean) ?? '.';
  return habits.isKnown(line) || (roomIsDue && SENTENCE_END.test(above) && next !== '' && !isBanner(next));
}

/** A game's title looks like a heading, but has the banner below it. */
function isTitle(lines: readonly string[], at: number): boolean {
  const [next = '', second = ''] = [lines[at + 1], lines[at + 2]];
  if (!next) return BYLINE.test(second.trim());
  return isBanner(next) || /^(release \d|copyright\b)/i.test(second);
}

/** The signs in a reply, in their order. Unless a room is due, as after a move, it takes more to count as a heading. */
export function signsIn(lines: readonly string[], roomIsDue: boolean, habits: HeadingHabits): Sign[] {
  const signs: Sign[] = [];
  /** Where the text below the last heading ends. A description may speak of darkness or of a copyright. */
  let describedUntil = 0;
  lines.forEach((line, at) => {
    if (!line) return;
    const inDescription = at < describedUntil;
    const short = line.trim().slice(0, 200);
    if (matches(ENDING, short)) signs.push({ type: 'ending' });
    else if (matches(REFUSAL, short) && !inDescription) signs.push({ type: 'refusal' });
    else if (DARK_HEADING.test(nameIn(short)) || (matches(DARK_PLACE, short) && !inDescription)) {
      if (signs.at(-1)?.type !== 'darkness' || !lines[at - 1]) signs.push({ type: 'darkness' });
    } else if (isBanner(short) && !isRoomBeside(lines, at, roomIsDue, habits)) {
      if (!inDescription) signs.push({ type: 'banner' });
    } else if (!isTitle(lines, at)) {
      // Inside a description, a short line is more likely a sign on the wall than another room.
      const heading = headingAt(lines, at, roomIsDue && !inDescription, habits);
      if (!heading) return;
      const last = signs.at(-1);
      if (inDescription && last?.type === 'heading') {
        signs[signs.length - 1] = { ...last, below: last.below.slice(0, at - describedUntil) };
      }
      signs.push(heading);
      describedUntil = at + 1 + heading.below.length;
    }
  });
  return signs;
}
