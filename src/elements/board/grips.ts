// Dragging and the keys work alike on agents, pieces, marks, walls, doors and lamps. A *grip* is one of those as it was
// when it was taken hold of, so each call of a drag starts from there.
import type { Board } from '../../board/board.js';
import type { Mark } from '../../board/marks.js';
import type { Agent } from '../../board/page.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson } from '../../core/json.js';
import { type Point, samePoint } from '../../core/point.js';
import { textBox } from '../../draw/vector/marks.js';
import type { Pen } from '../../draw/vector/shape.js';
import { tokenRadius } from '../../draw/vector/tokens.js';
import type { VectorDoor } from '../../vector/doors.js';
import { distance, point, type Segment } from '../../vector/geometry/plane.js';
import type { CheckedWall, VectorLight } from '../../vector/level.js';
import type { Piece } from '../../vector/pieces.js';
import { nearestEnd, type Picked, snapped } from './aim.js';
import {
  around,
  direction,
  middleOf,
  shifted,
  type Twist,
  twistedAgent,
  twistedPoints,
  twistedRadius,
} from './edits.js';
import { type Knob, knobOnRim, knobsAlong } from './knobs.js';
import type { WallSelection } from './map-element.js';

export interface Grip {
  readonly middle: Point;
  readonly knobs: readonly Knob[];
  /** The line that lights up to show what is picked. */
  readonly outline?: readonly Point[];
  /** Puts its middle there. The ends of walls and doors snap to others within `reach`. */
  move(to: Point, reach: number): void;
  moveKnob(index: number, to: Point, reach: number): void;
  twist?(twist: Twist): void;
  remove(): void;
}

/** A line with more points than this was drawn freehand, and is only moved whole. */
const MOST_KNOBS = 12;

/** `repick` is told what a moved wall has become. Undefined if the thing is no longer there. */
export function gripOn(
  board: Board,
  what: WallSelection | Picked,
  pen: Pen,
  repick: (now: Picked) => void,
): Grip | undefined {
  const { page, level } = board;
  if (what.type === 'wall')
    return level.walls.includes(what.wall) ? segmentGrip(board, what.wall, pen, repick) : undefined;
  const grip = <T extends { id: string }>(
    items: readonly T[] | undefined,
    make: (board: Board, item: T, pen: Pen) => Grip,
  ) => {
    const item = items?.find(({ id }) => id === what.id);
    return item && make(board, item, pen);
  };
  if (what.type === 'agent') return grip(page.agents, agentGrip);
  if (what.type === 'piece') return grip(page.pieces, pieceGrip);
  if (what.type === 'mark') return grip(page.marks, markGrip);
  if (what.type === 'light') return grip(level.lights, lightGrip);
  return grip(level.doors, (_, door) => segmentGrip(board, door, pen, repick));
}

function agentGrip(board: Board, agent: Agent, pen: Pen): Grip {
  const { id, facing = 0, angle } = agent;
  const [root, at] = [8, 32].map((gap) => around(agent, facing, tokenRadius(agent, pen) + gap * pen.pixel));
  return {
    middle: agent,
    knobs: angle === undefined ? [] : [{ at, shown: at, root }],
    move: ({ x, y }) => board.updateAgent(id, { x, y }),
    moveKnob: (_, to) => board.updateAgent(id, { facing: direction(agent, to) }),
    twist: (twist) => board.updateAgent(id, twistedAgent(agent, twist)),
    remove: () => board.removeAgent(id),
  };
}

function pieceGrip(board: Board, piece: Piece, pen: Pen): Grip {
  const update = (changes: object) => board.updatePiece(piece.id, changes);
  const body =
    piece.kind === 'smoke' ? discGrip(board, piece, pen, update) : lineGrip(board, piece.points, pen, update);
  return { ...body, remove: () => board.removePiece(piece.id) };
}

function lightGrip(board: Board, light: VectorLight, pen: Pen): Grip {
  const body = discGrip(board, light, pen, (changes) => board.setLight({ ...light, ...changes }));
  return { ...body, outline: [light, light], remove: () => board.removeLight(light.id) };
}

