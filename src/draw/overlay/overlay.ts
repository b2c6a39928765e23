import { checkObject, checkOneOf, refuse } from '../../core/check.js';
import { FoglineError } from '../../core/errors.js';
import { INTERNALS } from '../../core/internals.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { Listeners } from '../../core/listeners.js';
import type { Point } from '../../core/point.js';
import { countCells, type GridChange } from '../../grid/change.js';
import type { Isometric } from '../../grid/isometric.js';
import { wrapsX, wrapsY } from '../../grid/topology/cells.js';
import { sameShape } from '../../grid/topology/topology.js';
import type { GridView } from '../../grid/view.js';
import { boxUnder, cellsIn, checkView, grown, overlap, union } from '../grid/area.js';
import { Tiling } from '../grid/tiling.js';
import { ALONE, Veil } from '../grid/veil.js';
import { FOG_FADE } from '../motion.js';
import type { Box } from '../svg.js';
import { palettes } from '../theme.js';
import { DaylightFog } from './daylight.js';
import { DiamondFog } from './diamond-fog.js';
import { Easing } from './easing.js';
import { HexFog } from './hex-fog.js';
import { HexPixels } from './hex-pixels.js';
import type { Picture, Shader } from './picture.js';
import { checkPixels, type GridPixels } from './pixels.js';

export interface FogOverlayOptions {
  /**
   * Soft edges blur the steps of the cells, and smooth ones round them off. Both need a `resolution` of 4 or more. Soft is the
   * default wherever it has that.
   */
  readonly edges?: 'smooth' | 'soft' | 'hard';
  /** How long a change takes to fade in, in milliseconds. Defaults to 180 with smooth edges, and otherwise to 0. */
  readonly fade?: number;
  /** As `#rrggbb`. Defaults to the dark theme's ground. */
  readonly colour?: string;
  /** How much of a remembered cell the fog covers, from 0 to 1. Default 0.6, and 0.74 in a dark world. */
  readonly memory?: number;
  /** The same for a cell that is in sight but unlit. Default 0.55, or less in step with a lower `memory`. */
  readonly darkness?: number;
  /** How much of a fully lit cell the light's colour covers, from 0 to 1. Default 0.4. */
  readonly glow?: number;
  /** Pixels along one side of a cell. Defaults to 8, to 4 past 128 cells a side, and to 1 past 512; on hexes and diamonds to twice that. */
  readonly resolution?: number;
  /** The pixels that it is stretched over. An isometric map needs them, and so do hexes with a `hexSide`. */
  readonly pixels?: GridPixels;
}

