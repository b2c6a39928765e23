import type { Point } from '../../core/point.js';
import type { Box } from '../svg.js';
import { grown, overlap, union } from './area.js';
import type { Artist } from './art.js';
import { type Context, newContext } from './canvas.js';
import { Ground } from './ground.js';

/** About how many pixels a chunk has along a side. */
const CHUNK = 256;
/** How many chunks are kept beside those on screen. */
const SPARE = 48;
/** With fewer CSS pixels to a cell, too many are on screen to look at each one's neighbours. */
const COARSE = 3;
/** From this many CSS pixels to a cell, light that is even over each cell would show as steps. */
const STEPS_SHOW = 8;

interface Chunk {
  readonly context: Context;
  /** The cells that must be painted again. */
  stale: Box | undefined;
}

/**
 * The ground of a view, kept as square pictures. Only those on screen are made, and within them only changed cells are
 * painted again, so the cost of a frame does not depend on the size of the map.
 */
export class Chunks {
  readonly #artist: Artist;
  readonly #ground: Ground;
  /** The one drawn longest ago comes first. */
  readonly #chunks = new Map<number, Chunk>();
  /** `flat` is plain colours under soft light. */
  #style: 'art' | 'flat' | 'plain' | 'coarse' = 'art';
  #dark = false;
  /** A chunk's pixels to a cell. */
  #resolution = 0;
  /** A chunk's cells along a side. */
  #side = 1;

  constructor(artist: Artist) {
    this.#artist = artist;
    this.#ground = new Ground(artist);
  }

  clear(): void {
    this.#chunks.clear();
  }

  /** A cell's art and fog reach into its neighbours, so they go stale with it. */
  invalidate(cells: readonly Point[]): void {
    for (const { x, y } of cells) {
      const around = grown({ x, y, width: 1, height: 1 }, 1);
      this.#eachIn(around, (key) => {
        const chunk = this.#chunks.get(key);
        if (chunk) chunk.stale = union(chunk.stale, around);
      });
    }
  }

  /** Draws the cells in `box`, at `scale` pixels to a cell. */
  draw(context: Context, box: Box, scale: number, detailed: boolean): void {
    const { dark } = this.#artist.view;
    const soft = detailed || (dark && scale >= STEPS_SHOW * devicePixelRatio);
    const resolution = soft ? Math.ceil(scale) : Math.min(1, 2 ** Math.ceil(Math.log2(scale)));
    const style = detailed ? 'art' : soft ? 'flat' : scale < COARSE * devicePixelRatio ? 'coarse' : 'plain';
    if (resolution !== this.#resolution || style !== this.#style || dark !== this.#dark) this.clear();
    [this.#resolution, this.#style, this.#dark] = [resolution, style, dark];
    this.#side = soft ? Math.ceil(CHUNK / resolution) : CHUNK / (style === 'plain' ? 8 : 2) / resolution;

    const known = this.#artist.view.bounds();
    const shown = known && overlap(box, known);
    if (!shown) return;
    // Chunks meet on whole pixels, or seams would show between them.
    const pixel = (cell: number, start: number) => Math.round(cell * scale) - Math.round(start * scale);
    let drawn = 0;
    context.imageSmoothingEnabled = scale < resolution;
    this.#eachIn(shown, (key, x, y) => {
      const { canvas } = this.#fresh(key, x, y).context;
      const [left, top] = [pixel(x, box.x), pixel(y, box.y)];
      context.drawImage(canvas, left, top, pixel(x + this.#side, box.x) - left, pixel(y + this.#side, box.y) - top);
      drawn++;
    });
    context.imageSmoothingEnabled = true;
    for (const key of this.#chunks.keys()) if (this.#chunks.size > drawn + SPARE) this.#chunks.delete(key);
  }

  #eachIn(box: Box, visit: (key: number, x: number, y: number) => void): void {
    const side = this.#side;
    const first = (cell: number) => Math.max(0, Math.floor(cell / side) * side);
    const { width } = this.#artist.view;
    for (let y = first(box.y); y < box.y + box.height; y += side) {
      for (let x = first(box.x); x < Math.min(width, box.x + box.width); x += side) visit(y * width + x, x, y);
    }
  }

  #fresh(key: number, x: number, y: number): Chunk {
    const [side, resolution] = [this.#side, this.#resolution];
    const cells = { x, y, width: side, height: side };
    const pixels = side * resolution;
    const chunk = this.#chunks.get(key) ?? { context: newContext(pixels, pixels), stale: cells };
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);

    const step = Math.max(1, 1 / resolution);
    const stale = chunk.stale && overlap(aligned(chunk.stale, step), cells);
    chunk.stale = undefined;
    if (!stale) return chunk;
    const [left, top] = [(stale.x - x) * resolution, (stale.y - y) * resolution];
    const flat = this.#style === 'flat';
    if (flat || this.#style === 'art') this.#ground.paintDetailed(chunk.context, left, top, stale, resolution, flat);
    else this.#ground.paintPlain(chunk.context, left, top, stale, step, this.#style === 'coarse');
    return chunk;
  }
}

function aligned({ x, y, width, height }: Box, step: number): Box {
  const [left, top] = [x, y].map((start) => Math.floor(start / step) * step);
  const [right, bottom] = [x + width, y + height].map((end) => Math.ceil(end / step) * step);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
