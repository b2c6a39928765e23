import { FoglineError, quote } from '../core/errors.js';
import { ACTION_KEYS, goalOf, guardInSight, heroOf, PLAYER, progressOf, step, WALK_KEYS } from '../demos/dungeon.js';
import { DUNGEON_LOOKS } from '../demos/dungeon-level.js';
import { gridToText } from '../draw/grid/index.js';
import { ink } from '../draw/terminal.js';
import type { GridView, GridWorld } from '../grid/index.js';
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
    r: 'scroll read',
    c: 'close',
    N: 'new restart',
    t: 'truth',
    m: 'map look',
    '?': 'help',
    q: 'quit exit',
  }).flatMap(([key, words]) => words.split(' ').map((word) => [word, key])),
);

const HELP = 'arrows/wasd walk  . wait  r scroll  c close  t truth  N new run  ? help  q quit';
const LEGEND = '@ you  + door  H gate  = window  ~ water  G guard  K key  ? scroll  $ crown';
/** The columns and rows of map that a pipe gets. */
const PIPED = { columns: 79, rows: 41 };

/** The dungeon's rules, on any grid, in a terminal. */
export class GridGame implements KeyGame {
  readonly input = 'keys';
  readonly #world: GridWorld;
  readonly #terminal: Terminal;
  #news: string;
  #truth = false;
  #asking = false;

  constructor(world: GridWorld, terminal: Terminal) {
    this.#world = world;
    this.#terminal = terminal;
    this.#news = goalOf(world);
  }

  keysOf(line: string): string[] {
    const isKey = (key: string) => WALK_KEYS.has(key) || ACTION_KEYS.has(key) || 'tm?q'.includes(key);
    return line.split(/[\s,]+/).flatMap((word) => {
      if (word.toLowerCase() === 'go') return [];
      const keys = [...(WORDS.get(word.toLowerCase()) ?? word)];
      // A pipe is not asked whether it means it.
      if (keys.every(isKey)) return keys.map((key) => (key === 'N' ? 'new' : key));
      const hint = 'Use north, south, east, west, ne, nw, se, sw, wait, scroll, close, new, truth, map or quit.';
      throw new FoglineError('bad-argument', `Unknown move ${quote(word)}. ${hint}`);
    });
  }

  handle(name: string): Reply {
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
    const by = WALK_KEYS.get(key);
    const outcome = by ? step(this.#world, by) : ACTION_KEYS.get(key)?.(this.#world);
    this.#news = key === '?' ? LEGEND : (outcome?.news.join(' ') ?? '');
    return { text: this.#news, changed: outcome?.changed };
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
      guardInSight(world) && 'Seen by the guard',
      won && 'Won',
      this.#truth && 'THE TRUTH',
    ];
    const status = ink(facts.filter(Boolean).join('   '), 'bold', this.#terminal);
    const view = this.#truth ? world.overview() : world.view(PLAYER);
    if (!columns || !rows) return `${this.#known(view)}\n${status}`;

    const height = Math.max(1, rows - 3);
    const minimap = this.#minimap(
      Math.min(world.options.mapRadius, Math.floor((height - 3) / 2), Math.floor(columns / 6) - 2),
    );
    const width = Math.max(1, Math.floor((columns - (minimap.length && minimap.length + 1)) / 2));
    const box = { x: x - (width >> 1), y: y - (height >> 1), width, height };
    const map = this.#draw(view, { box, wide: true }).map((line, row) => `${line} ${minimap[row] ?? ''}`.trimEnd());
    return [status, ...map, this.#news.slice(0, columns), ink(HELP.slice(0, columns), 'dim', this.#terminal)]
      .slice(0, rows)
      .join('\n');
  }

  #draw(view: GridView, options: Parameters<typeof gridToText>[1]): string[] {
    const { colour, ascii } = this.#terminal;
    return gridToText(view, { ...options, colour, ascii, looks: DUNGEON_LOOKS }).split('\n');
  }

  /** All that is known, or as much of it around the hero as suits a page. */
  #known(view: GridView): string {
    const hero = heroOf(this.#world);
    const known = view.bounds() ?? { x: hero.x, y: hero.y, width: 1, height: 1 };
    const [width, height] = [Math.min(known.width, PIPED.columns), Math.min(known.height, PIPED.rows)];
    const x = Math.max(known.x, Math.min(hero.x - (width >> 1), known.x + known.width - width));
    const y = Math.max(known.y, Math.min(hero.y - (height >> 1), known.y + known.height - height));
    return this.#draw(view, { box: { x, y, width, height } })
      .map((line) => line.trimEnd())
      .join('\n');
  }

  /** A framed square: as many rows as columns. Nothing if there is no room. */
  #minimap(radius: number): string[] {
    if (radius < 0) return [];
    const [across, down, ...corners] = this.#terminal.ascii ? '-|++++' : '─│┌┐└┘';
    const frame = (text: string) => ink(text, 'grey', this.#terminal);
    const rule = across.repeat(2 * radius + 1);
    const lines = this.#draw(this.#world.view(PLAYER), { centre: heroOf(this.#world), radius, outside: '/' });
    return [
      frame(corners[0] + rule + corners[1]),
      ...lines.map((line) => frame(down) + line + frame(down)),
      frame(corners[2] + rule + corners[3]),
    ];
  }
}
