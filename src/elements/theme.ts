import { css, unsafeCSS } from 'lit';
import { type Palette, palettes, resolveTheme, type ThemeOption } from '../draw/theme.js';

const NAMES = Object.keys(palettes.dark) as (keyof Palette)[];

const defaults = (theme: Palette) =>
  unsafeCSS(NAMES.map((name) => `--_${name}: var(--fog-${name}, ${theme[name]});`).join(''));

/**
 * What every element starts from: `static styles = [themeStyles, css`...`]`. In its own CSS an element writes
 * `var(--_wall)`, which is the page's `--fog-wall`, or else that of its `theme` attribute.
 */
export const themeStyles = css`
  :host {
    ${defaults({ ...palettes.dark, gloom: 'var(--_ground)' })}
    display: block;
    position: relative;
    box-sizing: border-box;
    color: var(--_text);
    font: var(--fog-font, 14px/1.4 system-ui, sans-serif);
  }
  :host([theme='light']) { ${defaults(palettes.light)} }
  :host([hidden]), [hidden] { display: none !important; }
  * { box-sizing: border-box; }
  :focus-visible { outline: 2px solid var(--_focus); outline-offset: -2px; }
  button {
    min-width: 36px;
    min-height: 36px;
    padding: 0 10px;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_panel);
    color: var(--_text);
    font: inherit;
    cursor: pointer;
  }
  button:hover:enabled { border-color: var(--_accent); }
  button:disabled { opacity: 0.55; cursor: default; }
  .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  @media (prefers-reduced-motion: reduce) {
    * { transition-duration: 0s !important; animation-duration: 0s !important; }
  }
`;

/** Sets every `--fog-*` colour on `root`, and so for all elements inside it. */
export function applyTheme(root: ElementCSSInlineStyle, theme: ThemeOption): void {
  const colours = resolveTheme(theme);
  for (const name of NAMES) root.style.setProperty(`--fog-${name}`, colours[name]);
}

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * The colours for a canvas, which cannot read custom properties by itself. Put `probe.element` in a shadow root that
 * has `themeStyles`; `probe.read()` gives the theme, and `onChange` is called whatever changed it.
 */
export class ThemeProbe {
  readonly element = document.createElement('div');

  constructor(onChange: () => void) {
    this.element.style.cssText = 'position: absolute; visibility: hidden';
    for (const name of NAMES) {
      // No event tells of a custom property's change, but the transition that it starts does.
      const swatch = this.element.appendChild(document.createElement('i'));
      swatch.style.cssText = `color: var(--_${name}); transition: color 1ms !important`;
    }
    this.element.addEventListener('transitionend', onChange);
  }

  read(): Palette {
    const colour = (index: number) => getComputedStyle(this.element.children[index]).color;
    const colours = NAMES.map((name, index) => [name, colour(index) || palettes.dark[name]]);
    return Object.fromEntries(colours) as Record<keyof Palette, string>;
  }
}
