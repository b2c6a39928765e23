import { checkObject, checkOneOf, refuse } from '../../core/check.js';
import { FoglineError } from '../../core/errors.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { Listeners } from '../../core/listeners.js';
import { changedCells, type GridChange } from '../../grid/change.js';
import type { GridView } from '../../grid/view.js';
import { areaOf, grown, overlap, union } from '../grid/area.js';
import type { Box } from '../svg.js';
import { themes } from '../theme.js';

export interface FogOverlayOptions {
  /** Soft edges need a `resolution` of 4 or more, and are the default wherever they have it. */
  readonly edges?: 'soft' | 'hard';
  /** As `#rrggbb`. Defaults to the dark theme's ground. */
  readonly colour?: string;
  /** How much of a remembered cell the fog covers, from 0 to 1. Default 0.6. */
  readonly memory?: number;
  /** Pixels along one side of a cell. Defaults to 8, to 4 past 128 cells a side, and to 1 past 512. */
  readonly resolution?: number;
}

/** How far a soft edge reaches into the lighter cell, in cells. */
const FADE = 0.55;
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

/**
 * For each pixel of a cell, how much of each neighbour's fog it takes on. Fog only ever spreads into a lighter cell,
 * and is whole in that cell's outermost pixels, so not even a texture filter can uncover a never-seen cell.
 */
function fadeWeights(resolution: number): Float32Array[] {
  const gap = (side: number, pixel: number) => (side < 0 ? pixel : side > 0 ? resolution - 1 - pixel : 0);
  return AROUND.map((side) =>
    Float32Array.from({ length: resolution ** 2 }, (_, pixel) => {
      const away = Math.hypot(gap(side.x, pixel % resolution), gap(side.y, Math.floor(pixel / resolution)));
      return Math.max(0, 1 - away / resolution / FADE) ** 2;
    }),
  );
}

/** A small picture of a grid view's fog, to stretch over a game's map. It keeps itself up to date. */
export class FogOverlay {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** RGBA, row by row, not premultiplied. The same array for good. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  /** Stops following the view. */
  readonly destroy: () => void;
  readonly #view: GridView;
  readonly #resolution: number;
  readonly #weights: readonly Float32Array[] | undefined;
  readonly #covers: { readonly unseen: number; readonly remembered: number; readonly visible: number };
  /** Each cell's own cover, as last painted. */
  readonly #cover: Uint8Array;
  readonly #listeners = new Listeners<Box>();
  #screen?: { readonly context: CanvasRenderingContext2D; readonly image: ImageData };

