/** A rectangle of cells, with its last column and row. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The smallest rectangle around the cells that it was given. With none, `right` is -1. */
export class GrowingBounds implements Bounds {
  left = 2 ** 24;
  top = 2 ** 24;
  right = -1;
  bottom = -1;

  /** Takes in a cell, or a row of cells up to `lastX`. */
  include(x: number, y: number, lastX = x): void {
    if (x < this.left) this.left = x;
    if (lastX > this.right) this.right = lastX;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
  }

  clear(): void {
    this.left = this.top = 2 ** 24;
    this.right = this.bottom = -1;
  }
}
