// The built-in art, as path data in a 24 × 24 box, so that a canvas and an SVG draw the very same thing.

import type { Point } from '../../core/point.js';
import type { Family } from './looks.js';

/** A filled path, or with `width` a stroked one, or with `glyph` a character. Colours may name the theme's. */
export interface Shape {
  readonly colour: string;
  readonly d?: string;
  readonly glyph?: string;
  readonly width?: number;
  readonly opacity?: number;
  readonly dashed?: boolean;
  /** Moves it within the box, as `matrix(…)` does in SVG. */
  readonly matrix?: readonly [number, number, number, number, number, number];
}

export const ART_SIZE = 24;
export const GLYPH_SIZE = 14;
export const DASH = 3;
export const CELL = 'M0 0h24v24H0z';

export const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** A circle in the middle of the box, drawn out by `stretch` to each side along one axis. */
export function capsule(y: number, radius: number, stretch: Point): string {
  if (stretch.x === 0 && stretch.y === 0) return circle(12, y, radius);
  const turn = (dx: number, dy: number) => `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  const [across, down] = [2 * stretch.x, 2 * stretch.y];
  const start = `M${12 - stretch.x} ${y - stretch.y - radius}`;
  return `${start}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
}

export const shade = (d: string, opacity: number, width?: number): Shape => ({ d, colour: '#000', opacity, width });
export const shine = (d: string, opacity: number, width?: number): Shape => ({ d, colour: '#fff', opacity, width });
export const fill = (d: string, colour: string): Shape => ({ d, colour });

export const JOINTS = 'M0 0h24v.8H.8V24H0z';
const HILLS = [
  shade('M8 13q6-15 15 0z', 0.2),
  fill('M1 20q7-19 17 0z', 'hills'),
  shine('M1 20q7-19 17 0z', 0.2),
  shade('M9 10.5q4.5 0 9 9.5h-7q1-5-2-9.5z', 0.22),
];
const tree = (x: number, y: number) => `M${x} ${y}l3.5 6h-1.5l3 5h-10l3-5h-1.5z`;
const waves = (opacity: number) => [shine('M3 8q2-2 4 0t4 0M13 17q2-2 4 0t4 0', opacity, 1)];
const LEAF = [fill('M0 7h24v10H0z', 'door'), shade('M6 7v10M12 7v10M18 7v10', 0.25, 0.8), shade('M0 15h24v2H0z', 0.3)];
const POSTS = fill('M0 5h2.5v14H0zM21.5 5H24v14h-2.5z', 'wall');

interface FamilyArt {
  /** Under the shapes. */
  readonly ground: string;
  /** The whole cell's colour when it is too small for shapes, if that is not `ground`. */
  readonly plain?: string;
  /** Drawn as in a wall that runs east and west, and turned for one that runs north and south. */
  readonly inWall?: boolean;
  readonly shapes: readonly Shape[];
}

export const FAMILIES: Record<Family, FamilyArt> = {
  floor: { ground: 'paving', shapes: [shade(JOINTS, 0.16)] },
  wall: { ground: 'wall', shapes: [shade('M0 .4h24M0 12h24M6 0v12M18 12v12', 0.2, 0.8)] },
  door: { ground: 'paving', plain: 'door', inWall: true, shapes: [...LEAF, POSTS, shade(circle(15, 11.5, 1.4), 0.7)] },
  'open-door': {
    ground: 'paving',
    inWall: true,
    shapes: [{ d: 'M3 12h18', colour: 'door', width: 1, opacity: 0.5 }, fill('M2.5 1h4v12h-4z', 'door'), POSTS],
  },
  'locked-door': {
    ground: 'paving',
    plain: 'locked',
    inWall: true,
    shapes: [...LEAF, POSTS, fill(circle(12, 12, 5), 'locked'), shade(circle(12, 12, 1.8), 0.75)],
  },
  gate: {
    ground: 'paving',
    plain: 'locked',
    inWall: true,
    shapes: [{ d: 'M1 9h22M1 15h22M6 5v14M10 5v14M14 5v14M18 5v14', colour: 'locked', width: 1.6 }, POSTS],
  },
  window: {
    ground: 'paving',
    plain: 'corridor',
    inWall: true,
    shapes: [fill('M0 7h24v10H0z', 'wall'), fill('M2 9.5h9.5v5H2zM12.5 9.5H22v5h-9.5z', 'accent'), POSTS],
  },
  water: { ground: 'water', shapes: waves(0.35) },
  sea: { ground: 'sea', shapes: waves(0.16) },
  bush: {
    ground: 'paving',
    plain: 'forest',
    shapes: [
      fill(circle(7.5, 14.5, 6.5) + circle(16.5, 14.5, 6.5) + circle(12, 9, 7), 'forest'),
      fill(circle(10, 7.5, 3) + circle(6.5, 14, 2.2) + circle(16, 13, 2.6), 'grass'),
    ],
  },
  grass: { ground: 'grass', shapes: [shade(JOINTS, 0.06), shade('M5 9l1 2 1-3M16 17l1 2 1-3', 0.2, 0.8)] },
  forest: {
    ground: 'grass',
    plain: 'forest',
    shapes: [
      shade(CELL, 0.12),
      fill(tree(7, 2) + tree(18, 4) + tree(11.5, 11), 'forest'),
      shade('M11.5 11l3.5 6h-1.5l3 5h-5zM7 2l3.5 6H9l3 5H7zM18 4l3.5 6H20l3 5h-5z', 0.25),
    ],
  },
  hills: { ground: 'hills', shapes: [shade(JOINTS, 0.06), ...HILLS] },
  mountains: {
    ground: 'mountains',
    shapes: [
      shade(CELL, 0.15),
      shine('M1 22L12 2l11 20z', 0.22),
      shade('M12 2l11 20H13l1.5-9z', 0.35),
      shine('M12 2l3.8 7-2.3-1-1.5 2-1.5-2-2.3 1z', 0.9),
    ],
  },
  gold: {
    ground: 'hills',
    plain: 'gold',
    shapes: [
      ...HILLS,
      shade('M5 17l3-5 5 1 1 6-6 2zM14 12l2-5 5 1 1 5-4 2z', 0.6, 1.6),
      fill('M5 17l3-5 5 1 1 6-6 2zM14 12l2-5 5 1 1 5-4 2z', 'gold'),
    ],
  },
  mine: {
    ground: 'hills',
    plain: 'door',
    shapes: [
      shade('M0 22q12-38 24 0z', 0.3),
      shade('M7 22V11h10v11z', 0.85),
      { d: 'M7 21V11M17 21V11M5.5 11h13', colour: 'door', width: 2 },
      fill('M9.5 22l1.5-4h2.5l1.5 4z', 'gold'),
    ],
  },
};

/** The side of a wall that faces open ground to the south, which gives the map its depth. */
export const WALL_FACE = [shade('M0 16h24v8H0z', 0.38), shine('M0 15.2h24v.8H0z', 0.3)];
/** What a wall casts on the cell south of it. */
export const WALL_SHADOW = [shade('M0 0h24v3H0z', 0.12), shade('M0 0h24v6H0z', 0.08)];
/** Rock that touches no open ground recedes, so that rooms stand out. */
export const BURIED = { d: CELL, colour: 'gloom', opacity: 0.8 };
/** A crossed-out pit, on land that was prospected and held nothing. It is in a corner, which a token leaves free. */
export const BARREN = [
  shade(CELL, 0.2),
  shade(circle(18.5, 18.5, 5), 0.7),
  shine('M16.2 16.2l4.6 4.6M20.8 16.2l-4.6 4.6', 0.9, 1.4),
];
