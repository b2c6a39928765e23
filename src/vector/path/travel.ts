// A player plans on what they know, so their path may run into a wall that they have not seen. An entity therefore goes
// in short strides, looking about after each, and stops before the first that the real walls forbid.

import { checkList } from '../../core/check.js';
import { checkLimit } from '../../core/limits.js';
import { checkPoint, type Point, samePoint } from '../../core/point.js';
import { between, distance, extentOf, onMap, TURN } from '../geometry/plane.js';
import { MOVEMENT, ONE_WAY } from '../mesh/masks.js';
import type { Mesh } from '../mesh/mesh.js';

// As shares of the map's longer side.
const STRIDE = 0.01;
/** A view's walls are rounded, so a path that touches one may overlap the real one by this much. */
const SLACK = 1e-5;
const MAX_STRIDES = 10_000;
/** A step clear of a wall is tried in this many directions, and at this many lengths up to two radii. */
const TRIES = 16;

/** An entity of a world, or an agent of a board. Listeners run after each stride, so all of it is asked afresh. */
export interface Traveller {
  mesh(): Mesh;
  now(): (Point & { readonly facing?: number; readonly angle?: number }) | undefined;
  update(changes: Point & { readonly facing?: number }): void;
}

/** Takes the traveller along the path as far as it can go, and returns whether that was to the end. */
export function travel(traveller: Traveller, path: readonly Point[], radius: number): boolean {
  const start = traveller.now() as Point;
  const mesh = traveller.mesh();
  const side = Math.max(mesh.size.width, mesh.size.height);
  const gap = radius - side * SLACK;
  let stops = strides(start, path, side * STRIDE);
  // A door may have shut on the traveller, or a wall been drawn through its body.
  const onward =
    stops.length > 1 && !fits(mesh, start, start, gap) ? path.findIndex((at) => !samePoint(at, start)) : -1;
  const clear = onward < 0 ? undefined : clearPlace(mesh, start, path[onward], radius, gap);
  if (clear) stops = [start, ...strides(clear, path.slice(onward), side * STRIDE)];
  const canStride = (index: number) =>
    fits(traveller.mesh(), stops[index - 1], stops[index], clear && index === 1 ? 0 : gap);

  let last = 0;
  while (last + 1 < stops.length && canStride(last + 1)) last++;
  const arrives = last === stops.length - 1;
  if (!arrives && last > 0) stops[last] = roomyPlace(mesh, stops[last - 1], stops[last], radius, side * SLACK);

  // A stride that it cannot take still turns it, so that it sees why.
  for (let index = 1; index <= last + Number(!arrives); index++) {
    const [from, to, now] = [stops[index - 1], stops[index], traveller.now()];
    if (!now || !samePoint(now, from)) return false;
    const goes = index <= last && canStride(index);
    const turns = now.facing !== undefined || now.angle !== undefined;
    const { x, y } = goes ? to : from;
    traveller.update(turns ? { x, y, facing: Math.atan2(to.y - from.y, to.x - from.x) } : { x, y });
    if (!goes) return false;
  }
  return true;
}

/** The start, and the end of each stride. */
function strides(start: Point, path: readonly Point[], length: number): Point[] {
  const stops = [start];
  checkLimit(checkList(path, 'The path').length, MAX_STRIDES, 'points in a path');
  for (const to of path) {
    const from = stops[stops.length - 1];
    const count = Math.ceil(distance(from, checkPoint(to, 'A point of the path')) / length);
    checkLimit(stops.length - 1 + count, MAX_STRIDES, 'strides in a path');
    for (let step = 1; step <= count; step++) stops.push(step < count ? between(from, to, step / count) : to);
  }
  return stops;
}

/** Where a body that overlaps a wall fits, within two radii and through no wall: at its goal, or else the nearest place. */
function clearPlace(mesh: Mesh, from: Point, goal: Point, radius: number, gap: number): Point | undefined {
  const isClear = (at: Point, room: number) => fits(mesh, at, at, room) && fits(mesh, from, at, 0);
  if (distance(from, goal) <= 2 * radius && isClear(goal, gap)) return goal;
  const heading = Math.atan2(goal.y - from.y, goal.x - from.x);
  for (let ring = 1; ring <= TRIES; ring++) {
    const length = (2 * radius * ring) / TRIES;
    for (let index = 0; index < TRIES; index++) {
      // Ever farther from the heading, left and right by turns, so that one who stands on a wall leaves by the goal's side.
      const angle = heading + ((-1) ** index * Math.ceil(index / 2) * TURN) / TRIES;
      const at = { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
      if (isClear(at, radius)) return at;
    }
  }
  return undefined;
}

/** Where to stop, next to `to`. No path could start from a place that overlaps a wall, however slightly. */
function roomyPlace(mesh: Mesh, from: Point, to: Point, radius: number, slack: number): Point {
  const near = [0, -3, 3].flatMap((x) => [0, -3, 3].map((y) => ({ x: to.x + x * slack, y: to.y + y * slack })));
  return near.find((at) => fits(mesh, at, at, radius + slack) && fits(mesh, from, at, radius - slack)) ?? to;
}

/** A traveller of no size may leave a wall that it stands on, but never steps onto one, from where it could cross. */
function fits(mesh: Mesh, a: Point, b: Point, gap: number): boolean {
  const [minX, minY, maxX, maxY] = extentOf([a, b], Math.max(gap, 0));
  if (!onMap(mesh.size, { x: minX, y: minY }) || !onMap(mesh.size, { x: maxX, y: maxY })) return false;
  const isWide = gap > mesh.snap;
  if (isWide && !mesh.keepsAway(a, b, gap, MOVEMENT)) return false;
  const thin = (isWide ? ONE_WAY : ONE_WAY | MOVEMENT) & mesh.usedStops;
  return !thin || (mesh.keepsAway(a, b, 2 * mesh.touch, thin, [a]) && mesh.lineIsClear(a, b, thin));
}
