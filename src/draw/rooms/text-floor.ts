import type { Point } from '../../core/point.js';
import { isStandard, rise } from '../../rooms/directions.js';
import type { MapLink, MapRoom, SeenRoomDoor } from '../../rooms/map/map.js';
import type { Box } from '../svg.js';
import { safeText, type TextOptions } from '../terminal.js';
import type { Extent } from './chunks.js';
import { destinationOf, type End } from './ends.js';
import { shortenNames, widthOf } from './names.js';
import type { Scene, Storey } from './scene.js';
import type { Pen, TextPicture } from './text-symbols.js';

const NAME_WIDTH = 11;
const BOX_WIDTH = NAME_WIDTH + 2;
const HALF = (BOX_WIDTH - 1) / 2;

/** The columns that a cell takes, and the fewest lines. */
export const BOX_PITCH = { x: BOX_WIDTH + 3, y: 4 };

const ROOM_INKS = { current: 'yellow', visited: undefined, known: 'dim' } as const;
const DOOR_INKS = { open: 'yellow', closed: 'yellow', locked: 'red' } as const;

/** A floor as boxes with names. */
export class TextFloor implements TextPicture {
  readonly bounds: Box;
  readonly #scene: Scene;
  readonly #storey: Storey;
  readonly #names: Map<string, string[]>;
  readonly #boxHeight: number;
  /** The line on which each row of rooms begins, from the row above the first. */
  readonly #tops: number[] = [0];
  readonly #firstRow: number;
  #pen!: Pen;

  /** `storey` is what lies in `extent`. */
  constructor(scene: Scene, storey: Storey, { left, top, right, bottom }: Extent, options: TextOptions) {
    this.#scene = scene;
    this.#storey = storey;
    this.#names = shortenNames(
      storey.rooms.map(({ name }) => name),
      { width: NAME_WIDTH, lines: 2, ellipsis: options.ascii ? '.' : '…' },
      (text) => safeText(text, options),
    );
    this.#boxHeight = [...this.#names.values()].some((lines) => lines.length > 1) ? 4 : 3;

