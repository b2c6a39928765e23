import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { entitiesIn } from '../../grid/entities-in.js';
import type { Box } from '../svg.js';
import { boxUnder, cellsIn, grown } from './area.js';
import { type Artist, GHOST_OPACITY, stretchOf } from './art.js';
import { type Context, inCell, paintShapes } from './canvas.js';
import { Chunks } from './chunks.js';
import { own, type Seat, seatsOf, stacked, usualSeat } from './looks.js';
import { cornersOf, outlineOf } from './outline.js';
import { CELL, capsule, circle, type Shape } from './shapes.js';
import { LARGE_ON_HEXES, type Tiling } from './tiling.js';

/** A cell that the game lights up, such as a legal target. */
export interface GridHighlight extends Point {
  readonly colour?: string;
}

/** A badge that the game puts on a cell, whatever its fog. */
export interface GridMarker extends GridHighlight {
  /** One or two characters. */
  readonly glyph?: string;
  /** What a screen reader is told of it. */
  readonly label?: string;
}

/** One frame: where the camera is, and what lies over the map. */
export interface Scene {
  /** The part of the plane that is on the canvas. */
  readonly box: Box;
  /** Whether cells are large enough for their art. If not, tiles are plain colours and entities are dots. */
  readonly detailed: boolean;
  /** What lies beyond this box of the plane is hatched. */
  readonly edge?: Box;
  readonly highlights?: readonly GridHighlight[];
  readonly markers?: readonly GridMarker[];
  readonly path?: readonly Point[];
  readonly selected?: Point;
  readonly cursor?: Point;
  /** A cell that is being pointed out. */
  readonly located?: Point;
  /** Where in the plane to draw the middle of an entity, which may be on its way to its cell. */
  readonly placeOf?: (entity: SeenEntity) => Point;
}

/** What marks a cell: all of it, a frame just inside it, and its corners. */
function marksOf(tiling: Tiling) {
  if (tiling.isSquares)
    return { whole: CELL, frame: 'M1 1h22v22H1z', corners: 'M0 7V0h7M17 0h7v7M24 17v7h-7M7 24H0v-7' };
  return { whole: outlineOf(tiling, 1), frame: outlineOf(tiling, 1, 11 / 12), corners: cornersOf(tiling, 1) };
}

const SIGHTS = `${circle(12, 12, 14)}M12-2v-6M12 26v6M-2 12h-6M26 12h6`;

/** A line that shows on any tile. */
const outlined = (d: string, colour: string, width: number): Shape[] => [
  { d, colour: 'ground', width: width + 1.6, opacity: 0.7 },
  { d, colour, width },
];

/** Paints a view on a canvas. */
export class GridPainter {
  readonly artist: Artist;
  readonly chunks: Chunks;
  readonly #marks: ReturnType<typeof marksOf>;

  constructor(artist: Artist) {
    this.artist = artist;
    this.chunks = new Chunks(artist);
    this.#marks = marksOf(artist.screen);
  }

