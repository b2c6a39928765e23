import type { GridSize } from '../topology/cells.js';
import { Strips } from '../topology/strips.js';
import { Coverage } from './coverage.js';
import { Flips } from './flips.js';

/** The cells that a group of viewers has in sight, without those that lie deep in walls. */
export class DirectSight {
  readonly sight: Strips;
  readonly coverage: Coverage;

  constructor({ width, height }: GridSize, occupied: Strips) {
    const sight = new Strips(width, height);
    const unheard = { width, height, sight, flips: new Flips(), listeners: { active: false } };
    const noMemory = { fresh: new Strips(width, height), prepare() {}, lookAtWord() {} };
    this.sight = sight;
    this.coverage = new Coverage(unheard, occupied, noMemory);
  }

  /** The occupied cells that have come into this sight or left it since the last call. */
  takeSuspects(): Int32Array {
    const { suspects } = this.coverage;
    const cells = suspects.toArray().slice();
    suspects.clear();
    return cells;
  }
}
