import { css, html, type TemplateResult } from 'lit';
import type { PanZoom } from '../pan-zoom.js';
import type { GridMapLabels } from './labels.js';

const ZOOM_STEP = 1.5;

export const controlStyles = css`
  .controls { position: absolute; top: 8px; right: 8px; display: grid; gap: 4px; }
  button { display: grid; place-items: center; padding: 0; }
  svg { width: 16px; fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; }
`;

const button = (label: string, icon: string, act: () => void) =>
  html`<button aria-label=${label} title=${label} @click=${act}><svg viewBox="0 0 16 16"><path d=${icon} /></svg></button>`;

/** The buttons in the corner of `<fog-map>`. */
export function buttons(text: GridMapLabels, camera: PanZoom, recentre: () => void): TemplateResult {
  return html`
    ${button(text.zoomIn, 'M2 8h12M8 2v12', () => camera.zoomBy(ZOOM_STEP))}
    ${button(text.zoomOut, 'M2 8h12', () => camera.zoomBy(1 / ZOOM_STEP))}
    ${button(text.recentre, 'M8 1v3M8 12v3M1 8h3M12 8h3M4 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0', recentre)}
  `;
}
