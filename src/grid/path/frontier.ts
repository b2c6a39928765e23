// Exploring goes to the nearest *frontier*: a known cell from which a never-seen neighbour could be seen. A viewer may get
// there and still not see it, for lack of light, for high ground or because it looks the other way. That cell is then a
// *dead end* for that viewer, and no longer a frontier. Without them, exploring in the dark would go back and forth between
// two cells for ever.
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

export type DeadEnd = readonly [cell: number, entity: string];

export const inOrderOfCells = (deadEnds: DeadEnd[]): DeadEnd[] =>
  deadEnds.sort((a, b) => a[0] - b[0] || +(a[1] > b[1]) - +(a[1] < b[1]));

/** The dead ends of a player's entities. No listener is told of them, so they keep a short log for senders. */
export class DeadEnds {
  /** Counts the changes. */
  edits = 0;
  readonly #byEntity = new Map<string, Set<number>>();
  #log: DeadEnd[] = [];

  has([cell, entity]: DeadEnd): boolean {
    return this.#byEntity.get(entity)?.has(cell) ?? false;
  }

  /** Those of one entity, or of all. */
  list(entity?: string): DeadEnd[] {
    const entities = entity === undefined ? [...this.#byEntity.keys()] : [entity];
    return entities.flatMap((id) => Array.from(this.#byEntity.get(id) ?? [], (cell): DeadEnd => [cell, id]));
  }

  set(deadEnd: DeadEnd, isDeadEnd: boolean): void {
    if (this.has(deadEnd) === isDeadEnd) return;
    const [cell, entity] = deadEnd;
    const cells = this.#byEntity.get(entity) ?? new Set<number>();
    if (isDeadEnd) this.#byEntity.set(entity, cells.add(cell));
    else if (cells.delete(cell) && cells.size === 0) this.#byEntity.delete(entity);
    if (this.#log.length === MAX_LOGGED) this.#log = [];
    this.#log.push(deadEnd);
    this.edits++;
  }

  clear(entity?: string): void {
    for (const deadEnd of this.list(entity)) this.set(deadEnd, false);
  }

  /** Those that changed since `edits` had this value, or undefined if the log does not go back so far. */
  changedSince(edits: number): DeadEnd[] | undefined {
    const count = this.edits - edits;
    return count <= this.#log.length ? this.#log.slice(this.#log.length - count) : undefined;
  }
}
