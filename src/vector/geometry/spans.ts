// *Spans* are parts of a segment, as a sorted flat list of where each begins and ends: [from, to, from, to, ...], with 0
// at the segment's a and 1 at its b.
import { between, distance, type Segment } from './plane.js';
import type { Ring } from './rings.js';

export type Spans = readonly number[];

export const WHOLE: Spans = [0, 1];

/** The spans of a segment that lie in an area. */
export function spansIn(rings: readonly Ring[], { a, b }: Segment): Spans {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const cuts: number[] = [];
  for (const ring of rings) {
    let x = ring[ring.length - 2] - a.x;
    let y = ring[ring.length - 1] - a.y;
    let before = dx * y - dy * x;
    for (let index = 0; index < ring.length; index += 2) {
      const nextX = ring[index] - a.x;
      const nextY = ring[index + 1] - a.y;
      const after = dx * nextY - dy * nextX;
      if (before > 0 !== after > 0) {
        const t = before / (before - after);
        cuts.push(((x + (nextX - x) * t) * dx + (y + (nextY - y) * t) * dy) / (dx * dx + dy * dy));
      }
      x = nextX;
      y = nextY;
      before = after;
    }
  }
  return cuts.length > 0 ? both(cuts.sort(ascending), WHOLE) : cuts;
}

const ascending = (p: number, q: number) => p - q;

function combine(p: Spans, q: Spans, keeps: (inP: boolean, inQ: boolean) => boolean): Spans {
  const result: number[] = [];
  for (let i = 0, j = 0; i < p.length || j < q.length; ) {
    const at = Math.min(p[i] ?? Infinity, q[j] ?? Infinity);
    while (p[i] === at) i++;
    while (q[j] === at) j++;
    if (keeps(i % 2 === 1, j % 2 === 1) !== (result.length % 2 === 1)) result.push(at);
  }
  return result;
}

export const both = (p: Spans, q: Spans): Spans => combine(p, q, (inP, inQ) => inP && inQ);

export const either = (p: Spans, q: Spans): Spans => (p.length === 0 ? q : combine(p, q, (inP, inQ) => inP || inQ));

export const without = (p: Spans, q: Spans): Spans => combine(p, q, (inP, inQ) => inP && !inQ);

/** The spans as segments. Gaps up to `least` long are closed, at the ends too, and parts no longer than that are left out. */
export function partsOf({ a, b }: Segment, spans: Spans, least: number): Segment[] {
  const small = least / distance(a, b);
  const parts: Segment[] = [];
  for (let index = 0; index < spans.length; index += 2) {
    const from = spans[index];
    while (spans[index + 2] - spans[index + 1] <= small) index += 2;
    const to = spans[index + 1];
    if (to - from > small)
      parts.push({ a: from <= small ? a : between(a, b, from), b: between(a, b, to >= 1 - small ? 1 : to) });
  }
  return parts;
}

/** A segment moved sideways: for a positive `offset`, to where `side(a, b, point)` is positive. */
export function beside({ a, b }: Segment, offset: number): Segment {
  const scale = offset / distance(a, b);
  const [x, y] = [(a.y - b.y) * scale, (b.x - a.x) * scale];
  return { a: { x: a.x + x, y: a.y + y }, b: { x: b.x + x, y: b.y + y } };
}
