// What each drawing tool adds to a board.
import type { Board } from '../../board/board.js';
import type { Mark } from '../../board/marks.js';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import type { VectorDoorKind } from '../../vector/doors.js';
import { cutOut, type Segment } from '../../vector/geometry/plane.js';
import { checkWall } from '../../vector/level.js';
import type { Picked } from './aim.js';
import { findWall } from './grips.js';

const WALLS = {
  wall: {},
  window: { blocksSight: false },
  curtain: { blocksMovement: false },
  terrain: { terrain: true },
  'one-sided': { blocksFrom: 'left' },
} as const;

/** What a press on `<fog-board>` draws. 'area' draws nothing, and tells of a rectangle in `fog-board-area`. */
export type BoardTool =
  'wall' | 'window' | 'curtain' | 'terrain' | 'one-sided' | VectorDoorKind | 'lamp' | Mark['kind'] | 'area';

export const isWallTool = (tool: BoardTool): tool is keyof typeof WALLS => Object.hasOwn(WALLS, tool);
export const isDoorTool = (tool: BoardTool): tool is VectorDoorKind =>
  tool === 'door' || tool === 'rotating-door' || tool === 'drop-wall';

function freeId(kind: string, taken: readonly { readonly id: string }[]): string {
  const ids = new Set(taken.map(({ id }) => id));
  let number = 1;
  while (ids.has(`${kind}-${number}`)) number++;
  return `${kind}-${number}`;
}

export function addWall(board: Board, tool: keyof typeof WALLS, ends: Segment): Picked | undefined {
  const wall = checkWall({ ...ends, ...WALLS[tool] }, 'A wall');
  board.editWalls({ add: [wall] });
  const added = findWall(board, wall);
  return added && { type: 'wall', wall: added };
}

/** The walls within `slack` of its line are cut away under it, or it would open onto nothing. */
export function addDoor(board: Board, kind: VectorDoorKind, ends: Segment, slack: number): Picked {
  // Named by its place, as a map's own doors are, so that an id tells a side nothing of the doors that it has not seen.
  const [x, y] = [ends.a.x + ends.b.x, ends.a.y + ends.b.y].map((sum) => +(sum / 2).toFixed(1));
  const named = `${kind}-${x}-${y}`;
  const { walls, doors } = board.level;
  const id = doors.some((door) => door.id === named) ? freeId(named, doors) : named;
  const { editor, plan, build } = board[INTERNALS];
  const under = walls.filter((wall) => cutOut(wall, ends, slack));
  const rest = under.flatMap((wall) => cutOut(wall, ends, slack) ?? []).map(checkWall);
  board.batch(() => {
    build(editor.replaceWalls(plan.edits, under, rest));
    board.addDoor({ id, kind, ...ends });
  });
  return { type: 'door', id };
}

export function addLamp(board: Board, { x, y }: Point, radius?: number): Picked {
  const { width, height, lights = [] } = board.level;
  const id = freeId('lamp', lights);
  board.setLight({ id, x, y, radius: radius ?? Math.max(width, height) / 8 });
  return { type: 'light', id };
}

export function addMark(board: Board, mark: Omit<Mark, 'id'>): Picked {
  const id = freeId(mark.kind, board.page.marks);
  board.addMark({ id, ...mark });
  return { type: 'mark', id };
}
