import { checkList, checkObject } from '../../core/check.js';
import { checkLimit } from '../../core/limits.js';
import { checkPoint, type Point } from '../../core/point.js';
import { checkLight, MAX_LIGHTS, type VectorLight } from '../../vector/level.js';
import type { Palette } from '../theme.js';
import type { Glow } from './glows.js';
import { circle, dashes, layer, memo, type Pen, type Shape, shape } from './shape.js';

/** A lamp on a game master's overview. */
export interface ShownLight extends VectorLight {
  /** What it lights: `world.sight({ ...light, range: light.radius })`. Without it, a dashed circle shows its reach. */
  readonly polygon?: readonly Point[];
}

export function checkShownLights(lights: readonly ShownLight[] = []): readonly ShownLight[] {
  checkLimit(checkList(lights, 'The lights').length, MAX_LIGHTS, 'lights');
  return Array.from(lights, (each, index) => {
    const what = `Light ${index + 1}`;
    const { polygon, ...light } = checkObject(each, what);
    if (polygon !== undefined) checkList(polygon, `${what}: its polygon`);
    const corners = polygon && Array.from(polygon, (at) => checkPoint(at, `${what}: a corner of its polygon`));
    return { ...checkLight(light, what), polygon: corners };
  });
}

export const lampGlows = memo((lights: readonly ShownLight[]): readonly Glow[] =>
  lights.flatMap(({ x, y, radius, colour, polygon }) =>
    polygon && radius > 0 ? { x, y, radius, colour, polygons: [polygon] } : [],
  ),
);

/** A small sun for each lamp. */
export function lampLayer(lights: readonly ShownLight[], pen: Pen): Shape {
  const { ink } = pen;
  const { ground, torch } = pen.theme as Palette;
  const ring = { fill: 'none', stroke: 'currentColor' };
  const reach = { ...ring, ...dashes(2, 5, pen) };
  const lamps = lights.map((light) => {
    const { id, radius, colour = torch, polygon } = light;
    // Unlike `fill`, `color` cannot be made to refer to a file.
    return shape(
      'g',
      { 'data-light': id, color: colour },
      [
        // The dark edge keeps the circle legible on any picture.
        !polygon && circle(light, radius, { ...reach, stroke: ground, 'stroke-width': 3 * ink, 'stroke-opacity': 0.5 }),
        !polygon && circle(light, radius, { ...reach, 'stroke-width': ink, 'stroke-opacity': 0.7 }),
        circle(light, 7.5 * ink, { fill: ground, 'fill-opacity': 0.75 }),
        circle(light, 2.5 * ink, { fill: 'currentColor' }),
        circle(light, 5.1 * ink, {
          ...ring,
          'stroke-width': 2.4 * ink,
          'stroke-linecap': 'butt',
          ...dashes(1.3, 2.7, pen),
        }),
      ],
      id,
    );
  });
  return layer('lights', lamps);
}
