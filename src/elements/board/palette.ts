import { html } from 'lit';
import type { BoardLabels } from './labels.js';
import type { BoardTool } from './tools.js';

/** Strokes in a 24 × 24 box, in the palette's order. */
const ICONS = {
  select: 'M6 4l12 8-5.5 1.5L10 19z',
  wall: 'M4 19V7h9l7 8',
  window: 'M3 12h4M17 12h4M7 9.5h10v5H7z',
  curtain: 'M4 12h.1M8 12h.1M12 12h.1M16 12h.1M20 12h.1',
  terrain: 'M4 17l2-7 6-4 6 3 2 8z',
  'one-sided': 'M3 15h18M6 15l2-5 2 5M14 15l2-5 2 5',
  door: 'M7 20V4h10v16M4 20h16M14 12h.1',
  'rotating-door': 'M12 4a8 8 0 1 0 .1 0M6.5 17.5l11-11',
  'drop-wall': 'M4 15h16v5H4zM12 3v8M9 8l3 3 3-3',
  lamp: 'M12 9a3 3 0 1 0 .1 0M12 3v2M12 19v2M3 12h2M19 12h2M6 6l1 1M17 17l1 1M6 18l1-1M17 7l1-1',
  arrow: 'M5 19L19 5M10 5h9v9',
  line: 'M3 16c3-12 6-10 8-4s6 7 10-4',
  text: 'M6 6h12M12 6v13',
};

export const TOOLS = [...Object.keys(ICONS).slice(1), 'area'] as BoardTool[];

/** A button for each tool, and one for none. */
export function palette(tool: BoardTool | undefined, text: BoardLabels, choose: (tool: BoardTool | undefined) => void) {
  const buttons = (Object.keys(ICONS) as (keyof typeof ICONS)[]).map((name) => {
    const own = name === 'select' ? undefined : name;
    return html`<button aria-pressed=${own === tool} @click=${() => choose(own)}>
      <svg viewBox="0 0 24 24"><path d=${ICONS[name]} /></svg>${text[name]}
    </button>`;
  });
  return html`<div class="palette" part="palette" role="group" aria-label=${text.tools}>${buttons}</div>`;
}
