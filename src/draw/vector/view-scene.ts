import type { VectorPicture } from '../../vector/level.js';
import type { Cone, VectorView } from '../../vector/view.js';
import { own, stacked } from '../grid/looks.js';
import { nameOf } from '../names.js';
import { fogged, lamplit } from './fog.js';
import { lampGlows, lampLayer, type ShownLight } from './lamps.js';
import { colours, type Extras, scene } from './scene.js';
import { layer, type Pen, ringsPath, type Shape, shape } from './shape.js';
import { doorLayer, floorShapes, wallLayer } from './terrain.js';
import { coneEdge, coneShape, pieceLayer, tokenShape } from './tokens.js';

interface ViewExtras extends Extras {
  readonly picture?: VectorPicture;
  /** Drawn on the overview only. */
  readonly lights: readonly ShownLight[];
  /** Begins the ids of the masks and gradients, which must differ between pictures in one document. */
  readonly prefix: string;
}

type ColourOf = (owner?: string) => string;

export function viewScene(
  view: VectorView,
  pen: Pen,
  { picture, lights, prefix, selected, preview }: ViewExtras,
): Shape {
  const { theme } = pen;
  const { player } = view;
  const isOverview = player === undefined;
  const anyColour = colours(view.entities(), pen);
  const colourOf: ColourOf = (owner) =>
    isOverview || owner === undefined
      ? anyColour(owner)
      : (own(pen.looks?.owners, owner) ?? (owner === player ? theme.player : theme.enemy));
  const floor = floorShapes(view, picture, pen);
  const tokens = stacked(view.entities(), player).map((entity) => {
    const look = { name: nameOf(entity), colour: colourOf(entity.owner), selected: entity.id === selected };
    return tokenShape({ ...entity, ...look, toScale: true, ghost: entity.fog === 'remembered' }, pen);
  });
  return scene(view, pen, [
    layer(
      'floor',
      isOverview ? lamplit(view, floor, lampGlows(lights), prefix, pen) : fogged(view, floor, prefix, pen),
    ),
    isOverview &&
      picture &&
      !view.dark &&
      layer(
        'cone-edges',
        wholeCones(view.sight()).map(({ id, polygon }) => coneEdge(id, polygon, pen)),
      ),
    // In the dark the light shows what is in sight, and a tint would spoil its colours.
    layer('cones', view.dark ? [] : coneShapes(view.sight(), colourOf, pen, isOverview ? 1 : 0.35)),
    wallLayer(view.walls(), pen),
    doorLayer(view.doors(), pen),
    pieceLayer(view.pieces(), pen),
    isOverview && lights.length > 0 && lampLayer(lights, pen),
    preview,
    layer('agents', tokens),
  ]);
}

/** An entity has one cone, but on the overview of a dark world it has one for each lit part of its sight. */
function byEntity(cones: readonly Cone[]): Map<string, Cone[]> {
  const groups = new Map<string, Cone[]>();
  for (const cone of cones) if (!groups.get(cone.id)?.push(cone)) groups.set(cone.id, [cone]);
  return groups;
}

const wholeCones = (cones: readonly Cone[]) =>
  [...byEntity(cones).values()].filter((parts) => parts.length === 1).flat();

/** One shape for each entity. */
function coneShapes(cones: readonly Cone[], colourOf: ColourOf, pen: Pen, strength: number): Shape[] {
  return [...byEntity(cones)].map(([id, parts]) => {
    const fill = colourOf(parts[0].owner);
    if (parts.length === 1) return coneShape(id, parts[0].polygon, fill, pen, strength);
    // The parts overlap, so their outlines would cross the whole.
    const d = ringsPath(parts.map(({ polygon }) => polygon));
    return shape('path', { 'data-cone': id, d, fill, 'fill-opacity': 0.2 * strength }, '', id);
  });
}
