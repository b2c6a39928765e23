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
// Both fades are whole at the cell's border. So nothing is ever drawn of light on a cell that is out of sight. They follow
// the cells' steps, or with `smooth` round them off: see smooth.ts.
import type { Point } from '../../core/point.js';
import type { Light } from '../../grid/light/known-light.js';
import { cellAt } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import { parseColour, type Rgb, rgbFrom } from '../colour.js';
import { type Palette, palettes } from '../theme.js';
import { AROUND } from './area.js';
import { MEMORY_DIM } from './art.js';
import { fadeWeights, splineWeights } from './fades.js';
import { colourIn } from './looks.js';
import { type Sides, smoothEdge } from './smooth.js';

/** How much of a cell is covered, from 0 to 1. */
export interface Covers {
  readonly unseen: number;
  readonly memory: number;
  /** When it is in sight but unlit. */
  readonly darkness: number;
  /** By the colour of a full light. */
  readonly glow: number;
}

// A veil of the light's colour bleaches what is under it. So where a picture can blend, the colour is mostly in a veil of
// its own, which is laid on first in the mode "overlay". That brightens the tiles and keeps their contrast.
export const GLOW: Covers = { unseen: 0, memory: 0, darkness: 0, glow: 0.7 };
export const OVER_GLOW: Covers = { unseen: 1, memory: 0.74, darkness: 0.55, glow: 0.2 };
export const BY_DAY: Covers = { unseen: 1, memory: MEMORY_DIM, darkness: 0, glow: 0 };
/** For a picture that has the one veil only. */
export const ALONE: Covers = { ...OVER_GLOW, glow: 0.4 };

export interface VeilStyle extends Covers {
  readonly palette: Palette;
  /** Reads a CSS colour. Defaults to `parseColour`. */
  readonly parse?: (colour: string) => Rgb | undefined;
  /** Whether the fog's outline is rounded. */
  readonly smooth?: boolean;
  /** Whether each cell will be stretched by itself, from the middle of its first pixel to that of its last. */
  readonly byCell?: boolean;
}

/** Red, green and blue from 0 to 255, already multiplied by the fourth number, which is the cover from 0 to 1. */
export type Tint = readonly [number, number, number, number];

/** RGBA pixels that are not premultiplied. */
export interface Pixels {
  readonly data: Uint8ClampedArray;
  readonly width: number;
}

export interface Shade {
  readonly fog: ReturnType<GridView['fog']>;
  readonly tint: Tint;
  readonly isOpaque: boolean;
  /** Opaque and solid, as a bush is not. */
  readonly isWall: boolean;
  readonly level: number;
}

/** A cell needs this many pixels along a side for soft light. */
export const SOFT = 4;
/** A wall has the level of the brightest cell beside it. This much darkness stays on it, so as not to outshine that cell. */
const WALL_SHADE = 0.27;
/** How far a full light's colour turns to white, as the heart of a flame does. */
const PALING = 0.26;
/** Lights whose colours change from frame to frame must not fill the memory. */
const MAX_COLOURS = 256;
/** Nor must the cells of a large picture, or the ways in which the fog can lie around one. */
const MAX_KEPT = 4096;
/** The index of a cell itself in `AROUND`. */
const MIDDLE = 4;
const FOGS = ['visible', 'remembered', 'unseen', 'outside'];
const WHITE: Rgb = [255, 255, 255];
const BLACK: Rgb = [0, 0, 0];

const mix = (from: Rgb, to: Rgb, share: number) =>
  rgbFrom((channel) => from[channel] + (to[channel] - from[channel]) * share);

const tintOf = ([red, green, blue]: Rgb, cover: number): Tint => [red * cover, green * cover, blue * cover, cover];

/** A light's colour at full strength: how dark a colour is says nothing, since the level does. */
export function hueOfLight(colour: string | undefined, palette: Palette, parse = parseColour): Rgb {
  const given = colour === undefined ? undefined : parse(colourIn(palette, colour));
  const rgb = given ?? parse(palette.torch) ?? (parseColour(palettes.dark.torch) as Rgb);
  const peak = Math.max(...rgb);
  return rgbFrom((channel) => (peak > 0 ? (255 * rgb[channel]) / peak : 255));
}

