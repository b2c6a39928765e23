import { checkObject, checkOneOf, refuse } from '../core/check.js';

const dark = {
  /** Behind everything, and what has never been seen. */
  ground: '#0e1218',
  /** Cards, bars and buttons. */
  panel: '#171e28',
  /** The edges of panels. */
  border: '#2c3747',
  text: '#e8ecf2',
  /** Text that matters less. */
  muted: '#9aa7b8',
  /** Links between rooms. */
  corridor: '#46708a',
  visited: '#cfd6e0',
  /** The player and the current room. */
  player: '#e6c34a',
  /** What is known of, but not yet explored. Draw it dashed. */
  unexplored: '#3a4655',
  floor: '#39434f',
  /** A grid's floor, warm against the walls as if by torchlight. */
  paving: '#6e614b',
  wall: '#8794a6',
  door: '#d08c4a',
  locked: '#e5695e',
  water: '#2f6f9f',
  sea: '#1f4f7a',
  grass: '#5c8a48',
  forest: '#2f6238',
  hills: '#9a9156',
  mountains: '#7d7f88',
  gold: '#ffd34d',
  /** Other players' entities. */
  enemy: '#f0776c',
  /** Paths, selections and markers. */
  accent: '#6cc4f0',
  /** The keyboard's focus ring. */
  focus: '#9ad8ff',
};

/** The colours of every picture. In an element, each is the custom property `--fog-NAME`. */
export type Theme = Readonly<typeof dark>;
export type ThemeName = 'dark' | 'light';
/** A theme's name, or the colours that differ from the dark one. */
export type ThemeOption = ThemeName | Partial<Palette>;

/** A theme with the colours of a dark world. They are not in `Theme`, so that a game's own theme need not have them. */
export interface Palette extends Theme {
  /** What takes the place of `ground` behind a dark grid. Unless it is given, it is `ground` in the dark theme. */
  readonly gloom: string;
  /** What lies over a place that is in sight but unlit. */
  readonly night: string;
  /** A light that has no colour of its own. */
  readonly torch: string;
}

const light: Theme = {
  ground: '#f3efe6',
  panel: '#fffdf8',
  border: '#d3ccbc',
  text: '#1d242e',
  muted: '#565f6c',
  corridor: '#3f6a85',
  visited: '#3b4756',
  player: '#8a6200',
  unexplored: '#9aa1ab',
  floor: '#dccfb2',
  paving: '#dcc9a0',
  wall: '#566173',
  door: '#a35a17',
  locked: '#b8332a',
  water: '#6aaad6',
  sea: '#5e9fd0',
  grass: '#9cc579',
  forest: '#4f9152',
  hills: '#c9b873',
  mountains: '#9a9ba3',
  gold: '#f5b400',
  enemy: '#b8332a',
  accent: '#0b649c',
  focus: '#0b57d0',
};

export const palettes: Readonly<Record<ThemeName, Palette>> = {
  dark: { ...dark, gloom: dark.ground, night: '#0e1833', torch: '#ffa94d' },
  light: { ...light, gloom: '#22263a', night: '#626c96', torch: '#ffc35c' },
};

/** The built-in palettes. `text`, `muted`, `player`, `enemy` and `accent` are legible on `ground` and `panel`. */
export const themes: Readonly<Record<ThemeName, Theme>> = palettes;

/** The colours for a drawing function's `theme` option: `const { ground, wall } = resolveTheme(options.theme)`. */
export function resolveTheme(theme: ThemeOption = 'dark'): Palette {
  if (typeof theme === 'string') return palettes[checkOneOf<ThemeName>(theme, ['dark', 'light'], 'The theme')];
  for (const [name, colour] of Object.entries(checkObject(theme, 'The theme', Object.keys(palettes.dark)))) {
    if (typeof colour !== 'string') refuse(`The colour "${name}"`, 'a string', colour);
  }
  return { ...palettes.dark, gloom: theme.ground ?? dark.ground, ...theme };
}