function markGrip(board: Board, mark: Mark, pen: Pen): Grip {
  const { id, kind, points } = mark;
  const body = lineGrip(board, points, pen, (changes) => board.updateMark(id, changes));
  const box = textBox(mark, pen);
  return {
    ...body,
    knobs: kind === 'text' || points.length > MOST_KNOBS ? [] : body.knobs,
    outline: kind === 'text' ? [-1, 1].map((side) => around(box, 0, (side * box.width) / 2)) : points,
    remove: () => board.removeMark(id),
  };
}

type Body = Omit<Grip, 'remove'>;
type Disc = Point & { readonly radius: number };

function discGrip(board: Board, disc: Disc, pen: Pen, update: (changes: Partial<Disc>) => void): Body {
  return {
    middle: disc,
    knobs: [knobOnRim(disc, disc.radius, pen)],
    move: ({ x, y }) => update({ x, y }),
    moveKnob: (_, to) => update({ radius: distance(disc, to) || disc.radius }),
    twist: (twist) => update({ radius: twistedRadius(disc.radius, twist, board.level) }),
  };
}

function lineGrip(
  board: Board,
  points: readonly Point[],
  pen: Pen,
  update: (changes: { points: Point[] }) => void,
): Body {
  const middle = middleOf(points);
  return {
    middle,
    knobs: knobsAlong(points, pen),
    move: (to) => update({ points: points.map((at) => shifted(at, middle, to)) }),
    moveKnob: (moved, to) => update({ points: points.map((at, index) => (index === moved ? to : at)) }),
    twist: (twist) => update({ points: twistedPoints(points, twist, board.level) }),
  };
}

type Built = CheckedWall | Required<VectorDoor>;

/** A wall or a door. Its body moves alone, but an end takes along all that are joined there. */
function segmentGrip(board: Board, held: Built, pen: Pen, repick: (now: Picked) => void): Grip {
  const { editor, plan, build } = board[INTERNALS];
  const { walls, doors } = board.level;
  const ends = [held.a, held.b];
  const middle = middleOf(ends);
  const allBut = (moving: readonly Built[]) => [...walls, ...doors].filter((each) => !moving.includes(each));

  /** Always from the level as it was, since a wall that passes over its twin merges with it for that moment. */
  function reshape(moving: readonly Built[], placeOf: (end: Point) => Point): void {
    const moved = <T extends Segment>(each: T): T => Object.freeze({ ...each, a: placeOf(each.a), b: placeOf(each.b) });
    if (moving.map(moved).some(({ a, b }) => samePoint(a, b))) return;
    const gone = moving.filter((each): each is CheckedWall => !('id' in each));
    board.batch(() => {
      build(editor.replaceWalls(plan.edits, gone, gone.map(moved)));
      for (const door of moving)
        if ('id' in door) board.updateDoor(door.id, { a: placeOf(door.a), b: placeOf(door.b) });
      const now = !('id' in held) && findWall(board, moved(held));
      if (now) repick({ type: 'wall', wall: now });
    });
  }

  return {
    middle,
    knobs: knobsAlong(ends, pen),
    outline: ends,
    move(to, reach) {
      const others = allBut([held]);
      const free = ends.map((end) => shifted(end, middle, to));
      const caught = free.map((end) => nearestEnd(others, end, reach));
      const first = caught.findIndex(Boolean);
      const [a, b] = free.map(
        (end, index) => caught[index] ?? (first < 0 ? end : shifted(end, free[first], caught[first] as Point)),
      );
      reshape([held], (end) => (end === held.a ? a : b));
    },
    moveKnob(index, to, reach) {
      const isMoved = (end: Point) => samePoint(end, ends[index]);
      const joined = [...walls, ...doors].filter(({ a, b }) => isMoved(a) || isMoved(b));
      const place = snapped(allBut(joined), to, reach) ?? point(to.x, to.y);
      reshape(joined, (end) => (isMoved(end) ? place : end));
    },
    remove: () => ('id' in held ? board.removeDoor(held.id) : build(editor.replaceWalls(plan.edits, [held], []))),
  };
}

/** The board's own object for a wall, by which it is picked. */
export const findWall = (board: Board, wall: CheckedWall): CheckedWall | undefined =>
  board.level.walls.find((each) => samePoint(each.a, wall.a) && sameJson(each, wall));
