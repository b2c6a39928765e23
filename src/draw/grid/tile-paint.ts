// How one tile gets onto a canvas, whether it is a square or a hex.
import type { Point } from '../../core/point.js';
import { ontoMap } from '../../grid/topology/cells.js';
import type { Box } from '../svg.js';
import { cellsIn } from './area.js';
import { type Artist, MEMORY_DIM } from './art.js';
import { type Context, inCell, paintShapes, pixelOf, readColour } from './canvas.js';
import type { Look } from './looks.js';
import { sidesToPaint } from './outline.js';
import { BURIED, CELL } from './shapes.js';
import type { TileArt } from './tile-art.js';
import type { Tiling } from './tiling.js';
import { ALONE, type Tint, Veil } from './veil.js';

/** Paints a tile's art, or if `flat` its plain colour, in a square of `size` pixels that is `margin` from the corner. */
export function paintTile(
  context: Context,
  margin: number,
  size: number,
  art: TileArt,
  flat: boolean,
  artist: Artist,
): void {
  const plain = [{ d: CELL, colour: art.plain }, ...(art.buried ? [BURIED] : [])];
  inCell(context, margin, margin, size, () => {
    if (art.turned) context.transform(0, 1, 1, 0, 0, 0);
    paintShapes(context, flat ? plain : art.shapes, artist);
  });
  inCell(context, margin, margin, size, () => paintShapes(context, flat ? art.tint : art.relief, artist));
}

export const isPainted = (look: Look<Point> | undefined): boolean => Boolean(look?.paint || look?.paintOver);

/** Lets the game paint a cell, in a square of `size` pixels. */
export function paintOwn(
  context: Context,
  corner: Point,
  size: number,
  at: Point,
  art: TileArt,
  artist: Artist,
  look = artist.lookAt(at),
): void {
  const { view, tiling } = artist;
  const [cell, data, sides] = [ontoMap(at, view), view.data(at), sidesToPaint(view, tiling, at)];
  const inSquare = (draw: () => void) =>
    inCell(context, corner.x, corner.y, size, () => {
      const square = new Path2D();
      square.rect(0, 0, 1, 1);
      context.clip(square);
      draw();
    });
  if (look?.paint) {
    inSquare(() => look.paint?.(context, cell, data, sides));
    if (art.relief.length > 0) inSquare(() => paintShapes(context, art.relief, artist));
  }
  if (look?.paintOver) inSquare(() => look.paintOver?.(context, cell, data, sides));
}

/** A box of the plane, with a pixel for every `step`, in the colour of the cell under its middle. */
export function paintSampled(tiling: Tiling, box: Box, step: number, colourAt: (at: Point) => number): ImageData {
  const image = new ImageData(box.width / step, box.height / step);
  const pixels = new Uint32Array(image.data.buffer);
  const cells = tiling.cellsOver(box);
  // Where a cell has several pixels, it is looked at once.
  const colours = step < 1 ? Uint32Array.from(cellsIn(cells), colourAt) : undefined;
  for (let row = 0, pixel = 0; row < image.height; row++) {
    for (let column = 0; column < image.width; column++, pixel++) {
      const at = tiling.cellAt({ x: box.x + (column + 0.5) * step, y: box.y + (row + 0.5) * step });
      pixels[pixel] = colours?.[(at.y - cells.y) * cells.width + at.x - cells.x] ?? colourAt(at);
    }
  }
  return image;
}

/** Each cell as one pixel, with its fog and light. */
export class PlainColours {
  readonly #artist: Artist;
  readonly #artAt: Artist['tile'];
  readonly #veil: Veil | undefined;
  /** In sight, and remembered. */
  readonly #pixels = new WeakMap<TileArt, Uint32Array>();
  readonly #pixel = new Uint32Array(1);
  readonly #bytes = new Uint8ClampedArray(this.#pixel.buffer);

  constructor(artist: Artist, artAt: Artist['tile'] = (at, coarse) => artist.tile(at, coarse)) {
    const { view, theme } = artist;
    this.#artist = artist;
    this.#artAt = artAt;
    this.#veil = view.dark ? new Veil(view, { ...ALONE, palette: theme, parse: readColour }) : undefined;
  }

  /** If `coarse`, no time is spent on the cell's neighbours. */
  at(at: Point, coarse: boolean): number {
    const art = this.#artAt(at, coarse);
    if (!art) return 0;
    const pixels = this.#pixelsOf(art);
    if (this.#artist.view.fog(at) !== 'visible') return pixels[1];
    return this.#veil ? this.#covered(pixels[0], this.#veil.shadeAt(at).tint) : pixels[0];
  }

  #pixelsOf(art: TileArt): Uint32Array {
    const kept = this.#pixels.get(art);
    if (kept) return kept;
    let pixel = pixelOf(art.plain);
    for (const { colour, opacity = 1 } of art.tint) {
      const [red, green, blue] = (readColour(colour) ?? []).map((channel) => channel * opacity);
      pixel = this.#covered(pixel, [red, green, blue, opacity]);
    }
    const pixels = new Uint32Array(2).fill(pixel);
    const bytes = new Uint8Array(pixels.buffer);
    if (art.buried) bytes[3] = bytes[7] *= 1 - BURIED.opacity;
    bytes[7] *= 1 - (this.#veil ? ALONE.memory : MEMORY_DIM);
    this.#pixels.set(art, pixels);
    return pixels;
  }

  #covered(pixel: number, tint: Tint): number {
    const bytes = this.#bytes;
    this.#pixel[0] = pixel;
    for (let channel = 0; channel < 3; channel++) bytes[channel] = bytes[channel] * (1 - tint[3]) + tint[channel];
    return this.#pixel[0];
  }
}