/** Whether a cell blends its light with a neighbour's. A bush takes light from the floor around it, but passes none on. */
export const sharesLight = (own: Shade, { fog, isOpaque, isWall }: Shade): boolean =>
  fog === own.fog && isWall === own.isWall && (own.isOpaque || !isOpaque);

/** Knows the tint of every cell, and paints squares. `HexVeil` paints hexes with it. */
export class Veil {
  readonly memory: Tint;
  readonly fog: Tint;
  readonly #view: GridView;
  readonly #style: VeilStyle;
  readonly #night: Rgb;
  readonly #hues = new Map<string | undefined, Rgb>();
  /** By day, a cell's pixels follow from the fog and the walls around it. */
  readonly #squaresByDay = new Map<number, Uint8ClampedArray>();

  constructor(view: GridView, style: VeilStyle) {
    const { palette, parse = parseColour } = style;
    const rgbOf = (name: 'ground' | 'gloom' | 'night') =>
      parse(palette[name]) ?? (parseColour(palettes.dark[name]) as Rgb);
    this.#view = view;
    this.#style = style;
    this.#night = rgbOf('night');
    const ground = rgbOf(view.dark ? 'gloom' : 'ground');
    this.memory = tintOf(ground, style.memory);
    this.fog = tintOf(ground, style.unseen);
  }

  get isDark(): boolean {
    return this.#view.dark;
  }

  get isSmooth(): boolean {
    return this.#style.smooth === true;
  }

  /** Paints cells, each `size` pixels wide, into a picture whose first cell is `origin`. */
  paint(cells: Iterable<Point>, picture: Pixels, origin: Point, size: number, soft = size >= SOFT): void {
    const shades = new Map<number, Shade>();
    const shadeAt = (x: number, y: number) => {
      const cell = cellAt(x, y, this.#view);
      if (!shades.has(cell)) shades.set(cell, this.shadeAt({ x, y }));
      return shades.get(cell) as Shade;
    };
    const scratch = new Uint8ClampedArray(size * size * 4);
    for (const { x, y } of cells) {
      if (shades.size > MAX_KEPT) shades.clear();
      const own = shadeAt(x, y);
      const isKnown = own.fog === 'visible' || own.fog === 'remembered';
      const around = soft && isKnown ? AROUND.map((side) => shadeAt(x + side.x, y + side.y)) : undefined;
      const square = around && !this.isDark ? this.#squareByDay(around, size) : this.#fill(scratch, own, around, size);
      for (let row = 0, from = 0; row < size; row++) {
        let byte = (((y - origin.y) * size + row) * picture.width + (x - origin.x) * size) * 4;
        for (const end = byte + 4 * size; byte < end; ) picture.data[byte++] = square[from++];
      }
    }
  }

  #squareByDay(around: readonly Shade[], size: number): Uint8ClampedArray {
    const key = around.reduce((sum, { fog, isWall }) => sum * 8 + FOGS.indexOf(fog) * 2 + +isWall, size);
    let square = this.#squaresByDay.get(key);
    if (!square) {
      if (this.#squaresByDay.size > MAX_KEPT) this.#squaresByDay.clear();
      square = this.#fill(new Uint8ClampedArray(size * size * 4), around[MIDDLE], around, size);
      this.#squaresByDay.set(key, square);
    }
    return square;
  }

  #fill(square: Uint8ClampedArray, own: Shade, around: readonly Shade[] | undefined, size: number): Uint8ClampedArray {
    const tints = around && this.#blend(around, size);
    for (let byte = 0; byte < square.length; byte += 4) this.write(tints ?? own.tint, tints ? byte : 0, square, byte);
    return square;
  }

  /** Writes the tint that begins at `first` as one pixel. */
  write(tints: ArrayLike<number>, first: number, data: Uint8ClampedArray, byte: number): void {
    const cover = tints[first + 3];
    for (let channel = 0; channel < 3; channel++) {
      data[byte + channel] = cover > 0 ? tints[first + channel] / cover : this.fog[channel];
    }
    data[byte + 3] = Math.round(255 * cover);
  }

