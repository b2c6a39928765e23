import type { Board } from '../../board/board.js';
import type { Mark } from '../../board/marks.js';
import { type Agent, type Page, stateOn } from '../../board/page.js';
import { INTERNALS } from '../../core/internals.js';
import { mapCorners } from '../../vector/geometry/plane.js';
import type { VectorLevel } from '../../vector/level.js';
import type { VectorView } from '../../vector/view.js';
import { type Attributes, idFor } from '../svg.js';
import type { Palette } from '../theme.js';
import { lamplit } from './fog.js';
import { lampGlows, lampLayer } from './lamps.js';
import { markShape } from './marks.js';
import { colours, type Extras, scene } from './scene.js';
import { layer, type Pen, ringPath, ringsPath, type Shape, type Shapes, shape } from './shape.js';
import { doorLayer, floorShapes, wallLayer } from './terrain.js';
import { coneEdge, coneShape, pieceLayer, tokenShape } from './tokens.js';

/** A page, or a moment between two pages. */
export interface Moment {
  /** Gives the doors, the pieces and the marks. */
  readonly page: Page;
  readonly agents: readonly (Agent & { readonly opacity?: number })[];
}

interface BoardExtras extends Extras {
  /** Begins the ids of masks and gradients. By default it differs whenever they do. */
  readonly prefix?: string;
  /** Whether lamps show their reach. Otherwise they show only in the dark. */
  readonly editing?: boolean;
  /** What this view has never seen is shaded. */
  readonly shaded?: VectorView;
  /** The attributes that make a mark a control. */
  readonly markControl?: (mark: Mark) => Attributes;
}

export function boardScene(board: Board, moment: Moment, pen: Pen, extras: BoardExtras = {}): Shape {
  const { level } = board;
  const { page, agents } = moment;
  const { dark } = board.options;
  const { editing, markControl } = extras;
  const { stage } = board[INTERNALS];
  const colourOf = colours([...board.pages.flatMap((each) => each.agents), ...agents], pen);
  const cones = agents.map((agent) => {
    const [polygon, strength] = [stage.cone(page, agent), (agent.opacity ?? 1) * (dark ? 0.5 : 1)];
    return {
      edge: level.picture && coneEdge(agent.id, polygon, pen, strength),
      tint: coneShape(agent.id, polygon, colourOf(agent.owner), pen, strength),
    };
  });
  const tokens = agents.map((agent) => {
    const [colour, selected] = [colourOf(agent.owner), agent.id === extras.selected];
    return kept(pen, `agent ${agent.id}`, [agent, colour, selected], () => agentShape(agent, colour, selected, pen));
  });
  const { lights = [] } = level;
  const lit = dark ? lights.map((light) => ({ ...light, polygon: stage.glow(page, light, light.radius) })) : [];
  const floor = kept(pen, 'floor', [level.picture], () => floorShapes(level, level.picture, pen));
  return scene(level, pen, [
    layer('floor', dark ? inTheDark(board, moment, floor, lit, pen, extras.prefix) : floor),
    level.picture &&
      layer(
        'cone-edges',
        cones.map(({ edge }) => edge),
      ),
    layer(
      'cones',
      cones.map(({ tint }) => tint),
    ),
    extras.shaded && shadeLayer(extras.shaded, pen),
    kept(pen, 'walls', [level.walls], () => wallLayer(level.walls, pen)),
    kept(pen, 'doors', [level.doors, page.states], () => doorsOn(page, level, pen)),
    (dark || editing) && kept(pen, 'lamps', [lights], () => lampLayer(editing ? lights : lit, pen)),
    kept(pen, 'pieces', [page.pieces], () => pieceLayer(page.pieces, pen)),
    kept(pen, 'marks', [page.marks], () =>
      layer(
        'marks',
        page.marks.map((mark) => markShape(mark, pen, markControl?.(mark))),
      ),
    ),
    extras.preview,
    layer('agents', tokens),
    extras.handles,
  ]);
}

const doorsOn = (page: Page, { doors }: VectorLevel, pen: Pen) =>
  doorLayer(
    doors.map((door) => ({ ...door, state: stateOn(page, door) })),
    pen,
  );

function agentShape(agent: Moment['agents'][number], colour: string, selected: boolean, pen: Pen): Shape {
  const { id, name = id, angle, facing = angle === undefined ? undefined : 0 } = agent;
  const { kind = 'agent', opacity = agent.hidden ? 0.6 : undefined } = agent;
  return tokenShape({ ...agent, name, facing, kind, opacity, colour, selected }, pen);
}

const lastDrawn = new WeakMap<Pen, Map<string, { shown: readonly unknown[]; drawn: unknown }>>();

/** What a pen last drew under a name, for as long as it shows the same. An element then passes over it. */
function kept<Drawn>(pen: Pen, name: string, shown: readonly unknown[], draw: () => Drawn): Drawn {
  const byName = lastDrawn.get(pen) ?? new Map();
  const last = byName.get(name);
  if (last && shown.every((each, index) => each === last.shown[index])) return last.drawn;
  const drawn = draw();
  lastDrawn.set(pen, byName.set(name, { shown, drawn }));
  return drawn;
}

function inTheDark(
  board: Board,
  { page, agents }: Moment,
  floor: Shapes,
  lamps: Parameters<typeof lampGlows>[0],
  pen: Pen,
  prefix?: string,
): Shapes {
  const { width, height } = board.level;
  const carried = agents.flatMap((agent) => {
    const { id, x, y, light: radius, lightColour: colour } = agent;
    return radius ? { id, x, y, radius, colour, polygon: board[INTERNALS].stage.glow(page, agent, radius) } : [];
  });
  const glows = lampGlows([...lamps, ...carried]);
  if (glows.length === 0)
    return [...floor, shape('rect', { width, height, fill: (pen.theme as Palette).gloom, opacity: 0.6 })];
  return lamplit(board.level, floor, glows, prefix ?? idFor(JSON.stringify([width, height, pen.theme, glows])), pen);
}

function shadeLayer(view: VectorView, { theme, pixel }: Pen): Shape {
  const explored = ringsPath(view.explored());
  return layer('shade', [
    shape('path', {
      d: ringPath(mapCorners(view)) + explored,
      'fill-rule': 'evenodd',
      fill: theme.ground,
      opacity: 0.65,
    }),
    shape('path', { d: explored, fill: 'none', stroke: theme.muted, 'stroke-width': pixel }),
  ]);
}
