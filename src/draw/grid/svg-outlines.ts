import type { Point } from '../../core/point.js';
import { HEX_PITCH } from '../../grid/topology/hex.js';
import { type Box, short } from '../svg.js';
import { HEX_RADIUS, type Tiling } from './tiling.js';

/**
 * For each value that `valueAt` gives, a path around the cells that have it, made of runs along the lines. If `rough`, a run
 * of hexes is a plain rectangle.
 */
export function outlines<T>(
  tiling: Tiling,
  area: Box,
  valueAt: (at: Point) => T | undefined,
  rough = false,
): Map<T, string> {
  const lines = new Map<T, string[]>();
  const { x: firstPlace, y: firstLine } = tiling.pointFrom(area.x, area.y);
  const { x: endPlace, y: endLine } = tiling.pointFrom(area.x + area.width, area.y + area.height);
  for (let line = firstLine; line < endLine; line++) {
    const runs = new Map<T, string[]>();
    let [start, value]: [number, T | undefined] = [firstPlace, undefined];
    for (let place = firstPlace; place <= endPlace; place++) {
      const next = place < endPlace ? valueAt(tiling.pointFrom(place, line)) : undefined;
      if (next === value) continue;
      if (value !== undefined) append(runs, value, runOf(tiling, line, start, place - start, rough));
      [start, value] = [place, next];
    }
    for (const [key, parts] of runs) append(lines, key, parts.join(''));
  }
  return new Map([...lines].map(([key, parts]) => [key, parts.join('')]));
}

export const append = <T>(lists: Map<T, string[]>, key: T, item: string): unknown =>
  lists.get(key)?.push(item) ?? lists.set(key, [item]);

function runOf(tiling: Tiling, line: number, start: number, length: number, rough: boolean): string {
  if (!tiling.hex) return `M${start} ${line}h${length}v1H${start}z`;
  const pair = (along: number, across: number) =>
    Object.values(tiling.pointFrom(short(along), short(across))).join(' ');
  const first = start + (tiling.isPushed(line) ? 0.5 : 0);
  const [top, tip] = [line * HEX_PITCH, HEX_RADIUS / 2];
  if (rough) return `M${pair(first, top + tip / 2)}l${pair(length, 0)} ${pair(0, HEX_PITCH)} ${pair(-length, 0)}z`;
  const zigzag = (way: number) => ` ${pair(way / 2, -way * tip)} ${pair(way / 2, way * tip)}`.repeat(length);
  return `M${pair(first, top + tip)}l${zigzag(1)} ${pair(0, HEX_RADIUS)}${zigzag(-1)}z`;
}
