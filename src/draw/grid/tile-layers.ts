// A tile belongs to one cell, and is drawn only once that cell is known. Whatever of it hangs over other cells lies under
// their fog. The exception is what *stands*: on an isometric map a wall rises in front of the ground that it hides, so its
// tall tiles are drawn whole, in the fog of their own cell.

import { INTERNALS } from '../../core/internals.js';
import { checkLimit } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import type { ArtLayout, PlacedTile, Stack, Tileset } from '../../grid/art.js';
import type { GridChange } from '../../grid/change.js';
import type { GridView } from '../../grid/view.js';
import { type Box, short } from '../svg.js';
import { cellsIn, grown, overlap } from './area.js';
import { boxThrough, Screen, scaledBox, through } from './screen.js';
import type { Tiling } from './tiling.js';

const MAX_TILES_IN_A_PICTURE = 4_000_000;

/** One thing to draw. `x` and `y` are the middle of its cell, in the editor's pixels. */
export interface Piece extends Point {
  readonly at: Point;
  readonly layer: number;
  /** Undefined for the look of the cell's kind. */
  readonly tile: PlacedTile | undefined;
}

/** The box that a tile covers, in pixels from the middle of its cell. */
export const extentOf = ({ source: [, , width, height], matrix }: PlacedTile): Box =>
  boxThrough(matrix, { x: 0, y: 0, width, height });

/** Says which tiles a picture of a view has, and in what order. */
export class TileLayers {
  readonly layout: ArtLayout;
  readonly tilesets: readonly Tileset[];
  readonly screen: Screen;
  readonly #view: GridView;
  readonly #hasOwnLook: (at: Point) => boolean;
  /** How many pixels the known tiles reach from the middles of their cells. Undefined until all are measured. */
  #reach: number | undefined;

  /** `hasOwnLook` tells the cells that the game wants drawn without their art. */
  constructor(
    view: GridView,
    flat: Tiling,
    layout: ArtLayout,
    tilesets: readonly Tileset[],
    hasOwnLook: (at: Point) => boolean,
  ) {
    this.layout = layout;
    this.tilesets = tilesets;
    this.screen = new Screen(flat, layout);
    this.#view = view;
    this.#hasOwnLook = hasOwnLook;
  }

  stackAt(at: Point): Stack | undefined {
    const stack = this.#view.art(at);
    return stack && !this.#hasOwnLook(at) ? stack : undefined;
  }

  /** How far a known tile may hang beyond its cell, on the screen. */
  get overhang(): number {
    if (this.#reach === undefined) {
      const { knowledge } = this.#view[INTERNALS];
      const stacks = new Set<Stack | undefined>();
      knowledge.eachKnown((cell) => stacks.add(knowledge.art?.stacks[cell]));
      this.#reach = 0;
      for (const stack of stacks) this.#measure(stack);
    }
    return Math.max(0, this.#reach / this.screen.unit - 0.5);
  }

  /** Takes note of the cells of a change. With none given, any may have changed. */
  notice(change?: GridChange): void {
    if (!change) this.#reach = undefined;
    else if (this.#reach !== undefined) change.eachCell((x, y) => this.#measure(this.#view.art({ x, y })));
  }

  #measure(stack: Stack = []): void {
    for (const { x, y, width, height } of stack.map(extentOf))
      this.#reach = Math.max(this.#reach ?? 0, -x, -y, x + width, y + height);
  }

  /** What reaches into a box of the screen, from the bottom up. With `only`, of those cells alone. */
  piecesIn(box: Box, only?: Box): Piece[] {
    const { screen } = this;
    const view = this.#view;
    // However far tiles reach, a map that wraps is looked at only a few times over.
    const overhang = view.wrap ? Math.min(this.overhang, Math.max(view.width, view.height)) : this.overhang;
    const near = screen.cellsOver(grown(box, overhang));
    const known = view.bounds();
    const cells = known && overlap(only ?? near, screen.unrolled(known, near));
    const pixels = scaledBox(box, screen.unit);
    const pieces: Piece[] = [];
    for (const at of cells ? cellsIn(cells) : []) {
      if (view.tile(at) === undefined) continue;
      const middle = through(screen.toPixels, screen.flat.centreOf(at));
      const [x, y] = [short(middle.x), short(middle.y)];
      const stack = this.stackAt(at);
      if (!stack) pieces.push({ at, x, y, layer: -1, tile: undefined });
      const window = { ...pixels, x: pixels.x - x, y: pixels.y - y };
      for (const tile of stack ?? []) {
        const hasPicture = this.tilesets[tile.tileset] !== undefined;
        if (hasPicture && !overlap(extentOf(tile), window)) continue;
        pieces.push({ at, x, y, layer: tile.layer, tile: hasPicture ? tile : undefined });
      }
      checkLimit(pieces.length, MAX_TILES_IN_A_PICTURE, 'tiles in one picture');
    }
    const { order = '' } = this.layout;
    const [across, down] = [order.startsWith('left') ? -1 : 1, order.endsWith('up') ? -1 : 1];
    return pieces.sort((a, b) => a.layer - b.layer || down * (a.y - b.y) || across * (a.x - b.x));
  }

  stands({ at, tile }: Piece): boolean {
    const { isometric } = this.layout;
    if (!isometric || !tile || extentOf(tile).y >= -isometric.height / 2) return false;
    return this.#view.tileKind(this.#view.tile(at) ?? '')?.blocksSight === true;
  }

  /**
   * The colour under a cell's tiles, if any. Where a map has no background, open ground that has no tiles would look
   * to a player as if it had never been seen.
   */
  backingAt(at: Point): string | undefined {
    const view = this.#view;
    const kind = view.tileKind(view.tile(at) ?? '');
    return kind && (this.layout.background ?? (view.player !== undefined && !kind.blocksSight ? 'border' : undefined));
  }
}
