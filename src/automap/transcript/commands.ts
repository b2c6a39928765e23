// What the player meant by a line that they typed.
import { isStandard, normalDirection } from '../../rooms/directions.js';

export type Command =
  /** `way` is a direction, or the words of a named exit such as "climb tree". */
  | { readonly type: 'move'; readonly way: string }
  | { readonly type: 'mode'; readonly brief: boolean }
  /**
   * inspect: prints text that may pass for a room, such as a book's title, and moves nobody.
   * meta: the same, and takes no turn in the game.     reload: restart or restore.     act: anything else.
   */
  | { readonly type: 'look' | 'undo' | 'again' | 'inspect' | 'meta' | 'reload' | 'act' };

const SHIP = new Map([
  ...['f', 'fore', 'forward'].map((word) => [word, 'fore'] as const),
  ...['a', 'aft'].map((word) => [word, 'aft'] as const),
  ...['p', 'port'].map((word) => [word, 'port'] as const),
  ...['sb', 'starboard'].map((word) => [word, 'starboard'] as const),
]);
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(enter|inside|get in)$/, 'in'],
  [/^(exit|leave|outside|get out)$/, 'out'],
  [/^(upstairs|ascend|climb up|up (the )?(stairs|steps))$/, 'up'],
  [/^(downstairs|descend|climb down|down (the )?(stairs|steps))$/, 'down'],
];
const WALK = /^(go|walk|run|head|move|travel|crawl|swim|ride|drive|sail|fly)( to)?( the)? /;
/** The player goes along with what they push: "push cart north". */
const PUSH = /^(push|pull|drag|roll) .+? (to the )?(?=(north|south|east|west)\w*$|([nsew]|[ns][ew])$)/;
const NAMED_EXIT =
  /^(enter|exit|leave|climb|cross|descend|ascend|board|jump|dive|swim|crawl|slide|squeeze|launch|land|get (in|into|on|out|off)|take (the )?(stairs|steps)|(go|walk|step) (?!to\b|back\b))\b/;
const TYPES: readonly (readonly [RegExp, Exclude<Command['type'], 'move' | 'mode'>])[] = [
  [/^(l|look|look around|look room)$/, 'look'],
  [/^undo$/, 'undo'],
  [/^(g|again)$/, 'again'],
  [/^(restart|restore|load)\b/, 'reload'],
  [/^(save|(un|no|tran)?script|version|(full ?)?score|full|notify|verify|about|credits|help|hints?|info)\b/, 'meta'],
  [/^(exits|places|objects|map|instructions|footnote|menu)\b/, 'meta'],
  [/^(x|examine|read|l|look|search|consult|i|inv|inventory|diagnose|topics|think|remember|spells)\b/, 'inspect'],
];

function wayOf(words: string): string | undefined {
  const bare = words.replace(WALK, '').replace(PUSH, '');
  const direction = normalDirection(bare.replace(/wards?$/, ''));
  if (isStandard(direction)) return direction;
  const known = SHIP.get(bare) ?? SYNONYMS.find(([pattern]) => pattern.test(bare))?.[1];
  // Early games read six letters of a word, and players learnt to type no more.
  const short = /^(north|south)([ew])(a|as|e|es)?$/.exec(bare);
  if (short) return normalDirection(short[1][0] + short[2]);
  return known ?? (NAMED_EXIT.test(words) ? words.replace(/ the /g, ' ') : undefined);
}

function commandOf(words: string): Command {
  if (/^(verbose|long|brief|normal|super(brief)?|short)$/.test(words)) {
    return { type: 'mode', brief: /^(brief|normal)$/.test(words) };
  }
  const type = TYPES.find(([pattern]) => pattern.test(words))?.[1];
  if (type) return { type };
  const way = wayOf(words);
  return way ? { type: 'move', way } : { type: 'act' };
}

/** One line may hold several commands: "take lamp. n, e then up". */
export function commandsOf(line: string): Command[] {
  const typed = line.toLowerCase().replace(/\s+/g, ' ').trim();
  // Testers begin their remarks with a mark such as "*".
  if (/^[*;#!/[(]/.test(typed)) return [{ type: 'meta' }];
  return typed
    .replace(/"[^"]*"/g, '""')
    .split(/[.,;!]|\b(?:and )?then\b|\band (?=go )/)
    .map((words) => words.trim())
    .filter(Boolean)
    .map(commandOf);
}
