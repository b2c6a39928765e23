// A door with no id of its own is named after its first cell. That cell may be unseen, and so may a cell that joins two
// parts of the door, so a view names each part that it has seen by itself:
//
//   the truth   + + + + +    door-0-0
//   seen        ? + + ? +    door-1-0 and door-4-0
import type { DoorState } from '../../core/fog.js';
import type { GridKnowledge } from '../knowledge.js';
import { doorId } from '../level.js';
import type { Terrain } from '../terrain.js';
import { pointOf } from '../topology/cells.js';

/** `hearsay`, from a scroll or an ally, never changes the state of a door that the player already knows. */
interface Report {
  readonly state: DoorState;
  readonly hearsay: boolean;
}

/** Writes the doors of one player's knowledge, under names that tell nothing unseen. */
export class DoorMemory {
  readonly #knowledge: GridKnowledge;
  readonly #terrain: Terrain;
  /** For each known cell of a door that is named after a cell, the world's id for that door when the cell was seen. */
  readonly #worldIds = new Map<number, string>();
  /** The cells whose doors `settle` has yet to name, and what was seen of them. */
  readonly #unsettled = new Map<number, Report | undefined>();

  constructor(knowledge: GridKnowledge, terrain: Terrain) {
    this.#knowledge = knowledge;
    this.#terrain = terrain;
  }

  worldIdAt(cell: number): string | undefined {
    return this.#worldIds.get(cell) ?? this.#knowledge.doorAt.get(cell);
  }

  see(cell: number, worldId: string, state: DoorState, hearsay: boolean): void {
    const knowledge = this.#knowledge;
    if (this.#worldIds.get(cell) !== worldId) this.lose(cell);
    if (knowledge.player === undefined || this.#terrain.isChosenId(worldId)) {
      knowledge.setDoor(cell, worldId, (hearsay && knowledge.doors.get(worldId)?.state) || state);
    } else {
      this.#worldIds.set(cell, worldId);
      this.#unsettled.set(cell, { state, hearsay });
    }
  }

  /** The cell is no longer part of the door that it was in, which may split that door or rename it. */
  lose(cell: number): void {
    if (!this.#worldIds.delete(cell)) return;
    this.#knowledge.setDoor(cell);
    for (const other of this.#cellsBeside(cell)) {
      if (this.#worldIds.has(other) && !this.#unsettled.has(other)) this.#unsettled.set(other, undefined);
    }
  }

  /** Ends a round of `see` and `lose`. */
  settle(): void {
    if (this.#unsettled.size > 0) this.#nameParts();
  }

  #nameParts(): void {
    const grouped = new Set<number>();
    const parts = [...this.#unsettled.keys()]
      .map((cell) => this.#partAround(cell, grouped))
      .filter((cells) => cells.length > 0)
      // Every state is read before any is written, since the halves of a split door still share theirs.
      .map((cells) => ({ cells, id: this.#nameOf(cells), state: this.#stateOf(cells) }));
    for (const { cells, id, state } of parts) for (const cell of cells) this.#knowledge.setDoor(cell, id, state);
    this.#unsettled.clear();
  }

  /** The known cells of one door that touch this one, in reading order. None if they are `grouped` already. */
  #partAround(first: number, grouped: Set<number>): number[] {
    const id = this.#worldIds.get(first);
    if (id === undefined || grouped.has(first)) return [];
    const cells = [first];
    grouped.add(first);
    for (const cell of cells) {
      for (const other of this.#cellsBeside(cell)) {
        if (this.#worldIds.get(other) !== id || grouped.has(other)) continue;
        grouped.add(other);
        cells.push(other);
      }
    }
    return cells.sort((a, b) => a - b);
  }

  #cellsBeside(cell: number): number[] {
    const { topology } = this.#knowledge;
    return topology.around(cell, topology.sides);
  }

  #nameOf(cells: readonly number[]): string | undefined {
    const nameFor = (cell: number) => doorId(pointOf(cell, this.#knowledge.width));
    // An author may have given just such a name to a door elsewhere.
    const first = cells.find((cell) => !this.#terrain.isChosenId(nameFor(cell)));
    return first === undefined ? this.#worldIds.get(cells[0]) : nameFor(first);
  }

  #stateOf(cells: readonly number[]): DoorState | undefined {
    const reports = cells.flatMap((cell) => this.#unsettled.get(cell) ?? []);
    const known = cells.map((cell) => this.#knowledge.doorStateAt(cell)).find(Boolean);
    return reports.find(({ hearsay }) => !hearsay)?.state ?? known ?? reports[0].state;
  }
}
