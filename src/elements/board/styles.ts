import { css } from 'lit';

export const styles = css`
  :host { height: 480px; overflow: hidden; background: var(--_ground); }
  .map { position: absolute; inset: 0; width: 100%; height: 100%; }
  svg * { pointer-events: none; }
  svg .hit, svg [data-handle] { pointer-events: visiblePainted; cursor: pointer; }
  svg [data-handle] { cursor: grab; }
  svg g:focus { outline: none; }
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
