/** A list of cells that keeps its memory when it is emptied, which an array does not. */
export class CellList {
  cells = new Int32Array(64);
  length = 0;

  /** Makes room for more cells, and returns the array to write them to. */
  reserve(more: number): Int32Array {
    const old = this.cells;
    if (this.length + more > old.length) {
      this.cells = new Int32Array((this.length + more) * 2);
      this.cells.set(old);
    }
    return this.cells;
  }

  push(cell: number): void {
    this.reserve(1)[this.length++] = cell;
  }

  clear(): void {
    // One change to a whole map must not leave its list behind for good.
    if (this.cells.length > 1 << 17) this.cells = new Int32Array(64);
    this.length = 0;
  }
}
