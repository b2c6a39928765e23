import type { Box } from '../svg.js';
import { type Artist, MEMORY_DIM, type TileArt } from './art.js';
import { type Context, inCell, newContext, paintShapes, pixelOf } from './canvas.js';
import { BURIED } from './shapes.js';

const DARKNESS = { visible: 0, remembered: MEMORY_DIM, unseen: 1, outside: -1 };
/** The fog is worked out at this many points along a cell's side, and the canvas blends between them. */
const FOG_POINTS = 3;

/** Paints a rectangle of cells, with their fog, at the origin of a context. */
export class Ground {
  readonly #artist: Artist;
  readonly #scratch = newContext(1, 1);
  readonly #plain = new Map<TileArt, Uint32Array>();
  readonly #sprites = new Map<TileArt, HTMLCanvasElement>();
  #spriteSize = 0;

  constructor(artist: Artist) {
    this.#artist = artist;
  }

  /** One pixel for every `step` cells each way. If `coarse`, no time is spent on a cell's neighbours. */
  paintPlain(context: Context, left: number, top: number, cells: Box, step: number, coarse: boolean): void {
    const { view } = this.#artist;
    const image = new ImageData(cells.width / step, cells.height / step);
    const pixels = new Uint32Array(image.data.buffer);
    let index = 0;
    for (let y = cells.y; y < cells.y + cells.height; y += step) {
      for (let x = cells.x; x < cells.x + cells.width; x += step, index++) {
        const at = { x, y };
        const art = this.#artist.tile(at, coarse);
        if (art) pixels[index] = this.#pixelsOf(art)[view.fog(at) === 'visible' ? 0 : 1];
      }
    }
    context.putImageData(image, left, top);
  }

  /** Each cell's art at `size` pixels, under soft fog. */
  paintDetailed(context: Context, left: number, top: number, cells: Box, size: number): void {
    context.save();
    context.translate(left, top);
    context.clip(rectangle(cells.width * size, cells.height * size));
    context.clearRect(0, 0, cells.width * size, cells.height * size);
    for (let row = 0; row < cells.height; row++) {
      for (let column = 0; column < cells.width; column++) {
        const at = { x: cells.x + column, y: cells.y + row };
        const art = this.#artist.tile(at);
        if (!art?.look?.paint) {
          if (art) context.drawImage(this.#spriteOf(art, size), column * size, row * size);
          continue;
        }
        inCell(context, column * size, row * size, size, () => {
          context.clip(rectangle(1, 1));
          art.look?.paint?.(context, at);
        });
      }
    }
    // Fog wears the tiles away, and the ground behind shows through.
    const fog = this.#fogOver(cells);
    const point = size / FOG_POINTS;
    context.globalCompositeOperation = 'destination-out';
    context.drawImage(fog, -point / 2, -point / 2, fog.width * point, fog.height * point);
    context.restore();
  }

  /** A point inside a cell is as dark as the cell. One on a border blends the cells around it, or is unseen with them. */
  #fogOver({ x, y, width, height }: Box): HTMLCanvasElement {
    const stride = width + 2;
    const darkness = Float32Array.from({ length: stride * (height + 2) }, (_, index) => {
      const at = { x: x - 1 + (index % stride), y: y - 1 + Math.floor(index / stride) };
      return DARKNESS[this.#artist.view.fog(at)];
    });
    const image = new ImageData(width * FOG_POINTS + 1, height * FOG_POINTS + 1);
    for (let down = 0; down < image.height; down++) {
      for (let across = 0; across < image.width; across++) {
        let sum = 0;
        let count = 0;
        let darkest = 0;
        for (let row = Math.ceil(down / FOG_POINTS); row <= down / FOG_POINTS + 1; row++) {
          for (let column = Math.ceil(across / FOG_POINTS); column <= across / FOG_POINTS + 1; column++) {
            const value = darkness[row * stride + column];
            if (value < 0) continue;
            sum += value;
            count++;
            darkest = Math.max(darkest, value);
          }
        }
        image.data[(down * image.width + across) * 4 + 3] = darkest === 1 ? 255 : (255 * sum) / count;
      }
    }
    Object.assign(this.#scratch.canvas, { width: image.width, height: image.height });
    this.#scratch.putImageData(image, 0, 0);
    return this.#scratch.canvas;
  }

  #spriteOf(art: TileArt, size: number): HTMLCanvasElement {
    if (size !== this.#spriteSize) this.#sprites.clear();
    this.#spriteSize = size;
    const kept = this.#sprites.get(art);
    if (kept) return kept;
    const context = newContext(size, size);
    inCell(context, 0, 0, size, () => {
      if (art.turned) context.transform(0, 1, 1, 0, 0, 0);
      paintShapes(context, art.shapes, this.#artist);
    });
    this.#sprites.set(art, context.canvas);
    return context.canvas;
  }

  /** In sight, and remembered. */
  #pixelsOf(art: TileArt): Uint32Array {
    const kept = this.#plain.get(art);
    if (kept) return kept;
    const pixels = new Uint32Array(2).fill(pixelOf(art.plain));
    const bytes = new Uint8Array(pixels.buffer);
    if (art.buried) bytes[3] = bytes[7] *= 1 - BURIED.opacity;
    bytes[7] *= 1 - MEMORY_DIM;
    this.#plain.set(art, pixels);
    return pixels;
  }
}

function rectangle(width: number, height: number): Path2D {
  const path = new Path2D();
  path.rect(0, 0, width, height);
  return path;
}