    // The gutter between two rows is one line high, or three if it holds more than plain straight corridors.
    const tall = new Set<number>();
    for (const { route } of storey.lines) for (const { y } of route) tall.add(y);
    for (const room of storey.rooms) {
      for (const { way, link, stub, side, door, doorAt } of scene.ends(room)) {
        const isMarked = door && (doorAt === 'edge' || way.avoid || way.conditional);
        const isPlain = link?.shape === 'straight' && !link.oneWay && !side?.x && !isMarked;
        if (side && !isPlain) tall.add(room.y + side.y / 2);
        if (!side && stub?.area !== undefined) tall.add(room.y - rise(way.direction) / 2);
      }
    }
    this.#firstRow = Math.ceil(top) - 1;
    for (let row = this.#firstRow; row <= bottom; row++) {
      this.#tops.push(this.#tops[row - this.#firstRow] + this.#boxHeight + (tall.has(row + 0.5) ? 3 : 1));
    }
    const [x, y] = [Math.ceil(left) * BOX_PITCH.x - 3, this.#boxHeight];
    const width = (Math.floor(right) + 1) * BOX_PITCH.x - x;
    this.bounds = { x, y, width, height: (this.#tops.at(-1) as number) - y };
  }

  locate({ x, y }: Point): Point {
    const row = Math.floor(y);
    const line = row === y ? this.#top(row) + 1 : (this.#top(row) + this.#boxHeight + this.#top(row + 1) - 1) / 2;
    return { x: x * BOX_PITCH.x + HALF, y: line };
  }

  draw(pen: Pen): boolean {
    this.#pen = pen;
    const { rooms, lines } = this.#storey;
    const ends = rooms.flatMap((room) => this.#scene.ends(room));
    for (const link of lines) this.#line(link);
    for (const room of rooms) this.#box(room);
    for (const end of ends) this.#markFrame(end);
    for (const end of ends) if (end.side) this.#markSide(end, end.side);
    // Last, because these take whatever room is left.
    for (const end of ends) if (end.link?.avoid) this.#cross(end);
    for (const end of ends) if (end.stub?.area !== undefined) this.#signpost(end, end.stub.area);
    const shows = (room: MapRoom, sign: number) => pen.sheet.shows(this.#edge(room, { x: sign, y: sign }));
    return rooms.every((room) => shows(room, -1) && shows(room, 1));
  }

  /** A corridor may run on to rows outside the extent, which are taken to have low gutters. */
  #top(row: number): number {
    const index = row - this.#firstRow;
    const nearest = Math.min(Math.max(index, 0), this.#tops.length - 1);
    return this.#tops[nearest] + (index - nearest) * (this.#boxHeight + 1);
  }

  /** The character of a cell's box that is on this side, or the one `out` steps beyond it. */
  #edge(cell: Point, side: Point, out = 0): Point {
    const { x, y } = this.locate(cell);
    return { x: x + side.x * (HALF + out), y: y + side.y * ((side.y > 0 ? this.#boxHeight - 2 : 1) + out) };
  }

  #line(link: MapLink): void {
    const { sheet, symbols } = this.#pen;
    const corners = link.route.map((point) => this.locate(point));
    const style = this.#pen.lineStyle(link, corners);
    for (const [index, to] of link.route.slice(1).entries()) {
      const from = link.route[index];
      if (from.x === to.x || from.y === to.y) sheet.line(corners[index], corners[index + 1], ...style);
      else {
        const points = this.#diagonal(from, to);
        for (let next = 1; next < points.length; next++) sheet.slope(points[next - 1], points[next], ...style);
      }
    }
    // Where two diagonals meet, the strokes would read as a crossing.
    link.route.slice(1, -1).forEach((corner, index) => {
      const slants = [link.route[index], link.route[index + 2]].every(({ x, y }) => x !== corner.x && y !== corner.y);
      if (slants) sheet.write(corners[index + 1], symbols.elbow, style[0]);
    });
  }

  /** Steep in the gutters, and shallow from corner to corner of each cell that it crosses. */
  #diagonal(from: Point, to: Point): Point[] {
    const side = { x: Math.sign(to.x - from.x), y: Math.sign(to.y - from.y) };
    const points = [this.locate(from)];
    for (let step = 0; step <= 2 * Math.abs(to.x - from.x); step++) {
      const at = { x: from.x + (side.x * step) / 2, y: from.y + (side.y * step) / 2 };
      if (!Number.isInteger(at.x)) continue;
      if (step > 0) points.push(this.#edge(at, { x: -side.x, y: -side.y }));
      if (at.x !== to.x) points.push(this.#edge(at, side));
    }
    return [...points, this.locate(to)];
  }

  #box(room: MapRoom): void {
    const pen = this.#pen;
    const { sheet, words } = pen;
    const { x, y } = this.#edge(room, { x: -1, y: -1 });
    const [frame, nameInk] = [pen.symbols.frames[room.state], ROOM_INKS[room.state]];
    const kindInk = pen.kindInk(room, this.locate(room));
    const colour = room.state === 'current' ? nameInk : (kindInk ?? nameInk);
    const [names, last] = [this.#names.get(room.name) as string[], this.#boxHeight - 1];
    sheet.write({ x, y }, frame[0] + frame[4].repeat(NAME_WIDTH) + frame[1], colour);
    for (let line = 1; line < last; line++) {
      const name = names[line - 1] ?? '';
      const spare = NAME_WIDTH - widthOf(name);
      const padded = ' '.repeat(spare >> 1) + name + ' '.repeat(spare - (spare >> 1));
      sheet.write({ x, y: y + line }, frame[5], colour);
      sheet.write({ x: x + 1, y: y + line }, padded, nameInk);
      sheet.write({ x: x + BOX_WIDTH - 1, y: y + line }, frame[5], colour);
    }
    sheet.write({ x, y: y + last }, frame[3] + frame[4].repeat(NAME_WIDTH) + frame[2], colour);
    for (const { side } of this.#scene.ends(room)) {
      if (!side || (side.x && side.y)) continue;
      sheet.write(this.#edge(room, side), frame[side.y ? 7 + side.y : 8 - side.x], colour);
    }

    const people = room.entities.filter(({ kind }) => kind === 'character').length;
    if (room.revealed) pen.symbol({ x: x + 1, y }, frame[4], words.unvisited, colour, frame[0] + frame[4]);
    if (room.state === 'current') pen.symbol({ x: x + 2, y }, '@', words.you, 'yellow');
    if (people > 0) pen.symbol({ x: x + 3, y }, '&', words.character, 'magenta');
    if (room.entities.length > people) pen.symbol({ x: x + 4, y }, '*', words.item, 'cyan');
  }

  /** Up, down, in, out and named exits are marked on the room's frame. */
  #markFrame({ way, room, stub, direction = '', side, door }: End): void {
    const pen = this.#pen;
    const { symbols, words } = pen;
    if (rise(direction)) {
      const { x, y } = this.#edge(room, { x: 1, y: -rise(direction) });
      pen.symbol({ x: x - 2, y }, symbols[direction as 'up' | 'down'], words.direction(direction), 'green');
      if (side) return;
      this.#door({ x: x - 3, y }, door);
      if (way.conditional) pen.symbol({ x: x - 4, y }, symbols.conditional, words.conditional, 'blue');
      if (way.avoid) pen.symbol({ x: x - 5, y }, symbols.avoided, words.avoided, 'red');
      if (stub && stub.area === undefined) pen.symbol({ x: x - 1, y }, '?', destinationOf(stub, words), 'dim');
    } else if (direction === 'in' || direction === 'out' || (direction && !isStandard(direction))) {
      const { x, y } = this.#edge(room, { x: -1, y: 1 });
      const [offset, symbol] = direction === 'in' ? [2, 'I'] : direction === 'out' ? [3, 'O'] : [4, '!'];
      pen.symbol({ x: x + offset, y }, symbol, words.direction(direction), 'green');
    }
  }

  #markSide({ way, link, stub, room, door, doorAt }: End, side: Point): void {
    const pen = this.#pen;
    const { symbols, words } = pen;
    const next = this.#edge(room, side, 1);
    if (!link?.route.length || link.shape === 'loop') {
      // With no line to bear them, these marks go on the frame.
      const edge = this.#edge(room, side);
      if (way.conditional) pen.symbol(edge, symbols.conditional, words.conditional, 'blue');
      if (way.avoid) pen.symbol(edge, symbols.avoided, words.avoided, 'red');
      this.#door(edge, door);
    } else if (doorAt === 'middle') this.#door(this.#middle(room, side), door);
    else if (doorAt) this.#door(next, door);

    if (stub && stub.area === undefined) pen.symbol(this.#free(next, side), '?', destinationOf(stub, words), 'dim');
    if (link?.shape === 'loop') pen.symbol(next, symbols.loop, words.loop, 'blue');
    if (link?.label) {
      const { x, y } = this.#free(next, side);
      pen.symbol({ x: side.x < 0 ? x - link.label.length + 1 : x, y }, link.label, words.stubs, 'cyan', 'a');
    }
    if (link?.oneWay && link.from !== room.id) {
      const arrow = symbols.arrows[4 + side.x + 3 * side.y];
      pen.symbol(link.label ? this.#free(next, side) : next, arrow, words.oneWay, 'blue', symbols.arrows[3]);
    }
  }

  #middle(room: MapRoom, side: Point): Point {
    return this.locate({ x: room.x + side.x / 2, y: room.y + side.y / 2 });
  }

  #door(at: Point, door: SeenRoomDoor | undefined): void {
    const { symbols, words } = this.#pen;
    if (door) this.#pen.symbol(at, symbols.doors[door.state], words.door(door.state), DOOR_INKS[door.state]);
  }

  /** Marks an avoided line once, where its door is not. */
  #cross({ way, link, room, side, doorAt, door }: End): void {
    if (!side || way.from !== room.id || (link?.shape !== 'straight' && link?.shape !== 'bent')) return;
    const at = door && doorAt === 'middle' ? this.#edge(room, side, 1) : this.#middle(room, side);
    this.#pen.symbol(at, this.#pen.symbols.avoided, this.#pen.words.avoided, 'red');
  }

  /** Writes the name of the area that an exit leads to, or where that does not fit, a number for the key. */
  #signpost({ way, room, side: given }: End, area: string): void {
    const pen = this.#pen;
    const side = given ?? { x: 0, y: -rise(way.direction) };
    const next = this.#edge(room, side, 1);
    if (!pen.sheet.shows(next)) return;
    // A sign for stairs begins at their arrow. Others are centred on their exit, or run away from the room.
    const spots = (width: number) => {
      const x = !given ? next.x + HALF - 2 : next.x - (side.x > 0 ? 0 : side.x < 0 ? width - 1 : width >> 1);
      if (!side.y) return [0, 1, -1].map((down) => ({ x, y: next.y + down }));
      const aside = side.x || !given ? [] : [next.x + 1, next.x - width].map((x) => ({ x, y: next.y }));
      return [{ x, y: next.y }, ...aside, { x, y: next.y + side.y }];
    };
    const spotFor = (text: string) => spots(widthOf(text)).find((spot) => pen.sheet.isFree(spot, widthOf(text)));
    const name = `[${pen.areaName(area)}]`;
    const text = spotFor(name) ? name : pen.areaSign(area, (number) => `[${number}]`);
    pen.sheet.write(spotFor(text) ?? spots(text.length)[0], text, 'cyan');
  }

  /** Where a side has both a corridor and a stub, the label goes beside the corridor. */
  #free(at: Point, side: Point): Point {
    const along = side.y ? { x: side.x ? -side.x : 1, y: 0 } : { x: 0, y: 1 };
    const spots = [0, 1, side.y && side.x ? 2 : -1].map((step) => ({
      x: at.x + along.x * step,
      y: at.y + along.y * step,
    }));
    return spots.find((spot) => !this.#pen.sheet.at(spot)) ?? at;
  }
}
