import type { VectorDoor } from '../../vector/doors.js';
import { between, distance, type Size } from '../../vector/geometry/plane.js';
import type { CheckedWall, VectorPicture } from '../../vector/level.js';
import {
  circle,
  dashes,
  hitLine,
  layer,
  line,
  memo,
  type Pen,
  polyline,
  rotate,
  type Shape,
  type Shapes,
  segmentsPath,
  shape,
  translate,
} from './shape.js';

/** A dropped wall, in every theme. */
const NEAR_BLACK = '#07090c';
const ORIGIN = { x: 0, y: 0 };
/** On one wall, however far the map is zoomed in. */
const MOST_TEETH = 32;

/** The distance between the floor's lines: one unit, or a power of ten on a map of more than a hundred. */
export const ruleOf = ({ width, height }: Size): number =>
  10 ** Math.max(0, Math.ceil(Math.log10(Math.max(width, height) / 100)));

/** The picture, or else a plain ruled floor. */
export function floorShapes({ width, height }: Size, picture: VectorPicture | undefined, pen: Pen): Shapes {
  const floor = shape('rect', { width, height, fill: pen.theme.floor });
  if (picture) return [floor, shape('image', { href: picture.url, width, height, preserveAspectRatio: 'none' })];
  const step = ruleOf({ width, height });
  let rules = '';
  for (let x = step; x < width; x += step) rules += `M${x} 0V${height}`;
  for (let y = step; y < height; y += step) rules += `M0 ${y}H${width}`;
  return [floor, line(rules, pen.theme.ground, pen.pixel, { opacity: 0.3 })];
}

const wallPaths = memo((walls: readonly CheckedWall[]) => {
  const isTerrain = (wall: CheckedWall) => !!wall.terrain && wall.blocksSight;
  const path = (sight: boolean, movement: boolean, terrain = false) =>
    segmentsPath(
      walls.filter(
        (wall) => wall.blocksSight === sight && wall.blocksMovement === movement && isTerrain(wall) === terrain,
      ),
    );
  const [solid, windows, boulders] = [path(true, true), path(false, true), path(true, true, true)];
  return {
    solid,
    windows,
    boulders,
    edged: solid + windows + boulders,
    curtains: path(true, false),
    bushes: path(true, false, true),
    oneSided: walls.filter((wall) => wall.blocksFrom && (wall.blocksSight || wall.blocksMovement)),
  };
});

/** Dots can be walked through, green is terrain, and a one-sided wall has teeth on the side from which it blocks. */
export function wallLayer(walls: readonly CheckedWall[], pen: Pen): Shape {
  const { solid, windows, boulders, edged, curtains, bushes, oneSided } = wallPaths(walls);
  const { theme, ink } = pen;
  const dotted = curtains + bushes;
  const teeth = oneSided.map((wall) => teethPath(wall, ink)).join('');
  return layer('walls', [
    // The dark edge keeps a wall legible on any picture.
    line(edged, theme.ground, 5.5 * ink, { opacity: 0.7 }),
    dotted !== '' && line(dotted, theme.ground, 5.5 * ink, { opacity: 0.7, ...dashes(1, 6, pen) }),
    teeth !== '' && line(teeth, theme.ground, ink, { class: 'one-sided', fill: theme.visited }),
    line(windows, theme.accent, 1.5 * ink),
    line(curtains, theme.wall, 3 * ink, dashes(1, 6, pen)),
    boulders !== '' && line(boulders, theme.grass, 3 * ink, { class: 'terrain', ...dashes(6, 5, pen) }),
    bushes !== '' && line(bushes, theme.grass, 3 * ink, { class: 'terrain', ...dashes(1, 6, pen) }),
    line(solid, theme.wall, 3 * ink),
  ]);
}

function teethPath({ a, b, blocksFrom }: CheckedWall, ink: number): string {
  const length = distance(a, b);
  const count = Math.min(Math.ceil(length / (24 * ink)), MOST_TEETH);
  const half = Math.min((4.5 * ink) / length, 0.5);
  const out = ((blocksFrom === 'left' ? 8 : -8) * ink) / length;
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 0.5) / count;
    const { x, y } = between(a, b, share);
    const tip = { x: x + (b.y - a.y) * out, y: y - (b.x - a.x) * out };
    return polyline([between(a, b, share - half), tip, between(a, b, share + half)]);
  }).join('');
}

