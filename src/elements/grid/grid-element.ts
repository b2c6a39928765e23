import { css, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { Json } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { boxUnder } from '../../draw/grid/area.js';
import { Artist } from '../../draw/grid/art.js';
import type { GridLooks } from '../../draw/grid/looks.js';
import { type GridMarker, GridPainter, type Scene } from '../../draw/grid/painter.js';
import { checkTilesets, layoutOf, Screen } from '../../draw/grid/screen.js';
import { loadTilesets } from '../../draw/grid/tileset-images.js';
import { Tiling } from '../../draw/grid/tiling.js';
import type { ArtLayout, Tileset } from '../../grid/art.js';
import { countCells, type GridChange } from '../../grid/change.js';
import { entitiesIn } from '../../grid/entities-in.js';
import type { Light } from '../../grid/light/known-light.js';
import { ontoMap } from '../../grid/topology/cells.js';
import { sameShape } from '../../grid/topology/topology.js';
import type { GridView } from '../../grid/view.js';
import { ThemeProbe, themeStyles } from '../theme.js';
import { ViewElement } from '../view-element.js';

/** The detail of `fog-select`: a cell, and what the view knows of it. */
export interface GridSelection {
  readonly at: Point;
  readonly fog: 'unseen' | 'visible' | 'remembered';
  readonly tile: string | undefined;
  /** Those that cover the cell, by id. */
  readonly entities: readonly SeenEntity[];
  /** Only for a cell in sight in a dark world. */
  readonly light?: Light;
  /** Only if the cell has any. */
  readonly data?: Json;
}

/** Beyond this many changed cells, painting the screen afresh is less work than listing them. */
const MANY_CELLS = 50_000;

/** What the map and the minimap share: a canvas that is sharp, follows the theme, and is painted once a frame at most. */
export abstract class GridElement<Labels> extends ViewElement<GridView, Labels, GridChange> {
  static override properties: PropertyDeclarations = {
    looks: { attribute: false },
    tilesets: { attribute: false },
    markers: { attribute: false },
    follow: {},
  };

  static override styles = [
    themeStyles,
    css`
      :host { overflow: hidden; background: var(--_ground); }
      canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
    `,
  ];

  /** How the game's own tile kinds, entity kinds and players are drawn. */
  declare looks: GridLooks | undefined;
  /** The level's `tilesets`. With them, the map is drawn as its editor draws it. */
  declare tilesets: readonly Tileset[] | undefined;
  /** Badges on cells. */
  declare markers: readonly GridMarker[] | undefined;
  /** The id of the entity to keep in the middle. */
  declare follow: string | undefined;

  #painter: GridPainter | undefined;
  #probe: ThemeProbe | undefined;
  /** The size and shape of the map that was last shown. */
  #size = '';
  #tiling = new Tiling({ width: 1, height: 1 });
  /** That for which `#tiling` was made. */
  #layout: ArtLayout | undefined;
  #loading: Promise<unknown> | undefined;
  #frame = 0;
  #watching: AbortController | undefined;

  /** What to paint on a canvas of this size in CSS pixels. */
  protected abstract scene(view: GridView, width: number, height: number): Scene;

  protected get followed(): SeenEntity | undefined {
    return this.follow ? this.view?.entity(this.follow) : undefined;
  }

  /** @internal Where the view's cells lie in the picture. */
  protected get tiling(): Tiling {
    this.#fitTiling();
    return this.#tiling;
  }

  #fitTiling(): void {
    const { view } = this;
    const layout = view && layoutOf(view, this.tilesets);
    if (view && (!sameShape(view, this.#tiling) || layout !== this.#layout)) {
      this.#tiling = layout ? new Screen(new Tiling(view), layout) : new Tiling(view);
      this.#layout = layout;
      this.#painter = undefined;
    }
  }

  /** What the camera has to be placed anew for. */
  get #sizeNow(): string {
    const { width, height, hex, wrap, box } = this.tiling;
    return this.view ? [width, height, hex, wrap, ...Object.values(box)].join() : '';
  }

  protected selectionAt(cell: Point): GridSelection | undefined {
    const { view } = this;
    const fog = view?.fog(cell);
    if (!view || !fog || fog === 'outside') return undefined;
    const at = ontoMap(cell, view);
    const entities = entitiesIn(view, boxUnder(at));
    const [light, data] = [view.dark && view.light(at), view.data(at)];
    return { at, fog, tile: view.tile(at), entities, ...(light && { light }), ...(data !== undefined && { data }) };
  }

  protected repaint(): void {
    if (this.isConnected) this.#frame ||= requestAnimationFrame(() => this.paintNow());
  }

  protected paintNow(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const context = this.renderRoot.querySelector('canvas')?.getContext('2d');
    if (!context || !this.#probe) return;
    const { view, clientWidth, clientHeight } = this;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.clearRect(0, 0, width, height);
    if (!view || !width || !height) return;
    this.#fitTiling();
    if (this.#painter?.artist.view !== view) {
      const artist = new Artist(
        view,
        this.#probe.read(),
        this.looks,
        (error) => reportError(error),
        this.tilesets ?? undefined,
      );
      this.#painter = new GridPainter(artist);
    }
    context.fillStyle = this.#painter.artist.colour('gloom');
    context.fillRect(0, 0, width, height);
    this.#painter.paint(context, this.scene(view, clientWidth, clientHeight));
    if (this.#painter.chunks.isFading) this.repaint();
  }

  protected override viewChanged(change: GridChange): void {
    const isResized = this.#size !== this.#sizeNow;
    if (isResized) this.requestUpdate();
    if (isResized || countCells(change) > MANY_CELLS) this.#painter?.chunks.clear();
    else this.#painter?.chunks.invalidate(change);
    this.repaint();
  }

  /** The same view now has another size or shape. `viewReplaced` follows. */
  protected viewResized(): void {}

  protected override willUpdate(changed: PropertyValues): void {
    // A receiver's view that moves on to a level of another size is as good as another view.
    if (this.#size !== this.#sizeNow && !changed.has('view')) {
      changed.set('view', this.view);
      this.viewResized();
    }
    this.#size = this.#sizeNow;
    if (changed.has('tilesets')) this.#load(checkTilesets(this.tilesets ?? undefined));
    super.willUpdate(changed);
  }

  protected override updated(changed: PropertyValues): void {
    if (['looks', 'theme', 'view', 'tilesets'].some((name) => changed.has(name))) this.#painter = undefined;
    // At once, so that not one frame shows the old view.
    if (changed.get('view')) this.paintNow();
    else this.repaint();
  }

  #load(tilesets: readonly Tileset[]): void {
    this.#loading = loadTilesets(tilesets)?.then(() => {
      this.#painter = undefined;
      this.repaint();
    });
  }

  /** It also waits for the pictures of the tilesets. */
  protected override async getUpdateComplete(): Promise<boolean> {
    const isDone = await super.getUpdateComplete();
    await this.#loading;
    return isDone;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#probe ??= new ThemeProbe(() => {
      this.#painter = undefined;
      this.repaint();
    });
    this.renderRoot.append(this.#probe.element);
    const observer = new ResizeObserver(() => this.paintNow());
    observer.observe(this);
    this.#watching = new AbortController();
    this.#watching.signal.onabort = () => observer.disconnect();
    this.#watchDensity(this.#watching.signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watching?.abort();
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    // It will miss changes from now on.
    this.#painter = undefined;
  }

  /** A window that moves to another screen keeps its size, and changes its density. */
  #watchDensity(signal: AbortSignal): void {
    const again = () => {
      this.repaint();
      this.#watchDensity(signal);
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', again, { once: true, signal });
  }
}
