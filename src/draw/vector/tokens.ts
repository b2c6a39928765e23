import type { Point } from '../../core/point.js';
import { between } from '../../vector/geometry/plane.js';
import { type Barrier, type Piece, pieceOutline, type Smoke, type SmokeWall, stands } from '../../vector/pieces.js';
import { colourIn, own } from '../grid/looks.js';
import { short } from '../svg.js';
import type { TokenLook } from './looks.js';
import {
  circle,
  dashes,
  hitCircle,
  hitLine,
  layer,
  line,
  type Pen,
  polyline,
  ringPath,
  rotate,
  type Shape,
  type Shapes,
  shape,
  translate,
} from './shape.js';

/** An agent or an entity, as it is drawn. */
export interface Token extends Point {
  readonly id: string;
  readonly name: string;
  readonly colour: string;
  readonly kind?: string;
  readonly facing?: number;
  readonly radius?: number;
  readonly opacity?: number;
  readonly selected?: boolean;
  /** Whether a small round body keeps its size. Otherwise a token is always large enough to drag. */
  readonly toScale?: boolean;
  /** Whether it is only remembered here. */
  readonly ghost?: boolean;
}

const LONGEST_NAME = 24;
/** In ink: the radius of a token with no body, and of the least dot that still shows. */
const [USUAL, LEAST] = [11, 3];
/** The share of a token's radius that its look covers. The rest is a ring in its side's colour. */
const FACE = 0.78;
const TEXT = { 'text-anchor': 'middle', 'font-weight': 600, 'pointer-events': 'none' };

export const tokenRadius = ({ radius = 0 }: { radius?: number }, { ink }: Pen): number => Math.max(radius, USUAL * ink);

export function tokenShape(token: Token, pen: Pen): Shape {
  const { id, name, colour, facing, opacity, selected, radius, toScale, ghost } = token;
  const { theme, ink, flipped } = pen;
  const control = pen.control?.({ type: 'agent', id, name, at: token });
  // Drawn in units of ink, because browsers set very small font sizes badly.
  const r = toScale && radius ? Math.max(radius / ink, LEAST) : tokenRadius(token, pen) / ink;
  const look = own(pen.looks?.entities, token.kind) ?? {};
  const letters = [...name];
  const edge = { stroke: theme.ground, 'stroke-width': 2 };
  const hollow = { fill: theme.ground, stroke: colour, 'stroke-width': 2, 'stroke-dasharray': '2 4' };
  const caption = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : name;
  const nose = facing !== undefined && { d: `M${r + 8} 0L${r - 3} -7V7Z`, transform: rotate(facing) };
  const drawing = shape('g', { transform: `scale(${ink.toPrecision(5)})` }, [
    selected && shape('circle', { r: r + 4, fill: 'none', stroke: theme.text, 'stroke-width': 2 }),
    nose && shape('path', { ...nose, fill: colour, ...edge }),
    shape('circle', ghost ? { r, ...hollow } : { r, fill: colour, ...edge }),
    !ghost && !!look.colour && shape('circle', { r: r * FACE, fill: colourIn(theme, look.colour) }),
    shape('g', { class: 'label', transform: flipped ? 'rotate(180)' : undefined }, [
      faceShape(look, letters[0].toUpperCase(), r, ghost ? colour : colourIn(theme, look.ink ?? 'ground')),
      shape(
        'text',
        { ...TEXT, ...edge, y: r + 19, 'font-size': 13, fill: theme.text, 'stroke-width': 4, 'paint-order': 'stroke' },
        caption,
      ),
    ]),
  ]);
  const attributes = {
    'data-agent': id,
    'data-fog': ghost ? 'remembered' : undefined,
    transform: translate(token),
    opacity: ghost ? 0.7 : opacity,
    ...control,
  };
  return shape('g', attributes, [control && hitCircle({ x: 0, y: 0 }, r * ink, pen), drawing], id);
}

/** What stands in the middle of a token of radius `r`. */
function faceShape({ picture, icon, glyph }: TokenLook, initial: string, r: number, fill: string): Shape {
  if (picture) {
    const box = { x: -r * FACE, y: -r * FACE, width: 2 * r * FACE, height: 2 * r * FACE };
    const round = { preserveAspectRatio: 'xMidYMid slice', style: 'clip-path:circle(50%)' };
    return shape('image', { href: picture, ...box, ...round });
  }
  if (icon) return shape('path', { d: icon, fill, transform: `scale(${short(r / 18)}) translate(-12 -12)` });
  return shape('text', { ...TEXT, y: (4.5 * r) / USUAL, 'font-size': (13 * r) / USUAL, fill }, glyph ?? initial);
}

