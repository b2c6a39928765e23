import { ExtentIndex } from '../geometry/extent-index.js';
import { along, cutOut, distance, distanceToLine, type Segment, type Size } from '../geometry/plane.js';
import { grown, segmentExtent } from '../geometry/rings.js';
import { byPlace, type Rounding } from '../geometry/rounding.js';
import type { CheckedWall } from '../level.js';
import { maskOf, reversed, wallOf } from '../mesh/masks.js';
import type { Table } from './table.js';

/** A part of a wall, and what it blocks. */
export interface Stretch extends Segment {
  readonly mask: number;
}

export type KnownWalls = Table<CheckedWall>;

/** Its ends are in order, so that the way in which the wall was drawn does not show. */
export const stretch = ({ a, b }: Segment, mask: number): Stretch =>
  byPlace(a, b) < 0 ? { a, b, mask } : { a: b, b: a, mask: reversed(mask) };

export const stretchOf = (wall: CheckedWall): Stretch => stretch(wall, maskOf(wall));

export const keyOf = ({ a, b, mask }: Stretch): string => `${a.x},${a.y},${b.x},${b.y},${mask}`;

export const byEnds = (p: Stretch, q: Stretch): number => byPlace(p.a, q.a) || byPlace(p.b, q.b) || p.mask - q.mask;

export const addStretch = (known: KnownWalls, added: Stretch): void =>
  known.set(keyOf(added), wallOf(added, added.mask));

/** The mask of a stretch as if it ran the way that `guide` does. A last bit can turn an upright one round. */
function maskAlong(guide: Segment, { a, b, mask }: Stretch): number {
  return (guide.b.x - guide.a.x) * (b.x - a.x) + (guide.b.y - guide.a.y) * (b.y - a.y) < 0 ? reversed(mask) : mask;
}

/** One stretch for two of a kind that are in line and touch. It is `old` itself if `added` adds nothing. */
function joined(old: Stretch, added: Stretch, tolerance: number): Stretch | undefined {
  if (old.mask !== maskAlong(old, added)) return undefined;
  const [oldLength, addedLength] = [distance(old.a, old.b), distance(added.a, added.b)];
  const [guide, other] = oldLength >= addedLength ? [old, added] : [added, old];
  const [atA, atB] = [along(guide.a, guide.b, other.a), along(guide.a, guide.b, other.b)];
  const a = Math.min(atA, atB) >= 0 ? guide.a : atA < atB ? other.a : other.b;
  const b = Math.max(atA, atB) <= 1 ? guide.b : atA < atB ? other.b : other.a;
  const length = distance(a, b);
  const gain = length - oldLength;
  if (gain > addedLength + tolerance) return undefined;
  for (const end of [other.a, other.b, guide.a, guide.b]) {
    if (end !== a && end !== b && distanceToLine(a, b, end) > tolerance) return undefined;
  }
  return gain <= tolerance ? old : stretch({ a, b }, guide.mask);
}

/** Each stretch joined with all that it continues. */
export function joinStretches(stretches: readonly Stretch[], size: Size, tolerance: number): Stretch[] {
  // Sight finds most parts of a wall one after the other.
  const runs: Stretch[] = [];
  for (const each of stretches) {
    const both = runs.length > 0 && joined(runs[runs.length - 1], each, tolerance);
    if (both) runs[runs.length - 1] = both;
    else runs.push(each);
  }
  const index = new ExtentIndex<Stretch>(size);
  for (let each of runs) {
    for (const other of index.search(grown(segmentExtent(each), tolerance))) {
      const both = joined(other, each, tolerance);
      if (!both) continue;
      index.set(other);
      each = both;
    }
    index.set(each, segmentExtent(each));
  }
  return index.items();
}

/** Stretches as a player gets them: rounded, in order, and without specks. */
export const roundStretches = (exact: readonly Stretch[], rounding: Rounding): Stretch[] =>
  exact
    .filter(({ a, b }) => distance(a, b) > 2.1 * rounding.step)
    .map(({ a, b, mask }) => stretch({ a: rounding.round(a), b: rounding.round(b) }, mask))
    .sort(byEnds);

/** Adds rounded stretches to those that a player knows. */
export function learnWalls(known: KnownWalls, seen: readonly Stretch[], step: number): void {
  const tolerance = 1.5 * step;
  for (let each of seen) {
    const near = known.idsNear(grown(segmentExtent(each), tolerance));
    const knownAs = (key: string) => stretchOf(known.items.get(key) as CheckedWall);
    if (near.some((key) => isCovered(knownAs(key), each, tolerance))) continue;
    // Sorted, so that the result depends on what is known and not on the order in which it was learnt or loaded.
    for (const key of near.sort()) {
      const both = joined(knownAs(key), each, tolerance);
      if (!both) continue;
      known.set(key);
      each = both;
    }
    addStretch(known, each);
  }
}

const isCovered = (old: Stretch, added: Stretch, tolerance: number) => joined(old, added, tolerance) === old;

/** What is left of stretches without those of the same kind that lie on a rounded `gap`. */
export const withoutGap = (stretches: readonly Stretch[], gap: Stretch, step: number): Stretch[] =>
  stretches.flatMap((each) => (each.mask === maskAlong(each, gap) && cutOut(each, gap, 3 * step)) || each);

/** The known walls of a kind that lie on a rounded `gap`. */
export const wallsOn = (known: KnownWalls, gap: Stretch, step: number): Stretch[] =>
  known
    .near(grown(segmentExtent(gap), 3 * step))
    .map(stretchOf)
    .filter((wall) => withoutGap([wall], gap, step)[0] !== wall);

/** Takes out what a player took for such a wall where `gap` is. Returns whether there was any. */
export function unlearnWall(known: KnownWalls, gap: Stretch, step: number): boolean {
  const found = wallsOn(known, gap, step);
  for (const wall of found) known.set(keyOf(wall));
  for (const rest of withoutGap(found, gap, step)) addStretch(known, stretch(rest, rest.mask));
  return found.length > 0;
}
