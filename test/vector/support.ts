// Slow, plain answers to hold the real ones against. Nothing here shares code with the library.
import { orient2d } from 'robust-predicates';

export const at = (x, y) => ({ x, y });
export const wall = (ax, ay, bx, by, more = {}) => ({ a: at(ax, ay), b: at(bx, by), ...more });
export const room = (walls = [], doors = []) => ({ width: 10, height: 10, walls, doors });
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const edgesOf = (ring) => ring.map((a, index) => ({ a, b: ring[(index + 1) % ring.length] }));
export const legsOf = (path) => edgesOf(path).slice(0, -1);
export const length = (path) => legsOf(path).reduce((sum, { a, b }) => sum + distance(a, b), 0);
export const area = (ring) => edgesOf(ring).reduce((sum, { a, b }) => sum + (a.x * b.y - a.y * b.x) / 2, 0);
export const totalArea = (rings) => rings.reduce((sum, ring) => sum + area(ring), 0);
export const borderOf = ({ width, height }) => edgesOf([at(0, 0), at(width, 0), at(width, height), at(0, height)]);

const side = (a, b, c) => Math.sign(orient2d(a.x, a.y, b.x, b.y, c.x, c.y));
export const crosses = (p, q) =>
  side(p.a, p.b, q.a) * side(p.a, p.b, q.b) < 0 && side(q.a, q.b, p.a) * side(q.a, q.b, p.b) < 0;

export function distanceTo({ a, b }, p) {
  const t = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2 || 0;
  const u = Math.max(0, Math.min(1, t));
  return distance(p, at(a.x + (b.x - a.x) * u, a.y + (b.y - a.y) * u));
}

export const gapBetween = (p, q) =>
  crosses(p, q) ? 0 : Math.min(distanceTo(p, q.a), distanceTo(p, q.b), distanceTo(q, p.a), distanceTo(q, p.b));

export const contains = (ring, p) =>
  edgesOf(ring).filter(({ a, b }) => a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) / (b.y - a.y)) * (b.x - a.x))
    .length %
    2 ===
  1;

/** Whether a wall blocks from the side that a point is on. Left of a wall that runs east is north, up the screen. */
export const blocksAt = ({ a, b, blocksFrom }, p) => !blocksFrom || side(a, b, p) === (blocksFrom === 'left' ? 1 : -1);

/** How far a ray goes before a segment stops it. Those through its origin do not, nor does the first place with terrain. */
export function castRay(segments, from, angle) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let nearest = Infinity;
  const terrain = [];
  for (const segment of segments) {
    const { a, b } = segment;
    const across = dx * (b.y - a.y) - dy * (b.x - a.x);
    const far = ((a.x - from.x) * (b.y - a.y) - (a.y - from.y) * (b.x - a.x)) / across;
    const along = ((a.x - from.x) * dy - (a.y - from.y) * dx) / across;
    if (!(far > 0 && far < nearest && along >= 0 && along <= 1 && distanceTo(segment, from) > 1e-10)) continue;
    if (!blocksAt(segment, from)) continue;
    if (segment.terrain) terrain.push(far);
    else nearest = far;
  }
  const first = Math.min(...terrain);
  return Math.min(nearest, ...terrain.filter((far) => far > first + 1e-8));
}

/** Walls between lattice points cross, overlap, touch and line up; a third of the maps are shaken or turned off it. */
export function randomWalls(random, count, style = random.below(6)) {
  const shake = [0, 0, 0, 1, 1e-13, 1e-3][style];
  const turn = style === 2 ? random() : 0;
  const place = (x, y) =>
    turn
      ? at(
          5 + (x - 5) * Math.cos(turn) - (y - 5) * Math.sin(turn),
          5 + (x - 5) * Math.sin(turn) + (y - 5) * Math.cos(turn),
        )
      : at(x + (random() - 0.5) * shake, y + (random() - 0.5) * shake);
  return Array.from({ length: count }, () => {
    const [x, y, dx, dy] = [random.below(11), random.below(11), random.below(9) - 4, random.below(9) - 4];
    const upright = random() < 0.5;
    return {
      a: place(x, y),
      b: style === 0 ? place(upright ? x : x + dx, upright ? y + dy : y) : place(x + dx, y + dy),
    };
  });
}

export const withRandomKinds = (random, walls) =>
  walls.map((each) => ({
    ...each,
    terrain: random() < 0.5,
    blocksFrom: random.pick([undefined, undefined, 'left', 'right']),
  }));

export const randomPoint = (random, { width, height } = room()) => at(random() * width, random() * height);

/**
 * The length of the shortest path through a graph of `sides` points round each end of a wall, or Infinity. The points form
 * a polygon just outside the circle of the radius, so it is never shorter than the true path. One-sided walls stop only
 * the centre, and their ends get polygons of a hair's width.
 */
export function shortestByGraph(level, segments, from, to, radius, sides) {
  const oneSided = segments.filter((each) => each.blocksFrom);
  const twoSided = segments.filter((each) => !each.blocksFrom);
  const all = [...twoSided, ...borderOf(level)];
  const isClear = (a, b) => {
    if (oneSided.some((each) => blocksAt(each, a) && gapBetween(each, { a, b }) < 1e-8)) return false;
    const [left, right] = [Math.min(a.x, b.x) - radius, Math.max(a.x, b.x) + radius];
    const [top, bottom] = [Math.min(a.y, b.y) - radius, Math.max(a.y, b.y) + radius];
    return all.every(
      (each) =>
        Math.max(each.a.x, each.b.x) < left ||
        Math.min(each.a.x, each.b.x) > right ||
        Math.max(each.a.y, each.b.y) < top ||
        Math.min(each.a.y, each.b.y) > bottom ||
        gapBetween(each, { a, b }) >= radius,
    );
  };
  const around = (walls, gap, count, turn) => {
    const reach = (gap * 1.0001) / Math.cos(Math.PI / count);
    const ends = new Map(walls.flatMap(({ a, b }) => [a, b]).map((end) => [`${end.x},${end.y}`, end]));
    return [...ends.values()].flatMap(({ x, y }) =>
      Array.from({ length: count }, (_, index) => ((index + turn) * 2 * Math.PI) / count).map((angle) =>
        at(x + reach * Math.cos(angle), y + reach * Math.sin(angle)),
      ),
    );
  };
  const ring = [...around(twoSided, radius, sides, 0.5), ...around(oneSided, 1e-6, 6, 0.37)];
  const inside = ring.filter((p) => p.x > 0 && p.y > 0 && p.x < level.width && p.y < level.height && isClear(p, p));
  const open = new Map([from, to, ...inside].map((node) => [node, node === from ? 0 : Infinity]));
  for (;;) {
    let [node, least] = [to, Infinity];
    for (const [each, cost] of open)
      if (cost + distance(each, to) < least) [node, least] = [each, cost + distance(each, to)];
    if (node === to) return least;
    const cost = open.get(node);
    open.delete(node);
    for (const [other, old] of open) {
      if (cost + distance(node, other) < old && isClear(node, other)) open.set(other, cost + distance(node, other));
    }
  }
}
