import { countCells, type GridChange } from '../../grid/change.js';
import { mayAnimate } from '../motion.js';
import type { Box } from '../svg.js';
import { aligned, boxUnder, grown, overlap, union } from './area.js';
import type { Artist } from './art.js';
import { ArtGround } from './art-ground.js';
import { type Context, newContext } from './canvas.js';
import { CrossFade } from './cross-fade.js';
import { Ground } from './ground.js';
import { HexGround } from './hex-ground.js';

/** About how many pixels a chunk has along a side. */
const CHUNK = 256;
/** How many chunks are kept beside those on screen. */
const SPARE = 48;
/** With fewer CSS pixels to a cell, too many are on screen to look at each one's neighbours. */
const COARSE = 3;
/** From this many CSS pixels to a cell, light that is even over each cell would show as steps. */
const STEPS_SHOW = 8;
/** From this many CSS pixels to a hex, its outline is worth drawing. */
const HEXES_SHOW = 6;

interface Chunk {
  /** The part of the plane that it shows. */
  readonly box: Box;
  readonly context: Context;
  /** The part that must be painted again. */
  stale: Box | undefined;
  fade?: CrossFade;
}

/**
 * The ground of a view, kept as square pictures. Only those on screen are made, and within them only changed cells are
 * painted again, so the cost of a frame does not depend on the size of the map. Where a map wraps, each copy of it that is
 * on screen has chunks of its own.
 */
export class Chunks {
  /** Whether a change was still fading in when they were last drawn, so that another frame is needed. */
  isFading = false;
  readonly #artist: Artist;
  #ground: Ground | HexGround | ArtGround | undefined;
  /** The one drawn longest ago comes first. */
  readonly #chunks = new Map<string, Chunk>();
  /** The part of the plane that the chunks last drawn cover. */
  #drawn: Box | undefined;
  /** The box that the last frame showed, for as long as changes may fade in from that frame. */
  #lastFrame: Box | undefined;
  /** `flat` is plain colours under soft light. */
  #style: 'art' | 'flat' | 'plain' | 'coarse' = 'art';
  #dark = false;
  /** A chunk's pixels to a cell. */
  #resolution = 0;
  /** A chunk's side in the plane. */
  #side = 1;

  constructor(artist: Artist) {
    this.#artist = artist;
  }

