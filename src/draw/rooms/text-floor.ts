import stringWidth from 'string-width';
import type { Point } from '../../core/point.js';
import { isStandard, rise } from '../../rooms/directions.js';
import type { MapLink, MapRoom } from '../../rooms/map/map.js';
import type { Box } from '../svg.js';
import { type Ink, safeText, type TextOptions } from '../terminal.js';
import { type End, extentOf, type Scene, type Storey } from './scene.js';
import { Sheet } from './sheet.js';
import type { RoomWords } from './words.js';

export const NAME_WIDTH = 11;
const BOX_WIDTH = NAME_WIDTH + 2;
const HALF = (BOX_WIDTH - 1) / 2;
const PITCH = BOX_WIDTH + 3;

// A frame is its corners, clockwise from the top left, its two edges, then where a corridor meets each side.
const SYMBOLS = {
  unicode: {
    frames: { visited: '╭╮╯╰─│┴├┬┤', current: '╔╗╝╚═║╧╟╤╢', known: '╭╮╯╰╌╎╌╎╌╎' },
    arrows: '↘↓↙→ ←↗↑↖',
    doors: { open: '□', closed: '■', locked: '▣' },
    up: '▲',
    down: '▼',
    loop: '↺',
    elbow: '•',
  },
  ascii: {
    frames: { visited: '++++-|-|-|', current: '####=#=#=#', known: "..''.:.:.:" },
    arrows: 'vvv> <^^^',
    doors: { open: "'", closed: 'D', locked: 'L' },
    up: '^',
    down: 'v',
    loop: '%',
    elbow: '+',
  },
};
const ROOM_INKS = { current: 'yellow', visited: undefined, known: 'dim' } as const;

/** Draws one floor in characters. */
export class TextFloor {
  /** Each symbol that was drawn, with its meaning. */
  readonly key = new Set<string>();
  /** All that there is to draw. */
  readonly bounds: Box;
  readonly #scene: Scene;
  readonly #storey: Storey;
  readonly #names: (room: MapRoom) => readonly string[];
  readonly #words: RoomWords;
  readonly #options: TextOptions;
  readonly #symbols: typeof SYMBOLS.unicode;
  readonly #boxHeight: number;
  /** The line on which each row of rooms begins, from the row above the first. */
  readonly #tops: number[] = [0];
  readonly #firstRow: number;
  #sheet!: Sheet;

