import type { Point } from '../../core/point.js';
import type { Stack } from '../../grid/art.js';
import type { Box } from '../svg.js';
import { aligned, cellsIn, grown } from './area.js';
import type { Artist } from './art.js';
import { ArtFog } from './art-fog.js';
import { type Context, newContext, resized } from './canvas.js';
import { outlineOf } from './outline.js';
import { scaledBox } from './screen.js';
import { ART_SIZE } from './shapes.js';
import type { TileArt } from './tile-art.js';
import type { Piece, TileLayers } from './tile-layers.js';
import { PlainColours, paintOwn, paintSampled, paintTile } from './tile-paint.js';
import { drawTile } from './tileset-images.js';

/** A cell's colour is the average of this many points each way. */
const SAMPLES = 8;

const plainArt = (plain: string): TileArt => ({
  plain,
  tint: [],
  buried: false,
  shapes: [],
  turned: false,
  relief: [],
});

/** Paints a box of the screen with the tiles of a map's editor, under their fog. */
export class ArtGround {
  readonly #artist: Artist;
  readonly #layers: TileLayers;
  readonly #fog: ArtFog;
  readonly #colours: PlainColours;
  readonly #scratch = newContext(1, 1);
  readonly #sampler = newContext(SAMPLES, SAMPLES, { willReadFrequently: true });
  readonly #averages = new WeakMap<Stack, TileArt | 'clear' | 'no picture'>();
  readonly #backings = new Map<string, TileArt>();
  /** A cell's outline, in the square in which its kind is drawn. */
  readonly #outline = new Path2D();

  constructor(artist: Artist, layers: TileLayers) {
    const { tiling } = artist;
    this.#artist = artist;
    this.#layers = layers;
    this.#fog = new ArtFog(artist, layers);
    this.#colours = new PlainColours(artist, (at, coarse) => this.#plainAt(at, coarse));
    this.#outline.addPath(new Path2D(outlineOf(tiling, tiling.span)), new DOMMatrix().scale(1 / ART_SIZE));
  }

  /** A pixel for every `step`, in the colour of the cell under its middle. */
  paintPlain(context: Context, left: number, top: number, box: Box, step: number, coarse: boolean): void {
    const image = paintSampled(this.#layers.screen, box, step, (at) => this.#colours.at(at, coarse));
    context.putImageData(image, left, top);
  }

  /** At `size` pixels to a unit of the screen. */
  paintDetailed(context: Context, left: number, top: number, box: Box, size: number): void {
    const { unit } = this.#layers.screen;
    // Tiles meet without seams only on whole pixels. So they are put together at a whole multiple of their size, or at a
    // half or a quarter of it, and then stretched as one.
    const zoom = size >= unit ? Math.floor(size / unit) : 2 ** Math.ceil(Math.log2(size / unit));
    const window = grown(aligned(scaledBox(box, unit * zoom), 1), 2);
    const pieces = this.#layers.piecesIn(scaledBox(window, 1 / unit / zoom));
    const scratch = resized(this.#scratch, window.width, window.height);
    scratch.translate(-window.x, -window.y);
    scratch.imageSmoothingEnabled = zoom < 1;
    this.#paintPieces(scratch, pieces, scaledBox(window, 1 / unit / zoom), zoom);

    context.save();
    context.beginPath();
    context.rect(left, top, box.width * size, box.height * size);
    context.clip();
    context.clearRect(left, top, box.width * size, box.height * size);
    context.translate(left - box.x * size, top - box.y * size);
    const stretched = scaledBox(window, size / unit / zoom);
    context.imageSmoothingEnabled = size < unit;
    context.drawImage(scratch.canvas, stretched.x, stretched.y, stretched.width, stretched.height);
    context.imageSmoothingEnabled = true;
    this.#fog.paint(context, box, size, pieces);
    context.restore();
  }

  #paintPieces(context: Context, pieces: readonly Piece[], box: Box, zoom: number): void {
    const artist = this.#artist;
    const layers = this.#layers;
    const cells = [...cellsIn(layers.screen.cellsOver(box))].filter((at) => artist.view.tile(at) !== undefined);
    // As one path for each colour, or hairlines would show between the cells.
    const backings = new Map<string, Path2D>();
    for (const at of cells) {
      const colour = layers.backingAt(at);
      if (colour && !backings.has(colour)) backings.set(colour, new Path2D());
      if (colour) backings.get(colour)?.addPath(this.#outline, this.#squareOf(at, zoom));
    }
    for (const [colour, path] of backings) {
      context.fillStyle = artist.colour(colour);
      context.fill(path);
    }
    for (const piece of pieces) {
      if (drawTile(context, layers.tilesets, piece, zoom)) continue;
      this.#inCell(context, piece.at, zoom, (art) => {
        const look = artist.lookAt(piece.at);
        if (!look?.paint) paintTile(context, 0, 1, art, false, artist);
        else paintOwn(context, { x: 0, y: 0 }, 1, piece.at, art, artist, { paint: look.paint.bind(look) });
      });
    }
    for (const at of cells) {
      const look = artist.lookAt(at);
      if (!look?.paintOver) continue;
      const over = { paintOver: look.paintOver.bind(look) };
      this.#inCell(context, at, zoom, (art) => paintOwn(context, { x: 0, y: 0 }, 1, at, art, artist, over));
    }
  }