  /** For when any cell may have changed, or the pictures of tilesets have come. */
  clear(): void {
    this.#chunks.clear();
    this.#lastFrame = undefined;
    this.#artist.layers?.notice();
    if (this.#artist.layers) this.#ground = undefined;
  }

  /** A cell's art and fog reach into its neighbours, so they go stale with it. */
  invalidate(change: GridChange): void {
    const { view, screen: tiling, layers } = this.#artist;
    layers?.notice(change);
    // A fade would go on showing a cell that has been forgotten.
    change.eachCell((x, y) => {
      if (view.fog({ x, y }) === 'unseen') this.#lastFrame = undefined;
    });
    const overhang = layers?.overhang ?? 0;
    const spoil = (around: Box) => {
      // A hex is cut out a little large.
      const box = grown(tiling.boxOf(around), Math.max(overhang, tiling.isSquares ? 0 : 0.5));
      const spoilChunk = (chunk?: Chunk) => {
        if (chunk && overlap(chunk.box, box)) chunk.stale = union(chunk.stale, box);
      };
      // A very large tile hangs over more places than there are chunks.
      if (overhang > this.#side) this.#chunks.forEach(spoilChunk);
      else this.#eachIn(box, (key) => spoilChunk(this.#chunks.get(key)));
    };
    const drawn = this.#drawn;
    if (!tiling.wrap) change.eachCell((x, y) => spoil(grown(boxUnder({ x, y }), 1)));
    else if (!drawn) this.#chunks.clear();
    else if (countCells(change) > 0) {
      // Spare chunks may lie any number of copies away, so they are dropped and not searched.
      for (const [key, { box }] of this.#chunks) if (!overlap(box, drawn)) this.#chunks.delete(key);
      const onScreen = grown(tiling.cellsOver(grown(drawn, Math.min(overhang, tiling.width + tiling.height))), 1);
      change.eachCell((x, y) => tiling.copiesIn(grown(boxUnder({ x, y }), 1), onScreen).forEach(spoil));
    }
  }

  /** Draws a box of the plane, at `scale` pixels to a cell. */
  draw(context: Context, box: Box, scale: number, detailed: boolean): void {
    const { view, screen: tiling, layers } = this.#artist;
    const { dark } = view;
    const softFrom = layers ? Infinity : tiling.hex ? HEXES_SHOW : dark ? STEPS_SHOW : Infinity;
    const soft = detailed || scale >= softFrom * devicePixelRatio;
    const resolution = soft ? Math.ceil(scale) : Math.min(tiling.isSquares ? 1 : 16, 2 ** Math.ceil(Math.log2(scale)));
    const style = detailed ? 'art' : soft ? 'flat' : scale < COARSE * devicePixelRatio ? 'coarse' : 'plain';
    if (resolution !== this.#resolution || style !== this.#style || dark !== this.#dark) {
      this.#chunks.clear();
      this.#lastFrame = undefined;
    }
    if (dark !== this.#dark) this.#ground = undefined;
    [this.#resolution, this.#style, this.#dark] = [resolution, style, dark];
    const shrink = style === 'plain' && tiling.isSquares ? 8 : 2;
    this.#side = soft ? Math.ceil(CHUNK / resolution) : CHUNK / shrink / resolution;

    const known = view.bounds();
    const shown = known && overlap(box, tiling.unrolled(grown(tiling.boxOf(known), layers?.overhang ?? 0), box));
    this.#drawn = shown && aligned(shown, this.#side);
    const fadeIn = soft && mayAnimate() ? this.#lastFrame : undefined;
    this.#lastFrame = box;
    this.isFading = false;
    if (!fadeIn) for (const chunk of this.#chunks.values()) chunk.fade = undefined;
    if (!shown) return;
    // Chunks meet on whole pixels, or seams would show between them.
    const pixel = (cell: number, start: number) => Math.round(cell * scale) - Math.round(start * scale);
    let drawn = 0;
    context.imageSmoothingEnabled = scale < resolution;
    this.#eachIn(shown, (key, x, y) => {
      const chunk = this.#fresh(key, x, y, fadeIn);
      const fading = chunk.fade?.frame();
      if (fading) this.isFading = true;
      else chunk.fade = undefined;
      const canvas = fading ?? chunk.context.canvas;
      const [left, top] = [pixel(x, box.x), pixel(y, box.y)];
      context.drawImage(canvas, left, top, pixel(x + this.#side, box.x) - left, pixel(y + this.#side, box.y) - top);
      drawn++;
    });
    context.imageSmoothingEnabled = true;
    for (const key of this.#chunks.keys()) if (this.#chunks.size > drawn + SPARE) this.#chunks.delete(key);
  }

  #eachIn(box: Box, visit: (key: string, x: number, y: number) => void): void {
    const side = this.#side;
    const first = (start: number) => Math.floor(start / side) * side;
    for (let y = first(box.y); y < box.y + box.height; y += side) {
      for (let x = first(box.x); x < box.x + box.width; x += side) visit(`${x} ${y}`, x, y);
    }
  }

  /** A chunk that is up to date. If it overlaps `fadeIn`, what has changed on it fades in. */
  #fresh(key: string, x: number, y: number, fadeIn: Box | undefined): Chunk {
    const [side, resolution] = [this.#side, this.#resolution];
    const box = { x, y, width: side, height: side };
    const pixels = side * resolution;
    const chunk = this.#chunks.get(key) ?? { box, context: newContext(pixels, pixels), stale: box };
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);

    const step = 1 / resolution;
    const stale = chunk.stale && overlap(aligned(chunk.stale, Math.max(1, step)), box);
    chunk.stale = undefined;
    if (!stale) return chunk;
    chunk.fade = fadeIn && overlap(fadeIn, box) && new CrossFade(chunk.context, chunk.fade);
    const [left, top] = [(stale.x - x) * resolution, (stale.y - y) * resolution];
    const artist = this.#artist;
    const { layers, tiling } = artist;
    this.#ground ??= layers ? new ArtGround(artist, layers) : tiling.hex ? new HexGround(artist) : new Ground(artist);
    const flat = this.#style === 'flat';
    if (flat || this.#style === 'art') this.#ground.paintDetailed(chunk.context, left, top, stale, resolution, flat);
    else this.#ground.paintPlain(chunk.context, left, top, stale, step, this.#style === 'coarse');
    return chunk;
  }
}
