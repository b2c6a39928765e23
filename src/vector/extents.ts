// Where doors and pieces lie, in any of their states.
import { turned, type VectorDoor } from './doors.js';
import { type Extent, extentOf, type Segment } from './geometry/plane.js';
import { extentAround } from './geometry/rings.js';
import type { Piece } from './pieces.js';

export const doorOutline = ({ a, b, kind }: VectorDoor): Segment[] =>
  kind === 'rotating-door' ? [{ a, b }, turned({ a, b })] : [{ a, b }];

export const doorExtent = (door: VectorDoor): Extent => extentOf(doorOutline(door).flatMap(({ a, b }) => [a, b]));

export const pieceExtent = (piece: Piece): Extent =>
  piece.kind === 'smoke' ? extentAround(piece, piece.radius) : extentOf(piece.points);
