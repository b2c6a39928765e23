// The veil over hexes, by day and in the dark. It takes the same three steps as on squares (see veil.ts), with six
// neighbours, and can be asked for any point, since hexes do not fit the pixels of a picture.
import type { Point } from '../../core/point.js';
import { cellAt } from '../../grid/topology/cells.js';
import type { Box } from '../svg.js';
import { smoothstep } from './smooth.js';
import type { Tiling } from './tiling.js';
import { type Pixels, type Shade, sharesLight, type Tint, type Veil } from './veil.js';

/** How far memory and fog reach into a lighter hex. It is short, so that the edge keeps the shape of the hexes. */
const FADE = 0.26;
/** How far from its middle a hex's light counts. It ends before any hex that is not a neighbour begins. */
const LIGHT_REACH = 1.15;

/** For the smooth edge, the blur at a dark hex's outer corner, and where the fade ends. */
const [DARK, CLEAR] = [1 / 3, 0.1];

/** A hex and the six around it. */
export interface Neighbourhood {
  readonly centre: Point;
  readonly own: Shade;
  /** The sides with which it blends its light, and the tints beyond them. */
  readonly sharing: readonly (readonly [normal: Point, tint: Tint])[];
  /** The sides from which memory fades in, and those from which fog does. */
  readonly toMemory: readonly number[];
  readonly toFog: readonly number[];
}

/** Where a column or a row of pixels lies in the plane. If it touches a darker hex within its `reach`, it is as dark. */
export interface PixelPlace {
  readonly middle: number;
  readonly reach: number;
}

/** A large picture must not fill the memory with the hexes of rows that are done. */
const MAX_KEPT = 20_000;

export class HexVeil {
  readonly #veil: Veil;
  readonly #tiling: Tiling;
  readonly #soft: boolean;
  readonly #tint = new Float32Array(4);

  constructor(veil: Veil, tiling: Tiling, soft = true) {
    this.#veil = veil;
    this.#tiling = tiling;
    this.#soft = soft;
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
      centre: this.#tiling.centreOf(at),
      own,
      sharing: sharing.map((side) => [this.#tiling.sides[side].normal, around[side].tint]),
      toMemory: inSight ? sidesWhere(({ fog }) => fog === 'remembered' || fog === 'unseen') : [],
      toFog: sidesWhere(({ fog }) => fog === 'unseen'),
    };
  }

  /** Writes one pixel of a hex, which may lie a little beyond it. */
  write(hex: Neighbourhood, column: PixelPlace, row: PixelPlace, data: Uint8ClampedArray, byte: number): void {
    const x = column.middle - hex.centre.x;
    const y = row.middle - hex.centre.y;
    const tint = this.#tint;
    for (let channel = 0; channel < 4; channel++) tint[channel] = hex.own.tint[channel];
    let total = weightAt(x, y);
    for (const [normal, other] of hex.sharing) {
      const weight = weightAt(x - normal.x, y - normal.y);
      total += weight;
      if (weight > 0) mixInto(tint, other, weight / total);
    }
    if (hex.toMemory.length > 0)
      mixInto(tint, this.#veil.memory, this.#fadeAt(hex.own, hex.toMemory, x, y, column.reach, row.reach));
    if (hex.toFog.length > 0)
      mixInto(tint, this.#veil.fog, this.#fadeAt(hex.own, hex.toFog, x, y, column.reach, row.reach));
    this.#veil.write(tint, 0, data, byte);
  }

  /** Paints some pixels of a picture, given the place of each of its columns and rows. */
  paint(picture: Pixels, pixels: Box, columns: readonly PixelPlace[], rows: readonly PixelPlace[]): void {
    const kept = new Map<number, Neighbourhood>();
    const hexAt = (point: Point) => {
      const at = this.#hexFor(point);
      // No picture is more hexes wide than this.
      const key = at.y * (2 * picture.width + 4) + at.x;
      if (kept.size > MAX_KEPT) kept.clear();
      if (!kept.has(key)) kept.set(key, this.neighbourhoodOf(at));
      return kept.get(key) as Neighbourhood;
    };
    let hex: Neighbourhood | undefined;
    for (let row = pixels.y; row < pixels.y + pixels.height; row++) {
      const y = rows[row].middle;
      for (let column = pixels.x; column < pixels.x + pixels.width; column++) {
        const x = columns[column].middle;
        // Most pixels lie in the circle inside the hex of the pixel before.
        if (!hex || (x - hex.centre.x) ** 2 + (y - hex.centre.y) ** 2 > 0.499 ** 2) hex = hexAt({ x, y });
        this.write(hex, columns[column], rows[row], picture.data, 4 * (row * picture.width + column));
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
  #fadeAt(own: Shade, sides: readonly number[], x: number, y: number, reachX: number, reachY: number): number {
    let kept = 1;
    for (const side of sides) {
      const { normal } = this.#tiling.sides[side];
      const reach = Math.abs(normal.x) * reachX + Math.abs(normal.y) * reachY;
      const gap = 0.5 - x * normal.x - y * normal.y - reach;
      if (gap <= 0) return 1;
      if (this.#soft && gap < FADE) kept *= 1 - (1 - gap / FADE) ** 2;
    }
    // As on squares, a wall and a hex that is nearly surrounded keep their shape.
    const isRounded = this.#veil.isSmooth && !own.isWall && sides.length < 5;
    return isRounded ? Math.max(1 - kept, smoothstep(CLEAR, DARK, this.#blurAt(sides, x, y))) : 1 - kept;
  }

  /** The share that the hexes beyond some sides have in a blur of them all. */
  #blurAt(sides: readonly number[], x: number, y: number): number {
    let [dark, total] = [0, weightAt(x, y)];
    this.#tiling.sides.forEach(({ normal }, side) => {
      const weight = weightAt(x - normal.x, y - normal.y);
      total += weight;
      if (sides.includes(side)) dark += weight;
    });
    return dark / total;
  }
}

const weightAt = (x: number, y: number) => Math.max(0, 1 - (x * x + y * y) / LIGHT_REACH ** 2) ** 2;

function mixInto(tint: Float32Array, other: Tint, share: number): void {
  for (let channel = 0; channel < 4; channel++) tint[channel] += (other[channel] - tint[channel]) * share;
}
