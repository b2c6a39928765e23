import { css, html, type PropertyDeclarations, type PropertyValues } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { checkPoint, type Point, samePoint } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { knownBox } from '../../draw/grid/area.js';
import type { GridHighlight, Scene } from '../../draw/grid/painter.js';
import type { GridChange } from '../../grid/change.js';
import { ontoMap } from '../../grid/topology/cells.js';
import type { GridPathOptions, GridView } from '../../grid/view.js';
import { PanZoom } from '../pan-zoom.js';
import { define } from '../view-element.js';
import { buttons, controlStyles } from './controls.js';
import { cursorAfter } from './cursor.js';
import { EntityGlides, Glide, isStep } from './glide.js';
import { GridElement, type GridSelection } from './grid-element.js';
import { type GridMapLabels, LABELS } from './labels.js';

/** The detail of `fog-travel`: the known way from an entity to the chosen cell, with both ends. */
export interface GridTravel {
  readonly entity: string;
  readonly path: readonly Point[];
}

const CELL_SIZE = 32;
/** The least size of a cell, in CSS pixels, at which its art is drawn. */
const DETAIL = 8;
/** How far the camera may go each way that a map wraps. */
const ENDLESS = { x: -1e12, y: -1e12, width: 2e12, height: 2e12 };

/** `<fog-map>`: a grid view that can be panned, zoomed and clicked. */
export class FogMap extends GridElement<GridMapLabels> {
  static override properties: PropertyDeclarations = {
    highlights: { attribute: false },
    selected: { attribute: false },
    pathOptions: { attribute: false },
    traveller: {},
    cellSize: { type: Number, attribute: 'cell-size' },
  };

  static override styles = [
    ...GridElement.styles,
    controlStyles,
    css`:host { height: 400px; } canvas { cursor: pointer; }`,
  ];

  /** Cells to light up. */
  declare highlights: readonly GridHighlight[] | undefined;
  /** The framed cell. A click sets it, unless the `fog-select` event is cancelled. */
  declare selected: Point | undefined;
  /** The id of the entity from which `fog-travel` paths start. Defaults to `follow`. */
  declare traveller: string | undefined;
  /** How those paths are planned: any options of `view.findPath`. */
  declare pathOptions: GridPathOptions | undefined;
  /** A cell's size in CSS pixels before the user zooms. Defaults to 32. */
  declare cellSize: number | undefined;