  constructor(
    scene: Scene,
    storey: Storey,
    names: (room: MapRoom) => readonly string[],
    words: RoomWords,
    options: TextOptions,
  ) {
    this.#scene = scene;
    this.#storey = storey;
    this.#names = names;
    this.#words = words;
    this.#options = options;
    this.#symbols = SYMBOLS[options.ascii ? 'ascii' : 'unicode'];
    this.#boxHeight = storey.rooms.some((room) => names(room).length > 1) ? 4 : 3;

    // The gutter between two rows is one line high, or three if it holds more than plain straight corridors.
    const tall = new Set<number>();
    for (const { route } of storey.lines) for (const { y } of route) tall.add(y);
    for (const { link, room, side } of storey.rooms.flatMap((room) => scene.ends(room))) {
      if (side && (link.shape !== 'straight' || link.oneWay || side.x)) tall.add(room.y + side.y / 2);
    }
    const { left, top, right, bottom } = extentOf(storey);
    this.#firstRow = Math.ceil(top) - 1;
    for (let row = this.#firstRow; row <= bottom; row++) {
      this.#tops.push(this.#tops[row - this.#firstRow] + this.#boxHeight + (tall.has(row + 0.5) ? 3 : 1));
    }
    const [x, y] = [Math.ceil(left) * PITCH - 3, this.#boxHeight];
    this.bounds = { x, y, width: (Math.floor(right) + 1) * PITCH - x, height: (this.#tops.at(-1) as number) - y };
  }

  /** Whether the last window left out any of a room. */
  get isCut(): boolean {
    const shows = (room: MapRoom, sign: number) => this.#sheet.shows(this.#edge(room, { x: sign, y: sign }));
    return this.#storey.rooms.some((room) => !shows(room, -1) || !shows(room, 1));
  }

  /** The character at a point of a route. */
  locate({ x, y }: Point): Point {
    const row = Math.floor(y) - this.#firstRow;
    const line = Number.isInteger(y)
      ? this.#tops[row] + 1
      : (this.#tops[row] + this.#boxHeight + this.#tops[row + 1] - 1) / 2;
    return { x: x * PITCH + HALF, y: line };
  }

  draw(window: Box): string[] {
    this.key.clear();
    this.#sheet = new Sheet(window, this.#options);
    const { rooms, lines } = this.#storey;
    for (const link of lines) this.#line(link);
    for (const room of rooms) this.#box(room);
    for (const room of rooms) for (const end of this.#scene.ends(room)) this.#markEnd(end);
    return this.#sheet.toLines();
  }

  /** The character of a cell's box that is on this side, or the one `out` steps beyond it. */
  #edge(cell: Point, side: Point, out = 0): Point {
    const { x, y } = this.locate(cell);
    return { x: x + side.x * (HALF + out), y: y + side.y * ((side.y > 0 ? this.#boxHeight - 2 : 1) + out) };
  }

  #line(link: MapLink): void {
    const unexplored = this.#scene.isUnexplored(link);
    const colour = unexplored ? 'dim' : 'blue';
    link.route.slice(1).forEach((to, index) => {
      const from = link.route[index];
      const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
      if (!dx || !dy) this.#sheet.line(this.locate(from), this.locate(to), colour, unexplored);
      else this.#diagonal(from, to, { x: dx, y: dy }, colour);
    });
    // Where two diagonals meet, the strokes would read as a crossing.
    link.route.slice(1, -1).forEach((corner, index) => {
      const slants = [link.route[index], link.route[index + 2]].every(({ x, y }) => x !== corner.x && y !== corner.y);
      if (slants) this.#sheet.write(this.locate(corner), this.#symbols.elbow, colour);
    });
  }

  /** Steep in the gutters, and shallow from corner to corner of each cell that it crosses. */
  #diagonal(from: Point, to: Point, side: Point, colour: Ink): void {
    const points = [this.locate(from)];
    for (let step = 0; step <= 2 * Math.abs(to.x - from.x); step++) {
      const at = { x: from.x + (side.x * step) / 2, y: from.y + (side.y * step) / 2 };
      if (!Number.isInteger(at.x)) continue;
      if (step > 0) points.push(this.#edge(at, { x: -side.x, y: -side.y }));
      if (at.x !== to.x) points.push(this.#edge(at, side));
    }
    points.push(this.locate(to));
    for (let index = 1; index < points.length; index++) this.#sheet.slope(points[index - 1], points[index], colour);
  }

  #box(room: MapRoom): void {
    const { x, y } = this.#edge(room, { x: -1, y: -1 });
    const [frame, colour] = [this.#symbols.frames[room.state], ROOM_INKS[room.state]];
    const [names, last] = [this.#names(room), this.#boxHeight - 1];
    this.#sheet.write({ x, y }, frame[0] + frame[4].repeat(NAME_WIDTH) + frame[1], colour);
    for (let line = 1; line < last; line++) {
      const name = names[line - 1] ?? '';
      const spare = NAME_WIDTH - stringWidth(name);
      const padded = ' '.repeat(spare >> 1) + name + ' '.repeat(spare - (spare >> 1));
      this.#sheet.write({ x, y: y + line }, frame[5], colour);
      this.#sheet.write({ x: x + 1, y: y + line }, padded, colour);
      this.#sheet.write({ x: x + BOX_WIDTH - 1, y: y + line }, frame[5], colour);
    }
    this.#sheet.write({ x, y: y + last }, frame[3] + frame[4].repeat(NAME_WIDTH) + frame[2], colour);
    for (const { side } of this.#scene.ends(room)) {
      if (!side || (side.x && side.y)) continue;
      this.#sheet.write(this.#edge(room, side), frame[side.y ? 7 + side.y : 8 - side.x], colour);
    }

    const people = room.entities.filter(({ kind }) => kind === 'character').length;
    if (room.state === 'current') this.#symbol({ x: x + 2, y }, '@', this.#words.you, 'yellow');
    if (people > 0) this.#symbol({ x: x + 3, y }, '&', this.#words.character, 'magenta');
    if (room.entities.length > people) this.#symbol({ x: x + 4, y }, '*', this.#words.item, 'cyan');
  }

  #markEnd({ link, room, direction = '', side }: End): void {
    const [symbols, words] = [this.#symbols, this.#words];
    const door = (at: Point) => {
      const state = link.door?.state;
      if (state) this.#symbol(at, symbols.doors[state], words.door(state), state === 'locked' ? 'red' : 'yellow');
    };
    if (rise(direction)) {
      const { x, y } = this.#edge(room, { x: 1, y: -rise(direction) });
      this.#symbol({ x: x - 2, y }, symbols[direction as 'up' | 'down'], words.direction(direction), 'green');
      if (!side) door({ x: x - 3, y });
    } else if (direction === 'in' || direction === 'out' || (direction && !isStandard(direction))) {
      const { x, y } = this.#edge(room, { x: -1, y: 1 });
      const [offset, symbol] = direction === 'in' ? [2, 'I'] : direction === 'out' ? [3, 'O'] : [4, '!'];
      this.#symbol({ x: x + offset, y }, symbol, words.direction(direction), 'green');
    }
    if (!side) return;

    const next = this.#edge(room, side, 1);
    const isFrom = link.from === room.id;
    if (isFrom)
      door(
        link.shape === 'straight'
          ? this.locate({ x: room.x + side.x / 2, y: room.y + side.y / 2 })
          : this.#edge(room, side, link.shape === 'bent' ? 1 : 0),
      );
    if (link.shape === 'loop') this.#symbol(next, symbols.loop, words.loop, 'blue');
    if (link.label) {
      const { x, y } = this.#free(next, side);
      this.#symbol({ x: side.x < 0 ? x - link.label.length + 1 : x, y }, link.label, words.stubs, 'cyan', 'a');
    }
    if (link.oneWay && !isFrom) {
      const arrow = symbols.arrows[4 + side.x + 3 * side.y];
      this.#symbol(link.label ? this.#free(next, side) : next, arrow, words.oneWay, 'blue', symbols.arrows[3]);
    }
  }

  /** Where a side has both a corridor and a stub, the label goes beside the corridor. */
  #free(at: Point, side: Point): Point {
    const along = side.y ? { x: side.x ? -side.x : 1, y: 0 } : { x: 0, y: 1 };
    const spots = [0, 1, side.y && side.x ? 2 : -1].map((step) => ({
      x: at.x + along.x * step,
      y: at.y + along.y * step,
    }));
    return spots.find((spot) => !this.#sheet.at(spot)) ?? at;
  }

  #symbol(at: Point, symbol: string, meaning: string, colour: Ink, listedAs = symbol): void {
    this.#sheet.write(at, symbol, colour);
    if (this.#sheet.shows(at)) this.key.add(safeText(`${listedAs} ${meaning}`, this.#options));
  }
}
