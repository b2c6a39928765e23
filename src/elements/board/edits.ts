import type { Agent, AgentChanges } from '../../board/page.js';
import type { Point } from '../../core/point.js';
import { circle, layer, line, type Pen, polyline, type Shape } from '../../draw/vector/shape.js';
import { tokenRadius } from '../../draw/vector/tokens.js';
import { between, distance, TURN } from '../../vector/geometry/plane.js';
import type { Piece, PieceChanges } from '../../vector/pieces.js';
import { clamp } from '../pan-zoom.js';

/** What a key does besides moving: a turn in radians, or a factor of size. */
export interface Twist {
  readonly turn: number;
  readonly grow: number;
}

export const TWISTS: ReadonlyMap<string, Twist> = new Map([
  ['q', { turn: -TURN / 24, grow: 1 }],
  ['e', { turn: TURN / 24, grow: 1 }],
  [',', { turn: 0, grow: 0.8 }],
  ['.', { turn: 0, grow: 1.25 }],
]);

const around = ({ x, y }: Point, angle: number, length: number) => ({
  x: x + Math.cos(angle) * length,
  y: y + Math.sin(angle) * length,
});

export const direction = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

export const isPiece = (thing: Agent | Piece): thing is Piece => 'state' in thing || 'broken' in thing;

export const middleOf = (piece: Piece): Point =>
  piece.kind === 'smoke' ? piece : between(piece.points[0], piece.points[piece.points.length - 1], 0.5);

/** The piece with its middle at `to`. */
export function movedPiece(piece: Piece, to: Point): PieceChanges {
  if (piece.kind === 'smoke') return { x: to.x, y: to.y };
  const from = middleOf(piece);
  return { points: piece.points.map(({ x, y }) => ({ x: x + to.x - from.x, y: y + to.y - from.y })) };
}

/** It stops growing at `most` across, and shrinking at a thousandth of that. */
export function twistedPiece(piece: Piece, { turn, grow }: Twist, most: number): PieceChanges {
  const middle = middleOf(piece);
  const reach = piece.kind === 'smoke' ? piece.radius : Math.max(...piece.points.map((at) => distance(middle, at)));
  const factor = (grow > 1 ? reach * 2 > most : reach * 2000 < most) ? 1 : grow;
  if (piece.kind === 'smoke') return { radius: reach * factor };
  return {
    points: piece.points.map((at) => around(middle, direction(middle, at) + turn, distance(middle, at) * factor)),
  };
}

export function twistedAgent({ facing = 0, angle = TURN }: Agent, { turn, grow }: Twist): AgentChanges {
  return turn ? { facing: (facing + turn + TURN) % TURN } : { angle: clamp(angle * grow, TURN / 72, TURN) };
}

/** The piece with one of its handles dragged to `to`. */
export function reshapedPiece(piece: Piece, handle: number, to: Point): PieceChanges {
  if (piece.kind === 'smoke') return { radius: distance(piece, to) || piece.radius };
  return { points: piece.points.map((at, index) => (index === handle ? to : at)) };
}

/** What a click does: smoke fades or comes back, and a barrier's segment breaks or is mended. */
export function toggledPiece(piece: Piece, segment = 0): PieceChanges {
  if (piece.kind !== 'barrier') return { state: piece.state === 'faded' ? 'active' : 'faded' };
  const { broken = [] } = piece;
  return { broken: broken.includes(segment) ? broken.filter((index) => index !== segment) : [...broken, segment] };
}

/** The knobs that turn the selected agent, or reshape the selected piece. */
export function handleLayer(selected: Agent | Piece | undefined, pen: Pen): Shape {
  const { theme, pixel } = pen;
  const knob = (at: Point, index: number) => [
    circle(at, 5 * pixel, { fill: theme.text, stroke: theme.ground, 'stroke-width': 2 * pixel }),
    circle(at, 11 * pixel, { 'data-handle': index, fill: 'transparent' }),
  ];
  if (!selected) return layer('handles', []);
  if (isPiece(selected)) {
    const places = selected.kind === 'smoke' ? [around(selected, 0, selected.radius)] : selected.points;
    return layer('handles', places.flatMap(knob));
  }
  if (selected.angle === undefined) return layer('handles', []);
  const [nose, end] = [8, 32].map((gap) =>
    around(selected, selected.facing ?? 0, tokenRadius(selected, pen) + gap * pixel),
  );
  return layer('handles', [line(polyline([nose, end]), theme.text, pixel), ...knob(end, 0)]);
}
