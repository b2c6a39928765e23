import type { Command } from './commands.js';
import { descriptionIn, type Habits, sentencesIn } from './description.js';
import { type HeadingHabits, signsIn } from './reply.js';
import type { Turn } from './turns.js';

const MAX_REMARKS = 10_000;

/** What the turns before the current one have taught about the game's text. */
export class Vocabulary implements Habits, HeadingHabits {
  readonly names = new Set<string>();
  readonly remarks = new Set<string>();
  /** A heading has had text on the very next line. */
  describesBelow = false;
  width = 0;
  #hasDescribedApart = false;
  #listsThingsBelow = false;

  readonly isKnown = (name: string): boolean => this.names.has(name);

  get describesApart(): boolean {
    return this.#hasDescribedApart && !this.describesBelow;
  }

  get mixesThingsIn(): boolean {
    return this.#listsThingsBelow || this.describesApart;
  }

  /** `names` are of the rooms that the turn showed. */
  learn({ lines }: Turn, commands: readonly Command[], names: readonly string[]): void {
    this.width = Math.max(this.width, ...lines.map(({ length }) => length));
    for (const name of names) this.names.add(name);
    if (names.length > 0) {
      for (const sign of signsIn(lines, false, this)) {
        if (sign.type !== 'heading' || !names.includes(sign.name)) continue;
        // Notes such as "[Previous turn undone.]" are the interpreter's.
        const below = sign.below.filter((line) => !line.startsWith('['));
        this.describesBelow ||= below.length > 0;
        this.#hasDescribedApart ||= sign.apart.length > 0;
        this.#listsThingsBelow ||= saysMoreThanDescription(below);
      }
      return;
    }
    // Other commands may print a room's description without its heading.
    const isAction = commands.length > 0 && commands.every(({ type }) => type === 'move' || type === 'act');
    if (!isAction || this.remarks.size >= MAX_REMARKS) return;
    for (const sentence of sentencesIn(lines.join(' ')).slice(0, 20)) this.remarks.add(sentence);
  }
}

const saysMoreThanDescription = (below: readonly string[]): boolean =>
  below.join(' ').replace(/\s+/g, ' ').trim() !== (descriptionIn(below)?.text ?? '');
