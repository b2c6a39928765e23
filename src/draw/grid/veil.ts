// How a dark world is shaded, on a canvas, in an SVG and in an overlay alike. The *veil* is a translucent picture that is
// laid over the tiles. It has the colour of night where light is faint, that of the light where it is strong, and that of
// the fog over what is out of sight.
//
// A cell's pixels depend on it and its eight neighbours, in three steps:
//
//   1. Its light is blended with that of the neighbours in sight: floor with floor and wall with wall, so that no light
//      passes through a wall.
//   2. Memory fades in from the neighbours that are out of sight.
//   3. Fog fades in from those never seen.
//
// Both fades are whole at the cell's border. So nothing is ever drawn of light on a cell that is out of sight.
import type { Point } from '../../core/point.js';
import type { Light } from '../../grid/light/known-light.js';
import type { GridView } from '../../grid/view.js';
import { parseColour, type Rgb, rgbFrom } from '../colour.js';
import { type Palette, palettes } from '../theme.js';
import { AROUND } from './area.js';
import { fadeWeights, splineWeights } from './fades.js';
import { colourIn } from './looks.js';

/** How much of a cell is covered, from 0 to 1: when remembered, when in sight but unlit, and by a full light's colour. */
export const NIGHT_COVERS = { memory: 0.76, darkness: 0.56, glow: 0.42 };

export interface VeilStyle extends Readonly<typeof NIGHT_COVERS> {
  readonly palette: Palette;
  /** Reads a CSS colour. Defaults to `parseColour`. */
  readonly parse?: (colour: string) => Rgb | undefined;
}

/** Red, green and blue from 0 to 255, already multiplied by the fourth number, which is the cover from 0 to 1. */
export type Tint = readonly [number, number, number, number];

/** RGBA pixels that are not premultiplied. */
export interface Pixels {
  readonly data: Uint8ClampedArray;
  readonly width: number;
}

interface Shade {
  readonly fog: ReturnType<GridView['fog']>;
  readonly tint: Tint;
  readonly isWall: boolean;
  readonly level: number;
}

/** A cell needs this many pixels along a side for soft light. */
export const SOFT = 4;
/** A wall has the light of the brightest cell beside it, and would otherwise outshine that cell. */
const WALL_LIGHT = 0.85;
/** Lights whose colours change from frame to frame must not fill the memory. */
const MAX_COLOURS = 256;
const MIDDLE = 4;

const tintOf = ([red, green, blue]: Rgb, cover: number): Tint => [red * cover, green * cover, blue * cover, cover];

/** A light's colour at full strength: how dark a colour is says nothing, since the level does. */
export function hueOfLight(colour: string | undefined, palette: Palette, parse = parseColour): Rgb {
  const given = colour === undefined ? undefined : parse(colourIn(palette, colour));
  const rgb = given ?? parse(palette.torch) ?? (parseColour(palettes.dark.torch) as Rgb);
  const peak = Math.max(...rgb);
  return rgbFrom((channel) => (peak > 0 ? (255 * rgb[channel]) / peak : 255));
}

export class Veil {
  readonly #view: GridView;
  readonly #style: VeilStyle;
  readonly #night: Rgb;
  readonly #memory: Tint;
  readonly #fog: Tint;
  readonly #hues = new Map<string | undefined, Rgb>();

  constructor(view: GridView, style: VeilStyle) {
    const { palette, parse = parseColour } = style;
    const rgbOf = (name: 'ground' | 'night') => parse(palette[name]) ?? (parseColour(palettes.dark[name]) as Rgb);
    this.#view = view;
    this.#style = style;
    this.#night = rgbOf('night');
    this.#memory = tintOf(rgbOf('ground'), style.memory);
    this.#fog = tintOf(rgbOf('ground'), 1);
  }

  /** A cell's veil as one colour. */
  tintAt(at: Point): Tint {
    return this.#shadeAt(at).tint;
  }

