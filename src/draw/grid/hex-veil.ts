// The veil over hexes, by day and in the dark. It takes the same three steps as on squares (see veil.ts), with six
// neighbours, and can be asked for any point, since hexes do not fit the pixels of a picture.
import type { Point } from '../../core/point.js';
import { cellAt } from '../../grid/topology/cells.js';
import type { Box } from '../svg.js';
import type { Tiling } from './tiling.js';
import { type Pixels, type Shade, sharesLight, type Tint, type Veil } from './veil.js';

/** How far memory and fog reach into a lighter hex. It is short, so that the edge keeps the shape of the hexes. */
const FADE = 0.26;
/** How far from its middle a hex's light counts. It ends before any hex that is not a neighbour begins. */
const LIGHT_REACH = 1.15;

/** A hex and the six around it. */
export interface Neighbourhood {
  readonly own: Shade;
  /** The sides with which it blends its light, and the tints beyond them. */
  readonly sharing: readonly (readonly [normal: Point, tint: Tint])[];
  /** The sides from which memory fades in, and those from which fog does. */
  readonly toMemory: readonly number[];
  readonly toFog: readonly number[];
}

export class HexVeil {
  readonly #veil: Veil;
  readonly #tiling: Tiling;
  readonly #soft: boolean;
  readonly #margins: readonly number[];
  readonly #tint = new Float32Array(4);

  /** A pixel counts as far as `reach` from its middle, each way: if that touches a darker hex, it is as dark. */
  constructor(veil: Veil, tiling: Tiling, soft = true, reach: Point = { x: 0, y: 0 }) {
    this.#veil = veil;
    this.#tiling = tiling;
    this.#soft = soft;
    this.#margins = tiling.sides.map(({ normal }) => Math.abs(normal.x) * reach.x + Math.abs(normal.y) * reach.y);
  }

  neighbourhoodOf(at: Point): Neighbourhood {
    const own = this.#veil.shadeAt(at);
    const isKnown = own.fog === 'visible' || own.fog === 'remembered';
    const around = isKnown ? this.#tiling.around(at).map((beyond) => this.#veil.shadeAt(beyond)) : [];
    const sidesWhere = (test: (shade: Shade) => boolean) =>
      around.flatMap((shade, side) => (test(shade) ? [side] : []));
    const inSight = own.fog === 'visible';
    const sharing = this.#soft && inSight && this.#veil.isDark ? sidesWhere((shade) => sharesLight(own, shade)) : [];
    return {
      own,
      sharing: sharing.map((side) => [this.#tiling.sides[side].normal, around[side].tint]),
      toMemory: inSight ? sidesWhere(({ fog }) => fog === 'remembered' || fog === 'unseen') : [],
      toFog: sidesWhere(({ fog }) => fog === 'unseen'),
    };
  }

  /** Writes the pixel that lies at (x, y) from the middle of a hex. That may be a little beyond the hex. */
  write(hex: Neighbourhood, x: number, y: number, data: Uint8ClampedArray, byte: number): void {
    const tint = this.#tint;
    tint.set(hex.own.tint);
    let total = weightAt(x, y);
    for (const [normal, other] of hex.sharing) {
      const weight = weightAt(x - normal.x, y - normal.y);
      total += weight;
      if (weight > 0) mixInto(tint, other, weight / total);
    }
    if (hex.toMemory.length > 0) mixInto(tint, this.#veil.memory, this.#fadeAt(hex.toMemory, x, y));
    if (hex.toFog.length > 0) mixInto(tint, this.#veil.fog, this.#fadeAt(hex.toFog, x, y));
    this.#veil.write(tint, 0, data, byte);
  }

  /** Paints some pixels of a picture. `place` gives the point of the plane in the middle of a pixel. */
  paint(picture: Pixels, pixels: Box, place: (column: number, row: number) => Point): void {
    const tiling = this.#tiling;
    const cells = tiling.cellsOver({ ...place(pixels.x, pixels.y), width: 0, height: 0 });
    const stride = 2 * tiling.width + pixels.width + 8;
    const known = new Map<number, { hex: Neighbourhood; centre: Point }>();
    for (let row = pixels.y; row < pixels.y + pixels.height; row++) {
      for (let column = pixels.x; column < pixels.x + pixels.width; column++) {
        const point = place(column, row);
        const at = this.#hexFor(point);
        const key = (at.y - cells.y) * stride + at.x - cells.x;
        let cell = known.get(key);
        if (!cell) {
          cell = { hex: this.neighbourhoodOf(at), centre: tiling.centreOf(at) };
          known.set(key, cell);
        }
        const byte = 4 * (row * picture.width + column);
        this.write(cell.hex, point.x - cell.centre.x, point.y - cell.centre.y, picture.data, byte);
      }
    }
  }

  /** The notches along the edge of a map go with the nearest hex, so that the edge is as smooth as the game draws it. */
  #hexFor(point: Point): Point {
    const tiling = this.#tiling;
    const isOnMap = ({ x, y }: Point) => cellAt(x, y, tiling) >= 0;
    const at = tiling.cellAt(point);
    if (isOnMap(at)) return at;
    const gap = (cell: Point) => Math.hypot(tiling.centreOf(cell).x - point.x, tiling.centreOf(cell).y - point.y);
    const near = tiling.around(at).filter(isOnMap);
    return near.sort((a, b) => gap(a) - gap(b))[0] ?? at;
  }

  /** How much of what lies beyond some sides has faded in at a point, from 0 to 1. */
  #fadeAt(sides: readonly number[], x: number, y: number): number {
    let kept = 1;
    for (const side of sides) {
      const { normal } = this.#tiling.sides[side];
      const gap = 0.5 - x * normal.x - y * normal.y - this.#margins[side];
      if (gap <= 0) return 1;
      if (this.#soft && gap < FADE) kept *= 1 - (1 - gap / FADE) ** 2;
    }
    return 1 - kept;
  }
}

const weightAt = (x: number, y: number) => Math.max(0, 1 - (x * x + y * y) / LIGHT_REACH ** 2) ** 2;

function mixInto(tint: Float32Array, other: Tint, share: number): void {
  for (let channel = 0; channel < 4; channel++) tint[channel] += (other[channel] - tint[channel]) * share;
}
