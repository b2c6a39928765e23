/**
 * Walks the straight line to (toX, toY), counted from the viewer, for as long as `visit` returns true. Returns whether it
 * arrived. `side`, 0 or 1, is the one that it takes where it runs exactly between two cells.
 */
export function walkLine(
  toX: number,
  toY: number,
  side: number,
  visit: (x: number, y: number, fromX: number, fromY: number) => boolean,
): boolean {
  const steps = Math.max(Math.abs(toX), Math.abs(toY));
  const along = (to: number, step: number) => Math.floor((2 * to * step + steps - side) / (2 * steps));
  for (let step = 1, x = 0, y = 0; step <= steps; step++) {
    const nextX = along(toX, step);
    const nextY = along(toY, step);
    if (!visit(nextX, nextY, x, y)) return false;
    x = nextX;
    y = nextY;
  }
  return true;
}
