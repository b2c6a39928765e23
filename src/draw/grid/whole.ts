import type { Point } from '../../core/point.js';
import { wrapsX, wrapsY } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import type { Box } from '../svg.js';
import { knownBox } from './area.js';

/**
 * The cells of a picture that shows a whole map once. A map that wraps has to be cut somewhere for that. The cut stays where
 * it is until it would part what is known, and then moves to the middle of the widest unknown stretch.
 */
export class WholeMap {
  readonly view: GridView;
  /** The first column and row after the cut. */
  readonly #corner = { x: 0, y: 0 };
  /** Whether the known land goes all the way round, so that a search of the map would find no better cut. */
  readonly #isRing = { x: false, y: false };

  constructor(view: GridView) {
    this.view = view;
  }

  cells(): Box {
    const { view } = this;
    if (wrapsX(view)) this.#moveCut('x', 'width');
    if (wrapsY(view)) this.#moveCut('y', 'height');
    return { ...this.#corner, width: view.width, height: view.height };
  }

  #moveCut(axis: keyof Point, side: 'width' | 'height'): void {
    const cut = this.#corner[axis];
    if (!this.#knowsLine(axis, cut - 1) || !this.#knowsLine(axis, cut)) this.#isRing[axis] = false;
    else if (!this.#isRing[axis]) {
      const known = knownBox(this.view) as Box;
      const unknown = this.view[side] - known[side];
      if (unknown > 0) this.#corner[axis] = known[axis] - Math.floor(unknown / 2);
      else this.#isRing[axis] = true;
    }
  }

  /** Whether any cell with this x, or with this y, has been seen. */
  #knowsLine(axis: keyof Point, line: number): boolean {
    const { view } = this;
    const length = axis === 'x' ? view.height : view.width;
    for (let along = 0; along < length; along++) {
      if (view.fog(axis === 'x' ? { x: line, y: along } : { x: along, y: line }) !== 'unseen') return true;
    }
    return false;
  }
}
