import { BitBox } from '../topology/bit-box.js';
import { CellList } from '../topology/cell-list.js';
import type { Strips } from '../topology/strips.js';
import { Field } from './field.js';
import type { Flips } from './flips.js';
import { ViewerCounts } from './viewer-counts.js';

/** What a viewer sees before its first look, and after its last. */
export const NOWHERE = new Field();

/** What a coverage keeps up to date. */
interface Covered {
  readonly width: number;
  readonly height: number;
  /** The cells that at least one viewer sees. */
  readonly sight: Strips;
  /** The cells whose sight changed. They are noted only while someone listens. */
  readonly flips: Flips;
  readonly listeners: { readonly active: boolean };
}

/** What remembers the ground that comes into sight. */
interface Memory {
  /** The cells that are sure to be as they are remembered, and need no look. */
  readonly fresh: Strips;
  /** Comes before each round of `lookAtWord`. */
  prepare(): void;
  /** The lowest bit stands for the cell (x, y). */
  lookAtWord(x: number, y: number, bits: number): void;
}

/** The cells that a group of viewers has in sight between them. */
export class Coverage {
  /** The occupied cells that have come into sight or left it. The reader empties it. */
  readonly suspects = new CellList();
  readonly #covered: Covered;
  readonly #occupied: Strips;
  readonly #memory: Memory;
  readonly #counts: ViewerCounts;
  /** How many fields, or pieces of them, are counted. */
  #fields = 0;

  constructor(covered: Covered, occupied: Strips, memory: Memory) {
    this.#covered = covered;
    this.#occupied = occupied;
    this.#memory = memory;
    this.#counts = new ViewerCounts(covered.sight.words.length);
  }

  /**
   * A viewer that saw `old` now sees `field`. This visits the rectangle around both, one word of 32 cells at a time. A cell
   * that another viewer sees too only has its count changed. The rest come into sight or leave it:
   *
   *   was            0 1 1 1 1 0 0
   *   now            0 0 0 1 1 1 1
   *   was ^ now      0 1 1 0 0 1 1
   *   seenByOthers   0 0 1 0 0 1 0
   *   flips          0 1 0 0 0 0 1
   */
  exchange(old: Field, field: Field): void {
    const { width, height, listeners } = this.#covered;
    const sight = this.#covered.sight.words;
    const { shared } = this.#counts;
    const memory = this.#memory;
    memory.prepare();
    const fresh = memory.fresh.words;
    const occupied = this.#occupied.words;
    const { words: oldWords, top: oldTop } = old;
    const { words, top } = field;
    // An empty field has no place.
    const one = old.bottom < 0 ? field : old;
    const other = field.bottom < 0 ? old : field;
    // A field may reach into the border around the map, which has no words here.
    const firstLine = Math.max(Math.min(one.top, other.top), 1);
    const firstStrip = Math.min(one.left, other.left) >> 5;
    const lastStrip = Math.min(Math.max(one.right, other.right), width) >> 5;
    const strips = (lastStrip - firstStrip + 1) | 0;
    const lines = Math.max(one.bottom, other.bottom) - firstLine + 1;
    const box = listeners.active ? new BitBox((firstStrip << 5) - 1, firstLine - 1, strips, lines) : undefined;
    const flipped = box?.words;
    let anyFlips = 0;
    // The other viewers' fields. With none, this one's `old` is just what is in sight, and no cell is shared.
    const others = this.#fields - (old.bottom < 0 ? 0 : 1);
    this.#fields = others + (field.bottom < 0 ? 0 : 1);
    for (let strip = firstStrip; strip <= lastStrip; strip++) {
      const oldStart = old.start(strip);
      const oldEnd = old.end(strip);
      const start = field.start(strip);
      const end = field.end(strip);
      const lastLine = Math.min(Math.max(oldEnd, end), height);
      const base = Math.imul(strip, height) - 1;
      for (let line = firstLine; line <= lastLine; line++) {
        const word = (base + line) | 0;
        const now = line >= top && line <= end ? words[(start + line) | 0] : 0;
        const inSight = sight[word];
        const was = others === 0 ? inSight : line >= oldTop && line <= oldEnd ? oldWords[(oldStart + line) | 0] : 0;
        let flips = was ^ now;
        if (flips === 0) continue;
        const seenByOthers = others === 0 ? 0 : flips & ((inSight & now) | shared[word]);
        flips ^= seenByOthers;
        sight[word] = inSight ^ flips;
        const stale = flips & ~fresh[word];
        const suspects = flips & occupied[word];
        if ((seenByOthers | stale | suspects) !== 0) {
          if (seenByOthers !== 0) this.#counts.count(word, seenByOthers & now, seenByOthers & was);
          const x = ((strip << 5) - 1) | 0;
          if (suspects !== 0) this.suspects.pushBits(Math.imul(line - 1, width) + x, suspects);
          if (stale !== 0) {
            fresh[word] |= stale;
            memory.lookAtWord(x, (line - 1) | 0, stale);
          }
        }
        if (flipped !== undefined) {
          flipped[(Math.imul(line - firstLine, strips) + strip - firstStrip) | 0] = flips;
          anyFlips |= flips;
        }
      }
    }
    if (box && anyFlips !== 0) this.#covered.flips.add(box);
  }

  /** Brings into the processor's cache what an `exchange` of this field will need. The result means nothing. */
  readAhead({ left, top, right, bottom }: Field): number {
    const { height } = this.#covered;
    return (
      this.#readAt((left >> 5) * height + top) ^
      this.#readAt((left >> 5) * height + bottom - 1) ^
      this.#readAt((right >> 5) * height + top) ^
      this.#readAt((right >> 5) * height + bottom - 1)
    );
  }

  #readAt(word: number): number {
    return (
      this.#covered.sight.words[word] ^
      this.#counts.shared[word] ^
      this.#memory.fresh.words[word] ^
      this.#occupied.words[word]
    );
  }
}

/** Those for whom a viewer sees. */
type Audience = readonly { readonly coverage: Coverage }[];

/** `exchange` for all the pieces of two fields, and for an audience that may have changed. */
export function exchangePieces(oldAudience: Audience, oldField: Field, audience: Audience, field: Field): void {
  const isInPlace = audience === oldAudience && field.overlaps(oldField);
  if (isInPlace) for (const { coverage } of audience) coverage.exchange(oldField, field);
  // The new pieces come first, so that a cell in both stays in sight, and does not flip twice.
  for (let piece = isInPlace ? field.next : field; piece; piece = piece.next) {
    for (const { coverage } of audience) coverage.exchange(NOWHERE, piece);
  }
  for (let piece = isInPlace ? oldField.next : oldField; piece; piece = piece.next) {
    for (const { coverage } of oldAudience) coverage.exchange(piece, NOWHERE);
  }
}
