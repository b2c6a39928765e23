// A view holds light in steps: each lit *zone* has *bands*, one inside the other, in which it is a level brighter. Drawn as
// they are, the bands would show as rings. A *glow* is the smooth falloff that has the same steps.
//
//      +----+---+-----+
//      | 1 / 2 /  3   |      Where a band ends inside its zone, its edge is a *contour*. Contours touch evenly spaced
//      |  |   |       |      circles round one centre, and least squares finds that centre and the spacing.
//      +--+---+-------+
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import { between, distance, distanceToSegment, ringSegments, TURN } from '../../vector/geometry/plane.js';
import type { VectorView } from '../../vector/view.js';

/** Light that falls evenly from 1 at its centre to 0 at its radius, on these polygons only. */
export interface Glow extends Point {
  readonly radius: number;
  readonly colour?: string;
  readonly polygons: readonly (readonly Point[])[];
}

type Circle = Pick<Glow, 'x' | 'y' | 'radius'>;

interface Contour {
  readonly middle: Point;
  /** The unit vector across it, towards the dark. */
  readonly outward: Point;
  readonly length: number;
  /** How far it is from the centre, as a share of the radius. */
  readonly share: number;
}

/** What a zone shows of its light. */
interface Patch {
  readonly polygon: readonly Point[];
  readonly colour?: string;
  readonly contours: readonly Contour[];
  /** The share of the radius within which its brightest band lies. */
  readonly nearest: number;
  readonly circle: Circle;
}

/** The steps of `view.light`. */
const LEVELS = 8;
/** A whole band is a polygon with this many sides. Its corners lie on the circle, and the middles of its sides a little within. */
const SIDES = 32;
const CHORD = Math.cos(Math.PI / SIDES);
/** In steps of the view's rounding: an edge this near to the zone's own is no contour, and one this short has no direction. */
const [NEAR, SHORT] = [3, 200];
/** The weight of a guess, which decides only what the contours leave open. */
const GUESS = 1e-6;
/** The share of its radius by which a glow may miss a contour. */
const SLACK = 0.01;

const patches = new WeakMap<object, Patch>();
const glows = new WeakMap<object, readonly Glow[]>();

/** The light on all that a view has in sight. What several entities see of one lamp is one glow, and so is no brighter. */
export function glowsOf(view: VectorView): readonly Glow[] {
  const { sights, rounding } = view[INTERNALS];
  const known = glows.get(sights.list());
  if (known) return known;
  const lit = sights.list().flatMap(({ zones }) =>
    zones.flatMap((zone) => {
      if (!zone.light) return [];
      if (!patches.has(zone)) {
        const bands = zone.light.bands.map((band) => band.map((ring) => rounding.polygonFromSteps(ring)));
        patches.set(zone, patchOf(rounding.polygonFromSteps(zone.ring), bands, zone.light.colour, rounding.step));
      }
      return patches.get(zone) as Patch;
    }),
  );
  const found: (Glow & { polygons: (readonly Point[])[] })[] = [];
  // Those with many contours go first, because a sliver alone says little of its lamp.
  for (const patch of lit.sort((p, q) => q.contours.length - p.contours.length)) {
    const { circle, colour, polygon } = patch;
    const same = found.find((glow) => glow.colour === colour && explains(glow, patch));
    if (same) same.polygons.push(polygon);
    else found.push({ ...circle, colour, polygons: [polygon] });
  }
  glows.set(sights.list(), found);
  return found;
}

function patchOf(
  polygon: readonly Point[],
  bands: (readonly Point[])[][],
  colour: string | undefined,
  step: number,
): Patch {
  const rim = ringSegments(polygon);
  const contours: Contour[] = [];
  for (const [index, band] of bands.entries()) {
    for (const ring of band) {
      const edges = ringSegments(ring);
      const turn = Math.sign(edges.reduce((sum, { a, b }) => sum + (a.x - b.x) * (a.y + b.y), 0));
      for (const { a, b } of edges) {
        const [middle, length] = [between(a, b, 0.5), distance(a, b)];
        if (length < SHORT * step || rim.some((edge) => isNear(edge.a, edge.b, middle, NEAR * step))) continue;
        const outward = { x: (turn * (b.y - a.y)) / length, y: (turn * (a.x - b.x)) / length };
        contours.push({ middle, outward, length, share: (1 - (index + 1) / LEVELS) * CHORD });
      }
    }
  }
  const nearest = 1 - bands.length / LEVELS;
  // So large that the light changes by less than a level across the zone.
  const radius = 2 * LEVELS * polygon.reduce((most, at) => Math.max(most, distance(at, polygon[0])), 0);
  const even = { x: polygon[0].x + radius * (nearest - 0.5 / LEVELS), y: polygon[0].y, radius };
  return { polygon, colour, contours, nearest, circle: (contours.length > 0 && fit(contours, radius)) || even };
}

const isNear = (a: Point, b: Point, at: Point, by: number) =>
  at.x >= Math.min(a.x, b.x) - by && at.x <= Math.max(a.x, b.x) + by && distanceToSegment(a, b, at) <= by;

/** The circle whose shares the contours touch. Undefined if there is none. */
function fit(contours: readonly Contour[], guessedRadius: number): Circle | undefined {
  // One or two sides of one band fit a circle of any size.
  const sides = new Set(
    contours.map(({ outward }) => Math.round((Math.atan2(outward.y, outward.x) / TURN + 1) * SIDES) % SIDES),
  );
  const tellsRadius = sides.size > 2 || contours.some(({ share }) => share !== contours[0].share);
  // The normal equations for x, y and the radius, each with its right side.
  const sums = [0, 1, 2].map(() => [0, 0, 0, 0]);
  const add = (weight: number, ...equation: number[]) => {
    for (let row = 0; row < 3; row++)
      for (let column = 0; column < 4; column++) sums[row][column] += weight * equation[row] * equation[column];
  };
  for (const { middle, outward, length, share } of contours) {
    const { x, y } = outward;
    add(length, x, y, share, x * middle.x + y * middle.y);
    // A guess: the centre lies straight behind the contour.
    add(length * GUESS, -y, x, 0, x * middle.y - y * middle.x);
    if (!tellsRadius) add(length, 0, 0, 1, guessedRadius);
  }
  for (const [index, pivot] of sums.entries()) {
    for (const row of sums) {
      const factor = row[index] / pivot[index];
      if (row !== pivot) for (let column = 0; column < 4; column++) row[column] -= factor * pivot[column];
    }
  }
  const [x, y, radius] = sums.map((row, index) => row[3] / row[index]);
  return radius > 0 && Number.isFinite(x + y + radius) ? { x, y, radius } : undefined;
}

/** Whether a circle gives a patch the levels that it has. */
function explains(circle: Circle, { polygon, contours, nearest }: Patch): boolean {
  const { x, y, radius } = circle;
  if (contours.length === 0) {
    return polygon.every(
      (at) => Math.abs(distance(circle, at) / radius - nearest + 0.5 / LEVELS) < 0.5 / LEVELS + SLACK,
    );
  }
  return contours.every(({ middle, outward, share }) => {
    const [dx, dy] = [(middle.x - x) / radius, (middle.y - y) / radius];
    return Math.abs(dx * outward.x + dy * outward.y - share) < SLACK && Math.hypot(dx, dy) < share + 2 * SLACK;
  });
}
