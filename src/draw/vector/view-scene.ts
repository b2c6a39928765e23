import type { VectorPicture } from '../../vector/level.js';
import type { VectorView } from '../../vector/view.js';
import { own } from '../grid/looks.js';
import { nameOf } from '../names.js';
import { colours, type Extras, scene } from './scene.js';
import { layer, type Pen, ringPath, type Shape, type Shapes, shape } from './shape.js';
import { doorLayer, floorShapes, wallLayer } from './terrain.js';
import { coneShape, pieceLayer, tokenShape } from './tokens.js';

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
