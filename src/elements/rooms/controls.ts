// The contents of the controls that float over the map.
import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Areas } from '../../draw/rooms/choose.js';
import type { Scene } from '../../draw/rooms/scene.js';
import type { Look } from '../../draw/rooms/svg-shapes.js';
import type { Labels } from './labels.js';

/** The player's area says so while another is on show. */
export function areaOptions({ names, here }: Areas, shown: string, text: Labels) {
  const nameOf = (area: string) => (area === here && area !== shown ? text.areaHere(text.area(area)) : text.area(area));
  const option = (area: string) => html`<option value=${area} .selected=${area === shown}>${nameOf(area)}</option>`;
  return repeat(names, (area) => area, option);
}

interface FloorChoice {
  readonly shown: number;
  /** Whether to show only their numbers. */
  readonly short: boolean;
  show(floor: number): void;
}

export function floorButtons({ floors, current }: Scene, { shown, short, show }: FloorChoice, text: Labels) {
  const button = (floor: number) => html`
    <button aria-pressed=${floor === shown} aria-current=${floor === current?.floor ? 'location' : nothing}
      @click=${() => show(floor)} aria-label=${text.floor(floor)}>${short ? floor : text.floor(floor)}</button>`;
  return repeat(floors, (floor) => floor, button);
}

export function kindsKey({ kinds }: Look, text: Labels) {
  const rows = [...kinds].map(
    ([kind, { fill, stroke }]) => html`<li><svg width="12" height="12" aria-hidden="true"
      ><rect x="0.5" y="0.5" width="11" height="11" rx="3" fill=${fill} stroke=${stroke}></rect></svg>${text.kind(kind as string)}</li>`,
  );
  return html`<summary>${text.kinds}</summary><ul tabindex="0" aria-label=${text.kinds}>${rows}</ul>`;
}

export const toolButton = (label: string, sign: unknown, act: () => void) =>
  html`<button aria-label=${label} title=${label} @click=${act}>${sign}</button>`;

export const CROSSHAIR = html`
  <svg width="18" height="18" viewBox="-9 -9 18 18" fill="none" stroke="currentColor" stroke-width="1.4" aria-hidden="true">
    <circle r="5.5"></circle><path d="M0 -9v3.5M0 9v-3.5M-9 0h3.5M9 0h-3.5"></path>
    <circle r="2.4" fill="var(--_player)" stroke="none"></circle>
  </svg>`;
