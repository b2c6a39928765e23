// The built-in art of hexes. A hex stands in the middle of the 24 × 24 box and touches it with two corners. What is drawn
// beyond the hex is cut off.
import { HEX_PITCH } from '../../grid/topology/hex.js';
import type { Family } from './looks.js';
import { lineThrough, outlineOf } from './outline.js';
import { CELL, FAMILIES, fill, JOINTS, type Shape, shade, shine } from './shapes.js';
import type { Tiling } from './tiling.js';

/** The size at which a square's art fits into a hex. */
const FITTED = 0.72;

/** Shapes that are scaled and turned about the middle of the box. Those that fill a square stay as they are. */
export function fitted(shapes: readonly Shape[], size = FITTED, angle = 0): Shape[] {
  const [a, b] = [size * Math.cos(angle), size * Math.sin(angle)];
  const matrix = [a, b, -b, a, 12 * (1 - a + b), 12 * (1 - a - b)] as const;
  return shapes.filter(({ d }) => d !== JOINTS).map((shape) => (shape.d === CELL ? shape : { ...shape, matrix }));
}

const fir = (x: number, y: number): Shape[] => [
  shade(`M${x - 2.6} ${y + 7.4}a3.2 1.1 0 1 0 6.4 0a3.2 1.1 0 1 0-6.4 0z`, 0.22),
  fill(`M${x} ${y}l2.3 3.8h-1l2 3.5h-6.6l2-3.5h-1z`, 'forest'),
  shade(`M${x} ${y}l2.3 3.8h-1l2 3.5H${x}z`, 0.28),
];

const mound = (x: number, y: number, half: number): Shape[] => {
  const whole = `M${x - half} ${y}q${half} ${-2 * half} ${2 * half} 0q${-half} 1.4 ${-2 * half} 0z`;
  const lee = `M${x} ${y - half}q${half / 2} 0 ${half} ${half}q${-half / 2} .7 ${-0.9 * half} .7q${half / 3} ${-half / 2} ${-0.1 * half} ${-half - 0.7}z`;
  return [fill(whole, 'hills'), shine(whole, 0.2), shade(lee, 0.28)];
};

const peak = (x: number, y: number, half: number): Shape[] => {
  const [tall, cap] = [1.6 * half, 0.36 * half];
  const whole = `M${x} ${y - tall}l${half} ${tall}l${-0.8 * half} 1L${x - half} ${y}z`;
  return [
    fill(whole, 'mountains'),
    shine(whole, 0.25),
    shine(
      `M${x} ${y - tall}l${cap} ${1.6 * cap}l${-0.6 * cap}-.6l${-0.4 * cap} 1.2l${-0.4 * cap}-1.2l${-0.6 * cap} .6z`,
      0.92,
    ),
    shade(`M${x} ${y - tall}l${half} ${tall}l${-0.8 * half} 1l${-0.3 * half} ${-0.55 * tall}z`, 0.34),
  ];
};

const TERRAINS: Partial<Record<Family, readonly Shape[]>> = {
  wall: FAMILIES.wall.shapes.map((bricks) => ({
    ...bricks,
    d: 'M0 6h24M0 12h24M0 18h24M12 0v6M7 6v6M17 6v6M12 12v6M7 18v6M17 18v6',
  })),
  forest: [shade(CELL, 0.1), ...[fir(12, 2.6), fir(7, 6), fir(17, 6), fir(9.3, 10.8), fir(14.9, 11.2)].flat()],
  hills: [...mound(14.6, 11.6, 5), ...mound(10, 16, 6)],
  mountains: [shade(CELL, 0.15), ...peak(16.4, 14.6, 4.4), ...peak(10.8, 16.4, 7.2)],
};

/** A family's shapes on a hex. One that sits in a wall runs from the side with this index to the side opposite. */
export function hexShapesOf(family: Family, { sides }: Tiling, side: number): readonly Shape[] {
  const { shapes, inWall } = FAMILIES[family];
  const { x, y } = sides[side].normal;
  return TERRAINS[family] ?? (inWall ? fitted(shapes, HEX_PITCH, Math.atan2(y, x)) : fitted(shapes));
}

/** The line between hexes, with a faint bevel inside it. */
export function hexGridOf(tiling: Tiling): Shape[] {
  const { sides, span } = tiling;
  const lit = sides
    .filter(({ normal }) => normal.x + normal.y < -0.1)
    .map(({ from, to }) => lineThrough([from, to], span));
  return [shine(lit.join(''), 0.06, 2), shade(outlineOf(tiling, span), 0.2, 0.7)];
}

/** The faces of a wall, on those of its southern sides that have open ground beyond them. */
export function hexWallFaces({ sides, span }: Tiling, isOpen: readonly boolean[]): Shape[] {
  return sides.flatMap(({ from, to, normal }, side) => {
    if (!isOpen[side] || normal.y <= 0) return [];
    const top = [to, from].map(({ x, y }) => ({ x, y: y - 0.28 }));
    return [
      shade(`${lineThrough([from, to, ...top], span)}z`, 0.38 + 0.1 * normal.x),
      shine(lineThrough(top, span), 0.3, 0.7),
    ];
  });
}
