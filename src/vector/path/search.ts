// The shortest path of a disc is made of arcs round the corners of walls and of the tangents between them. This is A* over
// those tangents ("legs"). A leg is tested against the walls only when it is the best one left, and only corners that see
// each other get legs. An agent of no size is a disc of a hair's width, so that its path never lies on a wall.

import FlatQueue from 'flatqueue';
import { type Point, samePoint } from '../../core/point.js';
import { distance, extentOf, onMap, point, TURN } from '../geometry/plane.js';
import { FRONTIER, MOVEMENT, ONE_WAY } from '../mesh/masks.js';
import type { Mesh } from '../mesh/mesh.js';
import { expand, type Trace } from '../sight/expand.js';

/** A circle that a path can bend round. An end of the path is one of radius 0. */
interface Corner extends Point {
  readonly radius: number;
  /** The direction away from its walls. Places on the circle are angles from here. */
  readonly outX: number;
  readonly outY: number;
  /** The cosine of the angle that the free arc reaches to each side. */
  readonly spread: number;
  /** The only way in which a path may go round it, where one-sided walls meet. Else 0. */
  readonly onlyWay: number;
  readonly arrivals: Leg[];
  neighbours?: Corner[];
  /** Whether all of the free arc is known to be clear, once that has been asked. */
  isRoomy?: boolean;
}

interface Leg {
  readonly before?: Leg;
  readonly start: Point;
  /** Where it leaves the corner of the leg before. */
  readonly leaves: number;
  readonly end: Point;
  readonly corner: Corner;
  readonly arrives: number;
  /** 1 if it goes on round its corner by increasing angle, else -1. */
  readonly way: number;
  readonly cost: number;
  /** Its cost, and the least that is left to go. */
  readonly total: number;
}

const ANY_STOP = MOVEMENT | FRONTIER | ONE_WAY;
const ANGLE_SLACK = 1e-7;
/** Arcs become corners outside the circle: one for each such angle, and more where that would hit a wall. */
const ARC_STEP = TURN / 32;
const HAIR_STEP = 2.3;
const FINEST_STEP = 1e-5;
/** After this many legs it pays to ask whether the goal can be reached at all. */
const PATIENCE = 50;

