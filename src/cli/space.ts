import type { Json } from '../core/json.js';
import type { ThemeName } from '../draw/theme.js';
import type { LoadOptions } from '../formats/index.js';

/** The flags as given, by their names in camel case. */
export type Flags = Readonly<Record<string, unknown>>;

/** A flag as commander writes it, and its help: `['--floor <n>', 'the floor to draw']`. A repeatable one gives a list. */
export type Flag = readonly [syntax: string, help: string, repeatable?: true];

/** What the output can show. It can be passed on as `TextOptions`. */
export interface Terminal {
  readonly colour: boolean;
  readonly ascii: boolean;
  /** Undefined when the output is not a terminal. They follow resizes, so read them when drawing. */
  readonly columns?: number;
  readonly rows?: number;
}

export interface RenderRequest {
  readonly format: 'text' | 'svg';
  readonly theme: ThemeName;
  /** Whether `--all` was given. */
  readonly all: boolean;
  readonly flags: Flags;
  readonly terminal: Terminal;
}

export interface Reply {
  /** What to print. Users' text in it has been through `safeText`. */
  readonly text?: string;
  /** Whether the world is not as it was. */
  readonly changed?: boolean;
  readonly quit?: boolean;
}

/** A game that reads lines. On a terminal the player gets a prompt; from a pipe only the replies are printed. */
export interface LineGame {
  readonly input: 'lines';
  /** Printed first. */
  intro(): string;
  /** The prompt, which may begin with a status line. */
  prompt(): string;
  handle(line: string): Reply;
}

/** A game that fills the terminal and reads single keys. From a pipe, the replies and the last screen are printed. */
export interface KeyGame {
  readonly input: 'keys';
  screen(): string;
  /** The keys that a line from a pipe stands for. */
  keysOf(line: string): readonly string[];
  /** `key` is a character, or a name such as 'up'. */
  handle(key: string): Reply;
  /** Plays on with a move of many turns that a key began. Undefined once there is none. The next key ends it. */
  proceed(): Reply | undefined;
}

export type Game = LineGame | KeyGame;

/** What the command does with one kind of level. */
export interface Space<Level, World = unknown> {
  /** Levels that can be named in place of a file, as in `fogline play manor`. A file of that name wins. */
  readonly builtIn?: Readonly<Record<string, () => Level>>;
  /**
   * Its own flags; those under `load` go on every command. Spaces may share one. A flag that is given with a level of
   * a kind that lacks it is bad usage.
   */
  readonly flags?: Partial<Record<'load' | 'render' | 'play' | 'inspect', readonly Flag[]>>;
  /** What its `load` flags mean to `loadLevel`. */
  loadOptions?(flags: Flags): LoadOptions;
  /** Printed as JSON, or as a `name: value` line each. The shell adds the file, format, kind and notes. */
  inspect(level: Level, flags: Flags): Readonly<Record<string, Json | undefined>>;
  /** The formats that `render` can write, the default first. */
  readonly formats: readonly RenderRequest['format'][];
  render(level: Level, request: RenderRequest): string;
  /** All of a game's state is in its world, so `start` can as well be given one that was saved. */
  readonly play?: {
    newWorld(level: Level, flags: Flags): World;
    start(world: World, terminal: Terminal, flags: Flags): Game;
  };
}