  shadeAt(at: Point): Shade {
    const view = this.#view;
    const [fog, name, light] = [view.fog(at), view.tile(at), view.light(at)];
    const kind = name === undefined ? undefined : view.tileKind(name);
    const isOpaque = kind?.blocksSight === true;
    const isWall = isOpaque && kind.blocksMovement;
    if (!light) return { fog, isOpaque, isWall, level: 0, tint: fog === 'remembered' ? this.memory : this.fog };
    return { fog, isOpaque, isWall, level: light.level, tint: this.#tintOfLight(light, isWall) };
  }

  #tintOfLight({ level, colour }: Light, isWall: boolean): Tint {
    const { darkness, glow, palette, parse } = this.#style;
    if (this.#hues.size > MAX_COLOURS) this.#hues.clear();
    if (!this.#hues.has(colour)) this.#hues.set(colour, hueOfLight(colour, palette, parse));
    const hue = this.#hues.get(colour) as Rgb;
    // White light shows the tiles as they are. A white veil would only bleach them.
    const saturation = Math.min(1, (255 - Math.min(...hue)) / 128);
    const lit = tintOf(mix(hue, WHITE, PALING * level ** 2), glow * saturation * level);
    const unlit = (1 - level) ** 1.2;
    const cover = darkness * (isWall ? WALL_SHADE + (1 - WALL_SHADE) * unlit : unlit);
    // A lit wall's shade has the light's colour. The blue of night would turn torchlit stone mauve.
    const shade = isWall ? mix(this.#night, mix(hue, BLACK, 0.6), saturation * Math.min(1, 2.5 * level)) : this.#night;
    const dark = tintOf(shade, cover * (1 - lit[3]));
    return [lit[0] + dark[0], lit[1] + dark[1], lit[2] + dark[2], lit[3] + dark[3]];
  }

  /** The tint of each pixel of the middle one of nine cells, or undefined if it has its own all over. */
  #blend(around: readonly Shade[], size: number): Float32Array | undefined {
    const own = around[MIDDLE];
    const sidesWhere = (test: (shade: Shade, side: number) => boolean) =>
      around.flatMap((shade, side) => (test(shade, side) ? [side] : []));
    if (own.fog !== 'visible' && !around.some(({ fog }) => fog === 'unseen')) return undefined;

    const isAlike = (shade: Shade) => sharesLight(own, shade);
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
    const bitsOf = (sides: readonly number[]): Sides => sides.reduce((bits, side) => bits | (1 << side), 0);
    const walls = bitsOf(sidesWhere(({ isWall }) => isWall));
    const outside = bitsOf(sidesWhere(({ fog }) => fog === 'outside'));
    const fade = (sides: readonly number[], to: Tint) => {
      if (sides.length === 0) return;
      const clear = this.isSmooth
        ? smoothEdge(size, this.#style.byCell === true, { dark: bitsOf(sides), walls, outside })
        : softEdge(size, sides, own);
      for (let index = 0; index < tints.length; index++) {
        tints[index] = tints[index] * clear[index >> 2] + to[index & 3] * (1 - clear[index >> 2]);
      }
    };
    if (own.fog === 'visible') fade(outOfSight, this.memory);
    fade(neverSeen, this.fog);
    return tints;
  }
}

/** How much of each of a cell's pixels is left clear by a fade from some of its sides. */
function softEdge(size: number, sides: readonly number[], { isWall, level }: Shade): Float64Array {
  // On a floor, a second and wider fade rounds off the steps of the outline. It spares a bright cell, which may be all that
  // shows of a glow. A pillar has the unseen on three sides, so a wall gets one narrow fade only.
  // A cell with no side in the clear has no outline to round off, and would all but vanish.
  const isAlone = [1, 3, 5, 7].every((side) => sides.includes(side));
  const rounding = isWall || isAlone ? 0 : 0.85 - 0.45 * level;
  // A corner adds nothing to the fade of a side that it touches.
  const fading = sides.filter(
    (side) => side % 2 === 1 || !(sides.includes(3 + (side % 3)) || sides.includes(side - (side % 3) + 1)),
  );
  const [edges, splines] = [fadeWeights(size), splineWeights(size)];
  return new Float64Array(size * size).map((_, pixel) => {
    // The fades are multiplied. Taking the strongest would leave a crease along each diagonal.
    let clear = 1;
    for (const side of fading) clear *= 1 - edges[side][pixel] ** (isWall ? 2 : 1);
    let share = 0;
    for (const side of sides) share += splines[side][pixel];
    // At a straight border, half of the weight lies beyond it.
    const near = Math.min(1, 2 * share);
    return clear * (1 - rounding * near * near * (3 - 2 * near));
  });
}
