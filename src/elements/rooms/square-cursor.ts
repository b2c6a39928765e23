// Small squares are too many to be buttons, so one of them is singled out: by the mouse, a tap or the arrow keys.
import type { Point } from '../../core/point.js';
import { toPixels } from '../../draw/rooms/svg-shapes.js';
import type { Box } from '../../draw/svg.js';
import type { MapRoom } from '../../rooms/map/map.js';
import type { PanZoom } from '../pan-zoom.js';

/** How many pixels from a square a click may land. */
const REACH = 24;

export class SquareCursor {
  /** The id of the room under the mouse. */
  hovered: string | undefined;
  /** The id of the room that a tap or an arrow key chose. */
  chosen: string | undefined;
  readonly #camera: PanZoom;
  readonly #roomsIn: (box: Box) => readonly MapRoom[];

  constructor(camera: PanZoom, roomsIn: (box: Box) => readonly MapRoom[]) {
    this.#camera = camera;
    this.#roomsIn = roomsIn;
  }

  clear(): void {
    this.hovered = this.chosen = undefined;
  }

  /** Returns whether it is now over another room. */
  hover(at: Point | undefined): boolean {
    const before = this.hovered;
    this.hovered = at && this.#roomAt(at)?.id;
    return this.hovered !== before;
  }

  /** A finger is wider than a square, so a tap is sure only of a room whose name was already on show. */
  tap(at: Point): { room: MapRoom; isSure: boolean } | undefined {
    const room = this.#roomAt(at);
    const isSure = [this.hovered, this.chosen].includes(room?.id);
    this.chosen = room?.id;
    return room && { room, isSure };
  }

  /** Chooses the next room that way, starting from the player's. Returns whether there was one on the screen. */
  step(way: Point): boolean {
    const camera = this.#camera;
    const rooms = this.#roomsIn(camera.box);
    const from = rooms.find(({ id }) => id === this.chosen) ?? rooms.find(({ state }) => state === 'current');
    const next = lowest(rooms, (room) => (from ? distanceAlong(way, from, room) : distanceTo(camera.centre, room)));
    if (!next) return false;
    [this.chosen, this.hovered] = [next.id, undefined];
    camera.keepInView(toPixels(next));
    return true;
  }

  #roomAt(at: Point): MapRoom | undefined {
    const reach = REACH / this.#camera.scale;
    const near = this.#roomsIn({ x: at.x - reach, y: at.y - reach, width: 2 * reach, height: 2 * reach });
    return lowest(near, (room) => distanceTo(at, room), reach);
  }
}

/** The place of the room that is nearest the middle of a box. */
export function middleOf(rooms: readonly MapRoom[], { x, y, width, height }: Box): Point {
  const middle = { x: x + width / 2, y: y + height / 2 };
  return toPixels(lowest(rooms, (room) => distanceTo(middle, room)) as MapRoom);
}

const distanceTo = (at: Point, room: MapRoom) => Math.hypot(toPixels(room).x - at.x, toPixels(room).y - at.y);

/** Being off to one side counts double, and a room that is not ahead is infinitely far. */
function distanceAlong(way: Point, from: Point, { x, y }: Point): number {
  const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
  const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
  return ahead > 0 ? ahead + 2 * aside : Infinity;
}

function lowest(rooms: readonly MapRoom[], score: (room: MapRoom) => number, below = Infinity): MapRoom | undefined {
  let best: MapRoom | undefined;
  for (const room of rooms) {
    const value = score(room);
    if (value < below) [best, below] = [room, value];
  }
  return best;
}
