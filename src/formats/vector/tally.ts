export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Counts what was left out or changed, so that a thousand walls of one kind make one note. */
export class Tally {
  readonly #counts = new Map<string, number>();

  /** `note` has the counted noun in braces: 'Left out {light} outside the map.' */
  add(note: string): void {
    this.#counts.set(note, (this.#counts.get(note) ?? 0) + 1);
  }

  notes(): string[] {
    return [...this.#counts].map(([note, count]) => note.replace(/\{(.+?)\}/, (_, noun) => counted(count, noun)));
  }
}
