// What lies over the floor of a view: the fog, the dark and the light. It is all masks and gradients, and no blur, so light
// ends exactly where sight does and a browser repaints it quickly.
import type { Size } from '../../vector/geometry/plane.js';
import type { VectorView } from '../../vector/view.js';
import type { Palette } from '../theme.js';
import { type Glow, glowsOf } from './glows.js';
import { memo, type Pen, ringPath, ringsPath, type Shape, type Shapes, shape } from './shape.js';

// How much of the floor the veil covers, from 0 to 1: by day, and in the dark on a picture and on a plain floor.
const MEMORY_BY_DAY = 0.6;
const PICTURE = { memory: 0.8, unlit: 0.54 };
const PLAIN = { memory: 0.68, unlit: 0.32 };
const coversOf = (floor: Shapes) => (floor.some((each) => each && each.name === 'image') ? PICTURE : PLAIN);

/** How much of the cover a light lifts, at each level from its centre out. It eases off, so that its rim draws no line. */
const LIFT = [1, 1, 0.97, 0.9, 0.78, 0.6, 0.38, 0.15, 0];
/** How strongly a light colours the floor, from its centre out. */
const TINT = [0.72, 0.62, 0.52, 0.42, 0.31, 0.21, 0.12, 0.05, 0];

const sightPath = memo((cones: ReturnType<VectorView['sight']>) =>
  cones.map(({ polygon }) => ringPath(polygon)).join(''),
);

/** A player's floor shows only where it was explored, under a veil that is lifted where it is in sight. */
export function fogged(view: VectorView, floor: Shapes, prefix: string, pen: Pen): Shapes {
  const { width, height, dark } = view;
  const { ground, gloom, border } = pen.theme as Palette;
  const { memory, unlit } = coversOf(floor);
  const inSight = shape('path', {
    d: sightPath(view.sight()),
    fill: '#000',
    'fill-opacity': dark ? 1 - unlit / memory : 1,
  });
  const veil = dark
    ? darkness(view, { floor, glows: glowsOf(view), cover: memory, inSight }, prefix, pen)
    : [veilMask(view, prefix, [inSight]), veilOver(view, prefix, { fill: ground, opacity: MEMORY_BY_DAY })];
  return [
    shape('rect', { width, height, fill: dark ? gloom : 'none', stroke: border, 'stroke-width': pen.pixel }),
    shape('clipPath', { id: `${prefix}-explored` }, [
      shape('path', { d: ringsPath(view.explored()), 'clip-rule': 'evenodd' }),
    ]),
    shape('g', { 'clip-path': `url(#${prefix}-explored)` }, [...floor, ...veil]),
  ];
}

/** A game master's floor shows everywhere, but dimly where no lamp shines. */
export const lamplit = (size: Size, floor: Shapes, glows: readonly Glow[], prefix: string, pen: Pen): Shapes =>
  glows.length > 0 ? [...floor, ...darkness(size, { floor, glows, cover: coversOf(floor).unlit }, prefix, pen)] : floor;

interface Night {
  readonly floor: Shapes;
  readonly glows: readonly Glow[];
  readonly cover: number;
  /** A hole in the veil, besides the glows. */
  readonly inSight?: Shape;
}

/** Makes the floor grey and dim, but for where the glows give it back, in their colours. */
function darkness(size: Size, { floor, glows, cover, inSight }: Night, prefix: string, pen: Pen): Shapes {
  const { gloom, torch } = pen.theme as Palette;
  const tints = glows.flatMap((glow, index) => glowShapes(glow, `${prefix}-tint-${index}`, glow.colour ?? torch, TINT));
  const dim = veilOver(size, prefix, { fill: gloom, opacity: cover });
  if (coversOf(floor) === PLAIN) {
    // A plain floor has no colours to lose or to give back, so the light is simply painted on it.
    const { width, height } = size;
    const veil = inSight
      ? [veilMask(size, prefix, [inSight]), dim]
      : [shape('rect', { width, height, fill: gloom, opacity: cover })];
    return [...veil, shape('g', { class: 'glow', opacity: 0.75 }, tints)];
  }
  const lifts = glows.flatMap((glow, index) => glowShapes(glow, `${prefix}-lift-${index}`, '#000', LIFT));
  return [
    veilMask(size, prefix, [inSight, ...lifts]),
    // Both blends are translucent, so that a program which cannot blend still shows the picture.
    veilOver(size, prefix, { fill: '#222', opacity: 0.9, style: 'mix-blend-mode:saturation' }),
    shape('g', { class: 'glow', style: 'mix-blend-mode:overlay' }, tints),
    dim,
  ];
}

/** `strengths` are the colour's opacities, from the centre out. */
function glowShapes(
  { x, y, radius, polygons }: Glow,
  id: string,
  colour: string,
  strengths: readonly number[],
): Shape[] {
  const stops = strengths.map((strength, index) =>
    shape('stop', { offset: index / (strengths.length - 1), 'stop-color': colour, 'stop-opacity': strength }),
  );
  return [
    shape('radialGradient', { id, cx: x, cy: y, r: radius, gradientUnits: 'userSpaceOnUse' }, stops),
    shape('path', { d: ringsPath(polygons), fill: `url(#${id})` }),
  ];
}

/** The veil is whole but for the holes, which are drawn in black. */
const veilMask = ({ width, height }: Size, prefix: string, holes: Shapes): Shape =>
  shape('mask', { id: `${prefix}-veil` }, [shape('rect', { width, height, fill: '#fff' }), ...holes]);

const veilOver = ({ width, height }: Size, prefix: string, paint: Shape['attributes']): Shape =>
  shape('rect', { width, height, ...paint, mask: `url(#${prefix}-veil)` });
