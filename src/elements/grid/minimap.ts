import { css, html, type PropertyDeclarations } from 'lit';
import type { Point } from '../../core/point.js';
import { areaOf, middleCell } from '../../draw/grid/area.js';
import type { Scene } from '../../draw/grid/painter.js';
import type { Box } from '../../draw/svg.js';
import type { GridView } from '../../grid/view.js';
import { define } from '../view-element.js';
import { cellAt, GridElement } from './grid-element.js';

const LABELS = { minimap: 'Minimap' };

/** The words of `<fog-minimap>`. */
export type MinimapLabels = typeof LABELS;

/** `<fog-minimap>`: a square of a grid view, with the player in the middle. */
export class FogMinimap extends GridElement<MinimapLabels> {
  static override properties: PropertyDeclarations = {
    centre: { attribute: false },
    radius: { type: Number },
    whole: { type: Boolean },
  };

  static override styles = [...GridElement.styles, css`:host { width: 170px; aspect-ratio: 1; }`];

  /** The cell in the middle. Defaults to the entity in `follow`, or else to the player's first one. */
  declare centre: Point | undefined;
  /** The cells on each side of the middle. Defaults to the view's `mapRadius`. */
  declare radius: number | undefined;
  /** Shows the whole map instead. */
  declare whole: boolean | undefined;

  protected readonly defaultLabels = LABELS;

  protected override render() {
    return html`<canvas role="img" aria-label=${this.text.minimap} @click=${this.#click}></canvas>`;
  }

  protected scene(view: GridView, width: number, height: number): Scene {
    return { box: this.#box(view, width, height), detailed: false, edge: true, markers: this.markers };
  }

  #box(view: GridView, width: number, height: number): Box {
    const all = { x: 0, y: 0, width: view.width, height: view.height };
    const mine = () => view.entities().find(({ owner }) => owner !== undefined && owner === view.player);
    const entity = this.centre ? undefined : (this.followed ?? mine());
    const centre = this.centre ?? cellAt(entity ? middleCell(entity) : { x: all.width / 2, y: all.height / 2 });
    const area = this.whole ? all : areaOf(view, { centre, radius: this.radius ?? undefined });
    const scale = Math.min(width / area.width, height / area.height);
    const [across, down] = [width / scale, height / scale];
    return { x: area.x - (across - area.width) / 2, y: area.y - (down - area.height) / 2, width: across, height: down };
  }

  #click({ offsetX, offsetY }: MouseEvent): void {
    if (!this.view) return;
    const box = this.#box(this.view, this.clientWidth, this.clientHeight);
    const scale = this.clientWidth / box.width;
    const selection = this.selectionAt(cellAt({ x: box.x + offsetX / scale, y: box.y + offsetY / scale }));
    if (selection) this.emit('fog-select', selection);
  }
}

define('fog-minimap', FogMinimap);

declare global {
  interface HTMLElementTagNameMap {
    'fog-minimap': FogMinimap;
  }
}
