// The sight rule, one pair of cells at a time and in whole numbers: the yardstick for the fast scan.

/** `kindAt(x, y)` gives a tile kind, or undefined beyond the edge. */
export function sightRule(kindAt) {
  const opaque = ([x, y]) => kindAt(x, y)?.blocksSight ?? true;
  const wall = (cell) => opaque(cell) && kindAt(...cell)?.blocksMovement;

  const lineOfCells = ([ax, ay], [bx, by], tiesUp) => {
    const steps = Math.max(Math.abs(bx - ax), Math.abs(by - ay));
    const nearest = (distance, step) => Math.floor((2 * distance * step + steps - (tiesUp ? 0 : 1)) / (2 * steps));
    const rest = Array.from({ length: steps }, (_, i) => [ax + nearest(bx - ax, i + 1), ay + nearest(by - ay, i + 1)]);
    return [[ax, ay], ...rest];
  };
  const squeezed = ([ax, ay], [bx, by]) => ax !== bx && ay !== by && opaque([ax, by]) && opaque([bx, ay]);
  const isClear = (cells) =>
    !cells.slice(1, -1).some(opaque) && !cells.slice(1).some((to, i) => squeezed(cells[i], to));
  const clearLine = (a, b) => isClear(lineOfCells(a, b, true)) || isClear(lineOfCells(a, b, false));

  const showsFace = ([x, y], viewer) => {
    const [nearX, nearY] = [x + Math.sign(viewer[0] - x), y + Math.sign(viewer[1] - y)];
    const touching = [
      [nearX, y],
      [x, nearY],
      [nearX, nearY],
    ];
    return wall([x, y]) && touching.some((cell) => !opaque(cell) && clearLine(viewer, cell));
  };

  return (from, to, radius) => {
    const [a, b] = [from, to].map(({ x, y }) => [x, y]);
    if ((from.x - to.x) ** 2 + (from.y - to.y) ** 2 > radius * (radius + 1)) return false;
    return clearLine(a, b) || showsFace(a, b) || showsFace(b, a);
  };
}

export const ruleOf = (world) => sightRule((x, y) => world.tileKind(world.tile({ x, y })));
