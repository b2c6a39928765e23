import type { Point } from '../../core/point.js';
import { clipToMap, distance, onMap, type Segment, type Size } from '../geometry/plane.js';
import { byPlace } from '../geometry/rounding.js';
import { reversedSource } from './masks.js';

/** A segment, and a number for what it is part of. A wall's number is its mask. */
export interface Sourced extends Segment {
  readonly source: number;
  /** How many times it is there. Defaults to 1. */
  readonly count?: number;
}

/** A segment as a mesh keeps it: clipped to the map, with its lesser end first, and never bent. */
export interface Line extends Sourced {
  count: number;
  /** The vertices that it runs through, from a to b. A line too short to have two ends has one. */
  chain: number[];
  /** Whether bending it at its crossings made it meet something more. Only a new mesh can work that out again. */
  tangled: boolean;
}

/** A stretch between two vertices. */
export interface Edge {
  /** The lower number. */
  readonly from: number;
  readonly to: number;
  /** The lines that run along it, and their sources as seen from `from` to `to`. */
  readonly lines: Line[];
  readonly sources: number[];
}

export const byLine = (p: Sourced, q: Sourced): number => byPlace(p.a, q.a) || byPlace(p.b, q.b) || p.source - q.source;

/** A coordinate within `snap` of the map's edge is on it. */
export const pull = (value: number, limit: number, snap: number): number =>
  value <= snap ? 0 : value >= limit - snap ? limit : value;

const inOrder = ({ a, b, source }: Sourced): Sourced =>
  byPlace(a, b) <= 0 ? { a, b, source } : { a: b, b: a, source: reversedSource(source) };

/** Indices from west to east. Sorting bare numbers is quick, and leaves the exact sort little to do. */
function roughOrder({ width }: Size, segments: readonly Segment[]): Float64Array {
  const keys = new Float64Array(segments.length);
  segments.forEach(({ a, b }, index) => {
    const share = Math.max(0, Math.min(1, a.x / width, b.x / width));
    keys[index] = Math.floor(share * 2 ** 24) * segments.length + index;
  });
  return keys.sort().map((key) => key % segments.length);
}

/** Sorted and without repeats, so that a mesh does not depend on the order or the direction of what it is given. */
export function linesOf(size: Size, segments: readonly Sourced[], snap: number): Line[] {
  const pulled = ({ x, y }: Point) => ({ x: pull(x, size.width, snap), y: pull(y, size.height, snap) });
  const all: Line[] = [];
  for (const index of roughOrder(size, segments)) {
    const segment = segments[index];
    const whole = inOrder(segment);
    const clipped = onMap(size, whole.a) && onMap(size, whole.b) ? whole : clipToMap(size, whole);
    if (!clipped) continue;
    const { a, b, source } = inOrder({ a: pulled(clipped.a), b: pulled(clipped.b), source: whole.source });
    // One whose length is a rounding error has none.
    if (distance(a, b) > snap / 1024) all.push({ a, b, source, count: segment.count ?? 1, chain: [], tangled: false });
  }
  const lines: Line[] = [];
  for (const line of all.sort(byLine)) {
    const last = lines[lines.length - 1];
    if (last && byLine(last, line) === 0) last.count += line.count;
    else lines.push(line);
  }
  return lines.filter(({ count }) => count !== 0);
}

/** Adds a line that runs from the vertex `from` to the vertex `to` to the edge between them, or to a new one. */
export function addToEdge(edge: Edge | undefined, line: Line, from: number, to: number): Edge {
  const source = from < to ? line.source : reversedSource(line.source);
  if (!edge) return { from: Math.min(from, to), to: Math.max(from, to), lines: [line], sources: [source] };
  edge.lines.push(line);
  edge.sources.push(source);
  return edge;
}
