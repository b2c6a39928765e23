import { GrowingBounds } from '../topology/bounds.js';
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
    const covered = {
      width,
      height,
      sight,
      bounds: new GrowingBounds(),
      flips: new Flips(),
      listeners: { active: false },
    };
    this.sight = sight;
    this.coverage = new Coverage(covered, occupied);
  }

  /** The occupied cells that have come into this sight or left it since the last call. */
  takeSuspects(): Int32Array {
    const { stale, suspects } = this.coverage;
    const cells = suspects.toArray().slice();
    stale.clear();
    suspects.clear();
    return cells;
  }
}
