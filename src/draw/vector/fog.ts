// What lies over the floor of a view: the fog, the dark and the light. It is all masks and gradients, and no blur, so light
// ends exactly where sight does and a browser repaints it quickly.
import type { Size } from '../../vector/geometry/plane.js';
import type { VectorView } from '../../vector/view.js';
import type { Palette } from '../theme.js';
import { type Glow, glowsOf } from './glows.js';
import { memo, type Pen, ringPath, ringsPath, type Shape, type Shapes, shape } from './shape.js';

/** How much of the floor is covered, from 0 to 1. */
const COVER = { memoryByDay: 0.6, memory: 0.8, unlit: 0.56, overview: 0.5 };
/** How much of the cover a light lifts, at each level from its centre out. It eases off, so that its rim draws no line. */
const LIFT = [1, 1, 0.97, 0.9, 0.78, 0.6, 0.38, 0.15, 0];
/** And how strongly it colours the floor. */
const TINT = [0.72, 0.62, 0.52, 0.42, 0.31, 0.21, 0.12, 0.05, 0];

const sightPath = memo((cones: ReturnType<VectorView['sight']>) =>
  cones.map(({ polygon }) => ringPath(polygon)).join(''),
);

/** A player's floor shows only where it was explored, under a veil that is lifted where it is in sight. */
export function fogged(view: VectorView, floor: Shapes, prefix: string, pen: Pen): Shapes {
  const { width, height, dark } = view;
  const { ground, gloom, border } = pen.theme as Palette;
  const lifted = dark ? 1 - COVER.unlit / COVER.memory : 1;
  const inSight = shape('path', { d: sightPath(view.sight()), fill: '#000', opacity: lifted });
  const veil = dark
    ? darkness(view, floor, glowsOf(view), COVER.memory, prefix, pen, inSight)
    : [veilMask(view, prefix, [inSight]), veilOver(view, prefix, { fill: ground, opacity: COVER.memoryByDay })];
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
  glows.length > 0 ? [...floor, ...darkness(size, floor, glows, COVER.overview, prefix, pen)] : floor;

/** Makes the floor grey and dim, but for where the glows give it back, in their colours. */
function darkness(
  size: Size,
  floor: Shapes,
  glows: readonly Glow[],
  cover: number,
  prefix: string,
  pen: Pen,
  inSight?: Shape,
): Shapes {
  const { gloom, torch } = pen.theme as Palette;
  const colours = [...new Set(glows.map(({ colour = torch }) => colour))];
  const painted = (name: string, stopsOf: (glow: Glow) => string) =>
    glows.flatMap((glow, index) => {
      const id = `${prefix}-${name}-${index}`;
      const circle = { cx: glow.x, cy: glow.y, r: glow.radius, gradientUnits: 'userSpaceOnUse' };
      return [
        shape('radialGradient', { id, href: `#${prefix}-${stopsOf(glow)}`, ...circle }),
        shape('path', { d: ringsPath(glow.polygons), fill: `url(#${id})` }),
      ];
    });
  // Blending keeps a picture's contrast, but would lose the colours on a plain floor.
  const hasPicture = floor.some((each) => each && each.name === 'image');
  const tinting = hasPicture ? { style: 'mix-blend-mode:overlay' } : { opacity: 0.62 };
  const tints = painted('tint', ({ colour = torch }) => `colour-${colours.indexOf(colour)}`);
  return [
    shape('defs', {}, [
      falloff(`${prefix}-lift`, '#000', LIFT),
      ...colours.map((colour, index) => falloff(`${prefix}-colour-${index}`, colour, TINT)),
    ]),
    veilMask(size, prefix, [inSight, ...painted('lift', () => 'lift')]),
    // Both blends are translucent, so that a program which cannot blend still shows the floor.
    veilOver(size, prefix, { fill: '#222', opacity: 0.9, style: 'mix-blend-mode:saturation' }),
    shape('g', { class: 'glow', ...tinting }, tints),
    veilOver(size, prefix, { fill: gloom, opacity: cover }),
  ];
}

const falloff = (id: string, colour: string, strengths: readonly number[]): Shape =>
  shape(
    'radialGradient',
    { id },
    strengths.map((strength, index) =>
      shape('stop', { offset: index / (strengths.length - 1), 'stop-color': colour, 'stop-opacity': strength }),
    ),
  );

/** The veil is whole but for the holes, which are drawn in black. */
const veilMask = ({ width, height }: Size, prefix: string, holes: Shapes): Shape =>
  shape('mask', { id: `${prefix}-veil` }, [shape('rect', { width, height, fill: '#fff' }), ...holes]);

const veilOver = ({ width, height }: Size, prefix: string, paint: Shape['attributes']): Shape =>
  shape('rect', { width, height, ...paint, mask: `url(#${prefix}-veil)` });
