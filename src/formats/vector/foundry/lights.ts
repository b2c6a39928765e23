import type { Point } from '../../../core/point.js';
import type { VectorLight } from '../../../vector/level.js';
import type { Unnamed } from '../tabletop.js';
import type { Tally } from '../tally.js';
import type { Scene } from './scene.js';

/** `distance` is a cell in the unit of the lights' radii, such as 5 for feet. */
export function readLights(
  given: Scene['lights'],
  inCells: (at: Point) => Point,
  distance: number,
  tally: Tally,
): Unnamed<VectorLight>[] {
  return given.flatMap((light) => {
    const { config } = light;
    const { dim, bright, angle, darkness } = config ?? light;
    const radii = [dim ?? 0, bright ?? 0];
    const radius = Math.max(...radii) / distance;
    // Darkness has been marked in three ways over the versions.
    if (config?.negative || (config?.luminosity ?? 0) < 0 || Math.min(...radii) < 0) {
      tally.add('Left out {source} of darkness.');
      return [];
    }
    if (light.hidden || radius === 0) {
      tally.add('Left out {light} that the file has switched off or given no radius.');
      return [];
    }
    if (angle && angle < 360) tally.add('Made {cone} of light shine all round.');
    if (light.walls === false || light.t === 'g' || light.t === 'u') {
      tally.add('Walls stop {light} that the file lets shine through them.');
    }
    if (darkness?.min || (darkness?.max ?? 1) < 1 || light.darknessThreshold) {
      tally.add('Switched on for good {light} that the file has on only at some levels of darkness.');
    }
    const colour = /^#[\da-f]{6}$/i.exec(config?.color ?? light.tintColor ?? '')?.[0];
    return { ...inCells(light), radius, colour };
  });
}