  protected readonly defaultLabels: GridMapLabels = LABELS;
  readonly #camera = new PanZoom(this, {
    scale: CELL_SIZE,
    minScale: 2,
    maxScale: 128,
    bounds: () => this.view && this.tiling.unrolled(this.tiling.box, ENDLESS),
    onClick: (at) => this.#choose(this.#cellAt(at)),
    onHover: (at) => this.#point(at && this.#cellAt(at)),
    onUserMove: () => this.#stopCamera(),
    onChange: () => this.#steering || this.repaint(),
  });
  /** Set while a frame moves the camera, which then needs no further frame. */
  #steering = false;
  #cameraGlide: Glide | undefined;
  /** The view for which the camera has been placed. */
  #placedFor: GridView | undefined;
  readonly #glides = new EntityGlides();
  #cursor: Point | undefined;
  #located: Point | undefined;
  #preview: { readonly path: readonly Point[] | undefined } | undefined;
  #spoken = '';

  /** Puts a cell in the middle. A followed entity takes the camera back when it next moves. */
  centreOn(at: Point): void {
    this.#lookAt(this.tiling.centreOf(checkPoint(at, 'The centre')));
  }

  /** Puts a cell in the middle and rings it, until another is centred or chosen, or the view changes. */
  locate(at: Point): void {
    this.centreOn(at);
    this.#located = { x: Math.floor(at.x), y: Math.floor(at.y) };
  }

  /** Shows all that the view knows, with cells no larger than `cellSize`. */
  fit(): void {
    const { view } = this;
    if (!view) return;
    this.#stopCamera();
    const known = knownBox(view) ?? { x: 0, y: 0, width: view.width, height: view.height };
    this.#camera.fit(this.tiling.boxOf(known), 8, this.#cellSize);
  }

  /** The middle of a cell in the viewport, for a tooltip or a menu. Where a map wraps, that of the nearest copy. */
  pointOf(at: Point): Point {
    const { x, y } = this.#camera.toSurface(this.#nearest(this.tiling.centreOf(at)));
    const { left, top } = this.getBoundingClientRect();
    return { x: left + this.clientLeft + x, y: top + this.clientTop + y };
  }

  /** Hands the keyboard to the map's cursor. */
  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector('canvas')?.focus(options);
  }

  get #cellSize(): number {
    return this.cellSize && this.cellSize > 0 ? this.cellSize : CELL_SIZE;
  }

  /** The cell of the map at a point of the plane. */
  #cellAt(point: Point): Point {
    return ontoMap(this.tiling.cellAt(point), this.tiling);
  }

  /** The copy of a point that is nearest to the camera. */
  #nearest(point: Point): Point {
    return this.tiling.nearestCopy(point, this.#camera.centre);
  }

  #lookAt(point: Point): void {
    this.#stopCamera();
    this.#camera.moveTo(this.#nearest(point));
    this.#located = undefined;
  }

  protected override render() {
    const { text } = this;
    return html`
      <canvas tabindex="0" role="application" aria-label=${text.map} aria-describedby="help"
        @keydown=${this.#key} @blur=${() => this.#point(undefined)} ${ref(this.#camera.attach)}></canvas>
      <div class="controls" part="controls">${buttons(text, this.#camera, () => this.#recentre())}</div>
      <span id="help" hidden>${this.#help()}</span>
      <span class="spoken" role="status">${this.#spoken}</span>
    `;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.#preview = undefined;
    const camera = this.#camera;
    if (changed.has('cellSize') && !changed.has('view')) camera.moveTo(camera.centre, this.#cellSize);
    if (this.#glides.isEmpty) this.#glides.track(this.view?.entities() ?? [], this.tiling);
    if (changed.get('view') && !changed.has('selected')) this.selected = undefined;
    const retarget = changed.has('follow') && !changed.has('view') && this.followed;
    if (retarget || this.#placedFor !== this.view) this.#recentre();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Entities may have moved while the map was out of the page.
    this.#glides.clear();
    if (this.hasUpdated && this.followed) this.#recentre();
  }

  protected override viewReplaced(): void {
    this.#glides.clear();
    this.#cursor = this.#located = this.#cameraGlide = undefined;
    this.#spoken = '';
  }

  protected override viewResized(): void {
    this.#placedFor = undefined;
  }

  protected override viewChanged(change: GridChange): void {
    super.viewChanged(change);
    this.#preview = this.#located = undefined;
    const before = this.#glides.cellOf(this.follow ?? '');
    if (this.view) this.#glides.update(change.entities, this.view, this.tiling);
    const { followed } = this;
    if (followed && !(before && samePoint(before, followed))) {
      const middle = this.#nearest(this.tiling.middleOf(followed));
      this.#cameraGlide = new Glide(
        before && isStep(before, followed, this.tiling) ? this.#camera.centre : middle,
        middle,
      );
      this.#cursor = undefined;
    } else if (this.#placedFor !== this.view) this.#recentre();
  }

  protected scene(_view: GridView, width: number, height: number): Scene {
    const now = performance.now();
    const camera = this.#camera;
    // The camera may hear of a new size only after this paint, and with the old one every cell would be blown up.
    if (Math.abs(camera.width - width) >= 1 || Math.abs(camera.height - height) >= 1) {
      camera.width = width;
      camera.height = height;
    }
    if (this.#cameraGlide) {
      this.#steering = true;
      const centre = this.#cameraGlide.at(now);
      camera.moveTo(centre);
      this.#steering = false;
      if (centre === this.#cameraGlide.to) this.#stopCamera();
      else this.repaint();
    }
    const placeOf = (entity: SeenEntity) => {
      const glide = this.#glides.of(entity.id);
      const at = glide?.at(now);
      if (at !== glide?.to) this.repaint();
      return at ?? this.tiling.middleOf(entity);
    };
    this.#preview ??= { path: this.#cursor && this.#travelTo(this.#cursor)?.path };
    const { highlights, markers, selected } = this;
    const overlays = { highlights, markers, selected, cursor: this.#cursor, located: this.#located };
    return { box: camera.box, detailed: camera.scale >= DETAIL, placeOf, path: this.#preview.path, ...overlays };
  }

  #stopCamera(): void {
    const { view } = this;
    this.#cameraGlide = undefined;
    if (view === this.#placedFor) return;
    this.#placedFor = view;
    this.#camera.scale = this.#cellSize;
    const { box } = this.tiling;
    // Far enough out for the whole of a large map to fit a phone.
    this.#camera.minScale = view ? Math.min(2, 256 / Math.max(box.width, box.height)) : 2;
  }

  #recentre(): void {
    const { followed } = this;
    if (followed) this.#lookAt(this.tiling.middleOf(followed));
    else this.fit();
    // An empty view gets its camera when it first knows something.
    if (!this.view?.bounds()) this.#placedFor = undefined;
  }

  #travelTo(to: Point): GridTravel | undefined {
    const id = this.traveller ?? this.follow;
    const from = id ? this.view?.entity(id) : undefined;
    const path = from && !samePoint(from, to) && this.view?.findPath(from, to, this.pathOptions);
    return path ? { entity: from.id, path } : undefined;
  }

  #choose(at: Point): void {
    const selection = this.selectionAt(at);
    const { view, selected } = this;
    if (!selection) return;
    this.#located = undefined;
    this.repaint();
    const travel = this.#travelTo(at);
    const accepted = this.emit('fog-select', selection);
    // A listener may have chosen something else, or handed the screen to another player.
    if (view !== this.view) return;
    if (accepted && selected === this.selected) this.selected = at;
    if (travel) this.emit('fog-travel', travel);
  }

  #point(at: Point | undefined): void {
    const cursor = at && this.view?.fog(at) !== 'outside' ? at : undefined;
    if (cursor && this.#cursor ? samePoint(cursor, this.#cursor) : cursor === this.#cursor) return;
    this.#cursor = cursor;
    this.#preview = undefined;
    this.repaint();
  }

  #help(): string {
    const { help, hexHelp, isometricHelp } = this.text;
    if (this.view?.hex) return `${help} ${hexHelp}`;
    return this.view && this.tiling.isDiamonds ? `${help} ${isometricHelp}` : help;
  }

  #key(event: KeyboardEvent): void {
    const { view } = this;
    if (!view || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const from = this.#cursor ?? this.selected ?? this.followed ?? this.#cellAt(this.#camera.centre);
    const to = cursorAfter(event, from, this.tiling);
    if (to) this.#moveCursor(to);
    else if (event.key === 'Enter' || event.key === ' ') this.#choose(ontoMap({ x: from.x, y: from.y }, view));
    else if (event.key === 'Home') {
      this.#point(undefined);
      this.#recentre();
    } else return;
    event.preventDefault();
  }

  #moveCursor(at: Point): void {
    this.#point(at);
    this.#stopCamera();
    this.#camera.keepInView(this.#nearest(this.tiling.centreOf(at)));
    const labels = (this.markers ?? []).flatMap((marker) =>
      marker.label && samePoint(this.#cellAt(this.tiling.centreOf(marker)), at) ? [marker.label] : [],
    );
    this.#spoken = this.text.cell(this.selectionAt(at) as GridSelection, labels);
    this.requestUpdate();
  }
}

define('fog-map', FogMap);

declare global {
  interface HTMLElementTagNameMap {
    'fog-map': FogMap;
  }
  interface GlobalEventHandlersEventMap {
    /** A cell was chosen. Cancel it to keep `selected` as it is. */
    'fog-select': CustomEvent<GridSelection>;
    /** A cell was chosen to which the traveller knows a way. The game decides whether to walk it. */
    'fog-travel': CustomEvent<GridTravel>;
  }
}
