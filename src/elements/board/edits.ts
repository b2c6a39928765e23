// The geometry of moving, turning and resizing things on a board.
import type { Agent, AgentChanges } from '../../board/page.js';
import type { Point } from '../../core/point.js';
import { between, distance, point, type Size, TURN } from '../../vector/geometry/plane.js';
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

export const around = ({ x, y }: Point, angle: number, length: number): Point =>
  point(x + Math.cos(angle) * length, y + Math.sin(angle) * length);

export const direction = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

export const middleOf = (points: readonly Point[]): Point => between(points[0], points[points.length - 1], 0.5);

/** A point that is moved as far as it is from `from` to `to`. */
export const shifted = ({ x, y }: Point, from: Point, to: Point): Point =>
  point(x + (to.x - from.x), y + (to.y - from.y));

/** It stops growing when it is as wide as the map, and shrinking at a thousandth of that. */
export function twistedRadius(radius: number, { grow }: Twist, { width, height }: Size): number {
  const most = Math.max(width, height);
  return (grow > 1 ? radius * 2 > most : radius * 2000 < most) ? radius : radius * grow;
}

export function twistedPoints(points: readonly Point[], twist: Twist, size: Size): Point[] {
  const middle = middleOf(points);
  const reach = Math.max(...points.map((at) => distance(middle, at)));
  const factor = reach && twistedRadius(reach, twist, size) / reach;
  return points.map((at) => around(middle, direction(middle, at) + twist.turn, distance(middle, at) * factor));
}

export function twistedAgent({ facing = 0, angle = TURN }: Agent, { turn, grow }: Twist): AgentChanges {
  return turn ? { facing: (facing + turn + TURN) % TURN } : { angle: clamp(angle * grow, TURN / 72, TURN) };
}

/** What a click on a selected piece does: smoke fades or comes back, and a barrier's segment breaks or is mended. */
export function toggledPiece(piece: Piece, segment = 0): PieceChanges {
  if (piece.kind !== 'barrier') return { state: piece.state === 'faded' ? 'active' : 'faded' };
  const { broken = [] } = piece;
  return { broken: broken.includes(segment) ? broken.filter((index) => index !== segment) : [...broken, segment] };
}
