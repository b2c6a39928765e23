import { FoglineError, quote } from '../core/errors.js';
import {
  ACTION_KEYS,
  EXPLORE_KEY,
  goalOf,
  guardInSight,
  hasPointyHexes,
  startNews,
  step,
  WALK_KEYS,
} from '../demos/dungeon.js';
import { DUNGEON_LOOKS } from '../demos/dungeon-level.js';
import { heroOf, PLAYER, progressOf } from '../demos/dungeon-state.js';
import { explore, type Journey } from '../demos/dungeon-travel.js';
import { findsOf } from '../demos/dungeon-wing.js';
import { gridToText } from '../draw/grid/index.js';
import { ink } from '../draw/terminal.js';
import type { GridLevel, GridView, GridWorld } from '../grid/index.js';
import type { KeyGame, Reply, Terminal } from './space.js';

/** The words that a pipe may use, and the names of special keys, each with the key that it stands for. */
const WORDS = new Map(
  Object.entries({
    k: 'up north',
    j: 'down south',
    h: 'left west',
    l: 'right east',
    y: 'northwest nw home',
    u: 'northeast ne pageup',
    b: 'southwest sw end',
    n: 'southeast se pagedown',
    '.': 'wait',
    x: 'explore',
    p: 'potion drink',
    r: 'scroll read',
    c: 'close',
    N: 'new restart',
    t: 'truth',
    m: 'map look',
    '?': 'help',
    q: 'quit exit',
  }).flatMap(([key, words]) => words.split(' ').map((word) => [word, key])),
);

const HELP = 'arrows/wasd walk  x explore  p potion  r scroll  t truth  ? help  q quit';
const HEX_HELP = {
  pointy: 'y NW  u NE  h W  l E  b SW  n SE  x explore  t truth  ? help  q quit',
  flat: 'y NW  k N  u NE  b SW  j S  n SE  x explore  t truth  ? help  q quit',
};
const LEGEND = [
  '@ you  G guard  T thief  + door  H gate  = window',
  'K key  ? scroll  ! potion  ( torch  $ crown',
  '~ water  i torch on a wall  & brazier',
].join('\n');
const OTHER_KEYS = '. wait  c close a door  N new run';
/** The columns and rows of map that a pipe gets. */
const PIPED = { columns: 79, rows: 41 };

/** The columns and lines that `gridToText` gives a cell, and the columns that it adds for pushed rows. */
function textCell(level: GridLevel, wide: boolean) {
  if (!level.hex) return { columns: wide ? 2 : 1, lines: 1, indent: 0 };
  return hasPointyHexes(level) ? { columns: 2, lines: 1, indent: 1 } : { columns: 3, lines: 2, indent: 0 };
}

/** How many cells fit in so many columns and lines. There is always one. */
function cellsIn(level: GridLevel, columns: number, lines: number, wide = false) {
  const cell = textCell(level, wide);
  const width = Math.floor((columns - cell.indent) / cell.columns);
  return { width: Math.max(1, width), height: Math.max(1, Math.floor(lines / cell.lines)) };
}

/** Breaks ASCII text at spaces into lines that fit. There is always one. */
function wrap(text: string, columns: number): string[] {
  return text.match(new RegExp(`\\S.{0,${columns - 1}}(?= |$)|\\S{${columns}}`, 'gm')) ?? [''];
}

/** The dungeon's rules, on any grid, in a terminal. */
export class GridGame implements KeyGame {
  readonly input = 'keys';
  readonly #world: GridWorld;
  readonly #terminal: Terminal;
  #news: string;
  #truth = false;
  #asking = false;
  #exploring: Journey | undefined;

  constructor(world: GridWorld, terminal: Terminal) {
    this.#world = world;
    this.#terminal = terminal;
    const why = startNews(world);
    // On a narrow screen it would cover the hero. The command has also told it as a note.
    this.#news = why && why.length < 1.5 * (terminal.columns ?? 0) ? why : goalOf(world);
  }

  keysOf(line: string): string[] {
    const isKey = (key: string) => WALK_KEYS.has(key) || ACTION_KEYS.has(key) || `${EXPLORE_KEY}tm?q`.includes(key);
    return line.split(/[\s,]+/).flatMap((word) => {
      if (word.toLowerCase() === 'go') return [];
      const keys = [...(WORDS.get(word.toLowerCase()) ?? word)];
      // A pipe is not asked whether it means it.
      if (keys.every(isKey)) return keys.map((key) => (key === 'N' ? 'new' : key));
      const hint =
        'Use north, south, east, west, ne, nw, se, sw, wait, explore, potion, scroll, close, new, truth, map or quit.';
      throw new FoglineError('bad-argument', `Unknown move ${quote(word)}. ${hint}`);
    });
  }

