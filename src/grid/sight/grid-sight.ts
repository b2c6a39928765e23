// Sight on any grid, from three parts: the flat rule for its shape of cell, a `Plane` that takes away the seams of a map
// that wraps, and `Tiers` that run the flat rule once for each height of ground.
import type { Point } from '../../core/point.js';
import { hasHeights, type TileKind, type Tiles, topOf } from '../tiles.js';
import { BitGrid } from '../topology/bit-grid.js';
import { type Bounds, boundsAround, EVERYWHERE, grown } from '../topology/bounds.js';
import { Field } from './field.js';
import { HexSight } from './hex-sight.js';
import { Plane } from './plane.js';
import type { Eye, FlatSight, Sight } from './sight.js';
import { SquareSight } from './square-sight.js';
import { Tiers } from './tiers.js';

export class GridSight implements Sight {
  readonly #tiles: Tiles;
  readonly #plane: Plane;
  readonly #rule: FlatSight;
  // These are laid out as the plane is.
  readonly #opaque: BitGrid;
  #walls: BitGrid;
  /** Undefined for as long as all ground has been level. */
  #tiers: Tiers | undefined;
  readonly #unrolled = new Field();

  constructor(tiles: Tiles) {
    const { topology, kinds } = tiles;
    const plane = new Plane(topology);
    const cells = plane.unroll(tiles.cells);
    const bitsOf = (test: (kind: TileKind) => boolean) =>
      new BitGrid(plane.width, plane.height, cells, kinds.map(test));
    this.#tiles = tiles;
    this.#plane = plane;
    this.#opaque = bitsOf((kind) => kind.blocksSight);
    // In most games all that is opaque is a wall.
    this.#walls = kinds.every((kind) => isWall(kind) === kind.blocksSight) ? this.#opaque : bitsOf(isWall);
    this.#rule = topology.hex ? new HexSight(topology.hex, this.#opaque) : new SquareSight(this.#opaque);
    if (kinds.some(hasHeights)) this.#tiers = new Tiers(this.#rule, this.#opaque, cells, kinds);
  }

  get hasHeights(): boolean {
    return this.#tiers !== undefined;
  }

  block(x: number, y: number, kind: TileKind): Bounds | undefined {
    if (this.#walls === this.#opaque && isWall(kind) !== kind.blocksSight) this.#walls = this.#opaque.copy();
    let changed = this.#tiers !== undefined;
    this.#plane.eachCopy(x, y, (atX, atY) => {
      changed = this.#opaque.set(atX, atY, kind.blocksSight) || changed;
      changed = this.#walls.set(atX, atY, isWall(kind)) || changed;
      this.#tiers?.set(atX, atY, kind);
    });
    if (this.#tiers || !hasHeights(kind)) return changed ? boundsAround({ x, y }, 0) : undefined;
    this.#tiers = new Tiers(this.#rule, this.#opaque, this.#plane.unroll(this.#tiles.cells), this.#tiles.kinds);
    // From now on a look depends on more cells, so all must be made again.
    return EVERYWHERE;
  }

  canSee(from: Eye, to: Point, radius: number): boolean {
    const opaque = this.#tiers?.opaqueFor(this.#eyeLevel(from), topOf(this.#kindAt(to))) ?? this.#opaque;
    const plane = this.#plane;
    if (!plane.wraps) return this.#rule.canSee(opaque, this.#walls, from, to, radius);
    const viewer = { x: from.x + plane.marginX, y: from.y + plane.marginY };
    return plane.copiesInReach(from, to).some((copy) => this.#rule.canSee(opaque, this.#walls, viewer, copy, radius));
  }

  look(from: Eye, radius: number, field: Field): void {
    if (this.#tiers || this.#plane.wraps) this.#lookOnPlane(from, radius, field);
    else this.#rule.look(this.#opaque, this.#walls, from.x, from.y, radius, field);
  }

  #lookOnPlane(from: Eye, radius: number, field: Field): void {
    const plane = this.#plane;
    const meetsSeam = this.#tiles.topology.meetsSeam(from, Math.ceil(radius));
    const seen = meetsSeam ? this.#unrolled : field;
    const x = from.x + plane.marginX;
    const y = from.y + plane.marginY;
    if (this.#tiers) this.#tiers.look(this.#walls, x, y, this.#eyeLevel(from), radius, seen);
    else this.#rule.look(this.#opaque, this.#walls, x, y, radius, seen);
    if (meetsSeam) plane.cut(seen, from, field);
    else if (plane.wraps && plane.reachesMargin(field)) {
      // From inside a wall, a field's bounds are wider than its radius.
      this.#unrolled.copy(field);
      plane.cut(this.#unrolled, from, field);
    } else if (plane.wraps) plane.moveOntoMap(field);
  }

  boundsOf(from: Eye, radius: number, field: Field): Bounds {
    // A mountain that is raised anywhere in range may show.
    if (this.#tiers) return boundsAround(from, radius + 1);
    // On hexes a line may pass just beyond the half way round where the field was cut off.
    return this.#plane.wraps ? grown(field.unrolledBounds(), 1) : field.cellBounds();
  }

  #kindAt({ x, y }: Point): TileKind {
    const { kinds, cells, topology } = this.#tiles;
    return kinds[cells[y * topology.width + x]];
  }

  #eyeLevel(eye: Eye): number {
    return (this.#kindAt(eye).elevation ?? 0) + (eye.eyeHeight ?? 0);
  }
}

const isWall = (kind: TileKind) => kind.blocksSight && kind.blocksMovement;
