// What makes higher ground look higher. It is paler, and where it drops to a known neighbour it has an edge: a cliff on the
// sides that face south, towards the viewer, and a thin rim on the others.
//
// Each step is drawn by the cell that is farther from elevation 0, so level ground never has to look at its neighbours.
import type { Point } from '../../core/point.js';
import { between, lineThrough } from './outline.js';
import { CELL, type Shape, shade, shine } from './shapes.js';
import type { Side, Tiling } from './tiling.js';

/** How far the ground drops beyond a side: 0, 1, or 2 for any more than one. Negative where it rises out of a hollow. */
export function stepTo(elevation: number, beyond: number | undefined): number {
  const drop = elevation - (beyond ?? elevation);
  return drop * elevation > 0 ? Math.sign(drop) * (Math.abs(drop) > 1 ? 2 : 1) : 0;
}

/** The white that is laid over high ground, or the black over low ground. Each level adds less than the last. */
export function tintOfElevation(elevation: number): Shape[] {
  const strength = Math.abs(elevation) / (Math.abs(elevation) + 3);
  return elevation > 0 ? [shine(CELL, 0.42 * strength)] : elevation < 0 ? [shade(CELL, 0.8 * strength)] : [];
}

/** How tall a cliff is drawn for a step of 1 and of 2, in the plane. */
const CLIFFS = [0, 0.15, 0.24];

/** The edges of a cell, given the step at each of its sides. */
export function edgesOf({ sides, span }: Tiling, steps: readonly number[]): Shape[] {
  const path = (...points: Point[]) => lineThrough(points, span);
  const lifted = ({ x, y }: Point, by: number) => ({ x, y: y - by });

  function cliff({ from, to, normal }: Side, step: number): Shape[] {
    // Seen from the south, the wall of a hollow hangs down from its northern side.
    const rise = Math.sign(step) * CLIFFS[Math.abs(step)];
    const brink = [lifted(to, rise), lifted(from, rise)];
    const cracks = [0.2, 0.5, 0.8]
      .map((share) => between(from, to, share))
      .map((at) => path(at, lifted(at, rise * 0.7)));
    const face = `${path(from, to, ...brink)}z`;
    return [
      { d: face, colour: '#4a3826', opacity: 0.62 },
      // The light comes from the west.
      shade(face, 0.2 + 0.25 * normal.x * Math.sign(step)),
      shade(cracks.join(''), 0.25, 0.6),
      step > 0 ? shine(path(...brink), 0.5, 0.8) : shade(path(...brink), 0.2, 1.6),
    ];
  }

  function rim({ from, to, normal }: Side, step: number): Shape[] {
    const isLit = step > 0 && normal.x < 0.6;
    return [isLit ? shine(path(from, to), 0.4, 3) : shade(path(from, to), 0.2, 4), shade(path(from, to), 0.5, 1.3)];
  }

  const facesViewer = (side: number) => sides[side].normal.y * steps[side] > 0;
  return [
    ...sides.flatMap((side, index) => (steps[index] && !facesViewer(index) ? rim(side, steps[index]) : [])),
    ...sides.flatMap((side, index) => (facesViewer(index) ? cliff(side, steps[index]) : [])),
  ];
}
