import { html, nothing, type PropertyValues } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { Point } from '../../core/point.js';
import { type Areas, areasOf } from '../../draw/rooms/choose.js';
import type { Scene } from '../../draw/rooms/scene.js';
import { boundsOf, CELL, toPixels } from '../../draw/rooms/svg-shapes.js';
import type { Box } from '../../draw/svg.js';
import type { RoomChange } from '../../rooms/knowledge.js';
import type { MapRoom, MapStub } from '../../rooms/map/map.js';
import type { RoomView } from '../../rooms/view.js';
import { ARROWS, PanZoom } from '../pan-zoom.js';
import { themeStyles } from '../theme.js';
import { define, ViewElement } from '../view-element.js';
import { areaOptions, CROSSHAIR, floorButtons, kindsKey, toolButton } from './controls.js';
import { LABELS, type Labels, type RoomMapLabels } from './labels.js';
import { cellsIn, isFar, Picture } from './picture.js';
import { middleOf, SquareCursor } from './square-cursor.js';
import { roomMapStyles } from './styles.js';

/** The detail of `fog-room-travel`: a room that was picked, and the way to it. The game does the walking. */
export interface RoomTravel {
  readonly room: string;
  /** What to give `world.go`, step by step. */
  readonly directions: readonly string[];
}

/** The floor of an area that is on show. */
interface Shown {
  readonly area: string;
  readonly floor: number;
  readonly scene: Scene;
  readonly origin: Point;
  readonly bounds: Box;
}

/** Below this width in pixels, rooms start smaller, floors are only numbered and the key starts shut. */
const NARROW = 500;
const MIN_SCALE = 0.15;

const contains = (outer: Box, { x, y, width, height }: Box) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

/** A player's map of rooms. It follows their moves, and sends `fog-room-travel` when a room is picked. */
export class FogRoomMap extends ViewElement<RoomView, RoomMapLabels, RoomChange> {
  static override properties = { area: { type: String }, floor: { type: Number } };

  static override styles = [themeStyles, roomMapStyles];

  /** The area that is shown, one of `view.areas()`. It goes back to the player's whenever they move. */
  declare area: string | undefined;
  /** The floor that is shown. It goes back to the player's whenever they move. */
  declare floor: number | undefined;