const KEYS = ['edges', 'fade', 'colour', 'memory', 'darkness', 'glow', 'resolution', 'pixels'];
const EDGES = ['smooth', 'soft', 'hard'] as const;
const MAX_FADE = 10_000;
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
  readonly #tiling: Tiling;
  readonly #hexes: HexPixels | undefined;
  readonly #isometric: Isometric | undefined;
  readonly #resolution: number;
  readonly #easing: Easing | undefined;
  readonly #style: FogOverlayOptions & { readonly colour: string; readonly glow: number };
  readonly #soft: boolean;
  #shader: Shader;
  /** Whether that is the shader of a dark world. */
  #dark = false;
  readonly #listeners = new Listeners<Box>();
  #screen?: { readonly context: CanvasRenderingContext2D; readonly image: ImageData };

  constructor(view: GridView, options: FogOverlayOptions = {}) {
    checkView(view);
    checkObject(options, 'The options', KEYS);
    if (options.pixels !== undefined) checkPixels(options.pixels, view);
    const side = Math.max(view.width, view.height);
    const { colour = palettes.dark.ground, memory, darkness, glow = ALONE.glow } = options;
    const isometric = options.pixels?.[INTERNALS].isometric;
    const usual = side <= 128 ? 8 : side <= 512 || (options.edges ?? 'hard') !== 'hard' ? 4 : 1;
    // Slanting edges need more pixels, where there is room for them.
    const isFiner = (view.hex || isometric) && side * usual * 2 < Math.sqrt(MAX_CELLS);
    const { resolution = isFiner ? usual * 2 : usual } = options;
    const edges = checkOneOf(options.edges ?? (resolution < 4 ? 'hard' : 'soft'), EDGES, 'edges');
    const soft = edges !== 'hard';
    if (!Number.isInteger(resolution) || resolution < (soft ? 4 : 1) || resolution > 64) {
      refuse('resolution', `a whole number from ${soft ? `4, for ${edges} edges,` : 1} to 64`, resolution);
    }
    const { fade = edges === 'smooth' ? FOG_FADE : 0 } = options;
    if (!Number.isFinite(fade) || fade < 0 || fade > MAX_FADE)
      refuse('fade', `from 0 to ${MAX_FADE} milliseconds`, fade);
    if (!/^#[\da-f]{6}$/i.test(colour)) refuse('colour', 'like "#0e1218"', colour);
    for (const [name, share] of Object.entries({ memory, darkness, glow })) checkShare(share, name);
    this.#tiling = new Tiling(view);
    this.#hexes = view.hex && (options.pixels?.[INTERNALS].hexes ?? new HexPixels(this.#tiling));
    if (this.#hexes && !sameShape(this.#hexes.tiling, view)) {
      const { width, height, wrap } = this.#hexes.tiling;
      refuse('The pixels', "those of a grid with the view's size and wrap", { width, height, wrap });
    }
    const size = isometric
      ? { width: isometric.bounds.width / isometric.width, height: isometric.bounds.height / isometric.height }
      : this.#tiling.box;
    this.width = Math.max(1, Math.floor(size.width * resolution));
    this.height = Math.max(1, Math.floor(size.height * resolution));
    const squares = isometric ? view.width * view.height * resolution ** 2 : 0;
    const what = 'pixels in an overlay (hard edges can do with resolution 1)';
    checkLimit(Math.max(this.width * this.height, squares), MAX_CELLS, what);

    this.#view = view;
    this.#isometric = isometric;
    this.#resolution = resolution;
    this.#soft = soft;
    this.#style = { colour, memory, darkness, glow, edges };
    this.data = new Uint8ClampedArray(this.width * this.height * 4);
    this.#easing = fade > 0 ? new Easing(this, fade, (boxes) => this.#show(boxes)) : undefined;
    this.#shader = this.#reset();
    this.#sweep(view.bounds());
    if (this.#easing) this.data.set(this.#easing.goal.data);
    const unsubscribe = view.subscribe((change) => this.#follow(change));
    this.destroy = () => {
      unsubscribe();
      this.#easing?.finish();
    };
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
    let changed: Box[] = [{ x: 0, y: 0, width: this.width, height: this.height }];
    if (!sameShape(this.#view, this.#tiling)) {
      // A receiver's view has moved on to another level. The old clearings would uncover parts of it.
      this.destroy();
      this.#cover(this.#easing?.goal ?? this);
    } else if (this.#view.dark !== this.#dark) {
      this.#shader = this.#reset();
      this.#sweep(this.#view.bounds());
    } else if (countCells(change) > Math.max(4096, (width * height) / 8)) {
      // After a scroll over a whole map, looking at every cell is less work than a list of them.
      this.#sweep({ x: 0, y: 0, width, height });
    } else changed = this.#joined(this.#update(change));
    this.#easing?.start(changed);
    this.#show(changed);
  }

  #show(boxes: readonly Box[]): void {
    for (const box of this.#joined(boxes)) {
      this.#screen?.context.putImageData(this.#screen.image, 0, 0, box.x, box.y, box.width, box.height);
      this.#listeners.tell(Object.freeze(box));
    }
  }

  /** The box around some boxes. One around a change at a seam would be as wide as the map, so each half has its own. */
  #joined(boxes: readonly Box[]): Box[] {
    const tiling = this.#tiling;
    const halves = new Map<number, Box>();
    for (const box of boxes) {
      const half = +(wrapsX(tiling) && 2 * box.x > this.width) + 2 * +(wrapsY(tiling) && 2 * box.y > this.height);
      halves.set(half, union(halves.get(half), box));
    }
    return [...halves.values()];
  }

  #cover(picture: Picture): Picture {
    const rgba = `${this.#style.colour}ff`;
    const opaque = Uint8Array.from([1, 3, 5, 7], (at) => Number.parseInt(rgba.slice(at, at + 2), 16));
    new Uint32Array(picture.data.buffer).fill(new Uint32Array(opaque.buffer)[0]);
    return picture;
  }

  /** Covers everything, and takes up the shader that suits the view as it is now. */
  #reset(): Shader {
    const picture = this.#cover(this.#easing?.goal ?? this);
    this.#dark = this.#view.dark;
    if (!this.#isometric) return this.#shaderFor(picture);
    const [width, height] = [this.#view.width * this.#resolution, this.#view.height * this.#resolution];
    const squares = this.#cover({ width, height, data: new Uint8ClampedArray(width * height * 4) });
    return new DiamondFog(this.#shaderFor(squares), squares, this.#resolution, picture, this.#isometric, this.#soft);
  }

  #shaderFor(picture: Picture): Shader {
    const { colour, memory, darkness, glow, edges } = this.#style;
    const [view, resolution, soft, smooth] = [this.#view, this.#resolution, this.#soft, edges === 'smooth'];
    const remembered = memory ?? (view.dark ? ALONE.memory : 0.6);
    if (!view.dark && !this.#hexes && !smooth) return new DaylightFog(view, picture, resolution, soft, remembered);
    // Unless the game says otherwise, what is in sight stays clearer than what is remembered.
    const light = { darkness: darkness ?? ALONE.darkness * Math.min(1, remembered / ALONE.memory), glow };
    const veil = new Veil(view, {
      palette: { ...palettes.dark, ground: colour, gloom: colour, night: colour },
      smooth,
      unseen: 1,
      memory: remembered,
      ...(view.dark ? light : { darkness: 0, glow: 0 }),
    });
    if (this.#hexes) return new HexFog(this.#hexes, picture, veil, soft);
    return { read: () => true, paint: (cells) => veil.paint(cells, picture, ORIGIN, resolution, soft) };
  }

  /** Repaints the cells that changed and those that they fade into, and returns the boxes of their pixels. */
  #update(change: GridChange): Box[] {
    const stale = new Map<number, Point>();
    const pixels: Box[] = [];
    change.eachCell((x, y) => {
      const at = { x, y };
      if (!this.#shader.read(at)) return;
      for (const box of this.#reach(boxUnder(at))) {
        for (const near of cellsIn(box)) stale.set(near.y * this.#tiling.width + near.x, near);
        pixels.push(...this.#pixelsOf(box));
      }
    });
    this.#shader.paint(stale.values());
    return pixels;
  }

  #sweep(box: Box | undefined): void {
    if (!box) return;
    const shader = this.#shader;
    for (const at of cellsIn(box)) shader.read(at);
    for (const part of this.#reach(box)) {
      if (shader.paintBox) shader.paintBox(part);
      else shader.paint(cellsIn(part));
    }
  }

  /** The parts of the map whose pixels depend on some cells. Hexes share pixels even where edges are hard. */
  #reach(cells: Box): Box[] {
    const tiling = this.#tiling;
    const map = { x: 0, y: 0, width: tiling.width, height: tiling.height };
    const reach = grown(cells, this.#soft || tiling.hex ? 1 : 0);
    return tiling.copiesIn(reach, map).map((copy) => overlap(copy, map) as Box);
  }

  #pixelsOf(cells: Box): Box[] {
    if (this.#shader.pixelsOf) return this.#shader.pixelsOf(cells);
    const scale = this.#resolution;
    return [{ x: cells.x * scale, y: cells.y * scale, width: cells.width * scale, height: cells.height * scale }];
  }
}
