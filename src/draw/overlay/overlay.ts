import { checkObject, checkOneOf, refuse } from '../../core/check.js';
import { FoglineError } from '../../core/errors.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { Listeners } from '../../core/listeners.js';
import type { Point } from '../../core/point.js';
import { changedCells, type GridChange } from '../../grid/change.js';
import type { GridView } from '../../grid/view.js';
import { boxUnder, cellsIn, checkView, grown, overlap, union } from '../grid/area.js';
import { ALONE, Veil } from '../grid/veil.js';
import type { Box } from '../svg.js';
import { palettes } from '../theme.js';
import { DaylightFog } from './daylight.js';

export interface FogOverlayOptions {
  /** Soft edges need a `resolution` of 4 or more, and are the default wherever they have it. */
  readonly edges?: 'soft' | 'hard';
  /** As `#rrggbb`. Defaults to the dark theme's ground. */
  readonly colour?: string;
  /** How much of a remembered cell the fog covers, from 0 to 1. Default 0.6, and 0.74 in a dark world. */
  readonly memory?: number;
  /** The same for a cell that is in sight but unlit. Default 0.55, or less in step with a lower `memory`. */
  readonly darkness?: number;
  /** How much of a fully lit cell the light's colour covers, from 0 to 1. Default 0.4. */
  readonly glow?: number;
  /** Pixels along one side of a cell. Defaults to 8, to 4 past 128 cells a side, and to 1 past 512. */
  readonly resolution?: number;
}

/** What paints the overlay's cells, by day or in the dark. */
interface Shader {
  /** Takes note of a cell, and returns whether it may look different now. */
  read(at: Point): boolean;
  paint(cells: Iterable<Point>): void;
}

const ORIGIN = { x: 0, y: 0 };

function checkShare(value: number | undefined, what: string): void {
  if (value === undefined || (typeof value === 'number' && value >= 0 && value <= 1)) return;
  refuse(what, 'a number from 0 to 1', value);
}

/** A small picture of a grid view's fog and light, to stretch over a game's map. It keeps itself up to date. */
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
  readonly #style: FogOverlayOptions & { readonly colour: string; readonly glow: number; readonly soft: boolean };
  #shader: Shader;
  /** Whether that is the shader of a dark world. */
  #dark = false;
  readonly #listeners = new Listeners<Box>();
  #screen?: { readonly context: CanvasRenderingContext2D; readonly image: ImageData };

  constructor(view: GridView, options: FogOverlayOptions = {}) {
    checkView(view);
    checkObject(options, 'The options', ['edges', 'colour', 'memory', 'darkness', 'glow', 'resolution']);
    const side = Math.max(view.width, view.height);
    const { colour = palettes.dark.ground, memory, darkness, glow = ALONE.glow } = options;
    const { resolution = side <= 128 ? 8 : side <= 512 || options.edges === 'soft' ? 4 : 1 } = options;
    const soft = checkOneOf(options.edges ?? (resolution < 4 ? 'hard' : 'soft'), ['soft', 'hard'], 'edges') === 'soft';
    if (!Number.isInteger(resolution) || resolution < (soft ? 4 : 1) || resolution > 64) {
      refuse('resolution', `a whole number from ${soft ? '4, for soft edges,' : 1} to 64`, resolution);
    }
    if (!/^#[\da-f]{6}$/i.test(colour)) refuse('colour', 'like "#0e1218"', colour);
    for (const [name, share] of Object.entries({ memory, darkness, glow })) checkShare(share, name);
    this.width = view.width * resolution;
    this.height = view.height * resolution;
    checkLimit(this.width * this.height, MAX_CELLS, 'pixels in an overlay (hard edges can do with resolution 1)');

    this.#view = view;
    this.#resolution = resolution;
    this.#style = { colour, memory, darkness, glow, soft };
    this.data = new Uint8ClampedArray(this.width * this.height * 4);
    this.#shader = this.#reset();
    this.#sweep(view.bounds());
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
      this.#coverAll();
      this.#show({ x: 0, y: 0, width: this.width, height: this.height });
      return;
    }
    if (this.#view.dark !== this.#dark) {
      this.#shader = this.#reset();
      this.#sweep(this.#view.bounds());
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

  #coverAll(): void {
    const rgba = `${this.#style.colour}ff`;
    const opaque = Uint8Array.from([1, 3, 5, 7], (at) => Number.parseInt(rgba.slice(at, at + 2), 16));
    new Uint32Array(this.data.buffer).fill(new Uint32Array(opaque.buffer)[0]);
  }

  /** Covers everything, and takes up the shader that suits the view as it is now. */
  #reset(): Shader {
    const { colour, memory, darkness, glow, soft } = this.#style;
    const [view, resolution] = [this.#view, this.#resolution];
    this.#coverAll();
    this.#dark = view.dark;
    if (!view.dark) return new DaylightFog(view, this, resolution, soft, memory ?? 0.6);
    const remembered = memory ?? ALONE.memory;
    const veil = new Veil(view, {
      palette: { ...palettes.dark, ground: colour, night: colour },
      unseen: 1,
      memory: remembered,
      // Unless the game says otherwise, what is in sight stays clearer than what is remembered.
      darkness: darkness ?? ALONE.darkness * Math.min(1, remembered / ALONE.memory),
      glow,
    });
    return { read: () => true, paint: (cells) => veil.paint(cells, this, ORIGIN, resolution, soft) };
  }

  /** Repaints the cells that changed and those that they fade into, and returns the box around them. */
  #update({ cells }: GridChange): Box | undefined {
    const { width } = this.#view;
    const stale = new Map<number, Point>();
    let all: Box | undefined;
    for (const at of cells) {
      if (!this.#shader.read(at)) continue;
      const box = this.#reach(boxUnder(at)) as Box;
      for (const near of cellsIn(box)) stale.set(near.y * width + near.x, near);
      all = union(all, box);
    }
    this.#shader.paint(stale.values());
    return all;
  }

  #sweep(box: Box | undefined): Box | undefined {
    if (!box) return undefined;
    for (const at of cellsIn(box)) this.#shader.read(at);
    const reach = this.#reach(box);
    if (reach) this.#shader.paint(cellsIn(reach));
    return reach;
  }

  #reach(box: Box): Box | undefined {
    const { width, height } = this.#view;
    return overlap(grown(box, this.#style.soft ? 1 : 0), { x: 0, y: 0, width, height });
  }
}
