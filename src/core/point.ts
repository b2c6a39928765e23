import { refuse } from './check.js';

/** A position. y grows downward. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export function checkPoint(at: Point, what: string): Point {
  return Number.isFinite(at?.x) && Number.isFinite(at.y) ? at : refuse(what, '{ x, y } with finite numbers', at);
}

export const samePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
