import type { Point } from '../../core/point.js';
import { cellAt } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import { AROUND } from '../grid/area.js';
import { fadeWeights } from '../grid/fades.js';
import type { Pixels } from '../grid/veil.js';

/** Paints the fog of a world that is not dark. It has one colour, so only the alpha of the pixels is written. */
export class DaylightFog {
  readonly #view: GridView;
  readonly #picture: Pixels;
  readonly #resolution: number;
  readonly #weights: readonly Float32Array[] | undefined;
  readonly #covers: { readonly unseen: number; readonly remembered: number; readonly visible: number };
  /** Each cell's own cover, as last read. */
  readonly #cover: Uint8Array;

  constructor(view: GridView, picture: Pixels, resolution: number, soft: boolean, memory: number) {
    this.#view = view;
    this.#picture = picture;
    this.#resolution = resolution;
    this.#weights = soft ? fadeWeights(resolution) : undefined;
    this.#covers = { unseen: 255, remembered: Math.round(memory * 255), visible: 0 };
    this.#cover = new Uint8Array(view.width * view.height).fill(255);
  }

  /** Takes note of a cell's fog, and returns whether its cover changed. */
  read(at: Point): boolean {
    const cell = at.y * this.#view.width + at.x;
    const old = this.#cover[cell];
    this.#cover[cell] = this.#covers[this.#view.fog(at) as 'unseen'];
    return this.#cover[cell] !== old;
  }

  paint(cells: Iterable<Point>): void {
    for (const { x, y } of cells) this.#paintCell(x, y);
  }

  #paintCell(x: number, y: number): void {
    const { width, height, wrap } = this.#view;
    const shape = { width, height, wrap };
    const own = this.#cover[y * width + x];
    const darker: { weights: Float32Array; by: number }[] = [];
    this.#weights?.forEach((weights, index) => {
      const cell = cellAt(x + AROUND[index].x, y + AROUND[index].y, shape);
      const by = cell < 0 ? 0 : this.#cover[cell] - own;
      if (by > 0) darker.push({ weights, by });
    });
    const size = this.#resolution;
    const picture = this.#picture;
    for (let row = 0; row < size; row++) {
      let alpha = ((y * size + row) * picture.width + x * size) * 4 + 3;
      for (let pixel = row * size; pixel < (row + 1) * size; pixel++, alpha += 4) {
        let more = 0;
        for (const { weights, by } of darker) more = Math.max(more, weights[pixel] * by);
        picture.data[alpha] = own + more;
      }
    }
  }
}
