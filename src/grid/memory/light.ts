import type { GridKnowledge } from '../knowledge.js';
import type { KnownLight } from '../light/known-light.js';
import type { WallLight } from '../light/shading.js';
import { brightestFirst } from '../sight/depths.js';

/** Merges the light that each of a player's viewers finds on walls, since two of them may see one wall from two sides. */
export class WallLightMemory {
  readonly #knowledge: GridKnowledge;
  readonly #byViewer = new Map<object, readonly WallLight[]>();
  readonly #byCell = new Map<number, Set<WallLight>>();
  readonly #unsettled = new Set<number>();

  constructor(knowledge: GridKnowledge) {
    this.#knowledge = knowledge;
  }

  /** Replaces what a viewer found. */
  set(viewer: object, lights: readonly WallLight[]): void {
    if (this.#byViewer.size === 0 && lights.length === 0) return;
    for (const light of this.#byViewer.get(viewer) ?? []) {
      this.#byCell.get(light.cell)?.delete(light);
      this.#unsettled.add(light.cell);
    }
    for (const light of lights) {
      this.#byCell.set(light.cell, (this.#byCell.get(light.cell) ?? new Set<WallLight>()).add(light));
      this.#unsettled.add(light.cell);
    }
    if (lights.length > 0) this.#byViewer.set(viewer, lights);
    else this.#byViewer.delete(viewer);
  }

  clear(): void {
    for (const each of [this.#byViewer, this.#byCell, this.#unsettled]) each.clear();
  }

  /** Writes the brightest for each wall into the knowledge. */
  settle(known: KnownLight): void {
    if (this.#unsettled.size === 0) return;
    const knowledge = this.#knowledge;
    for (const cell of this.#unsettled) {
      const [best] = [...(this.#byCell.get(cell) ?? [])].sort(brightestFirst);
      const value = best ? best.brightness + known.colourPart(best.colour) : 0;
      const matters = knowledge.sees(cell) && knowledge.kindAt(cell)?.blocksSight;
      if (matters && value !== (known.walls.get(cell) ?? 0)) knowledge.changed.push(cell);
      if (best) known.walls.set(cell, value);
      else for (const map of [known.walls, this.#byCell]) map.delete(cell);
    }
    this.#unsettled.clear();
  }
}
