// Pairs the commands of a turn with the signs in its reply, to say what happened to the player.
import { type Command, commandsOf } from './commands.js';
import { type Description, descriptionIn } from './description.js';
import { type Heading, nameIn, type Sign, signsIn } from './reply.js';
import type { Turn } from './turns.js';
import type { Vocabulary } from './vocabulary.js';

/** The game showed a room. */
export interface Sighting {
  readonly type: 'room';
  readonly name: string;
  readonly description?: Description;
  readonly seated: boolean;
  /** The exit that was taken. There is none after `look`, or when the player was carried off. */
  readonly way?: string;
}

export type GameEvent =
  | Sighting
  /** A turn begins that `undo` can take back. */
  | { readonly type: 'turn' }
  | { readonly type: 'undo'; readonly name?: string }
  /** The player went this way, and could not see where they came to. */
  | { readonly type: 'darkness'; readonly way: string }
  /** It went dark after a command that was neither a move nor to do with a light. */
  | { readonly type: 'blackout' }
  /** A move that showed no room, and that was not plainly refused. */
  | { readonly type: 'stumble' }
  /** The player may be anywhere, as after a death. */
  | { readonly type: 'lost' }
  /** The same, and the game may have forgotten which rooms they have seen: it has begun again, or was restored. */
  | { readonly type: 'reload' }
  | { readonly type: 'mode'; readonly brief: boolean };

const UNDONE = /\bundone\b|\bundoing\b|taking back\b/i;
const NOT_UNDONE = /\b(can['’]?t|cannot|not|no more|nothing|failed)\b/i;
const OF_A_LIGHT = /\b(off|out|extinguish|douse|snuff|close|shut|put|lamp|lantern|torch|light|candles?|wait|z)\b/i;
const NOT_UNDERSTOOD = /^\W*(i don['’]t (know|understand|recogni[sz]e)|the (word|story)\b.*\b(not|doesn['’]t))/i;

const sighting = ({ name, seated, below, apart }: Heading, vocabulary: Vocabulary, way?: string): Sighting => ({
  type: 'room',
  name,
  description: descriptionIn(below.length > 0 || vocabulary.describesBelow ? below : apart, vocabulary),
  seated,
  way,
});

/** The commands of a turn, with `again` replaced by the one that it repeats. */
export function commandsIn({ command }: Turn, previous: Command | undefined): Command[] {
  let last = previous ?? { type: 'act' };
  return commandsOf(command ?? '').map((each) => {
    if (each.type !== 'again') last = each;
    return last;
  });
}

export function eventsOf(turn: Turn, commands: readonly Command[], vocabulary: Vocabulary): GameEvent[] {
  const { unfinished = '' } = turn;
  // Half a line could be taken for a name, so it counts only if it could well be whole.
  const isWhole = /[.!?*\]]$/.test(unfinished) || vocabulary.isKnown(nameIn(unfinished.slice(0, 200)));
  const lines = isWhole ? [...turn.lines, unfinished] : turn.lines;
  if (turn.command === undefined) return opening(signsIn(lines, true, vocabulary), vocabulary);

  const all = (...types: Command['type'][]) =>
    commands.length > 0 && commands.every(({ type }) => types.includes(type));
  const modes = commands.filter((command) => command.type === 'mode');
  if (all('meta') || NOT_UNDERSTOOD.test(lines.find(Boolean) ?? '')) return [];
  if (all('inspect')) return [{ type: 'turn' }];

  const due = commands.filter(({ type }) => type === 'move' || type === 'look');
  const signs = signsIn(lines, due.length > 0 || all('undo'), vocabulary);
  if (all('undo')) {
    const heading = signs.find((sign) => sign.type === 'heading');
    const isUndone = heading || lines.some((line) => UNDONE.test(line) && !NOT_UNDONE.test(line));
    return isUndone ? [{ type: 'undo', name: heading?.name }, ...(heading ? [sighting(heading, vocabulary)] : [])] : [];
  }
  const events: GameEvent[] = all('mode') ? modes : [{ type: 'turn' }, ...modes];
  const isReloaded = commands.some(({ type }) => type === 'reload') && !lines.some((line) => /\bfailed\b/i.test(line));
  if (isReloaded) events.push({ type: 'reload' });
  // A magic word may carry the player into the dark, and their next move is then not from the room that they left.
  const isCarriedOff = all('act') && signs.at(-1)?.type === 'darkness' && !OF_A_LIGHT.test(turn.command);
  if (isCarriedOff) events.push({ type: 'blackout' });
  return [...events, ...follow(signs, isReloaded ? [] : due, vocabulary)];
}

/** Titles and quotations come first, so the first room is the last heading. */
function opening(signs: readonly Sign[], vocabulary: Vocabulary): GameEvent[] {
  const afterBanner = signs.slice(signs.findLastIndex(({ type }) => type === 'banner') + 1);
  const headings = afterBanner.filter((sign) => sign.type === 'heading');
  const last = headings.findLast(({ below }) => below.length > 0) ?? headings.at(-1);
  return last ? [{ type: 'reload' }, sighting(last, vocabulary)] : [{ type: 'reload' }];
}

/** Gives each move and `look` its answer, in order. Where they cannot be paired, rooms are mapped without exits. */
function follow(signs: readonly Sign[], due: readonly Command[], vocabulary: Vocabulary): GameEvent[] {
  const answers = signs.filter(({ type }) => type !== 'banner' && type !== 'ending');
  // Some games drop the rest of the line after a refusal, and all do after a death.
  const isCutShort = answers.at(-1)?.type === 'refusal' || signs.some(({ type }) => type === 'ending');
  const isPaired = due.length === 1 || answers.length === due.length || (answers.length < due.length && isCutShort);
  const waiting = isPaired ? [...due] : [];
  const events: GameEvent[] = [];
  for (const sign of signs) {
    if (sign.type === 'banner' || sign.type === 'ending') {
      // A banner alone may be the text of a leaflet. With a room after it, the game has begun anew.
      if (sign.type === 'banner' && signs.at(-1)?.type !== 'heading') continue;
      events.push({ type: sign.type === 'banner' ? 'reload' : 'lost' });
      waiting.length = 0;
    } else if (sign.type !== 'refusal' || due.length > 1 || answers.length === 1) {
      const command = waiting.shift();
      const way = command?.type === 'move' ? command.way : undefined;
      // Without this, a room that is like the last one would be taken for it.
      if (!isPaired && due.length > 0 && sign.type !== 'refusal') events.push({ type: 'lost' });
      if (sign.type === 'heading') events.push(sighting(sign, vocabulary, way));
      else if (sign.type === 'darkness' && way) events.push({ type: 'darkness', way });
    }
  }
  if (waiting.some(({ type }) => type === 'move')) events.push({ type: 'stumble' });
  return events;
}