/** The shortest path with both its ends, or undefined if there is none, or none up to `longest`. */
export function findPath(
  mesh: Mesh,
  from: Point,
  to: Point,
  radius: number,
  longest = Infinity,
): readonly Point[] | undefined {
  const steps = searchSteps(mesh, from, to, radius, longest);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** A search that pauses at each corner, so that it can be spread over frames. The mesh must not change meanwhile. */
export type SearchSteps = Generator<void, readonly Point[] | undefined>;

export function* searchSteps(mesh: Mesh, from: Point, to: Point, radius: number, longest = Infinity): SearchSteps {
  if (!onMap(mesh.size, from) || !onMap(mesh.size, to) || distance(from, to) > longest) return undefined;
  const points = yield* new Search(mesh, radius, [from, to]).run(longest);
  return points && Object.freeze(points.map(({ x, y }) => point(x, y)));
}

class Search {
  readonly #mesh: Mesh;
  readonly #radius: number;
  readonly #ends: readonly Point[];
  /** What the agent's body keeps away from, and what only its centre may not cross. */
  readonly #wide: number;
  readonly #thin: number;
  readonly #corners = new Map<number, Corner[]>();

  constructor(mesh: Mesh, radius: number, ends: readonly Point[]) {
    this.#mesh = mesh;
    this.#ends = ends;
    this.#radius = radius;
    this.#wide = radius > mesh.snap ? MOVEMENT : 0;
    this.#thin = ANY_STOP & ~this.#wide;
  }

  *run(longest: number): SearchSteps {
    const [from, to] = this.#ends;
    if (!this.#isClear(from, from) || !this.#isClear(to, to)) return undefined;
    if (this.#isClear(from, to)) return distance(from, to) > 0 ? [from, to] : [from];
    const [start, goal] = [from, to].map((at) => corner(at, 0, 0, -Infinity));
    const open = new FlatQueue<Leg>();
    open.push({ start, leaves: 0, end: start, corner: start, arrives: 0, way: 1, cost: 0, total: 0 }, 0);
    let taken = 0;
    for (let leg = open.pop(); leg; leg = open.pop()) {
      if (this.#isBeaten(leg)) continue;
      if (leg.before) {
        if (!this.#isClear(leg.start, leg.end)) continue;
        if (!this.#canBend(leg.before.corner, leg.before.arrives, leg.leaves)) continue;
      }
      if (leg.corner === goal) {
        const bends: Point[][] = [];
        for (let each = leg; each.before; each = each.before) {
          bends.push(this.#bend(each.before.corner, each.before.arrives, each.leaves) as Point[]);
        }
        return [from, ...bends.reverse().flat(), to];
      }
      if (++taken === PATIENCE && !this.#mesh.connects(from, to, ANY_STOP)) break;
      leg.corner.arrivals.push(leg);
      const offer = (target: Corner, way: number) => {
        const onward = this.#tangent(leg, target, way, goal);
        if (onward && onward.total <= longest && !this.#isBeaten(onward)) open.push(onward, onward.total);
      };
      offer(goal, 1);
      for (const target of this.#neighbours(leg.corner)) {
        if (target.onlyWay >= 0) offer(target, 1);
        if (target.onlyWay <= 0) offer(target, -1);
      }
      yield;
    }
    return undefined;
  }

  #isClear(a: Point, b: Point): boolean {
    const mesh = this.#mesh;
    const gap = this.#wide ? this.#radius - mesh.touch : 0;
    const [minX, minY, maxX, maxY] = extentOf([a, b], gap);
    if (!onMap(mesh.size, { x: minX, y: minY }) || !onMap(mesh.size, { x: maxX, y: maxY })) return false;
    if (this.#wide && !mesh.keepsAway(a, b, gap, this.#wide)) return false;
    if (!(this.#thin & mesh.usedStops)) return true;
    // An end of the path may lie on a wall, and may then leave to either side.
    const excused = this.#ends.filter((end) => samePoint(end, a) || samePoint(end, b));
    if (!mesh.keepsAway(a, b, 2 * mesh.touch, this.#thin, excused)) return false;
    return excused.length === 0 || mesh.lineIsClear(a, b, this.#thin);
  }

  /** Whether an earlier arrival at the same corner gets to this one's place at no more cost. */
  #isBeaten({ corner, arrives, way, cost }: Leg): boolean {
    const { snap, touch } = this.#mesh;
    return corner.arrivals.some((other) => {
      const saved = cost - other.cost - corner.radius * Math.abs(arrives - other.arrives);
      // One that has to turn back must win clearly, or rounding could drop the only arrival that can go on.
      const isBehind = other.way === way && (arrives - other.arrives) * way >= 0;
      if (corner.onlyWay && !isBehind) return false;
      return saved > (isBehind ? -touch : 4 * snap) && this.#canBend(corner, other.arrives, arrives);
    });
  }

  #tangent(before: Leg, target: Corner, way: number, goal: Point): Leg | undefined {
    const source = before.corner;
    const apart = distance(source, target);
    if (apart === 0) return undefined;
    const fromRadius = source.radius * before.way;
    const toRadius = target.radius * way;
    const lean = fromRadius - toRadius;
    if (fromRadius && toRadius && Math.abs(lean) > apart + this.#mesh.touch) return undefined;
    const sin = Math.max(-1, Math.min(1, lean / apart));
    const cos = Math.sqrt(1 - sin * sin);
    const dx = (target.x - source.x) / apart;
    const dy = (target.y - source.y) / apart;
    const normalX = sin * dx + cos * dy;
    const normalY = sin * dy - cos * dx;

    if (!isFree(target, normalX * way, normalY * way)) return undefined;
    if (!isFree(source, normalX * before.way, normalY * before.way)) return undefined;
    const leaves = placeOn(source, normalX * before.way, normalY * before.way);
    const sweep = (leaves - before.arrives) * before.way;
    if (source.radius && sweep < -ANGLE_SLACK) return undefined;
    const arrives = placeOn(target, normalX * way, normalY * way);
    const start = { x: source.x + fromRadius * normalX, y: source.y + fromRadius * normalY };
    const end = { x: target.x + toRadius * normalX, y: target.y + toRadius * normalY };
    const cost = before.cost + source.radius * Math.abs(sweep) + distance(start, end);
    return {
      before,
      start,
      leaves,
      end,
      corner: target,
      arrives,
      way,
      cost,
      total: cost + distance(end, goal),
    };
  }

  #canBend(corner: Corner, from: number, to: number): boolean {
    return this.#isRoomy(corner) || this.#bend(corner, from, to) !== undefined;
  }

  /** Whether every wall that a body could touch on its way round a corner lies behind the corner. */
  #isRoomy(corner: Corner): boolean {
    const mesh = this.#mesh;
    // No other wall is as near to a corner as a hair.
    if (corner.radius < mesh.snap) return true;
    // The angle from the way out to what is behind is at least a quarter turn more than the free arc reaches.
    const mostCos = -Math.sqrt(1 - corner.spread ** 2) + 4 * ANGLE_SLACK;
    const isBehind = (at: Point) =>
      (at.x - corner.x) * corner.outX + (at.y - corner.y) * corner.outY <= mostCos * distance(corner, at);
    const isInTheWay = (half: number) =>
      mesh.twin[half] < 0 || (mesh.blocks(half, ANY_STOP) && !(isBehind(mesh.start(half)) && isBehind(mesh.end(half))));
    corner.isRoomy ??= !mesh.someNear(corner, corner, 2.01 * corner.radius, isInTheWay);
    return corner.isRoomy;
  }

  /** Points just outside an arc, or undefined if a wall is in its way. */
  #bend(corner: Corner, from: number, to: number): Point[] | undefined {
    if (corner.radius === 0) return [];
    const isHair = corner.radius < this.#mesh.snap;
    const sweep = Math.abs(to - from);
    const middle = (from + to) / 2;
    if (sweep <= (isHair ? HAIR_STEP : ARC_STEP)) {
      const tip = pointOn(corner, middle, 1 / Math.cos(sweep / 2));
      if (
        this.#isRoomy(corner) ||
        (this.#isClear(pointOn(corner, from), tip) && this.#isClear(tip, pointOn(corner, to)))
      )
        return [tip];
      if (sweep < FINEST_STEP) return undefined;
    }
    const first = this.#bend(corner, from, middle);
    const second = first && this.#bend(corner, middle, to);
    return first && second && [...first, ...second];
  }

  // A disc that slides from one corner to another covers the line between them, so they see each other.
  #neighbours(corner: Corner): Corner[] {
    if (!corner.neighbours) {
      const trace: Trace = { wedges: [], edgeOn: [], vertices: [] };
      expand(this.#mesh, { x: corner.x, y: corner.y }, this.#wide || this.#thin, trace);
      corner.neighbours = [];
      for (const vertex of new Set(trace.vertices)) {
        for (const each of this.#cornersAt(vertex)) corner.neighbours.push(each);
      }
    }
    return corner.neighbours;
  }

  #cornersAt(vertex: number): Corner[] {
    let corners = this.#corners.get(vertex);
    if (!corners) {
      const wide = this.#wide ? cornerAt(this.#mesh, vertex, MOVEMENT, MOVEMENT, this.#radius) : [];
      corners = [...wide, ...cornerAt(this.#mesh, vertex, ANY_STOP, this.#thin, this.#mesh.snap / 4)];
      this.#corners.set(vertex, corners);
    }
    return corners;
  }
}

const corner = ({ x, y }: Point, radius: number, out: number, spread: number, onlyWay = 0): Corner => ({
  x,
  y,
  radius,
  outX: Math.cos(out),
  outY: Math.sin(out),
  spread,
  onlyWay,
  arrivals: [],
  neighbours: undefined,
  isRoomy: undefined,
});

/** The corners at a vertex, if one of its edges blocks `needed` and those that block `stops` leave half a turn free. */
function cornerAt(mesh: Mesh, vertex: number, stops: number, needed: number, radius: number): Corner[] {
  const at = mesh.vertices[vertex];
  const halves = mesh.around(vertex);
  const { twin } = mesh;
  if (halves.some((half) => twin[half] < 0)) return [];
  if (!halves.some((half) => mesh.blocks(half, needed) || mesh.blocks(twin[half], needed))) return [];
  const anglesOf = (walls: number[]) =>
    walls.map((half) => Math.atan2(mesh.end(half).y - at.y, mesh.end(half).x - at.x)).sort((a, b) => a - b);
  const inGaps = (angles: number[], onlyWay: number) =>
    angles.flatMap((angle, index) => {
      const gap = (angles[index + 1] ?? angles[0] + TURN) - angle;
      // A joint in a straight wall counts, because rounding may hide the next corner behind it.
      return gap > Math.PI - ANGLE_SLACK
        ? corner(at, radius, angle + gap / 2, Math.cos((gap - Math.PI) / 2 + 2 * ANGLE_SLACK), onlyWay)
        : [];
    });

  // The walls that stop a path going round by increasing angle, and by decreasing angle.
  const rising = halves.filter((half) => mesh.blocks(twin[half], stops));
  const falling = halves.filter((half) => mesh.blocks(half, stops));
  if (rising.length === falling.length && rising.every((half, index) => half === falling[index])) {
    return inGaps(anglesOf(rising), 0);
  }
  // If nothing stops a path in one way, it goes that way round to avoid any one wall that would stop it in the other.
  const oneWay = (walls: number[], others: number[], way: number) =>
    walls.length > 0 ? inGaps(anglesOf(walls), way) : anglesOf(others).flatMap((angle) => inGaps([angle], way));
  return [...oneWay(rising, falling, 1), ...oneWay(falling, rising, -1)];
}

const isFree = ({ outX, outY, spread }: Corner, x: number, y: number) => outX * x + outY * y >= spread;

const placeOn = ({ outX, outY }: Corner, x: number, y: number) => Math.atan2(outX * y - outY * x, outX * x + outY * y);

function pointOn({ x, y, radius, outX, outY }: Corner, place: number, stretch = 1): Point {
  const cos = Math.cos(place) * radius * stretch;
  const sin = Math.sin(place) * radius * stretch;
  return { x: x + outX * cos - outY * sin, y: y + outY * cos + outX * sin };
}
