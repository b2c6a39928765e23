import type { Board, Point, VectorLevel } from 'fogline';
import type { WallSelection } from 'fogline/elements';

export const DEGREE = Math.PI / 180;

/** About how long a cell is. A tabletop's map is measured in cells, but a picture in pixels. */
export function cellOf({ width, height }: VectorLevel): number {
  const side = Math.max(width, height);
  return side > 300 ? side / 40 : 1;
}

/** A token is drawn larger than its body, so it is given more room where there is some. */
export const placeFor = (board: Board, near: Point, radius: number): Point =>
  board.freeGround(near, { radius: 2 * radius }) ?? board.freeGround(near, { radius }) ?? near;

/** Adds a monster, a piece of this kind or an agent of this side, on free ground near a point. */
export function add(what: string, board: Board, near: Point): WallSelection {
  const taken = new Set(board.pages.flatMap(({ agents, pieces }) => [...agents, ...pieces].map(({ id }) => id)));
  let number = 1;
  while (taken.has(`${what}-${number}`)) number++;
  const id = `${what}-${number}`;
  // Each lands a little apart from the last, so that none hides another.
  const [cell, turn] = [cellOf(board.level), taken.size * 2.4];
  const wanted = {
    x: Math.min(Math.max(near.x + 2 * cell * Math.cos(turn), 0), board.level.width),
    y: Math.min(Math.max(near.y + 2 * cell * Math.sin(turn), 0), board.level.height),
  };
  const radius = 0.35 * cell;
  const { x, y } = placeFor(board, wanted, radius);
  const across = (...steps: number[]): Point[] => steps.map((step) => ({ x: x + step * cell, y }));
  if (what === 'smoke') board.addPiece({ id, kind: what, x, y, radius: 1.5 * cell });
  else if (what === 'smoke-wall') board.addPiece({ id, kind: what, points: across(-3, 0, 3) });
  else if (what === 'barrier') board.addPiece({ id, kind: what, points: across(-2.25, -0.75, 0.75, 2.25) });
  else {
    const own = what === 'Monster' ? { kind: 'monster', sightRadius: 4 * cell } : { owner: what, light: 4 * cell };
    board.addAgent({ id, x, y, facing: -90 * DEGREE, angle: 90 * DEGREE, radius, ...own });
    return { type: 'agent', id };
  }
  return { type: 'piece', id };
}
