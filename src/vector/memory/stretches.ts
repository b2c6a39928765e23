import { along, cutOut, distance, distanceToLine, extentOf, meetsExtent, type Segment } from '../geometry/plane.js';
import { byPlace } from '../geometry/rounding.js';
import type { Wall } from '../level.js';
import { indexSegments } from '../mesh/arrange.js';
import { maskOf, wallOf } from '../mesh/masks.js';
import type { Table } from './table.js';

/** A part of a wall that was seen. */
export type Stretch = Required<Wall>;

/** Its ends are in order, so that the way in which the wall was drawn does not show. */
export const stretch = ({ a, b }: Segment, mask: number): Stretch =>
  wallOf(byPlace(a, b) < 0 ? { a, b } : { a: b, b: a }, mask);

export const keyOf = (wall: Stretch): string => `${wall.a.x},${wall.a.y},${wall.b.x},${wall.b.y},${maskOf(wall)}`;

/** One stretch for two of a kind that are in line and touch. It is `old` itself if `added` adds nothing. */
function joined(old: Stretch, added: Stretch, tolerance: number): Stretch | undefined {
  if (maskOf(old) !== maskOf(added)) return undefined;
  const guide = distance(old.a, old.b) >= distance(added.a, added.b) ? old : added;
  const ends = [old.a, old.b, added.a, added.b].sort((p, q) => along(guide.a, guide.b, p) - along(guide.a, guide.b, q));
  const [a, , , b] = ends;
  if (ends.some((end) => distanceToLine(a, b, end) > tolerance)) return undefined;
  const gain = distance(a, b) - distance(old.a, old.b);
  if (gain > distance(added.a, added.b) + tolerance) return undefined;
  return gain <= tolerance ? old : stretch({ a, b }, maskOf(old));
}

/** Both lists as one, in which each added stretch is joined with all that it continues. */
export function joinStretches(old: readonly Stretch[], added: readonly Stretch[], tolerance: number): Set<Stretch> {
  const all = [...old, ...added];
  const search = indexSegments(all);
  // By index: the later stretch into which this one went, or itself.
  const heirs = all.map((_, index) => index);
  for (let index = old.length; index < all.length; index++) {
    const near = search(extentOf([all[index].a, all[index].b], tolerance)).filter((other) => other < index);
    for (const first of near.sort((p, q) => p - q)) {
      let other = first;
      while (heirs[other] !== other) other = heirs[other];
      heirs[first] = other;
      const both = other !== index && joined(all[other], all[index], tolerance);
      if (!both) continue;
      all[index] = both;
      heirs[other] = index;
    }
  }
  return new Set(all.filter((_, index) => heirs[index] === index));
}

/** Adds rounded stretches to those that a player knows. */
export function learnWalls(known: Table<Stretch>, seen: readonly Stretch[], step: number): void {
  const tolerance = 1.5 * step;
  const extent = extentOf(
    seen.flatMap(({ a, b }) => [a, b]),
    tolerance,
  );
  // Sorted, so that the result depends on what is known and not on the order in which it was learnt or loaded.
  const before = [...known.items.values()].filter(({ a, b }) => meetsExtent(extent, a, b)).sort(byEnds);
  const after = joinStretches(before, seen, tolerance);
  for (const old of before) if (!after.delete(old)) known.set(keyOf(old));
  for (const each of after) known.set(keyOf(each), each);
}

export const byEnds = (p: Stretch, q: Stretch): number =>
  byPlace(p.a, q.a) || byPlace(p.b, q.b) || maskOf(p) - maskOf(q);

/** Takes out what a player took for wall where a secret door is. Returns whether there was any. */
export function unlearnWall(known: Table<Stretch>, door: Segment, step: number): boolean {
  let found = false;
  for (const [key, wall] of [...known.items]) {
    const rest = wall.blocksSight && wall.blocksMovement && cutOut(wall, door, 3 * step);
    if (!rest) continue;
    found = true;
    known.set(key);
    for (const part of rest.map((each) => stretch(each, maskOf(wall)))) known.set(keyOf(part), part);
  }
  return found;
}
