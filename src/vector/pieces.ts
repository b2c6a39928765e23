import { checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { quote } from '../core/errors.js';
import { frozenJson, type Json, sameJson } from '../core/json.js';
import { checkLimit } from '../core/limits.js';
import type { Point } from '../core/point.js';
import { point, ringSegments, type Segment, TURN } from './geometry/plane.js';
import { checkPosition } from './level.js';

interface Placed {
  readonly id: string;
  /** The game's own JSON. Every player who sees the piece gets all of it. */
  readonly data?: Json;
}

/** A round cloud. Its rim blocks sight until it has faded. */
export interface Smoke extends Placed, Point {
  readonly kind: 'smoke';
  readonly radius: number;
  /** Defaults to 'active'. */
  readonly state?: 'active' | 'faded';
}

/** A line of smoke, which blocks sight until it has faded. */
export interface SmokeWall extends Placed {
  readonly kind: 'smoke-wall';
  readonly points: readonly Point[];
  /** Defaults to 'active'. */
  readonly state?: 'active' | 'faded';
}

/** A line of segments, each of which blocks sight and movement until it is broken. */
export interface Barrier extends Placed {
  readonly kind: 'barrier';
  readonly points: readonly Point[];
  /** The broken segments. Segment i runs from `points[i]` to `points[i + 1]`. */
  readonly broken?: readonly number[];
}

/** Something placed on a wall map during play. */
export type Piece = Smoke | SmokeWall | Barrier;

/** The fields of a piece to replace. */
export type PieceChanges = Partial<Omit<Smoke, 'id' | 'kind'> & Omit<Barrier, 'id' | 'kind'>>;

const SMOKE_SIDES = 48;
const MAX_POINTS = 1000;
const KEYS = {
  smoke: ['x', 'y', 'radius', 'state'],
  'smoke-wall': ['points', 'state'],
  barrier: ['points', 'broken'],
};

/** A frozen copy with its defaults filled in. */
export function checkPiece(piece: Piece): Piece {
  const id = checkName(checkObject(piece, 'A piece').id, 'The id of a piece');
  const of = `of the piece ${quote(id)}`;
  checkOneOf(piece.kind, Object.keys(KEYS), `The kind ${of}`);
  checkObject(piece, `The piece ${quote(id)}`, ['id', 'kind', ...KEYS[piece.kind], 'data']);
  const data = piece.data === undefined ? undefined : frozenJson(piece.data, `The data ${of}`);
  const stateOf = ({ state = 'active' }: Smoke | SmokeWall) =>
    checkOneOf(state, ['active', 'faded'] as const, `The state ${of}`);

  if (piece.kind === 'smoke') {
    const { kind, radius } = piece;
    if (typeof radius !== 'number' || !(radius > 0 && radius <= 1e12)) {
      refuse(`The radius ${of}`, 'a number above 0, up to 1e12', radius);
    }
    return snapshot({ id, kind, ...checkPosition(piece, `The position ${of}`), radius, state: stateOf(piece), data });
  }

  const count = checkList(piece.points, `The points ${of}`).length;
  if (count < 2) refuse(`The points ${of}`, 'two or more', piece.points);
  checkLimit(count, MAX_POINTS, `points ${of}`);
  const points = Object.freeze(Array.from(piece.points, (at) => checkPosition(at, `Each point ${of}`)));
  if (piece.kind === 'smoke-wall') return snapshot({ id, kind: piece.kind, points, state: stateOf(piece), data });

  const broken = [...new Set(checkList(piece.broken ?? [], `The broken segments ${of}`))];
  for (const index of broken) {
    if (!Number.isInteger(index) || index < 0 || index > count - 2) {
      refuse(`Each broken segment ${of}`, `a whole number from 0 to ${count - 2}`, index);
    }
  }
  return snapshot({ id, kind: piece.kind, points, broken: Object.freeze(broken.sort((a, b) => a - b)), data });
}

/** All the segments of a piece, whatever its state. */
export function pieceOutline(piece: Piece): Segment[] {
  if (piece.kind !== 'smoke') return ringSegments(piece.points).slice(0, -1);
  const { x, y, radius } = piece;
  const angles = Array.from({ length: SMOKE_SIDES }, (_, index) => (index * TURN) / SMOKE_SIDES);
  return ringSegments(angles.map((angle) => point(x + radius * Math.cos(angle), y + radius * Math.sin(angle))));
}

/** Whether the segment of the outline with this index blocks. */
export const stands = (piece: Piece, index: number): boolean =>
  piece.kind === 'barrier' ? !piece.broken?.includes(index) : piece.state !== 'faded';

/** The segments of a piece that block in its state: sight for smoke, and movement too for a barrier. */
export const pieceSegments = (piece: Piece): Segment[] =>
  pieceOutline(piece).filter((_, index) => stands(piece, index));

const shapeOf = (piece: Piece) => (piece.kind === 'smoke' ? [piece.x, piece.y, piece.radius] : piece.points);

export const sameShape = (a: Piece, b: Piece): boolean => a.kind === b.kind && sameJson(shapeOf(a), shapeOf(b));