  /** From the unit square, in which a cell's kind is drawn, to the cell. */
  #squareOf(at: Point, zoom: number): DOMMatrix2DInit {
    const { tiling } = this.#artist;
    const [a, b, c, d, left, top] = this.#layers.screen.toPixels.map((part) => part * zoom);
    const { span } = tiling;
    const [x, y] = Object.values(tiling.centreOf(at)).map((middle) => middle - span / 2);
    return { a: a * span, b: b * span, c: c * span, d: d * span, e: a * x + c * y + left, f: b * x + d * y + top };
  }

  #inCell(context: Context, at: Point, zoom: number, draw: (art: TileArt) => void): void {
    context.save();
    context.setTransform(context.getTransform().multiply(this.#squareOf(at, zoom)));
    context.clip(this.#outline);
    draw(this.#artist.tile(at) as TileArt);
    context.restore();
  }

  /** A cell in one colour: the average of its tiles, or else what the detailed picture shows in their place. */
  #plainAt(at: Point, coarse?: boolean): TileArt | undefined {
    const stack = this.#layers.stackAt(at);
    if (stack && !this.#averages.has(stack)) this.#averages.set(stack, this.#averageOf(stack, at));
    const average = stack && this.#averages.get(stack);
    if (!average || average === 'no picture') return this.#artist.tile(at, coarse);
    if (average !== 'clear') return average;
    const backing = this.#layers.backingAt(at);
    if (backing && !this.#backings.has(backing)) this.#backings.set(backing, plainArt(this.#artist.colour(backing)));
    return backing ? this.#backings.get(backing) : undefined;
  }

  #averageOf(stack: Stack, at: Point): TileArt | 'clear' | 'no picture' {
    const { screen, tilesets, layout } = this.#layers;
    // Only the middle of a diamond's box is its own.
    const [width, height] = [screen.cellSize.width, screen.cellSize.height].map(
      (side) => side / (layout.isometric ? 2 : 1),
    );
    const context = resized(this.#sampler, SAMPLES, SAMPLES);
    context.fillStyle = layout.background ?? 'transparent';
    context.fillRect(0, 0, SAMPLES, SAMPLES);
    context.setTransform(SAMPLES / width, 0, 0, SAMPLES / height, SAMPLES / 2, SAMPLES / 2);
    if (!stack.every((tile) => drawTile(context, tilesets, { at, x: 0, y: 0, layer: 0, tile }, 1))) return 'no picture';
    const { data } = context.getImageData(0, 0, SAMPLES, SAMPLES);
    const sums = [0, 0, 0];
    let cover = 0;
    for (let byte = 0; byte < data.length; byte += 4) {
      for (let channel = 0; channel < 3; channel++) sums[channel] += data[byte + channel] * data[byte + 3];
      cover += data[byte + 3];
    }
    return cover > 0 ? plainArt(`rgb(${sums.map((sum) => Math.round(sum / cover)).join(' ')})`) : 'clear';
  }
}