type Door = Required<VectorDoor> & { readonly fog?: string };

export const doorLayer = (doors: readonly Door[], pen: Pen): Shape =>
  layer(
    'doors',
    doors.map((door) => doorShape(door, pen)),
  );

/** Drawn along the x axis, about its middle. */
function doorShape(door: Door, pen: Pen): Shape {
  const { id, kind, state, a, b, fog } = door;
  const control = pen.control?.({ type: 'door', ...door });
  const half = distance(a, b) / 2;
  const span = polyline([-half, half].map((x) => ({ x, y: 0 })));
  const hit = control && hitLine(span, pen);
  const draw = { door: slidingDoor, 'rotating-door': rotatingDoor, 'drop-wall': dropWall }[kind];
  const attributes = {
    class: kind,
    'data-door': id,
    'data-state': state,
    transform: `${translate(between(a, b, 0.5))} ${rotate(Math.atan2(b.y - a.y, b.x - a.x))}`,
    opacity: fog === 'remembered' ? 0.6 : undefined,
    ...control,
  };
  return shape('g', attributes, [hit, ...draw({ door, half, span, hit }, pen)], id);
}

interface Frame {
  readonly door: Door;
  readonly half: number;
  readonly span: string;
  readonly hit: Shape | undefined;
}

const bar = (x: number, width: number, fill: string, { ink, theme }: Pen) =>
  shape('rect', { x, y: -3.5 * ink, width, height: 7 * ink, fill, stroke: theme.ground, 'stroke-width': ink });

/** Its halves slide into the wall, since a leaf that swung out would look as if it still blocked. */
function slidingDoor({ door: { state, secret }, half, span }: Frame, pen: Pen): Shapes {
  const { theme, ink } = pen;
  const colour = state === 'locked' ? theme.locked : secret ? theme.wall : theme.door;
  const slid = { class: 'leaf', transform: state === 'open' ? 'scale(0.2 1)' : undefined };
  const leaves = [0, Math.PI].map((turn) =>
    shape('g', { transform: `${rotate(turn)} ${translate({ x: -half, y: 0 })}` }, [
      shape('g', slid, [bar(0, half, colour, pen)]),
    ]),
  );
  return [
    line(span, colour, 1.5 * ink, dashes(1, 4, pen)),
    ...leaves,
    secret && state !== 'open' && line(span, theme.door, 2 * ink, dashes(2, 5, pen)),
    state === 'locked' && circle(ORIGIN, 4.5 * ink, { fill: theme.ground, stroke: colour, 'stroke-width': 2 * ink }),
  ];
}

function rotatingDoor({ door, half, hit }: Frame, pen: Pen): Shapes {
  const { theme, ink } = pen;
  const turned = { class: 'leaf', transform: door.state === 'open' ? 'rotate(90)' : undefined };
  return [
    circle(ORIGIN, half, { fill: 'none', stroke: theme.door, 'stroke-width': ink, opacity: 0.6, ...dashes(2, 5, pen) }),
    // Both the doorway and the turned leaf take a click.
    shape('g', turned, [door.state === 'open' && hit, shape('g', {}, [bar(-half, 2 * half, theme.door, pen)], 'bar')]),
    circle(ORIGIN, 4 * ink, { fill: theme.ground, stroke: theme.door, 'stroke-width': 2 * ink }),
  ];
}

function dropWall({ door, half }: Frame, pen: Pen): Shapes {
  const { theme, ink } = pen;
  const dropped = door.state === 'dropped';
  const box = { x: -half, y: -5 * ink, width: 2 * half, height: 10 * ink, rx: 2 * ink };
  return [
    shape('rect', {
      class: 'slab',
      ...box,
      fill: dropped ? NEAR_BLACK : theme.door,
      'fill-opacity': dropped ? 1 : 0.18,
      stroke: theme.door,
      'stroke-width': 1.5 * ink,
      ...(!dropped && dashes(4, 4, pen)),
    }),
  ];
}
