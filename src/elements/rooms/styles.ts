import { css } from 'lit';

export const roomMapStyles = css`
  :host { height: 420px; overflow: hidden; background: var(--_ground); }
  .map { position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; }
  .map.pointing, .room, .sign { cursor: pointer; }
  .room, .sign, .map:not(:focus-visible) { outline: none; }
  .room:hover > rect:first-of-type, .sign:hover rect { stroke: var(--_accent); stroke-width: 2.5; }
  .room:focus-visible > rect:first-of-type, .sign:focus-visible rect { stroke: var(--_focus); stroke-width: 5; }
  .marks { pointer-events: none; }
  [data-sign] { pointer-events: auto; cursor: pointer; }

  .places, .zoom { position: absolute; top: 10px; display: flex; flex-direction: column; gap: 4px; }
  .places {
    left: 10px; align-items: start; max-width: calc(100% - 70px); max-height: calc(100% - 64px); pointer-events: none;
  }
  .places > * { pointer-events: auto; }
  select {
    flex: none; max-width: min(100%, 260px); height: 36px; padding: 0 8px; border: 1px solid var(--_border);
    border-radius: 8px; background: var(--_panel); color: var(--_text); font: inherit; font-weight: 600;
    text-overflow: ellipsis; cursor: pointer;
  }
  select:hover { border-color: var(--_accent); }
  .floors { display: grid; gap: 4px; overflow-y: auto; }
  .floors button { text-align: start; }
  .floors [aria-pressed='true'] { border-color: var(--_player); font-weight: 600; }
  .floors [aria-current]::after { content: ' ●' / ''; color: var(--_player); }
  .zoom { right: 10px; font-size: 18px; }
  .find { position: absolute; left: 10px; bottom: 10px; }
  .zoom button, .find button { display: grid; place-items: center; padding: 0; }

  .kinds {
    position: absolute; right: 10px; bottom: 10px; max-width: 170px; border: 1px solid var(--_border);
    border-radius: 8px; background: var(--_panel); font-size: 13px;
  }
  .kinds summary { padding: 8px 10px; cursor: pointer; }
  .kinds ul { max-height: 176px; margin: 0; padding: 0 10px 8px; overflow-y: auto; list-style: none; }
  .kinds li { overflow: hidden; color: var(--_muted); line-height: 21px; text-overflow: ellipsis; white-space: nowrap; }
  .kinds svg { margin-inline-end: 7px; vertical-align: -1px; }

  .notice {
    position: absolute; left: 50%; bottom: 54px; translate: -50%; margin: 0; padding: 6px 12px;
    border: 1px solid var(--_border); border-radius: 8px; background: var(--_panel); pointer-events: none;
  }
`;
