// The geometry of each shape of grid, worked out plainly and apart from the library: the yardstick for its topology.

/** Every mix of layout, wrap and heights. */
export const MIXES = [undefined, 'odd-r', 'even-r', 'odd-q', 'even-q'].flatMap((hex) =>
  [undefined, 'x', 'y', 'both'].flatMap((wrap) => [false, true].map((heights) => ({ hex, wrap, heights }))),
);

export const nameOfMix = ({ hex, wrap, heights }) =>
  [hex ?? 'squares', wrap && `wrap ${wrap}`, heights && 'heights'].filter(Boolean).join(', ');

/** A size near this one with which a map of any mix can wrap. */
export const sizeFor = ({ hex, wrap }, width, height) => ({
  width: width + (wrap && hex?.endsWith('q') ? width % 2 : 0),
  height: height + (wrap && hex?.endsWith('r') ? height % 2 : 0),
});

const BLOCK = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
export const isAt = (a, b) => a.x === b.x && a.y === b.y;

/** Points are cells of the map laid out without end, unless a name says that they are on the map. */
export function geometryOf({ width, height, hex, wrap }) {
  const [wrapsX, wrapsY] = [wrap === 'x' || wrap === 'both', wrap === 'y' || wrap === 'both'];
  const hasColumns = hex?.endsWith('q');
  const lineOf = (at) => (hasColumns ? at.x : at.y);
  const push = (line) => ((line & 1) === (hex === 'odd-r' || hex === 'odd-q' ? 1 : 0) ? 1 : 0);
  /** How far along its line a hex lies, in half hexes. */
  const halves = (at) => 2 * (hasColumns ? at.y : at.x) + push(lineOf(at));
  const turned = (along, across) => (hasColumns ? { x: across, y: along } : { x: along, y: across });

  function steps(a, b) {
    if (!hex) return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    const lines = Math.abs(lineOf(a) - lineOf(b));
    return lines + Math.max(0, Math.abs(halves(a) - halves(b)) - lines) / 2;
  }
  const reaches = (a, b, radius) =>
    hex ? steps(a, b) <= radius : (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= radius * (radius + 1);
  const centre = (at) => (hex ? turned(halves(at) / 2, (lineOf(at) * Math.sqrt(3)) / 2) : at);
  const touching = (at) =>
    BLOCK.map(({ x, y }) => ({ x: at.x + x, y: at.y + y })).filter((other) => steps(at, other) === 1);

  /** Undefined beyond an edge. */
  function onMap(at) {
    const x = wrapsX ? (at.x + 100 * width) % width : at.x;
    const y = wrapsY ? (at.y + 100 * height) % height : at.y;
    return x >= 0 && y >= 0 && x < width && y < height ? { x, y } : undefined;
  }

  /** The copies of a cell that are at most half way round. */
  function copies(from, to) {
    if (!wrap) return [to];
    const near = [];
    for (const way of BLOCK) {
      const [x, y] = [to.x + way.x * width, to.y + way.y * height];
      const isNearX = wrapsX ? Math.abs(x - from.x) <= width / 2 : way.x === 0;
      if (isNearX && (wrapsY ? Math.abs(y - from.y) <= height / 2 : way.y === 0)) near.push({ x, y });
    }
    return near;
  }

  /** The cell that the straight line has come to after so many steps. Where two are equally near, `side` chooses. */
  function onLine(a, b, step, side) {
    const count = steps(a, b);
    if (!hex) {
      const nearest = (distance) => Math.floor((2 * distance * step + count - side) / (2 * count));
      return { x: a.x + nearest(b.x - a.x), y: a.y + nearest(b.y - a.y) };
    }
    // The hex nearest to a point that is nudged off the line, in half hexes and in lines.
    const [run, rise, nudge] = [halves(b) - halves(a), lineOf(b) - lineOf(a), (side - 0.5) * 1e-7];
    const half = halves(a) + (run * step) / count + nudge * rise;
    const across = lineOf(a) + (rise * step) / count - nudge * run;
    const placeOn = (line) => Math.round((half - push(line)) / 2);
    const gap = (line) => (2 * placeOn(line) + push(line) - half) ** 2 + 3 * (line - across) ** 2;
    const line = Math.floor(across) + (gap(Math.floor(across)) < gap(Math.floor(across) + 1) ? 0 : 1);
    return turned(placeOn(line), line);
  }

  return {
    hex,
    steps,
    reaches,
    centre,
    touching,
    onMap,
    copies,
    onLine,
    inRange: (a, b, radius) => copies(a, b).some((copy) => reaches(a, copy, radius)),
    neighboursOnMap: (at) => touching(at).flatMap((other) => onMap(other) ?? []),
  };
}
