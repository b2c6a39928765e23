import fc from 'fast-check';
import { expect } from 'vitest';
import { seededRandom } from '../support/random.js';
import {
  at,
  blocksAt,
  borderOf,
  castRay,
  contains,
  crosses,
  distance,
  distanceTo,
  edgesOf,
  gapBetween,
  legsOf,
  length,
  randomPoint,
  shortestByGraph,
} from './support.js';

const TURN = 2 * Math.PI;

/** Holds `sight` against rays, and `canSee` against both. `segments` are those that block sight. */
export function checkSight(world, segments, viewer, random, rays = 40) {
  const { level } = world;
  const { range = Infinity, facing = 0, angle = TURN } = viewer;
  const polygon = world.sight(viewer);
  const edges = edgesOf(polygon);
  const all = [...segments, ...borderOf(level)];
  const apart = segments.filter((each) => distanceTo(each, viewer) > 1e-10);
  const fail = (what) => expect.fail(`${what}\n${JSON.stringify({ viewer, segments: segments.slice(0, 40) })}`);
  for (let ray = 0; ray < rays; ray++) {
    const direction = random() * TURN;
    const inCone = Math.acos(Math.cos(direction - facing)) <= angle / 2;
    const step = at(viewer.x + 1e-9 * Math.cos(direction), viewer.y + 1e-9 * Math.sin(direction));
    const staysOn = step.x >= 0 && step.y >= 0 && step.x <= level.width && step.y <= level.height;
    const expected = inCone && staysOn ? Math.min(range, castRay(all, viewer, direction)) : Infinity;
    const got = castRay(edges, viewer, direction);
    const tolerance = expected > range * 0.9996 ? range * 3.1e-4 : 1e-6;
    if (got !== expected && !(Math.abs(got - expected) <= tolerance)) fail(`At ${direction}: ${got}, not ${expected}`);

    const target = randomPoint(random, level);
    const near = distance(viewer, target) <= range;
    const reaches = (a, b) => near && castRay(apart, a, Math.atan2(b.y - a.y, b.x - a.x)) > distance(a, b);
    const seen = reaches(viewer, target);
    if (world.canSee(viewer, target, range) !== seen) fail(`canSee to ${JSON.stringify(target)}`);
    if (world.canSee(target, viewer, range) !== reaches(target, viewer)) fail(`canSee from ${JSON.stringify(target)}`);
    const onArc = near && distance(viewer, target) > range * 0.9996;
    if (angle >= TURN && !onArc && contains(polygon, target) !== seen) fail(`Polygon at ${JSON.stringify(target)}`);
  }
}

/** Holds `findPath` against a visibility graph, and returns whether there was a path. */
export function checkPath(world, walls, from, to, radius) {
  const segments = walls.filter(({ a, b }) => distance(a, b) > 1e-9);
  const path = world.findPath(from, to, { radius });
  const best = shortestByGraph(world.level, segments, from, to, radius || 1e-6, radius ? 16 : 4);
  const message = JSON.stringify({ from, to, radius, path, segments: segments.slice(0, 40) });
  if (!path) {
    expect(best, message).toBe(Infinity);
    return false;
  }
  expect([path[0], path.at(-1)]).toEqual([from, to]);
  for (const leg of legsOf(path)) {
    const stopping = segments.filter((each) => blocksAt(each, leg.a) && crosses(each, leg));
    expect(stopping, message).toEqual([]);
  }
  const all = [...segments.filter((each) => !each.blocksFrom), ...borderOf(world.level)];
  const clearance = Math.min(...legsOf(path).map((leg) => Math.min(...all.map((each) => gapBetween(each, leg)))));
  expect(clearance, message).toBeGreaterThan(Math.max(0, radius - 1e-7));
  // A clear path that is no longer than the graph's is the shortest, to within the graph's coarseness.
  expect(length(path), message).toBeLessThan(best + 1e-6 + radius * 0.01);
  if (radius === 0) expect(length(path), message).toBeCloseTo(best, 3);
  return true;
}

/** Runs a check with so many random generators, or with as many as RUNS says. */
export const forSeeds = (numRuns, check) =>
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => check(seededRandom(seed))),
    { numRuns: Number(process.env.RUNS ?? numRuns) },
  );
