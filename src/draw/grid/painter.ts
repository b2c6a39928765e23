import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { Box } from '../svg.js';
import { boxUnder, grown, inBox, middleCell, overlap } from './area.js';
import { type Artist, GHOST_OPACITY, stretchOf } from './art.js';
import { type Context, inCell, paintShapes } from './canvas.js';
import { Chunks } from './chunks.js';
import { own, type Seat, seatsOf, stacked, usualSeat } from './looks.js';
import { CELL, capsule, circle, type Shape } from './shapes.js';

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
  /** The cells on the canvas. */
  readonly box: Box;
  /** Whether cells are large enough for their art. If not, tiles are plain colours and entities are dots. */
  readonly detailed: boolean;
  /** Whether to hatch what lies beyond the map's edge. */
  readonly edge?: boolean;
  readonly highlights?: readonly GridHighlight[];
  readonly markers?: readonly GridMarker[];
  readonly path?: readonly Point[];
  readonly selected?: Point;
  readonly cursor?: Point;
  /** A cell that is being pointed out. */
  readonly located?: Point;
  /** Where to draw an entity that is on its way to its cell. */
  readonly placeOf?: (entity: SeenEntity) => Point;
}

const FRAME = 'M1 1h22v22H1z';
const CORNERS = 'M0 7V0h7M17 0h7v7M24 17v7h-7M7 24H0v-7';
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

  constructor(artist: Artist) {
    this.artist = artist;
    this.chunks = new Chunks(artist);
  }

  paint(context: Context, scene: Scene): void {
    const { artist } = this;
    const { box, detailed } = scene;
    // Rounded, because a scale that is a hair above a whole number would blur every tile.
    const scale = Math.round((context.canvas.width / box.width) * 1e6) / 1e6;
    const near = grown(box, 2);
    const drawAt = (at: Point, what: readonly Shape[] | (() => void), least = 0) => {
      const size = Math.max(scale, least * devicePixelRatio);
      const corner = (axis: 'x' | 'y') => at[axis] * scale - Math.round(box[axis] * scale) - (size - scale) / 2;
      const paint = typeof what === 'function' ? what : () => paintShapes(context, what, artist);
      inCell(context, corner('x'), corner('y'), size, paint);
    };
    const draw: typeof drawAt = (at, what, least) => inBox(at, near) && drawAt(at, what, least);

    if (scene.edge) this.#hatchOutside(context, box, scale);
    this.chunks.draw(context, box, scale, detailed);
    for (const at of scene.highlights ?? []) {
      const colour = at.colour ?? 'accent';
      draw(at, [{ d: CELL, colour, opacity: 0.3 }, ...(detailed ? [{ d: FRAME, colour, width: 1.2 }] : [])]);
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
    const inView = artist.view.entities().filter((entity) => overlap(boxUnder(entity), near));
    const seats = seatsOf(inView);
    for (const entity of stacked(inView, artist.view.player)) {
      const { x, y } = scene.placeOf?.(entity) ?? entity;
      const { width, height } = boxUnder(entity);
      // It is placed by its middle, from which it grows if it would be less than 9 pixels across.
      const paint = () => {
        if (entity.size) context.translate((1 - width) / 2, (1 - height) / 2);
        this.#paintEntity(context, entity, detailed, seats.get(entity));
      };
      drawAt(middleCell({ x, y, size: entity.size }), paint, 9 / Math.min(width, height));
    }
    for (const marker of scene.markers ?? []) draw(marker, markerShapes(marker, detailed), 9);
    for (const marker of detailed ? (scene.markers ?? []) : []) {
      draw(marker, () => {
        context.transform(0.62, 0, 0, 0.62, 0.44, -0.06);
        paintShapes(context, [{ glyph: marker.glyph, colour: 'ground' }], artist);
      });
    }
    if (scene.selected) draw(scene.selected, outlined(FRAME, 'player', 1.8), 12);
    if (scene.located) draw(scene.located, outlined(SIGHTS, 'text', 1.8), 16);
    // Not in a blue, which is the colour of the lit cells that it moves among.
    if (scene.cursor) draw(scene.cursor, outlined(CORNERS, 'text', 2.8), 12);
  }

  #paintEntity(context: Context, entity: SeenEntity, detailed: boolean, seat: Seat | undefined): void {
    const { artist } = this;
    if (seat) context.transform(seat.size, 0, 0, seat.size, seat.x, seat.y);
    const ghost = entity.fog === 'remembered';
    const look = own(artist.looks.entities, entity.kind);
    context.globalAlpha = ghost ? GHOST_OPACITY : 1;
    if (detailed && look?.paint) {
      if (entity.size) context.scale(entity.size.width, entity.size.height);
      look.paint(context, entity, entity.data);
      return;
    }
    const { x, y, size } = usualSeat(entity);
    if (entity.size) context.transform(size, 0, 0, size, x, y);
    if (detailed) paintShapes(context, artist.entity(entity), artist);
    else {
      const round = (radius: number) => capsule(12, radius, stretchOf(entity));
      const dot = { d: round(ghost ? 7 : 9.5), colour: artist.entityColour(entity), width: ghost ? 4 : 0 };
      paintShapes(context, [{ d: round(12), colour: 'ground' }, dot], artist);
    }
  }

  #hatchOutside(context: Context, box: Box, scale: number): void {
    const { view, theme } = this.artist;
    const { width, height } = context.canvas;
    const [outside, lines] = [new Path2D(), new Path2D()];
    outside.rect(0, 0, width, height);
    outside.rect(-box.x * scale, -box.y * scale, view.width * scale, view.height * scale);
    for (let x = 0; x < width + height; x += 7 * devicePixelRatio) {
      lines.moveTo(x, 0);
      lines.lineTo(x - height, height);
    }
    context.save();
    context.clip(outside, 'evenodd');
    context.strokeStyle = theme.border;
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