export const coneShape = (id: string, polygon: readonly Point[], colour: string, pen: Pen, strength = 1): Shape => {
  const paint = { fill: colour, 'fill-opacity': 0.2 * strength, stroke: colour, 'stroke-opacity': 0.55 * strength };
  return shape('path', { 'data-cone': id, d: ringPath(polygon), ...paint, 'stroke-width': pen.ink }, '', id);
};

/** Goes under the cones on a picture, which may be of their own colour, as gold is on parchment. */
export const coneEdge = (id: string, polygon: readonly Point[], { theme, ink }: Pen, strength = 1): Shape => ({
  ...line(ringPath(polygon), theme.ground, 3 * ink, { class: 'cone-edge', opacity: 0.55 * strength }),
  key: id,
});

export function pieceLayer(pieces: readonly (Piece & { readonly fog?: string })[], pen: Pen): Shape {
  const shapes = pieces.map((piece) => {
    const attributes = { 'data-piece': piece.id, opacity: piece.fog === 'remembered' ? 0.6 : undefined };
    if (piece.kind === 'barrier') return shape('g', attributes, barrierShapes(piece, pen), piece.id);
    const control = pen.control?.({ type: 'piece', id: piece.id, piece });
    const state = { 'data-state': piece.state };
    return shape('g', { ...attributes, ...state, ...control }, smokeShapes(piece, pen, !!control), piece.id);
  });
  return layer('pieces', shapes);
}

function smokeShapes(piece: Smoke | SmokeWall, pen: Pen, pressable: boolean): Shapes {
  const { theme, ink } = pen;
  const faded = piece.state === 'faded';
  const dashed = faded ? dashes(4, 6, pen) : {};
  const cloud = { class: 'cloud', opacity: faded ? 0.12 : 0.6 };
  if (piece.kind === 'smoke') {
    return [
      pressable && hitCircle(piece, piece.radius, pen),
      circle(piece, piece.radius, { ...cloud, fill: theme.muted }),
      circle(piece, piece.radius * 0.7, { ...cloud, fill: theme.muted }),
      circle(piece, piece.radius, { fill: 'none', stroke: theme.visited, 'stroke-width': 1.5 * ink, ...dashed }),
    ];
  }
  const d = polyline(piece.points);
  return [
    pressable && hitLine(d, pen),
    line(d, theme.muted, 14 * ink, cloud),
    line(d, theme.ground, 4 * ink, { opacity: 0.6, ...dashed }),
    line(d, theme.visited, 2 * ink, dashed),
  ];
}

function barrierShapes(piece: Barrier, pen: Pen): Shapes {
  const { theme, ink } = pen;
  return pieceOutline(piece).map(({ a, b }, segment) => {
    const control = pen.control?.({ type: 'piece', id: piece.id, piece, segment });
    const d = polyline([between(a, b, 0.03), between(a, b, 0.97)]);
    const standing = stands(piece, segment);
    const square = { 'stroke-linecap': 'butt' };
    return shape('g', { 'data-segment': segment, 'data-state': standing ? 'standing' : 'broken', ...control }, [
      // Square ends, so that a segment's hit area does not cover its neighbour's.
      control && shape('g', square, [hitLine(polyline([a, b]), pen)]),
      standing && line(d, theme.ground, 11 * ink, square),
      standing ? line(d, theme.accent, 8 * ink, square) : line(d, theme.accent, 2 * ink, dashes(1, 5, pen)),
    ]);
  });
}

/** A previewed path, or a cross at a place that cannot be reached. */
export function pathLayer(preview: { path: readonly Point[] | undefined; to: Point } | undefined, pen: Pen): Shape {
  if (!preview) return layer('preview', []);
  const { theme, ink } = pen;
  const { path, to } = preview;
  const arm = (x: number, y: number) => ({ x: to.x + 6 * x * ink, y: to.y + 6 * y * ink });
  const d = path ? polyline(path) : polyline([arm(-1, -1), arm(1, 1)]) + polyline([arm(1, -1), arm(-1, 1)]);
  return layer('preview', [
    line(d, theme.ground, 5 * ink, { opacity: 0.6 }),
    path
      ? line(d, theme.text, 2.5 * ink, { class: 'path', ...dashes(5, 6, pen) })
      : line(d, theme.locked, 2.5 * ink, { class: 'blocked' }),
    ...(path ? [path[0], to].map((end) => circle(end, 4 * ink, { fill: theme.text })) : []),
  ]);
}
