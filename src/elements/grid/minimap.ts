import { css, html, type PropertyDeclarations } from 'lit';
import type { Point } from '../../core/point.js';
import { areaOf, grown, inBox, middleCell } from '../../draw/grid/area.js';
import type { Scene } from '../../draw/grid/painter.js';
import { WholeMap } from '../../draw/grid/whole.js';
import type { Box } from '../../draw/svg.js';
import { firstOwnEntity } from '../../grid/entities-in.js';
import type { GridView } from '../../grid/view.js';
import { define } from '../view-element.js';
import { GridElement } from './grid-element.js';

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

  static override styles = [
    ...GridElement.styles,
    css`
      :host { width: 170px; aspect-ratio: 1; }
      :host::after {
        content: ''; position: absolute; inset: 0; pointer-events: none;
        border: 1px solid var(--_border); border-radius: inherit;
      }
    `,
  ];

  /** The cell in the middle. Defaults to the entity in `follow`, or else to the player's first one. */
  declare centre: Point | undefined;
  /** The cells on each side of the middle. Defaults to the view's `mapRadius`. */
  declare radius: number | undefined;
  /** Shows the whole map instead. */
  declare whole: boolean | undefined;

  protected readonly defaultLabels = LABELS;
  #wholeMap: WholeMap | undefined;

  protected override viewReplaced(): void {
    this.#wholeMap = undefined;
  }

  protected override render() {
    return html`<canvas role="img" aria-label=${this.text.minimap} @click=${this.#click}></canvas>`;
  }

  protected scene(view: GridView, width: number, height: number): Scene {
    const box = this.#box(view, width, height);
    return { box, detailed: false, edge: this.#edge(view, box), markers: this.markers };
  }

  /** A map that wraps has no edge that way, unless it is shown whole, and so only once. */
  #edge(view: GridView, box: Box): Box {
    const { tiling } = this;
    return this.whole ? this.#wholeBox(view) : tiling.unrolled(tiling.box, grown(box, 1));
  }

  #wholeBox(view: GridView): Box {
    if (this.#wholeMap?.view !== view) this.#wholeMap = new WholeMap(view);
    return this.tiling.boxOf(this.#wholeMap.cells());
  }

  #box(view: GridView, width: number, height: number): Box {
    const { tiling } = this;
    const entity = this.centre ? undefined : (this.followed ?? firstOwnEntity(view));
    const middle = entity ? middleCell(entity) : { x: view.width / 2, y: view.height / 2 };
    const centre = this.centre ?? { x: Math.floor(middle.x), y: Math.floor(middle.y) };
    const around = () => {
      const { width: side } = areaOf(view, { centre, radius: this.radius ?? undefined });
      return grown({ ...tiling.centreOf(centre), width: 0, height: 0 }, side / 2);
    };
    const area = this.whole ? this.#wholeBox(view) : around();
    const scale = Math.min(width / area.width, height / area.height);
    const [across, down] = [width / scale, height / scale];
    return { x: area.x - (across - area.width) / 2, y: area.y - (down - area.height) / 2, width: across, height: down };
  }

  #click({ offsetX, offsetY }: MouseEvent): void {
    if (!this.view) return;
    const box = this.#box(this.view, this.clientWidth, this.clientHeight);
    const scale = this.clientWidth / box.width;
    const point = { x: box.x + offsetX / scale, y: box.y + offsetY / scale };
    const selection = inBox(point, this.#edge(this.view, box)) && this.selectionAt(this.tiling.cellAt(point));
    if (selection) this.emit('fog-select', selection);
  }
}

define('fog-minimap', FogMinimap);

declare global {
  interface HTMLElementTagNameMap {
    'fog-minimap': FogMinimap;
  }
}
