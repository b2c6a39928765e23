// Exploring goes to the nearest *frontier*: a known cell from which a never-seen neighbour could be seen. A viewer may
// get there and still not see it, for lack of light or because it looks the other way. That cell is then a *dead end*,
// and no longer a frontier. Without them, exploring in the dark would go back and forth between two cells for ever.
import type { Walkable } from './costs.js';

export function touchesUnseen({ width, height, tiles, kinds }: Walkable, cell: number): boolean {
  const middleY = (cell / width) | 0;
  const middleX = cell - middleY * width;
  const isOpaque = (x: number, y: number) => kinds[tiles[y * width + x]]?.blocksSight;
  for (let y = Math.max(middleY - 1, 0); y <= middleY + 1 && y < height; y++) {
    for (let x = Math.max(middleX - 1, 0); x <= middleX + 1 && x < width; x++) {
      if (tiles[y * width + x] !== 0) continue;
      // Sight does not pass diagonally between two opaque cells.
      if (x === middleX || y === middleY || !isOpaque(x, middleY) || !isOpaque(middleX, y)) return true;
    }
  }
  return false;
}

const MAX_LOGGED = 1024;

/** A player's dead ends. No listener is told of them, so they keep a short log for senders. */
export class DeadEnds {
  readonly cells = new Set<number>();
  /** Counts the changes. */
  edits = 0;
  #log: number[] = [];

  set(cell: number, isDeadEnd: boolean): void {
    if (this.cells.has(cell) === isDeadEnd) return;
    if (isDeadEnd) this.cells.add(cell);
    else this.cells.delete(cell);
    if (this.#log.length === MAX_LOGGED) this.#log = [];
    this.#log.push(cell);
    this.edits++;
  }

  clear(): void {
    for (const cell of this.cells) this.set(cell, false);
  }

  /** The cells that changed since `edits` had this value, or undefined if the log does not go back so far. */
  changedSince(edits: number): number[] | undefined {
    const count = this.edits - edits;
    return count <= this.#log.length ? this.#log.slice(this.#log.length - count) : undefined;
  }
}
