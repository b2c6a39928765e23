// Exploring goes to the nearest *frontier*: a known cell from which a never-seen neighbour could be seen. A viewer may
// get there and still not see it, for lack of light, because it looks the other way, or for high ground. That cell is then a *dead end*,
// and no longer a frontier. Without them, exploring in the dark would go back and forth between two cells for ever.
import type { Walkable } from './costs.js';

export function touchesUnseen({ topology, tiles, kinds }: Walkable, cell: number): boolean {
  const y = (cell / topology.width) | 0;
  const x = cell - y * topology.width;
  const isOpaque = (direction: number) => kinds[tiles[topology.step(x, y, direction)]]?.blocksSight;
  for (let direction = 0; direction < topology.directions; direction++) {
    const next = topology.step(x, y, direction);
    if (next < 0 || tiles[next] !== 0) continue;
    // Sight does not pass diagonally between two opaque cells.
    if (direction < topology.sides || !isOpaque(direction - 4) || !isOpaque((direction - 3) % 4)) return true;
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
