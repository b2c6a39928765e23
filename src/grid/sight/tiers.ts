// Sight over high ground. A cell's *top* is its elevation plus its height. Ground hides a target when its top is above the
// eye and the target's top is not above it:
//
//   top 2                       M       From E on the plain, the forest F hides the plain behind it and more
//   top 1           F   F               forest, but not the mountain M.
//   top 0   E   .           .
//   seen        *   *           *
//
// So for all targets of one top, the same cells are opaque: those that block sight, and those that are at least as high.
// That is a *tier*. A look runs the flat rule on the lowest tier above the eye, which serves all lower targets too, and then
// on each higher tier for the targets of just that top. Each tier has fewer opaque cells than those below, and so sees more.
import { type TileKind, topOf } from '../tiles.js';
import { BitGrid } from '../topology/bit-grid.js';
import { boundsAround } from '../topology/bounds.js';
import { Strips } from '../topology/strips.js';
import { Field } from './field.js';
import type { FlatSight } from './sight.js';

interface Tier {
  readonly top: number;
  readonly opaque: BitGrid;
  /** The cells that have just this top. */
  readonly targets: Strips;
}

export class Tiers {
  readonly #rule: FlatSight;
  /** What is opaque to an eye that is above all ground. */
  readonly #fromAbove: BitGrid;
  /** Lowest first, for each top that a cell has had. */
  readonly #tiers: Tier[];
  readonly #lower = new Field();

  constructor(rule: FlatSight, fromAbove: BitGrid, cells: Uint16Array, kinds: readonly TileKind[]) {
    const { width, height } = fromAbove;
    this.#rule = rule;
    this.#fromAbove = fromAbove;
    const isUsed = new Uint8Array(kinds.length);
    for (let cell = 0; cell < cells.length; cell++) isUsed[cells[cell]] = 1;
    const tops = [...new Set(kinds.filter((_, tile) => isUsed[tile]).map(topOf))].sort((a, b) => a - b);
    this.#tiers = tops.map((top) => {
      const isOpaque = kinds.map((kind) => blocksAt(top, kind));
      return { top, opaque: new BitGrid(width, height, cells, isOpaque), targets: new Strips(width, height) };
    });
    const targetsOf = kinds.map((kind) => this.#tiers[tops.indexOf(topOf(kind))]?.targets);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) targetsOf[cells[y * width + x]].set(x, y, true);
  }

  /** Takes note of a cell's new kind. */
  set(x: number, y: number, kind: TileKind): void {
    const top = topOf(kind);
    if (!this.#tiers.some((tier) => tier.top === top)) this.#addTier(top);
    for (const tier of this.#tiers) {
      tier.opaque.set(x, y, blocksAt(tier.top, kind));
      tier.targets.set(x, y, tier.top === top);
    }
  }

  opaqueFor(eye: number, targetTop: number): BitGrid {
    return this.#tiers.find(({ top }) => top > eye && top >= targetTop)?.opaque ?? this.#fromAbove;
  }

  look(walls: BitGrid, x: number, y: number, eye: number, radius: number, field: Field): void {
    const tiers = this.#tiers;
    let lowest = 0;
    while (lowest < tiers.length && tiers[lowest].top <= eye) lowest++;
    // The highest run sees farthest, so it goes first, and the others fit within its bounds.
    let seen = field;
    for (let index = tiers.length - 1; index > lowest; index--) {
      const { opaque, targets } = tiers[index];
      if (!targets.hasAnyNear(boundsAround({ x, y }, radius))) continue;
      this.#rule.look(opaque, walls, x, y, radius, seen);
      seen.keepOnly(targets);
      if (seen !== field) field.addWithin(seen);
      seen = this.#lower;
    }
    this.#rule.look(lowest < tiers.length ? tiers[lowest].opaque : this.#fromAbove, walls, x, y, radius, seen);
    if (seen !== field) field.addWithin(seen);
  }

  /** For a top that no cell has yet. The same cells are then opaque as for the next top above. */
  #addTier(top: number): void {
    const { width, height } = this.#fromAbove;
    this.#tiers.push({ top, opaque: this.opaqueFor(top, top).copy(), targets: new Strips(width, height) });
    this.#tiers.sort((a, b) => a.top - b.top);
  }
}

const blocksAt = (top: number, kind: TileKind) => kind.blocksSight || topOf(kind) >= top;
