import type { Board } from '../../board/board.js';
import { type Agent, type Page, stateOn } from '../../board/page.js';
import { INTERNALS } from '../../core/internals.js';
import { colours, type Extras, scene } from './scene.js';
import { layer, type Pen, type Shape } from './shape.js';
import { doorLayer, floorShapes, wallLayer } from './terrain.js';
import { coneShape, pieceLayer, tokenShape } from './tokens.js';

/** A page, or a moment between two pages. */
export interface Moment {
  /** Gives the doors and the pieces. */
  readonly page: Page;
  readonly agents: readonly (Agent & { readonly opacity?: number })[];
}

export function boardScene(board: Board, { page, agents }: Moment, pen: Pen, extras: Extras = {}): Shape {
  const { level } = board;
  const everyone = [...board.pages.flatMap((each) => each.agents), ...agents];
  const colourOf = colours(everyone, pen);
  const doors = level.doors.map((door) => ({ ...door, state: stateOn(page, door) }));
  const cones = agents.map((agent) =>
    coneShape(agent.id, board[INTERNALS].stage.cone(page, agent), colourOf(agent.owner), pen, agent.opacity),
  );
  const tokens = agents.map((agent) => {
    const { id, name = id, owner, angle, facing = angle === undefined ? undefined : 0 } = agent;
    return tokenShape({ ...agent, name, facing, colour: colourOf(owner), selected: id === extras.selected }, pen);
  });
  return scene(level, pen, [
    layer('floor', floorShapes(level, level.picture, pen)),
    layer('cones', cones),
    wallLayer(level.walls, pen),
    doorLayer(doors, pen),
    pieceLayer(page.pieces, pen),
    extras.preview,
    layer('agents', tokens),
    extras.handles,
  ]);
}
