import type { Point } from '../../core/point.js';
import type { Box } from '../svg.js';
import { cellsIn } from './area.js';
import type { Artist } from './art.js';
import { type Context, newContext, readColour } from './canvas.js';
import type { TileArt } from './tile-art.js';
import { isPainted, PlainColours, paintOwn, paintTile } from './tile-paint.js';
import { BY_DAY, type Covers, GLOW, OVER_GLOW, Veil } from './veil.js';

/** The veil is worked out at this many points along a cell's side, and the canvas blends between them. */
const VEIL_POINTS = 8;

/** Paints a rectangle of squares, with their fog, at the origin of a context. */
export class Ground {
  readonly #artist: Artist;
  readonly #scratch = newContext(1, 1);
  readonly #colours: PlainColours;
  #sprites = new WeakMap<TileArt, HTMLCanvasElement>();
  #spriteSize = 0;
  #areSpritesFlat = false;
  readonly #veils = new Map<Covers, Veil>();

  constructor(artist: Artist) {
    this.#artist = artist;
    this.#colours = new PlainColours(artist);
  }

  #veil(covers: Covers): Veil {
    const { view, theme } = this.#artist;
    const veil =
      this.#veils.get(covers) ??
      new Veil(view, { ...covers, palette: theme, parse: readColour, smooth: true, byCell: true });
    this.#veils.set(covers, veil);
    return veil;
  }

  /** One pixel for every `step` cells each way. If `coarse`, no time is spent on a cell's neighbours. */
  paintPlain(context: Context, left: number, top: number, cells: Box, step: number, coarse: boolean): void {
    const image = new ImageData(cells.width / step, cells.height / step);
    const pixels = new Uint32Array(image.data.buffer);
    let index = 0;
    for (let y = cells.y; y < cells.y + cells.height; y += step) {
      for (let x = cells.x; x < cells.x + cells.width; x += step, index++) {
        pixels[index] = this.#colours.at({ x, y }, coarse);
      }
    }
    context.putImageData(image, left, top);
  }

  /** Each cell at `size` pixels, under smooth fog: its art, or if `flat` its plain colour. */
  paintDetailed(context: Context, left: number, top: number, cells: Box, size: number, flat: boolean): void {
    context.save();
    context.translate(left, top);
    context.clip(rectangle(cells.width * size, cells.height * size));
    context.clearRect(0, 0, cells.width * size, cells.height * size);
    for (let row = 0; row < cells.height; row++) {
      for (let column = 0; column < cells.width; column++) {
        const at = { x: cells.x + column, y: cells.y + row };
        const art = this.#artist.tile(at);
        if (!art) continue;
        const look = flat ? undefined : this.#artist.lookAt(at);
        if (!look?.paint) context.drawImage(this.#spriteOf(art, size, flat), column * size, row * size);
        if (isPainted(look)) paintOwn(context, { x: column * size, y: row * size }, size, at, art, this.#artist);
      }
    }
    this.#paintFog(context, cells, size);
    context.restore();
  }

  #paintFog(context: Context, cells: Box, size: number): void {
    const { view } = this.#artist;
    const known = [...cellsIn(cells)].filter((at) => view.tile(at) !== undefined);
    if (view.dark) {
      const inSight = known.filter((at) => view.fog(at) === 'visible');
      context.globalCompositeOperation = 'overlay';
      this.#paintVeil(context, cells, size, GLOW, inSight);
    }
    // By day, fog wears the tiles away, and the ground behind shows through.
    context.globalCompositeOperation = view.dark ? 'source-over' : 'destination-out';
    this.#paintVeil(context, cells, size, view.dark ? OVER_GLOW : BY_DAY, known);
  }

  /** Each cell's part is stretched by itself, so that the canvas blends nothing from a wall onto the floor behind it. */
  #paintVeil(context: Context, cells: Box, size: number, covers: Covers, veiled: readonly Point[]): void {
    if (veiled.length === 0) return;
    const image = new ImageData(cells.width * VEIL_POINTS, cells.height * VEIL_POINTS);
    this.#veil(covers).paint(veiled, image, cells, VEIL_POINTS);
    const veil = this.#onCanvas(image);
    // From the middle of a part's first pixel to the middle of its last.
    const inner = VEIL_POINTS - 1;
    for (const at of veiled) {
      const [x, y] = [at.x - cells.x, at.y - cells.y];
      context.drawImage(
        veil,
        x * VEIL_POINTS + 0.5,
        y * VEIL_POINTS + 0.5,
        inner,
        inner,
        x * size,
        y * size,
        size,
        size,
      );
    }
  }

  #onCanvas(image: ImageData): HTMLCanvasElement {
    Object.assign(this.#scratch.canvas, { width: image.width, height: image.height });
    this.#scratch.putImageData(image, 0, 0);
    return this.#scratch.canvas;
  }

  #spriteOf(art: TileArt, size: number, flat: boolean): HTMLCanvasElement {
    if (size !== this.#spriteSize || flat !== this.#areSpritesFlat) this.#sprites = new WeakMap();
    this.#spriteSize = size;
    this.#areSpritesFlat = flat;
    const kept = this.#sprites.get(art);
    if (kept) return kept;
    const context = newContext(size, size);
    paintTile(context, 0, size, art, flat, this.#artist);
    this.#sprites.set(art, context.canvas);
    return context.canvas;
  }
}

function rectangle(width: number, height: number): Path2D {
  const path = new Path2D();
  path.rect(0, 0, width, height);
  return path;
}