  handle(name: string): Reply {
    this.#exploring = undefined;
    const confirmed = this.#asking && (name === 'return' || name === 'enter');
    // A terminal cannot tell Shift+N from the step `n` under Caps Lock.
    this.#asking = name === 'N' && progressOf(this.#world).turn > 0;
    if (this.#asking) {
      this.#news = 'End this run and start anew? Enter: yes. Other keys: no.';
      return {};
    }
    const key = confirmed ? 'N' : (WORDS.get(name) ?? name);
    if (key === 'q') return { quit: true };
    if (key === 'm') return { text: this.screen() };
    if (key === 't') this.#truth = !this.#truth;
    if (key === EXPLORE_KEY) this.#exploring = explore(this.#world);
    const by = WALK_KEYS.get(key);
    const outcome = by ? step(this.#world, by) : ACTION_KEYS.get(key)?.(this.#world);
    this.#news = key === '?' ? this.#legend() : (outcome?.news.join(' ') ?? '');
    return { text: this.#news, changed: outcome?.changed };
  }

  proceed(): Reply | undefined {
    const outcome = this.#exploring?.next().value;
    if (!outcome) return undefined;
    const text = outcome.news.join(' ');
    // The turns go by too fast to read, so news stays until there is more.
    this.#news = text || this.#news;
    return { text, changed: outcome.changed };
  }

  screen(): string {
    const world = this.#world;
    const { columns, rows } = this.#terminal;
    const { x, y } = heroOf(world);
    const { turn, keys, won } = progressOf(world);
    const facts = [
      `Turn ${turn}`,
      `At ${x},${y}`,
      keys && `Keys ${keys}`,
      ...findsOf(world),
      guardInSight(world) && 'Seen by the guard',
      won && 'Won',
      this.#truth && 'THE TRUTH',
    ];
    const status = ink(facts.filter(Boolean).join('   '), 'bold', this.#terminal);
    const view = this.#truth ? world.overview() : world.view(PLAYER);
    if (!columns || !rows) return `${this.#known(view)}\n${status}`;

    const height = Math.max(1, rows - 3);
    const minimap = this.#minimap(Math.floor(columns / 3) - 1, height);
    const size = cellsIn(world.level, columns - (minimap.width && minimap.width + 1), height, true);
    const box = { x: x - (size.width >> 1), y: y - (size.height >> 1), ...size };
    const lines = this.#draw(view, { box, wide: true });
    const map = Array.from({ length: height }, (_, row) =>
      `${lines[row] ?? ' '.repeat(size.width * textCell(world.level, true).columns)} ${minimap.lines[row] ?? ''}`.trimEnd(),
    );
    // News of several lines covers the foot of the map, so that the map does not jump.
    const news = wrap(this.#news, columns).slice(0, height + 1);
    const help = ink(this.#help().slice(0, columns), 'dim', this.#terminal);
    return [status, ...map.slice(0, height + 1 - news.length), ...news, help].slice(0, rows).join('\n');
  }

  #help(): string {
    const { level } = this.#world;
    return level.hex ? HEX_HELP[hasPointyHexes(level) ? 'pointy' : 'flat'] : HELP;
  }

  #legend(): string {
    if (!this.#world.level.hex) return `${LEGEND}\nyubn diagonals  ${OTHER_KEYS}`;
    return `${LEGEND}\n${this.#help()}\narrows/wasd walk too  r scroll  ${OTHER_KEYS}`;
  }

  #draw(view: GridView, options: Parameters<typeof gridToText>[1]): string[] {
    const { colour, ascii } = this.#terminal;
    return gridToText(view, { ...options, colour, ascii, looks: DUNGEON_LOOKS }).split('\n');
  }

  /** All that is known, or as much of it around the hero as suits a page. */
  #known(view: GridView): string {
    const hero = heroOf(this.#world);
    const known = view.bounds() ?? { x: hero.x, y: hero.y, width: 1, height: 1 };
    const page = cellsIn(this.#world.level, PIPED.columns, PIPED.rows);
    const [width, height] = [Math.min(known.width, page.width), Math.min(known.height, page.height)];
    const x = Math.max(known.x, Math.min(hero.x - (width >> 1), known.x + known.width - width));
    const y = Math.max(known.y, Math.min(hero.y - (height >> 1), known.y + known.height - height));
    return this.#draw(view, { box: { x, y, width, height } })
      .map((line) => line.trimEnd())
      .join('\n');
  }

  /** A framed square of cells around the hero, within so many columns and rows. Nothing if there is no room. */
  #minimap(columns: number, rows: number): { lines: string[]; width: number } {
    const cell = textCell(this.#world.level, false);
    const side = Math.min((columns - 2 - cell.indent) / cell.columns, (rows - 2) / cell.lines);
    const radius = Math.min(this.#world.options.mapRadius, Math.floor((side - 1) / 2));
    if (radius < 0) return { lines: [], width: 0 };
    const inside = (2 * radius + 1) * cell.columns + cell.indent;
    const [across, down, ...corners] = this.#terminal.ascii ? '-|++++' : '─│┌┐└┘';
    const frame = (text: string) => ink(text, 'grey', this.#terminal);
    const rule = across.repeat(inside);
    const lines = this.#draw(this.#world.view(PLAYER), { centre: heroOf(this.#world), radius, outside: '/' });
    const framed = [
      frame(corners[0] + rule + corners[1]),
      ...lines.map((line) => frame(down) + line + frame(down)),
      frame(corners[2] + rule + corners[3]),
    ];
    return { lines: framed, width: inside + 2 };
  }
}