  /** Paints cells, each `size` pixels wide, into a picture whose first cell is `origin`. */
  paint(cells: Iterable<Point>, picture: Pixels, origin: Point, size: number, soft = size >= SOFT): void {
    const { width } = this.#view;
    const inSight = new Map<number, Shade>();
    const shadeAt = (at: Point) => {
      if (this.#view.fog(at) !== 'visible') return this.#shadeAt(at);
      const cell = at.y * width + at.x;
      if (!inSight.has(cell)) inSight.set(cell, this.#shadeAt(at));
      return inSight.get(cell) as Shade;
    };
    for (const { x, y } of cells) {
      const own = shadeAt({ x, y });
      const isKnown = own.fog === 'visible' || own.fog === 'remembered';
      const around = soft && isKnown ? AROUND.map((side) => shadeAt({ x: x + side.x, y: y + side.y })) : undefined;
      const tints = around && this.#blend(around, size);
      for (let row = 0, pixel = 0; row < size; row++) {
        let byte = (((y - origin.y) * size + row) * picture.width + (x - origin.x) * size) * 4;
        for (let column = 0; column < size; column++, pixel += 4, byte += 4) {
          if (tints) this.#write(tints, pixel, picture.data, byte);
          else this.#write(own.tint, 0, picture.data, byte);
        }
      }
    }
  }

  #write(tints: ArrayLike<number>, first: number, data: Uint8ClampedArray, byte: number): void {
    const cover = tints[first + 3];
    for (let channel = 0; channel < 3; channel++) {
      data[byte + channel] = cover > 0 ? tints[first + channel] / cover : this.#fog[channel];
    }
    data[byte + 3] = Math.round(255 * cover);
  }

  #shadeAt(at: Point): Shade {
    const view = this.#view;
    const [fog, name, light] = [view.fog(at), view.tile(at), view.light(at)];
    const isWall = name !== undefined && view.tileKind(name)?.blocksSight === true;
    if (!light) return { fog, isWall, level: 0, tint: fog === 'remembered' ? this.#memory : this.#fog };
    const level = light.level * (isWall ? WALL_LIGHT : 1);
    return { fog, isWall, level, tint: this.#tintOfLight({ level, colour: light.colour }) };
  }

  #tintOfLight({ level, colour }: Light): Tint {
    const { darkness, glow, palette, parse } = this.#style;
    if (this.#hues.size > MAX_COLOURS) this.#hues.clear();
    if (!this.#hues.has(colour)) this.#hues.set(colour, hueOfLight(colour, palette, parse));
    const hue = this.#hues.get(colour) as Rgb;
    // White light shows the tiles as they are. A white veil would only bleach them.
    const saturation = Math.min(1, (255 - Math.min(...hue)) / 128);
    const lit = tintOf(hue, glow * saturation * level ** 1.25);
    const dark = tintOf(this.#night, darkness * (1 - level) ** 1.25 * (1 - lit[3]));
    return [lit[0] + dark[0], lit[1] + dark[1], lit[2] + dark[2], lit[3] + dark[3]];
  }

  /** The tint of each pixel of the middle one of nine cells, or undefined if it has its own all over. */
  #blend(around: readonly Shade[], size: number): Float32Array | undefined {
    const own = around[MIDDLE];
    const sidesWhere = (test: (shade: Shade, side: number) => boolean) =>
      around.flatMap((shade, side) => (test(shade, side) ? [side] : []));
    if (own.fog !== 'visible' && !around.some(({ fog }) => fog === 'unseen')) return undefined;

    const isAlike = ({ fog, isWall }: Shade) => fog === own.fog && isWall === own.isWall;
    // A corner counts only by way of a side, or light would seep between two walls that touch at a corner.
    const isJoined = (side: number) => isAlike(around[3 + (side % 3)]) || isAlike(around[side - (side % 3) + 1]);
    const sharing = sidesWhere((shade, side) => isAlike(shade) && isJoined(side));
    const splines = splineWeights(size);
    const tints = new Float32Array(size * size * 4);
    for (let pixel = 0; pixel < size * size; pixel++) {
      let total = 0;
      for (const side of sharing) total += splines[side][pixel];
      for (const side of sharing) {
        const share = splines[side][pixel] / total;
        for (let channel = 0; channel < 4; channel++) tints[4 * pixel + channel] += share * around[side].tint[channel];
      }
    }
    const outOfSight = sidesWhere(({ fog }) => fog === 'remembered' || fog === 'unseen');
    const neverSeen = sidesWhere(({ fog }) => fog === 'unseen');
    // A wall always has the unseen behind it, and a bright cell may be all that shows of a glow. Neither may fade away.
    const rounding = own.isWall ? 0 : 0.85 - 0.45 * own.level;
    if (own.fog === 'visible') fade(tints, size, outOfSight, this.#memory, rounding);
    fade(tints, size, neverSeen, this.#fog, rounding);
    return tints;
  }
}

/** Fades a cell's pixels to a tint towards some of its sides. `rounding` is how far the steps of an outline are evened out. */
function fade(tints: Float32Array, size: number, sides: readonly number[], to: Tint, rounding: number): void {
  if (sides.length === 0) return;
  const [edges, splines] = [fadeWeights(size), splineWeights(size)];
  for (let pixel = 0; pixel < size * size; pixel++) {
    let edge = 0;
    let share = 0;
    for (const side of sides) {
      edge = Math.max(edge, edges[side][pixel]);
      share += splines[side][pixel];
    }
    // At a straight border, half of the weight lies beyond it.
    const near = Math.min(1, 2 * share);
    const kept = (1 - edge) * (1 - rounding * near * near * (3 - 2 * near));
    for (let channel = 0; channel < 4; channel++) {
      tints[4 * pixel + channel] = tints[4 * pixel + channel] * kept + to[channel] * (1 - kept);
    }
  }
}
