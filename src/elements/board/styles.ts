import { css } from 'lit';

export const styles = css`
  :host { height: 480px; overflow: hidden; background: var(--_ground); }
  .map { position: absolute; inset: 0; width: 100%; height: 100%; }
  svg * { pointer-events: none; }
  svg .hit, svg [data-handle] { pointer-events: visiblePainted; cursor: pointer; }
  svg [data-handle] { cursor: grab; }
  svg :focus { outline: none; }
  [data-handle]:focus-visible { stroke: var(--_focus); }
  .hit { transition: opacity 120ms; }
  [data-hover] .hit { opacity: 0.3; }
  [role='button']:focus-visible .hit { opacity: 0.65; }
  .leaf { transform: rotate(0deg) scale(1, 1); transition: transform 450ms ease-in-out; }
  .door .leaf { transition-duration: 250ms; }
  .door[data-state='open'] .leaf { transform: rotate(0deg) scale(0.2, 1); }
  .rotating-door[data-state='open'] .leaf { transform: rotate(90deg) scale(1, 1); }
  .slab { transition: fill 450ms, fill-opacity 450ms; }
  .cloud { transition: opacity 300ms; }
  .controls { position: absolute; top: 8px; right: 8px; display: grid; gap: 4px; }
  button { display: grid; place-items: center; padding: 0; }
  button svg { width: 16px; fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; }
  .notice {
    position: absolute; left: 50%; bottom: 12px; translate: -50%; width: max-content; max-width: 92%; margin: 0;
    padding: 6px 12px; border: 1px solid var(--_border); border-radius: 8px; background: var(--_panel);
    pointer-events: none;
  }
  .notice:empty { opacity: 0; }
`;

export const editorStyles = css`
  :host([editing]) { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); }
  :host([editing]) :is(.map, .controls) { grid-area: 2 / 1; }
  :host([tool]) .map { cursor: crosshair; }
  .palette {
    display: grid; grid-template-columns: repeat(auto-fit, minmax(48px, 1fr)); gap: 2px; padding: 3px;
    border-bottom: 1px solid var(--_border); background: var(--_panel);
  }
  .palette button { align-content: start; padding: 3px 0; border-color: transparent; font-size: 11px; line-height: 1.1; }
  .palette svg { width: 22px; stroke-width: 1.8; stroke-linejoin: round; }
  button[aria-pressed='true'] { border-color: var(--_player); background: var(--_player); color: var(--_ground); }
  .inspector, .tip {
    position: absolute; left: 50%; bottom: 8px; translate: -50%; width: max-content; max-width: calc(100% - 16px);
    margin: 0; border: 1px solid var(--_border); border-radius: 10px; background: var(--_panel);
  }
  .tip { padding: 4px 10px; font-size: 13px; text-align: center; pointer-events: none; }
  .inspector { display: flex; align-items: center; gap: 6px; padding: 5px 5px 5px 12px; }
  .inspector button { padding: 0 10px; white-space: nowrap; }
  .inspector input {
    min-width: 0; height: 36px; padding: 0 8px; border: 1px solid var(--_border); border-radius: 8px;
    background: var(--_ground); color: inherit; font: inherit;
  }
  .inspector [type='color'] { flex: none; width: 36px; padding: 2px 4px; cursor: pointer; }
  .notice:has(~ .inspector) { bottom: 64px; }
`;