  protected readonly defaultLabels: RoomMapLabels = LABELS;
  readonly #camera: PanZoom = new PanZoom(this, {
    scale: 1,
    minScale: MIN_SCALE,
    maxScale: 2.5,
    bounds: () => this.#shown?.bounds,
    onHover: (at) => this.#cursor.hover(this.#isOverSquares ? at : undefined) && this.requestUpdate(),
    onClick: (at, { target }) => isFar(this.#camera) && !(target as Element).closest('[data-sign]') && this.#tap(at),
  });
  readonly #cursor = new SquareCursor(
    this.#camera,
    (box) => this.#shown?.scene.storey(this.#shown.floor, cellsIn(box)).rooms ?? [],
  );
  #areas: Areas | undefined;
  #shown: Shown | undefined;
  #picture: Picture | undefined;
  #notice = '';
  /** What the camera does once the surface has a size: start afresh, or keep its scale and stay with the player. */
  #pending: 'frame' | 'follow' | undefined;
  /** The room to frame in place of the player's: the one that a sign led to. */
  #target: string | undefined;
  #size = '';

  get #labels(): Labels {
    return this.text as Labels;
  }

  get #isOverSquares(): boolean {
    return isFar(this.#camera) && !this.shadowRoot?.querySelector('[data-sign]:hover');
  }

  protected override viewReplaced(): void {
    this.#shown = this.#picture = undefined;
    this.#cursor.clear();
    this.#notice = '';
    this.#pending = 'frame';
  }

  protected override viewChanged(change: RoomChange): void {
    this.#notice = '';
    if (change.moved) {
      if (this.#shown?.area !== this.#areas?.here) this.#pending = 'frame';
      this.area = this.floor = undefined;
      this.#cursor.clear();
    }
    if (change.moved || change.rooms.length > 0) this.#pending ??= this.#shown ? 'follow' : 'frame';
    super.viewChanged(change);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.get('view') && !changed.has('area')) this.area = undefined;
    if ((changed.get('view') || changed.has('area')) && !changed.has('floor')) this.floor = undefined;
    const before = this.#shown;
    this.#areas = this.view && areasOf(this.view);
    this.#shown = this.#areas && this.#choose(this.#areas);
    if (!this.#shown) return;
    const { scene, area, floor } = this.#shown;
    if (scene.map !== this.#picture?.map || changed.has('labels')) {
      this.#picture = new Picture(scene, this.#labels, {
        pick: (id) => this.#pick(id),
        follow: (stub) => this.#follow(stub),
        show: (room) => this.#show(room),
      });
    }
    if (area !== before?.area) this.#pending ??= 'frame';
    if (floor !== before?.floor) this.#pending ??= 'follow';
    this.#aim(this.#shown, area === before?.area ? before : undefined);
  }

  /** Keeps the keyboard in the map when the room or the sign that had its focus is drawn no more. */
  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.querySelector<SVGElement>('.map :focus');
    super.update(changed);
    if (!focused || this.shadowRoot?.activeElement === focused) return;
    (focused.isConnected ? focused : this.shadowRoot?.querySelector<SVGElement>('.map'))?.focus({
      preventScroll: true,
    });
  }

  #choose(areas: Areas): Shown | undefined {
    const wanted = [this.area, areas.here, this.#shown?.area];
    const area = wanted.find((name) => areas.names.includes(name as string)) ?? areas.largest() ?? '';
    const scene = areas.scene(area);
    const { floors, current, map } = scene;
    const fullest = () => floors.reduce((a, b) => (scene.roomCount(b) > scene.roomCount(a) ? b : a));
    if (floors.length === 0) return undefined;
    const floor =
      floors.find((each) => each === this.floor) ?? current?.floor ?? (area ? fullest() : map.rooms[0].floor);
    return { area, floor, scene, origin: map.origin, bounds: boundsOf(scene.extent(floor)) };
  }

  /** `before` is what was on show, if it was the same area. */
  #aim({ origin, bounds, scene, floor }: Shown, before: Shown | undefined): void {
    const camera = this.#camera;
    // When the map grows to the west or north, every coordinate shifts, and the camera goes with them.
    const shift = toPixels({ x: origin.x - (before?.origin ?? origin).x, y: origin.y - (before?.origin ?? origin).y });
    if (shift.x || shift.y) camera.moveTo({ x: camera.centre.x + shift.x, y: camera.centre.y + shift.y });
    if (!camera.width) return;

    const whole = Math.min(camera.width / bounds.width, camera.height / bounds.height);
    camera.minScale = Math.min(MIN_SCALE, 0.8 * whole, camera.scale) || MIN_SCALE;
    const size = `${camera.width} ${camera.height}`;
    const room = this.#onShow(this.#target ?? scene.current?.id);
    const here = room && toPixels(room);
    if (here && this.#pending === 'frame') camera.moveTo(here, camera.width < NARROW ? 0.75 : 1);
    else if (here && this.#pending && !before) camera.moveTo(here);
    else if (here && (this.#pending || size !== this.#size))
      camera.keepInView(here, Math.max(1.4 * CELL.width * camera.scale, 56));
    else if (this.#pending === 'frame') this.#fit();
    else if (this.#pending && !contains(camera.box, bounds)) {
      // With no player to follow: go to a floor that was chosen, and keep all of a growing one in view if it was.
      if (floor !== before?.floor) camera.moveTo(middleOf(scene.storey(floor).rooms, bounds));
      else if (contains(camera.box, before.bounds)) this.#fit();
    }
    [this.#pending, this.#target, this.#size] = [undefined, undefined, size];
  }

  #onShow(id: string | undefined): MapRoom | undefined {
    const room = id === undefined ? undefined : this.#shown?.scene.room(id);
    return room?.floor === this.#shown?.floor ? room : undefined;
  }

  #show(room: MapRoom): void {
    this.#cursor.clear();
    this.#cursor.chosen = room.id;
    this.#camera.keepInView(toPixels(room), 100);
    this.requestUpdate();
  }

  #fit(): void {
    if (this.#shown) this.#camera.fit(this.#shown.bounds, 24, 1);
  }

  #pick(room: string): void {
    const directions = this.view?.findPath(room);
    this.#notice = directions || this.#areas?.here === undefined ? '' : this.text.noWay;
    if (directions?.length) this.emit<RoomTravel>('fog-room-travel', Object.freeze({ room, directions }));
    this.requestUpdate();
  }

  /** A sign shows the area that it names. One that has no name yet is a room to walk to. */
  #follow({ to, area }: MapStub): void {
    if (area === undefined) this.#pick(to as string);
    else this.#turnTo(area, this.#areas?.scene(area).room(to as string));
  }

  #turnTo(area: string | undefined, room?: MapRoom): void {
    [this.area, this.floor, this.#target, this.#pending, this.#notice] = [area, room?.floor, room?.id, 'frame', ''];
    // Even if the floor's number is the same as before, it is asked for anew.
    this.requestUpdate('floor', Number.NaN);
  }

  #tap(at: Point): void {
    const tap = this.#cursor.tap(at);
    const canWalk = tap?.room.state !== 'current' && this.#areas?.here !== undefined;
    this.#notice = tap && !tap.isSure && canWalk ? this.#labels.tapAgain : '';
    if (tap?.isSure) this.#pickSquare(tap.room);
    this.requestUpdate();
  }

  /** Where there is nobody to walk there, the map comes close instead. */
  #pickSquare(room: MapRoom): void {
    if (this.#areas?.here === undefined || room.state === 'current') this.#camera.moveTo(toPixels(room), 1);
    else this.#pick(room.id);
  }

  /** Among small squares, the arrow keys go from room to room. With Shift, or with no room that way, they pan. */
  #press(event: KeyboardEvent): void {
    if (!isFar(this.#camera) || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, chosen] = [ARROWS[event.key], this.#onShow(this.#cursor.chosen)];
    if (chosen && (event.key === 'Enter' || event.key === ' ')) this.#pickSquare(chosen);
    else if (arrow && this.#cursor.step(arrow)) this.#notice = '';
    else return;
    event.preventDefault();
    this.requestUpdate();
  }

  #renderControls({ area, floor, scene }: Shown, areas: Areas, { look }: Picture) {
    const [text, camera] = [this.#labels, this.#camera];
    const floors = { shown: floor, short: camera.width < NARROW, show: (floor: number) => (this.floor = floor) };
    return html`
      <div class="places">
        <select part="areas" aria-label=${text.areas} ?hidden=${!areas.names.some(Boolean)}
          @change=${({ target }: Event) => this.#turnTo((target as HTMLSelectElement).value)}
        >${areaOptions(areas, area, text)}</select>
        <div class="floors" part="floors" role="group" aria-label=${text.floors} ?hidden=${scene.floors.length < 2}>
          ${floorButtons(scene, floors, text)}
        </div>
      </div>
      <div class="zoom" part="zoom">
        ${toolButton(text.zoomIn, '+', () => camera.zoomBy(1.25))}
        ${toolButton(text.zoomOut, '−', () => camera.zoomBy(0.8))}
        ${toolButton(text.fit, '⤢', () => this.#fit())}
      </div>
      <div class="find" part="find" ?hidden=${areas.here === undefined}>
        ${toolButton(text.findMe, CROSSHAIR, () => this.#turnTo(undefined))}
      </div>
      <details class="kinds" part="kinds" ?hidden=${look.kinds.size === 0} ?open=${camera.width >= NARROW}>
        ${kindsKey(look, text)}
      </details>`;
  }

  override render() {
    const [text, shown, picture, camera] = [this.#labels, this.#shown, this.#picture, this.#camera];
    const notice = shown ? this.#notice : text.empty;
    const far = isFar(camera);
    const [hovered, chosen] = far ? [this.#onShow(this.#cursor.hovered), this.#onShow(this.#cursor.chosen)] : [];
    const spoken = chosen ?? shown?.scene.current;
    const description = spoken && picture?.describe(spoken);
    return html`
      <svg class="map ${hovered ? 'pointing' : ''}" part="map" role=${far ? 'application' : 'group'} tabindex="0"
        aria-label=${text.map} aria-description=${far ? text.squaresHelp : nothing} viewBox=${camera.viewBox}
        @keydown=${this.#press} ${ref(camera.attach)}
      >${shown ? picture?.render(shown.floor, camera, hovered ?? chosen) : nothing}</svg>
      ${shown && picture && this.#areas ? this.#renderControls(shown, this.#areas, picture) : nothing}
      <div role="status">
        <p class="notice" ?hidden=${!notice}>${notice}</p>
        <p class="spoken">${description && spoken.state === 'current' ? text.here(description) : description}</p>
      </div>`;
  }
}

define('fog-room-map', FogRoomMap);

declare global {
  interface HTMLElementTagNameMap {
    'fog-room-map': FogRoomMap;
  }
  interface HTMLElementEventMap {
    'fog-room-travel': CustomEvent<RoomTravel>;
  }
}