  paint(context: Context, scene: Scene): void {
    const { artist } = this;
    const { screen: tiling } = artist;
    const { box, detailed } = scene;
    const { whole, frame, corners } = this.#marks;
    // Rounded, because a scale that is a hair above a whole number would blur every tile.
    const scale = Math.round((context.canvas.width / box.width) * 1e6) / 1e6;
    const near = grown(tiling.cellsOver(box), 2);
    /** Draws in a square that is 1 across in the plane, or at `least` so many pixels. */
    const drawAt = (middle: Point, what: readonly Shape[] | (() => void), least = 0) => {
      const size = Math.max(scale, least * devicePixelRatio);
      const corner = (axis: 'x' | 'y') =>
        (middle[axis] - 0.5) * scale - Math.round(box[axis] * scale) - (size - scale) / 2;
      const paint = typeof what === 'function' ? what : () => paintShapes(context, what, artist);
      inCell(context, corner('x'), corner('y'), size, paint);
    };
    const draw: typeof drawAt = ({ x, y }, what, least) => {
      for (const copy of tiling.copiesIn({ x, y, width: 1, height: 1 }, near))
        drawAt(tiling.centreOf(copy), what, least);
    };

    if (scene.edge && !tiling.wrap) this.#hatchOutside(context, scene.edge, box, scale);
    this.chunks.draw(context, box, scale, detailed);
    for (const at of scene.highlights ?? []) {
      const colour = at.colour ?? 'accent';
      draw(at, [{ d: whole, colour, opacity: 0.3 }, ...(detailed ? [{ d: frame, colour, width: 1.2 }] : [])]);
    }
    for (const at of scene.path?.slice(1) ?? []) {
      draw(
        at,
        [
          { d: circle(12, 12, 3.6), colour: 'ground', opacity: 0.6 },
          { d: circle(12, 12, 2.6), colour: 'accent' },
        ],
        12,
      );
    }
    const inView = entitiesIn(artist.view, near);
    const seats = seatsOf(inView);
    for (const entity of stacked(inView, artist.view.player)) {
      const { width, height } = boxUnder(entity);
      const isTinted = !tiling.isSquares && width * height > 1;
      // It is placed by its middle, from which it grows if it would be less than 9 pixels across.
      const paint = () => {
        const size = isTinted ? LARGE_ON_HEXES : 1;
        if (entity.size) context.transform(size, 0, 0, size, (1 - size * width) / 2, (1 - size * height) / 2);
        this.#paintEntity(context, entity, detailed, seats.get(entity));
      };
      const home = tiling.middleOf(entity);
      const place = scene.placeOf?.(entity) ?? home;
      for (const copy of tiling.copiesIn(boxUnder(entity), near)) {
        // No token has the outline of several hexes or diamonds, so they are tinted.
        const tint = isTinted && [{ d: whole, colour: artist.entityColour(entity), opacity: 0.25 }];
        if (tint) for (const at of cellsIn(copy)) drawAt(tiling.centreOf(at), tint);
        const [x, y] = (['x', 'y'] as const).map(
          (axis) => place[axis] + (copy[axis] - entity[axis]) * tiling.pitch[axis],
        );
        drawAt({ x, y }, paint, 9 / Math.min(width, height));
      }
    }
    for (const marker of scene.markers ?? []) draw(marker, markerShapes(marker, detailed), 9);
    for (const marker of detailed ? (scene.markers ?? []) : []) {
      draw(marker, () => {
        context.transform(0.62, 0, 0, 0.62, 0.44, -0.06);
        paintShapes(context, [{ glyph: marker.glyph, colour: 'ground' }], artist);
      });
    }
    if (scene.selected) draw(scene.selected, outlined(frame, 'player', 1.8), 12);
    if (scene.located) draw(scene.located, outlined(SIGHTS, 'text', 1.8), 16);
    // Not in a blue, which is the colour of the lit cells that it moves among.
    if (scene.cursor) draw(scene.cursor, outlined(corners, 'text', 2.8), 12);
    // Last, since it has to cover the map's copies.
    if (scene.edge && tiling.wrap) this.#hatchOutside(context, scene.edge, box, scale);
  }

  #paintEntity(context: Context, entity: SeenEntity, detailed: boolean, seat: Seat | undefined): void {
    const { artist } = this;
    if (seat) context.transform(seat.size, 0, 0, seat.size, seat.x, seat.y);
    const ghost = entity.fog === 'remembered';
    const look = own(artist.looks.entities, entity.kind);
    context.globalAlpha = ghost ? GHOST_OPACITY : 1;
    const overAllCells = (draw: () => void) =>
      inCell(context, 0, 0, 1, () => {
        if (entity.size) context.scale(entity.size.width, entity.size.height);
        draw();
      });
    if (detailed && look?.paint) overAllCells(() => look.paint?.(context, entity, entity.data, []));
    else inCell(context, 0, 0, 1, () => this.#paintToken(context, entity, detailed));
    if (detailed && look?.paintOver) overAllCells(() => look.paintOver?.(context, entity, entity.data, []));
  }

  #paintToken(context: Context, entity: SeenEntity, detailed: boolean): void {
    const { artist } = this;
    const ghost = entity.fog === 'remembered';
    const { x, y, size } = usualSeat(entity);
    if (entity.size) context.transform(size, 0, 0, size, x, y);
    if (detailed) paintShapes(context, artist.entity(entity), artist);
    else {
      const round = (radius: number) => capsule(12, radius, stretchOf(entity));
      const dot = { d: round(ghost ? 7 : 9.5), colour: artist.entityColour(entity), width: ghost ? 4 : 0 };
      paintShapes(context, [{ d: round(12), colour: 'ground' }, dot], artist);
    }
  }

  #hatchOutside(context: Context, edge: Box, box: Box, scale: number): void {
    const { artist } = this;
    const { width, height } = context.canvas;
    const [outside, lines] = [new Path2D(), new Path2D()];
    outside.rect(0, 0, width, height);
    outside.rect((edge.x - box.x) * scale, (edge.y - box.y) * scale, edge.width * scale, edge.height * scale);
    for (let x = 0; x < width + height; x += 7 * devicePixelRatio) {
      lines.moveTo(x, 0);
      lines.lineTo(x - height, height);
    }
    context.save();
    context.clip(outside, 'evenodd');
    context.fillStyle = artist.colour('gloom');
    context.fillRect(0, 0, width, height);
    context.strokeStyle = artist.theme.border;
    context.lineWidth = devicePixelRatio;
    context.stroke(lines);
    context.restore();
  }
}

/** A badge in the cell's corner, where it leaves a unit in view; on a small cell, a diamond. */
function markerShapes({ colour = 'accent' }: GridMarker, detailed: boolean): Shape[] {
  const d = detailed ? circle(18, 6, 5.6) : 'M12 0l12 12-12 12L0 12z';
  return [
    { d, colour: 'ground', width: 1.6 },
    { d, colour },
  ];
}
