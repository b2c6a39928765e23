import type { Board } from '../../board/board.js';
import { MAX_MARK_POINTS } from '../../board/marks.js';
import { type Point, samePoint } from '../../core/point.js';
import type { Attributes, Box } from '../../draw/svg.js';
import { markShape } from '../../draw/vector/marks.js';
import { circle, dashes, layer, type Pen, polyline, type Shape, shape } from '../../draw/vector/shape.js';
import { distance, point } from '../../vector/geometry/plane.js';
import type { Drag } from '../pan-zoom.js';
import { type Picked, snapped } from './aim.js';
import { addDoor, addLamp, addMark, addWall, type BoardTool, isDoorTool, isWallTool } from './tools.js';

/** What a sketch needs of its element. */
interface Host {
  /** In map units: a pixel, and how far an end snaps. */
  pixel(): number;
  reach(): number;
  /** What a new mark is like. */
  colour(): string | undefined;
  text(): string;
  added(what: Picked | undefined): void;
  area(area: Box): void;
  redraw(): void;
}

const boxBetween = (a: Point, b: Point) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/** What is being drawn with one tool: by a drag, or point by point with clicks, taps or the keyboard. */
export class Sketch {
  readonly #board: Board;
  readonly #tool: BoardTool;
  readonly #host: Host;
  /** The points so far. Each wall of a chain is added as soon as it has two. */
  #points: Point[] = [];
  /** Where a drag is now. */
  #end: Point | undefined;
  /** The line that further clicks make longer. */
  #lineId: string | undefined;

  constructor(board: Board, tool: BoardTool, host: Host) {
    [this.#board, this.#tool, this.#host] = [board, tool, host];
  }

  /** Drops the points. Returns whether there were any. */
  reset(): boolean {
    const had = this.#points.length > 0;
    [this.#points, this.#end, this.#lineId] = [[], undefined, undefined];
    return had;
  }

  /** A chain ends at a second press on its last point, or on its first. */
  place(pressed: Point): void {
    const [tool, points, lineId] = [this.#tool, this.#points, this.#lineId];
    const at = this.#snap(pressed);
    const last = points[points.length - 1];
    if (tool === 'lamp') this.#host.added(addLamp(this.#board, at));
    else if (tool === 'text') this.#add([at]);
    else if (!last) this.#points = [at];
    else if (distance(last, at) < 4 * this.#host.pixel()) this.reset();
    else {
      const longer = [...points, at];
      const added =
        lineId === undefined ? this.#add([last, at]) : void this.#board.updateMark(lineId, { points: longer });
      this.reset();
      if (tool === 'line') [this.#points, this.#lineId] = [longer, added?.type === 'mark' ? added.id : lineId];
      else if (isWallTool(tool) && !samePoint(at, points[0])) this.#points = longer;
    }
    this.#host.redraw();
  }

  drag(from: Point): Drag {
    this.reset();
    const points = [this.#snap(from)];
    const move = (to: Point) => {
      const end = this.#snap(to);
      const goesOn = distance(points[points.length - 1], end) >= 4 * this.#host.pixel();
      if (this.#tool === 'line' && goesOn && points.length < MAX_MARK_POINTS - 1) points.push(end);
      [this.#points, this.#end] = [points, end];
      this.#host.redraw();
    };
    const cancel = () => {
      this.reset();
      this.#host.redraw();
    };
    const end = (at: Point) => {
      const last = this.#snap(at);
      cancel();
      const all = samePoint(last, points[points.length - 1]) ? points : [...points, last];
      if (all.length > 1) this.#add(this.#tool === 'text' ? [last] : all);
    };
    return { move, end, cancel };
  }

  /** The sketch as it would be with its next point at `aim`. */
  shape(aim: Point | undefined, pen: Pen): Shape {
    const { theme, pixel } = pen;
    const [tool, last] = [this.#tool, this.#points[this.#points.length - 1]];
    const end = this.#end ?? (aim && this.#snap(aim));
    const caught = end && this.#snaps && this.#catch(end);
    const dot = (at: Point) =>
      circle(at, 3.5 * pixel, { fill: theme.text, stroke: theme.ground, 'stroke-width': pixel });
    /** Over a dark edge, which keeps it legible on any picture. */
    const edged = (draw: (stroke: Attributes) => Shape, width = 2) =>
      shape('g', { fill: 'none' }, [
        draw({ stroke: theme.ground, 'stroke-width': (width + 2) * pixel, opacity: 0.7 }),
        draw({ stroke: theme.focus, 'stroke-width': width * pixel }),
      ]);
    const body = (from: Point, to: Point) => {
      if (tool === 'area')
        return edged((stroke) => shape('rect', { ...boxBetween(from, to), ...stroke, ...dashes(6, 5, pen) }));
      if (tool === 'lamp')
        return edged((stroke) => circle(from, distance(from, to), { ...stroke, ...dashes(2, 5, pen) }));
      if (tool !== 'arrow' && tool !== 'line')
        return edged((stroke) => shape('path', { d: polyline([from, to]), ...stroke }), 3);
      return markShape({ id: '', kind: tool, points: [...this.#points, to], colour: this.#host.colour() }, pen);
    };
    return layer('sketch', [
      last && end && tool !== 'text' && body(last, end),
      last && dot(last),
      end && dot(end),
      caught && layer('snap', [edged((stroke) => circle(caught, 9 * pixel, stroke))]),
    ]);
  }

  get #snaps(): boolean {
    return isWallTool(this.#tool) || isDoorTool(this.#tool);
  }

  #catch(at: Point): Point | undefined {
    const { walls, doors } = this.#board.level;
    return snapped([...walls, ...doors], at, this.#host.reach());
  }

  #snap(at: Point): Point {
    return (this.#snaps && this.#catch(at)) || point(at.x, at.y);
  }

  #add(points: readonly Point[]): Picked | undefined {
    const [board, tool, host] = [this.#board, this.#tool, this.#host];
    const [a, b] = points;
    let added: Picked | undefined;
    if (isWallTool(tool)) added = addWall(board, tool, { a, b });
    else if (isDoorTool(tool)) added = addDoor(board, tool, { a, b }, 3 * host.pixel());
    else if (tool === 'lamp') added = addLamp(board, a, distance(a, b));
    else if (tool === 'area') host.area(boxBetween(a, b));
    else
      added = addMark(board, {
        kind: tool,
        points,
        colour: host.colour(),
        text: tool === 'text' ? host.text() : undefined,
      });
    host.added(added);
    return added;
  }
}
