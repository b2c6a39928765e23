// Cuts a transcript, which may come in pieces, into turns: a command after the prompt ">", and the game's reply.
import { withoutEscapes } from '../text.js';

/** Only the start of a longer line is read, and only the end of a longer reply. */
const MAX_LINE_LENGTH = 10_000;
const MAX_REPLY_LINES = 1_000;

export interface Turn {
  /** Undefined for the opening, which comes before the first prompt. */
  readonly command?: string;
  /** Without the margin that the whole transcript may have, and without spaces at their ends. */
  readonly lines: readonly string[];
  /** The text after the last line end, which may yet go on. */
  readonly unfinished?: string;
}

// Inform numbers the commands of a test script: ">[3] north".
const PROMPT = /^(\s*)>+\s*(?:\[\d+\]\s*)?(.*)$/;

const tidy = (line: string): string =>
  withoutEscapes(line)
    .replace(/[\t\u00a0]/g, ' ')
    .replace(/[\p{Cc}\ufeff\u2028\u2029]/gu, '')
    .trimEnd();

const indentOf = (line: string): number => line.length - line.trimStart().length;

export class TurnCutter {
  #command: string | undefined;
  #margin = Infinity;
  #lines: string[] = [];
  #rest = '';
  /** A piece may end between the two characters of "\r\n". */
  #afterReturn = false;

  /** Yields each turn that this text brings to its end. */
  *cut(text: string): Generator<Turn> {
    let start = this.#afterReturn && text[0] === '\n' ? 1 : 0;
    if (text) this.#afterReturn = text.endsWith('\r');
    for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n/g)) {
      if (index < start) continue;
      const line = tidy((this.#rest + text.slice(start, index)).slice(0, MAX_LINE_LENGTH));
      [this.#rest, start] = ['', index + lineEnd.length];
      const prompt = PROMPT.exec(line);
      if (prompt) {
        const turn = this.#turn();
        [this.#command, this.#margin, this.#lines] = [prompt[2], prompt[1].length, []];
        yield turn;
      } else {
        if (line) this.#margin = Math.min(this.#margin, indentOf(line));
        if (this.#lines.push(line) > MAX_REPLY_LINES) this.#lines.shift();
      }
    }
    this.#rest = (this.#rest + text.slice(start)).slice(0, MAX_LINE_LENGTH);
  }

  /** The last turn, as far as it has come. */
  current(): Turn {
    const rest = tidy(this.#rest);
    return { ...this.#turn(), unfinished: PROMPT.test(rest) ? undefined : rest.trim() || undefined };
  }

  #turn(): Turn {
    return { command: this.#command, lines: this.#lines.map((line) => line.slice(this.#margin)) };
  }
}
