import type { Point } from '../../core/point.js';
import type { Box } from '../svg.js';
import { cellsIn, grown } from './area.js';
import type { Artist } from './art.js';
import { type Context, inCell, newContext, paintShapes, readColour } from './canvas.js';
import { HexVeil, type Neighbourhood } from './hex-veil.js';
import { outlineOf } from './outline.js';
import type { TileArt } from './tile-art.js';
import { isPainted, PlainColours, paintOwn, paintSampled, paintTile } from './tile-paint.js';
import { BY_DAY, type Covers, GLOW, OVER_GLOW, Veil } from './veil.js';

/** A hex's veil is worked out at this many points each way, and the canvas blends between them. */
const VEIL_POINTS = 14;
/** How many finished hexes are kept for one art. */
const MAX_SPRITES = 256;

/**
 * Paints hexes with their fog. Each is finished as a square, with its veil, and only then cut out. Cutting out each layer by
 * itself would leave bright hairlines where two hexes share a pixel.
 */
export class HexGround {
  readonly #artist: Artist;
  readonly #colours: PlainColours;
  readonly #glow: HexVeil | undefined;
  readonly #shade: HexVeil;
  readonly #veilImage = new ImageData(VEIL_POINTS, VEIL_POINTS);
  readonly #veilCanvas = newContext(VEIL_POINTS, VEIL_POINTS, { willReadFrequently: true });
  readonly #scratch = newContext(1, 1, { willReadFrequently: true });
  /** By art, and then by the fog of the hex and of those around it. */
  #sprites = new WeakMap<TileArt, Map<string, HTMLCanvasElement>>();
  /** Each art as a square, with no veil. */
  #squares = new WeakMap<TileArt, HTMLCanvasElement>();
  #scale = 0;
  #flat = false;

  constructor(artist: Artist) {
    const { view, theme, tiling } = artist;
    const veil = (covers: Covers) =>
      new HexVeil(new Veil(view, { ...covers, palette: theme, parse: readColour, smooth: true }), tiling);
    this.#artist = artist;
    this.#colours = new PlainColours(artist);
    this.#glow = view.dark ? veil(GLOW) : undefined;
    this.#shade = veil(view.dark ? OVER_GLOW : BY_DAY);
  }

  /** A box of the plane, with a pixel for every `step`, in the colour of the hex under its middle. */
  paintPlain(context: Context, left: number, top: number, box: Box, step: number, coarse: boolean): void {
    const image = paintSampled(this.#artist.tiling, box, step, (at) => this.#colours.at(at, coarse));
    context.putImageData(image, left, top);
  }

  /** A box of the plane at `scale` pixels to a hex: each one's art, or if `flat` its plain colour. */
  paintDetailed(context: Context, left: number, top: number, box: Box, scale: number, flat: boolean): void {
    const { tiling } = this.#artist;
    if (scale !== this.#scale || flat !== this.#flat) [this.#sprites, this.#squares] = [new WeakMap(), new WeakMap()];
    [this.#scale, this.#flat] = [scale, flat];
    context.save();
    context.beginPath();
    context.rect(left, top, box.width * scale, box.height * scale);
    context.clip();
    context.clearRect(left, top, box.width * scale, box.height * scale);
    for (const at of cellsIn(tiling.cellsOver(grown(box, 2 / scale)))) {
      const art = this.#artist.tile(at);
      if (!art) continue;
      const sprite = this.#spriteOf(at, art);
      const centre = tiling.centreOf(at);
      // On whole pixels, which keeps it sharp.
      const corner = (axis: 'x' | 'y') => Math.round(centre[axis] * scale) - box[axis] * scale - sprite.width / 2;
      context.drawImage(sprite, left + corner('x'), top + corner('y'));
    }
    context.restore();
  }

  #spriteOf(at: Point, art: TileArt): HTMLCanvasElement {
    const hex = this.#shade.neighbourhoodOf(at);
    const isLit = this.#glow && hex.own.fog === 'visible';
    if (isLit || (!this.#flat && isPainted(this.#artist.lookAt(at)))) return this.#finish(this.#scratch, at, art, hex);
    const kept = this.#sprites.get(art) ?? new Map<string, HTMLCanvasElement>();
    this.#sprites.set(art, kept);
    if (kept.size > MAX_SPRITES) kept.clear();
    const key = `${hex.own.fog} ${hex.toMemory} ${hex.toFog}`;
    if (!kept.has(key)) kept.set(key, this.#finish(newContext(1, 1, { willReadFrequently: true }), at, art, hex));
    return kept.get(key) as HTMLCanvasElement;
  }

  #finish(context: Context, at: Point, art: TileArt, hex: Neighbourhood): HTMLCanvasElement {
    const artist = this.#artist;
    const { tiling } = artist;
    const size = tiling.span * this.#scale;
    const pixels = 2 * Math.ceil(size / 2 + 1);
    const margin = (pixels - size) / 2;
    Object.assign(context.canvas, { width: pixels, height: pixels });
    const look = this.#flat ? undefined : artist.lookAt(at);
    if (!look?.paint) context.drawImage(this.#squareOf(art, pixels, size), 0, 0);
    if (isPainted(look)) paintOwn(context, { x: margin, y: margin }, size, at, art, artist);

    if (this.#glow && hex.own.fog === 'visible') {
      context.globalCompositeOperation = 'overlay';
      this.#paintVeil(context, this.#glow, this.#glow.neighbourhoodOf(at));
    }
    context.globalCompositeOperation = 'source-over';
    if (this.#glow || hex.own.fog !== 'visible' || hex.toMemory.length > 0) this.#paintVeil(context, this.#shade, hex);

    // It is cut a little large, so that no gap opens between hexes that were put on whole pixels.
    context.globalCompositeOperation = 'destination-in';
    const cut = [{ d: outlineOf(tiling, tiling.span, 1 + 1.2 / this.#scale), colour: '#000' }];
    inCell(context, margin, margin, size, () => paintShapes(context, cut, artist));
    return context.canvas;
  }

  #squareOf(art: TileArt, pixels: number, size: number): HTMLCanvasElement {
    const kept = this.#squares.get(art);
    if (kept) return kept;
    const context = newContext(pixels, pixels, { willReadFrequently: true });
    paintTile(context, (pixels - size) / 2, size, art, this.#flat, this.#artist);
    this.#squares.set(art, context.canvas);
    return context.canvas;
  }

  #paintVeil(context: Context, veil: HexVeil, hex: Neighbourhood): void {
    const { width } = context.canvas;
    const step = width / this.#scale / VEIL_POINTS;
    const [columns, rows] = [hex.centre.x, hex.centre.y].map((centre) =>
      Array.from({ length: VEIL_POINTS }, (_, point) => ({
        middle: centre + (point + 0.5 - VEIL_POINTS / 2) * step,
        reach: step / 4,
      })),
    );
    let byte = 0;
    for (const row of rows) {
      for (const column of columns) {
        veil.write(hex, column, row, this.#veilImage.data, byte);
        byte += 4;
      }
    }
    this.#veilCanvas.putImageData(this.#veilImage, 0, 0);
    context.drawImage(this.#veilCanvas.canvas, 0, 0, width, width);
  }
}
