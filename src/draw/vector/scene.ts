import type { Board } from '../../board/board.js';
import { type Agent, type Page, stateOn } from '../../board/page.js';
import { INTERNALS } from '../../core/internals.js';
import type { Size } from '../../vector/geometry/plane.js';
import type { VectorPicture } from '../../vector/level.js';
import type { VectorView } from '../../vector/view.js';
import { own } from '../grid/looks.js';
import { nameOf } from '../names.js';
import { short } from '../svg.js';
import { layer, type Pen, ringPath, type Shape, type Shapes, shape } from './shape.js';
import { doorLayer, floorShapes, wallLayer } from './terrain.js';
import { coneShape, pieceLayer, tokenShape } from './tokens.js';

/** What an element adds to a picture. */
export interface Extras {
  /** The id of the selected agent. */
  readonly selected?: string;
  /** Lies under the agents. */
  readonly preview?: Shape;
  /** Lies above everything. */
  readonly handles?: Shape;
}

/** A page, or a moment between two pages. */
export interface Moment {
  /** Gives the doors and the pieces. */
  readonly page: Page;
  readonly agents: readonly (Agent & { readonly opacity?: number })[];
}

function scene({ width, height }: Size, { flipped }: Pen, layers: Shapes): Shape {
  const transform = flipped ? `rotate(180 ${short(width / 2)} ${short(height / 2)})` : undefined;
  return shape('g', { transform, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }, layers);
}

/** Unless the looks say otherwise, owners get their colours in the order in which they come. */
function colours(owned: readonly { owner?: string }[], { theme, looks }: Pen): (owner: string | undefined) => string {
  const owners = [...new Set(owned.flatMap(({ owner }) => owner ?? []))];
  const palette = [theme.player, theme.enemy, theme.accent, theme.door];
  return (owner) =>
    own(looks?.owners, owner) ??
    (owner === undefined ? theme.visited : palette[owners.indexOf(owner) % palette.length]);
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

interface ViewExtras extends Extras {
  readonly picture?: VectorPicture;
  /** Begins the ids of the masks, which must differ between pictures in one document. */
  readonly prefix: string;
}

export function viewScene(view: VectorView, pen: Pen, { picture, prefix, selected, preview }: ViewExtras): Shape {
  const { theme } = pen;
  const { player } = view;
  const anyColour = colours(view.entities(), pen);
  const colourOf = (owner?: string) =>
    player === undefined || owner === undefined
      ? anyColour(owner)
      : (own(pen.looks?.owners, owner) ?? (owner === player ? theme.player : theme.enemy));
  const floor = floorShapes(view, picture, pen);
  const tokens = view.entities().map((entity) => {
    const look = { name: nameOf(entity), colour: colourOf(entity.owner), selected: entity.id === selected };
    return tokenShape({ ...entity, ...look, opacity: entity.fog === 'remembered' ? 0.5 : undefined }, pen);
  });
  const strength = player === undefined ? 1 : 0.35;
  const cones = view.sight().map(({ id, owner, polygon }) => coneShape(id, polygon, colourOf(owner), pen, strength));
  return scene(view, pen, [
    layer('floor', player === undefined ? floor : fogged(view, floor, prefix, pen)),
    layer('cones', cones),
    wallLayer(view.walls(), pen),
    doorLayer(view.doors(), pen),
    pieceLayer(view.pieces(), pen),
    preview,
    layer('agents', tokens),
  ]);
}

/** The floor shows only where it was explored, under a veil that is lifted where it is in sight. */
function fogged(view: VectorView, floor: Shapes, prefix: string, { theme, pixel }: Pen): Shapes {
  const { width, height } = view;
  const explored = view.explored().map(ringPath).join('');
  const inSight = view.sight().map(({ polygon }) => shape('path', { d: ringPath(polygon), fill: '#000' }));
  return [
    shape('rect', { width, height, fill: 'none', stroke: theme.border, 'stroke-width': pixel }),
    shape('clipPath', { id: `${prefix}-explored` }, [shape('path', { d: explored, 'clip-rule': 'evenodd' })]),
    shape('mask', { id: `${prefix}-veil` }, [shape('rect', { width, height, fill: '#fff' }), ...inSight]),
    shape('g', { 'clip-path': `url(#${prefix}-explored)` }, [
      ...floor,
      shape('rect', { width, height, fill: theme.ground, opacity: 0.6, mask: `url(#${prefix}-veil)` }),
    ]),
  ];
}
