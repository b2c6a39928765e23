// Tells a room's own description from the things that are listed after it, and compares descriptions.

export interface Description {
  readonly text: string;
  /** Its sentences in lower case, without punctuation and without the words that change as doors are worked. */
  readonly sentences: readonly string[];
  /** It may as well be a remark about a thing or a person, under the heading of a room that was seen before. */
  readonly doubtful: boolean;
}

const THING =
  /^(there (is|are)|you (can )?(also )?see|you notice) .{1,200}\bhere\b[^.]{0,40}\.$|^.{1,80} (is|are) (\w+ing )?here\b[^.]{0,60}\.$|:$|^(obvious |visible )?exits?:|^\[/i;
const STATE = /\b(open(ed)?|closed|shut|(slightly )?ajar|(un)?locked|(un)?lit|now|an?)\b/g;
const OF_A_PLACE =
  /^(you( are|['’]re| stand| find| have)|this|it)\b|\b(north|south|east|west)|\b(exits?|leads?|passage|path|corridor|stairs)\b/i;

/** The first paragraph. Infocom's games begin the next one without a blank line. */
function firstParagraph(lines: readonly string[]): string {
  const isEnded = (line: string) => /[.!?:]["”')\]]?$/.test(line);
  const wrapped = lines.filter((line) => !isEnded(line) && !line.startsWith(' '));
  const width = Math.max(...wrapped.map(({ length }) => length), 0);
  // A line was not wrapped if the next word would have fitted on it.
  const hadRoom = (line: string, next = '') => !width || line.length + 1 + next.split(' ')[0].length <= width;
  const last = lines.findIndex((line, at) => isEnded(line) && hadRoom(line, lines[at + 1]));
  return lines
    .slice(0, last < 0 ? undefined : last + 1)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}

export const sentencesIn = (text: string): string[] => text.trim().split(/(?<=[.!?]["”]?)\s+/);

/** What earlier turns have shown of how the game writes. */
export interface Habits {
  /** Sentences that it prints apart from any room, such as "A bird sings." They also turn up under headings. */
  readonly remarks: ReadonlySet<string>;
  /** It lists things in the place where a description would stand. */
  readonly mixesThingsIn: boolean;
}

/** What the lines below a heading say of the room, if anything. */
export function descriptionIn(lines: readonly string[], habits?: Habits): Description | undefined {
  const all = sentencesIn(firstParagraph(lines));
  const own = all.slice(
    0,
    all.findLastIndex((sentence) => !THING.test(sentence) && !habits?.remarks.has(sentence)) + 1,
  );
  const text = own.join(' ');
  const sentences = own
    .map((sentence) => sentence.toLowerCase().replace(STATE, ''))
    .map((sentence) => sentence.replace(/[^\p{L}\p{N}]+/gu, ' ').trim())
    .filter(Boolean);
  if (sentences.length === 0) return undefined;
  return {
    text,
    sentences,
    doubtful: !!habits?.mixesThingsIn && (sentences.length === 1 || text.length < 100) && !OF_A_PLACE.test(text),
  };
}

/** Whether one only adds to the other, as a first visit or a passing event does. Naming a way out is more than that. */
export function isSameDescription(a: Description, b: Description): boolean {
  const [shorter, longer] = [a.sentences, b.sentences].sort((one, other) => one.length - other.length);
  const added = longer.filter((sentence) => !shorter.includes(sentence));
  return (
    shorter.every((sentence) => longer.includes(sentence)) &&
    !added.some((sentence) => /\b(north|south|east|west)/.test(sentence))
  );
}