  constructor(view: GridView, options: FogOverlayOptions = {}) {
    const known = areaOf(view, {});
    checkObject(options, 'The options', ['edges', 'colour', 'memory', 'resolution']);
    const side = Math.max(view.width, view.height);
    const { colour = themes.dark.ground, memory = 0.6 } = options;
    const { resolution = side <= 128 ? 8 : side <= 512 || options.edges === 'soft' ? 4 : 1 } = options;
    const soft = checkOneOf(options.edges ?? (resolution < 4 ? 'hard' : 'soft'), ['soft', 'hard'], 'edges') === 'soft';
    if (!Number.isInteger(resolution) || resolution < (soft ? 4 : 1) || resolution > 64) {
      refuse('resolution', `a whole number from ${soft ? '4, for soft edges,' : 1} to 64`, resolution);
    }
    if (!/^#[\da-f]{6}$/i.test(colour)) refuse('colour', 'like "#0e1218"', colour);
    if (typeof memory !== 'number' || !(memory >= 0 && memory <= 1)) refuse('memory', 'a number from 0 to 1', memory);
    this.width = view.width * resolution;
    this.height = view.height * resolution;
    checkLimit(this.width * this.height, MAX_CELLS, 'pixels in an overlay (hard edges can do with resolution 1)');

    this.#view = view;
    this.#resolution = resolution;
    this.#weights = soft ? fadeWeights(resolution) : undefined;
    this.#covers = { unseen: 255, remembered: Math.round(memory * 255), visible: 0 };
    this.#cover = new Uint8Array(view.width * view.height).fill(255);
    this.data = new Uint8ClampedArray(this.width * this.height * 4);
    const opaque = Uint8Array.from([1, 3, 5, 7], (at) => Number.parseInt(`${colour}ff`.slice(at, at + 2), 16));
    new Uint32Array(this.data.buffer).fill(new Uint32Array(opaque.buffer)[0]);
    this.#sweep(known);
    this.destroy = view.subscribe((change) => this.#follow(change));
  }

  /** The picture on a canvas, made on first use. In a worker it is an `OffscreenCanvas`. */
  get canvas(): HTMLCanvasElement {
    if (!this.#screen) {
      const { width, height } = this;
      const canvas =
        globalThis.document?.createElement('canvas') ?? (globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1));
      if (!canvas) throw new FoglineError('unsupported', "There is no canvas here. Use the overlay's `data`.");
      const context = Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
      this.#screen = { context, image: new ImageData(this.data, width, height) };
      context.putImageData(this.#screen.image, 0, 0);
    }
    return this.#screen.context.canvas;
  }

  /** Calls the listener with the box of pixels that changed, to refresh a texture. Returns the function that ends it. */
  subscribe(listener: (changed: Box) => void): () => void {
    return this.#listeners.subscribe(listener);
  }

  #follow(change: GridChange): void {
    const { width, height } = this.#view;
    if (width * this.#resolution !== this.width || height * this.#resolution !== this.height) {
      // A receiver's view has moved on to another level. The old clearings would uncover parts of it.
      this.destroy();
      for (let alpha = 3; alpha < this.data.length; alpha += 4) this.data[alpha] = 255;
      this.#show({ x: 0, y: 0, width: this.width, height: this.height });
      return;
    }
    // After a scroll over a whole map, looking at every cell is less work than a list of them.
    const many = changedCells(change).length > Math.max(4096, (width * height) / 8);
    const cells = many ? this.#sweep({ x: 0, y: 0, width, height }) : this.#update(change);
    if (!cells) return;
    const scale = this.#resolution;
    this.#show({ x: cells.x * scale, y: cells.y * scale, width: cells.width * scale, height: cells.height * scale });
  }

  #show(box: Box): void {
    this.#screen?.context.putImageData(this.#screen.image, 0, 0, box.x, box.y, box.width, box.height);
    this.#listeners.tell(Object.freeze(box));
  }

  /** Repaints the cells whose fog changed and those that they fade into, and returns the box around them. */
  #update({ cells }: GridChange): Box | undefined {
    const { width } = this.#view;
    const stale = new Set<number>();
    let all: Box | undefined;
    for (const { x, y } of cells) {
      if (!this.#read(x, y)) continue;
      const box = this.#reach({ x, y, width: 1, height: 1 }) as Box;
      eachCell(box, (x, y) => stale.add(y * width + x));
      all = union(all, box);
    }
    for (const cell of stale) this.#paint(cell % width, Math.floor(cell / width));
    return all;
  }

  #sweep(box: Box): Box | undefined {
    eachCell(box, (x, y) => this.#read(x, y));
    const reach = this.#reach(box);
    if (reach) eachCell(reach, (x, y) => this.#paint(x, y));
    return reach;
  }

  #reach(box: Box): Box | undefined {
    return overlap(grown(box, this.#weights ? 1 : 0), {
      x: 0,
      y: 0,
      width: this.#view.width,
      height: this.#view.height,
    });
  }

  /** Returns whether the cell's cover changed. */
  #read(x: number, y: number): boolean {
    const cell = y * this.#view.width + x;
    const old = this.#cover[cell];
    this.#cover[cell] = this.#covers[this.#view.fog({ x, y }) as 'unseen'];
    return this.#cover[cell] !== old;
  }

  #paint(x: number, y: number): void {
    const { width, height } = this.#view;
    const own = this.#cover[y * width + x];
    const darker: { weights: Float32Array; by: number }[] = [];
    this.#weights?.forEach((weights, index) => {
      const [across, down] = [x + AROUND[index].x, y + AROUND[index].y];
      if (across < 0 || across >= width || down < 0 || down >= height) return;
      const by = this.#cover[down * width + across] - own;
      if (by > 0) darker.push({ weights, by });
    });
    const size = this.#resolution;
    for (let row = 0; row < size; row++) {
      let alpha = ((y * size + row) * this.width + x * size) * 4 + 3;
      for (let pixel = row * size; pixel < (row + 1) * size; pixel++, alpha += 4) {
        let more = 0;
        for (const { weights, by } of darker) more = Math.max(more, weights[pixel] * by);
        this.data[alpha] = own + more;
      }
    }
  }
}

function eachCell(box: Box, visit: (x: number, y: number) => unknown): void {
  for (let y = box.y; y < box.y + box.height; y++) for (let x = box.x; x < box.x + box.width; x++) visit(x, y);
}
