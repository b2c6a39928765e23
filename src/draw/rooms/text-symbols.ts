// What the two text pictures share: their symbols, and the key that explains those that were drawn.
import type { Point } from '../../core/point.js';
import type { MapLink, MapRoom } from '../../rooms/map/map.js';
import type { Box } from '../svg.js';
import { type Ink, safeText, type TextOptions } from '../terminal.js';
import { inkOf, kindColours } from './kinds.js';
import type { Scene } from './scene.js';
import { type LineStyle, Sheet } from './sheet.js';
import type { Words } from './words.js';

// A frame is its corners, clockwise from the top left, its two edges, then where a corridor meets each side.
const SYMBOLS = {
  unicode: {
    frames: { visited: '╭╮╯╰─│┴├┬┤', current: '╔╗╝╚═║╧╟╤╢', known: '╭╮╯╰╌╎╌╎╌╎' },
    squares: { visited: '■', revealed: '□', stairs: '↕' },
    arrows: '↘↓↙→ ←↗↑↖',
    doors: { open: '□', closed: '■', locked: '▣' },
    up: '▲',
    down: '▼',
    loop: '↺',
    elbow: '•',
    conditional: '┅',
    avoided: '×',
  },
  ascii: {
    frames: { visited: '++++-|-|-|', current: '####=#=#=#', known: "..''.:.:.:" },
    squares: { visited: '#', revealed: 'o', stairs: '=' },
    arrows: 'vvv> <^^^',
    doors: { open: "'", closed: 'D', locked: 'L' },
    up: '^',
    down: 'v',
    loop: '%',
    elbow: '+',
    conditional: '~',
    avoided: 'x',
  },
};

/** One floor in characters, with names or in small squares. */
export interface TextPicture {
  /** All that there is to draw. */
  readonly bounds: Box;
  /** The character at a point of a route. */
  locate(cell: Point): Point;
  /** Returns whether every room is in the pen's window. */
  draw(pen: Pen): boolean;
}

/** A sheet, and the key to what has been drawn on it. */
export class Pen {
  readonly sheet: Sheet;
  readonly symbols: typeof SYMBOLS.unicode;
  readonly words: Words;
  readonly #scene: Scene;
  readonly #options: TextOptions;
  readonly #kindColours: Map<string, string>;
  readonly #meanings = new Set<string>();
  readonly #areas = new Map<string, string>();
  readonly #kinds = new Map<string, Ink>();

  constructor(scene: Scene, window: Box, words: Words, options: TextOptions) {
    this.sheet = new Sheet(window, options);
    this.symbols = SYMBOLS[options.ascii ? 'ascii' : 'unicode'];
    this.words = words;
    this.#scene = scene;
    this.#options = options;
    this.#kindColours = options.colour ? kindColours(scene) : new Map();
  }

  /** The areas come first, since nothing else says what their numbers mean. */
  get key(): { text: string; ink: Ink }[] {
    const kinds = [...this.#kindColours.keys()].filter((kind) => this.#kinds.has(kind));
    return [
      ...[...this.#areas].map(([area, sign]) => ({ text: `${sign} ${this.areaName(area)}`, ink: 'dim' as const })),
      ...[...this.#meanings].sort().map((text) => ({ text, ink: 'dim' as const })),
      ...kinds.map((kind) => ({ text: this.#clean(this.words.kind(kind)), ink: this.#kinds.get(kind) as Ink })),
    ];
  }

  symbol(at: Point, symbol: string, meaning: string, colour: Ink | undefined, listedAs = symbol): void {
    this.sheet.write(at, symbol, colour);
    if (this.sheet.shows(at)) this.#meanings.add(this.#clean(`${listedAs} ${meaning}`));
  }

  areaName(area: string): string {
    return this.#clean(this.words.area(area));
  }

  /** A short sign that stands for an area, and is explained in the key. `make` is given its number, from 1. */
  areaSign(area: string, make: (number: number) => string): string {
    if (!this.#areas.has(area)) this.#areas.set(area, make(this.#areas.size + 1));
    return this.#areas.get(area) as string;
  }

  /** The colour of a room's kind, which joins the key if the room, being `at` this place, is in the window. */
  kindInk({ kind }: MapRoom, at: Point): Ink | undefined {
    const colour = kind === undefined ? undefined : this.#kindColours.get(kind);
    if (colour !== undefined && this.sheet.shows(at)) this.#kinds.set(kind as string, inkOf(colour));
    return colour === undefined ? undefined : inkOf(colour);
  }

  /** How to draw a line that passes these points. */
  lineStyle(link: MapLink, points: readonly Point[]): [Ink, LineStyle] {
    const isUnexplored = this.#scene.leadsToUnexplored(link);
    const colour = isUnexplored || link.avoid ? 'dim' : 'blue';
    if (!link.conditional) return [colour, isUnexplored ? 'dotted' : 'solid'];
    if (points.some((at) => this.sheet.shows(at))) {
      this.#meanings.add(this.#clean(`${this.symbols.conditional} ${this.words.conditional}`));
    }
    return [colour, 'dashed'];
  }

  #clean(text: string): string {
    return safeText(text, this.#options);
  }
}
