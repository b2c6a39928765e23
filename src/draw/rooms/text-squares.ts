// A floor with one character to a room, and one between each two for their corridor:
//   ■─■─@
//   │  ╲│
//   ■─1 ?
import type { Point } from '../../core/point.js';
import { rise } from '../../rooms/directions.js';
import type { MapLink, MapRoom } from '../../rooms/map/map.js';
import type { Box } from '../svg.js';
import type { Extent } from './chunks.js';
import { type End, isUnexplored } from './ends.js';
import type { Scene, Storey } from './scene.js';
import type { Pen, TextPicture } from './text-symbols.js';

/** The columns and the lines that a cell takes. */
export const SQUARE_PITCH = { x: 2, y: 2 };

/** The signs for other areas, without the letters that ASCII uses for other things. */
const AREA_SIGNS = '123456789ABCEFGHJKMNPQRSTUWYZ';

export class TextSquares implements TextPicture {
  readonly bounds: Box;
  readonly #scene: Scene;
  readonly #storey: Storey;

  constructor(scene: Scene, storey: Storey, { left, top, right, bottom }: Extent) {
    this.#scene = scene;
    this.#storey = storey;
    const [x, y] = [2 * Math.ceil(left) - 1, 2 * Math.ceil(top) - 1];
    this.bounds = { x, y, width: 2 * Math.floor(right) + 2 - x, height: 2 * Math.floor(bottom) + 2 - y };
  }

  locate({ x, y }: Point): Point {
    return { x: 2 * x, y: 2 * y };
  }

  draw(pen: Pen): boolean {
    const { rooms, lines } = this.#storey;
    for (const link of lines) this.#line(pen, link);
    for (const room of rooms) this.#room(pen, room);
    for (const room of rooms) for (const end of this.#scene.ends(room)) this.#markEnd(pen, end);
    return rooms.every((room) => pen.sheet.shows(this.locate(room)));
  }

  #line(pen: Pen, link: MapLink): void {
    const points = link.route.map((point) => this.locate(point));
    const style = pen.lineStyle(link, points);
    points.slice(1).forEach((to, index) => {
      const from = points[index];
      pen.sheet[from.x === to.x || from.y === to.y ? 'line' : 'slope'](from, to, ...style);
    });
  }

  #room(pen: Pen, room: MapRoom): void {
    const [{ symbols, words }, at] = [pen, this.locate(room)];
    const [up, down] = ['up', 'down'].map((way) => this.#scene.ends(room).some(({ direction }) => direction === way));
    const colour = pen.kindInk(room, at) ?? (room.state === 'known' ? 'dim' : undefined);
    const ways = [up && words.direction('up'), down && words.direction('down')].filter(Boolean).join(', ');
    if (room.state === 'current') pen.symbol(at, '@', words.you, 'yellow');
    else if (isUnexplored(room)) pen.sheet.write(at, '?', colour);
    else if (ways) pen.symbol(at, up && down ? symbols.squares.stairs : up ? symbols.up : symbols.down, ways, colour);
    else if (room.revealed) pen.symbol(at, symbols.squares.revealed, words.unvisited, colour);
    else pen.sheet.write(at, symbols.squares.visited, colour);
  }

  #markEnd(pen: Pen, { way, room, link, stub, side, door }: End): void {
    const { sheet, symbols, words } = pen;
    // Stairs to another area are marked at the eastern corner that they point to.
    const step = side ?? { x: 1, y: -rise(way.direction) };
    const at = this.locate({ x: room.x + step.x / 2, y: room.y + step.y / 2 });
    if (!sheet.shows(at)) return;
    if (stub?.area !== undefined) {
      const sign = pen.areaSign(stub.area, (number) => AREA_SIGNS[number - 1] ?? '*');
      sheet.write(at, sign, 'cyan');
    } else if (!side) return;
    else if (door?.state === 'locked') pen.symbol(at, symbols.doors.locked, words.door('locked'), 'red');
    else if (way.avoid) pen.symbol(at, symbols.avoided, words.avoided, 'red');
    else if (sheet.at(at)) return;
    else if (stub) pen.symbol(at, '?', words.unknown, 'dim');
    else if (link?.label) pen.symbol(at, link.label.slice(-1), words.stubs, 'cyan', 'a');
    else if (link?.shape === 'loop') pen.symbol(at, symbols.loop, words.loop, 'blue');
  }
}
