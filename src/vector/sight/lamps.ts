import type { Point } from '../../core/point.js';
import { ExtentIndex } from '../geometry/extent-index.js';
import { Overlap } from '../geometry/overlap.js';
import { distance, type Extent, type Size } from '../geometry/plane.js';
import { circleRing, extentAround, type Ring, ringExtent } from '../geometry/rings.js';
import type { Rounding } from '../geometry/rounding.js';
import { SIGHT } from '../mesh/masks.js';
import type { Mesh } from '../mesh/mesh.js';
import { expand } from './expand.js';
import { outline } from './outline.js';

/** A light of the level, or one that an entity carries. */
export interface Source extends Point {
  readonly radius: number;
  readonly colour?: string;
}

/** The steps in which light falls off, from 1 at the lamp to 0 at its radius. */
export const LEVELS = 8;
const RIM_CORNERS = 128;
const BAND_CORNERS = 32;

// Light and sight end at the same walls. If their rims lay on each other, the last bits would decide how they cross, and
// those depend on unseen walls. So the lit area is shrunk by less than a tenth of a step, and moved by far less.
const SHRINK = 1 - 1e-8;
const SHIFT = { x: 2e-7, y: 1.2e-7 };

/** A source among the walls as they are. It is replaced when they change. All its rings are in steps. */
export class Lamp {
  readonly source: Source;
  readonly reach: Extent;
  #lit: { readonly rings: readonly Ring[]; readonly extent: Extent } | undefined;
  #discs: readonly (Ring | undefined)[] | undefined;

  constructor(source: Source) {
    this.source = source;
    this.reach = extentAround(source, source.radius);
  }

  lights(mesh: Mesh, at: Point): boolean {
    return distance(this.source, at) <= this.source.radius && mesh.lineIsClear(this.source, at, SIGHT);
  }

  /** The area that it lights. */
  lit(mesh: Mesh, rounding: Rounding): { readonly rings: readonly Ring[]; readonly extent: Extent } {
    if (this.#lit) return this.#lit;
    const { x, y, radius } = this.source;
    // The rim is cut from a whole circle. An arc that began at a wall would have edges that tell of that wall.
    const viewer = { x, y, range: radius * 1.01 };
    const reached = [rounding.scalePolygon(outline(mesh, viewer, expand(mesh, viewer, SIGHT)))];
    const rim = this.#disc(radius, RIM_CORNERS, rounding);
    const centre = rounding.scale(this.source);
    const shrunk = (value: number, index: number) =>
      index % 2 ? centre.y + (value - centre.y) * SHRINK + SHIFT.y : centre.x + (value - centre.x) * SHRINK + SHIFT.x;
    const rings = (rim ? new Overlap(reached, [rim]).inside() : reached).map((ring) => ring.map(shrunk));
    this.#lit = { rings, extent: ringExtent(rings) };
    return this.#lit;
  }

  /** For each level above the lowest, the disc in which the light is that bright. Undefined if it covers the map. */
  discs(rounding: Rounding): readonly (Ring | undefined)[] {
    this.#discs ??= Array.from({ length: LEVELS - 1 }, (_, band) =>
      this.#disc(this.source.radius * (1 - (band + 1) / LEVELS), BAND_CORNERS, rounding),
    );
    return this.#discs;
  }

  #disc(radius: number, corners: number, rounding: Rounding): Ring | undefined {
    const { size, step } = rounding;
    return radius > 2 * (size.width + size.height)
      ? undefined
      : circleRing(rounding.scale(this.source), radius / step, corners);
  }
}

/** The lamps of a dark world. */
export class Lamps {
  /** Where the light may be other than it was. Whoever has taken note empties it. */
  readonly changed: Extent[] = [];
  readonly #byKey = new Map<string, Lamp>();
  readonly #index: ExtentIndex<string>;

  constructor(size: Size) {
    this.#index = new ExtentIndex(size);
  }

  /** Without a source, puts the lamp out. */
  set(key: string, source: Source | undefined): void {
    const old = this.#byKey.get(key);
    const lamp = source && source.radius > 0 ? new Lamp(source) : undefined;
    if (lamp) this.#byKey.set(key, lamp);
    else this.#byKey.delete(key);
    this.#index.set(key, lamp?.reach);
    for (const each of [old, lamp]) if (each) this.changed.push(each.reach);
  }

  /** For a place in which something now blocks differently. */
  reshape(extent: Extent): void {
    for (const key of this.#index.search(extent)) this.set(key, this.#byKey.get(key)?.source);
  }

  near(extent: Extent): Lamp[] {
    return this.#index.search(extent).map((key) => this.#byKey.get(key) as Lamp);
  }
}
