import { css, html, nothing, type PropertyValues, svg } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import type { Point } from '../../core/point.js';
import { Scene, type Storey } from '../../draw/rooms/scene.js';
import { boundsOf, CELL, SvgParts, toPixels } from '../../draw/rooms/svg-parts.js';
import { WORDS } from '../../draw/rooms/words.js';
import { type Theme, themes } from '../../draw/theme.js';
import type { RoomChange } from '../../rooms/knowledge.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapRoom } from '../../rooms/map/map.js';
import type { RoomView } from '../../rooms/view.js';
import { PanZoom } from '../pan-zoom.js';
import { themeStyles } from '../theme.js';
import { define, ViewElement } from '../view-element.js';

const LABELS = {
  ...WORDS,
  floors: 'Floors',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  fit: 'Show the whole floor',
  here: (description: string): string => `You are here: ${description}`,
  noWay: 'You know of no open way there.',
};

/** The words of `<fog-room-map>`. */
export type RoomMapLabels = typeof LABELS;

/** The detail of `fog-room-travel`: a room that was picked, and the way to it. The game does the walking. */
export interface RoomTravel {
  readonly room: string;
  readonly directions: readonly string[];
}

const COLOURS = Object.fromEntries(Object.keys(themes.dark).map((name) => [name, `var(--_${name})`])) as Theme;
/** On a floor with more rooms than this, only those near the screen are in the DOM. */
const MANY_ROOMS = 400;
/** Below this width in pixels, rooms start smaller and floors are only numbered. */
const NARROW = 500;

/** A player's map of rooms. It follows their moves, and sends `fog-room-travel` when a room is picked. */
export class FogRoomMap extends ViewElement<RoomView, RoomMapLabels, RoomChange> {
  static override properties = { floor: { type: Number } };

  static override styles = [
    themeStyles,
    css`
      :host { height: 420px; overflow: hidden; background: var(--_ground); }
      svg { position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; }
      .room { cursor: pointer; outline: none; }
      .room:hover > rect:first-of-type { stroke: var(--_accent); stroke-width: 2.5; }
      .room:focus-visible > rect:first-of-type { stroke: var(--_focus); stroke-width: 5; }
      .edges { pointer-events: none; }
      .floors, .zoom { position: absolute; top: 10px; display: grid; gap: 4px; }
      .floors { left: 10px; max-height: calc(100% - 20px); overflow-y: auto; }
      .floors button { text-align: start; }
      .floors [aria-pressed='true'] { border-color: var(--_player); font-weight: 600; }
      .floors [aria-current]::after { content: ' ●' / ''; color: var(--_player); }
      .zoom { right: 10px; font-size: 18px; }
      .zoom button { padding: 0; }
      .notice {
        position: absolute; left: 50%; bottom: 12px; translate: -50%; margin: 0; padding: 6px 12px;
        border: 1px solid var(--_border); border-radius: 8px; background: var(--_panel); pointer-events: none;
      }
    `,
  ];

  /** The floor that is shown. It goes back to the player's whenever they move. */
  declare floor: number | undefined;

  protected readonly defaultLabels = LABELS;
  readonly #camera = new PanZoom(this, {
    scale: 1,
    minScale: 0.15,
    maxScale: 2.5,
    bounds: () => this.#storey && boundsOf(this.#storey),
  });
  #drawing: { scene: Scene; parts: SvgParts; markup: Map<object, string[]> } | undefined;
  #storey: Storey | undefined;
  #origin: Point | undefined;
  #notice = '';
  /** What the camera does once the surface has a size. */
  #pending: 'frame' | 'follow' | undefined;
  #size = '';

  protected override viewReplaced(): void {
    this.#drawing = this.#origin = undefined;
    this.#notice = '';
    this.#pending = 'frame';
  }

  protected override viewChanged(change: RoomChange): void {
    this.#notice = '';
    if (change.moved) this.floor = undefined;
    if (change.moved || change.rooms.length > 0) this.#pending ??= this.#storey ? 'follow' : 'frame';
    super.viewChanged(change);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.get('view') && !changed.has('floor')) this.floor = undefined;
    const map = this.view?.map();
    if (map !== this.#drawing?.scene.map || changed.has('labels')) {
      const scene = map && new Scene(map);
      this.#drawing = scene && { scene, parts: new SvgParts(scene, COLOURS, this.text), markup: new Map() };
    }
    const scene = this.#drawing?.scene;
    const find = (floor?: number) => scene?.storeys.find((storey) => storey.floor === floor);
    const before = this.#storey?.floor;
    this.#storey = find(this.floor) ?? find((scene?.current ?? map?.rooms[0])?.floor);
    if (this.#storey?.floor !== before) this.#pending ??= 'follow';
    if (scene && this.#storey) this.#aim(scene, this.#storey);
  }

  #aim({ map: { origin }, current }: Scene, storey: Storey): void {
    const camera = this.#camera;
    // When the map grows to the west or north, every coordinate shifts, and the camera goes with them.
    const shift = toPixels({ x: origin.x - (this.#origin ?? origin).x, y: origin.y - (this.#origin ?? origin).y });
    if (shift.x || shift.y) camera.moveTo({ x: camera.centre.x + shift.x, y: camera.centre.y + shift.y });
    this.#origin = origin;
    if (!camera.width) return;

    const size = `${camera.width} ${camera.height}`;
    const here = current?.floor === storey.floor ? toPixels(current) : undefined;
    if (this.#pending === 'frame' && here) camera.moveTo(here, camera.width < NARROW ? 0.75 : 1);
    else if (here && (this.#pending || size !== this.#size)) camera.keepInView(here, 1.4 * CELL.width * camera.scale);
    else if (this.#pending === 'frame' || (this.#pending && !storey.rooms.every((room) => this.#isNear(room, -0.5))))
      this.#fit();
    [this.#pending, this.#size] = [undefined, size];
  }

  #isNear(cell: Point, cells: number): boolean {
    const [{ x, y }, { centre, box }] = [toPixels(cell), this.#camera];
    return (
      Math.abs(x - centre.x) <= box.width / 2 + cells * CELL.width &&
      Math.abs(y - centre.y) <= box.height / 2 + cells * CELL.height
    );
  }

  #fit(): void {
    if (this.#storey) this.#camera.fit(boundsOf(this.#storey), 24, 1);
  }

  #pick({ id, state }: MapRoom): void {
    const directions = this.view?.findPath(id);
    this.#notice = directions || !this.#drawing?.scene.current ? '' : this.text.noWay;
    if (directions && state !== 'current')
      this.emit<RoomTravel>('fog-room-travel', Object.freeze({ room: id, directions }));
    this.requestUpdate();
  }

  #press(event: KeyboardEvent, room: MapRoom): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    this.#pick(room);
  }

  #focus({ target }: FocusEvent, room: MapRoom): void {
    if ((target as Element).matches(':focus-visible')) this.#camera.keepInView(toPixels(room), 100);
  }

  #renderFloor() {
    if (!this.#drawing || !this.#storey) return nothing;
    const [{ scene, parts, markup }, storey, { text }] = [this.#drawing, this.#storey, this];
    const rooms =
      storey.rooms.length > MANY_ROOMS ? storey.rooms.filter((room) => this.#isNear(room, 2)) : storey.rooms;
    // The markup escapes every name, and is made once for each map, not for each frame of a pan.
    const drawn = (room: MapRoom) =>
      entry(markup, room, () => [scene.describe(room, text), parts.room(room), parts.edges(room)]);
    const [lines] = entry(markup, storey, () => [parts.lines(storey.lines).join('')]);
    const button = (room: MapRoom) => svg`
      <g class="room" role="button" tabindex="0" data-room=${room.id} data-state=${room.state}
        aria-label=${drawn(room)[0]} aria-current=${room.state === 'current' ? 'location' : nothing}
        @click=${() => this.#pick(room)} @keydown=${(event: KeyboardEvent) => this.#press(event, room)}
        @focus=${(event: FocusEvent) => this.#focus(event, room)}
      ><title>${drawn(room)[0]}</title>${unsafeSVG(drawn(room)[1])}</g>`;
    return svg`
      <g aria-hidden="true">${unsafeSVG(lines)}</g>
      ${repeat(rooms, ({ id }) => id, button)}
      <g class="edges" aria-hidden="true">${repeat(
        rooms,
        ({ id }) => id,
        (room) => svg`${unsafeSVG(drawn(room)[2])}`,
      )}</g>`;
  }

  override render() {
    const [{ text }, scene, camera] = [this, this.#drawing?.scene, this.#camera];
    const notice = this.#storey ? this.#notice : text.empty;
    const floorButton = ({ floor }: Storey) => html`
      <button aria-pressed=${floor === this.#storey?.floor} aria-current=${floor === scene?.current?.floor ? 'location' : nothing}
        @click=${() => Object.assign(this, { floor })} aria-label=${text.floor(floor)}>${camera.width < NARROW ? floor : text.floor(floor)}</button>`;
    const tool = (label: string, sign: string, act: () => void) =>
      html`<button aria-label=${label} title=${label} @click=${act}>${sign}</button>`;
    return html`
      <svg part="map" role="group" tabindex="0" aria-label=${text.map} viewBox=${camera.viewBox} ${ref(camera.attach)}>
        ${this.#renderFloor()}
      </svg>
      <div class="floors" part="floors" role="group" aria-label=${text.floors} ?hidden=${(scene?.storeys.length ?? 0) < 2}>
        ${repeat(scene?.storeys ?? [], ({ floor }) => floor, floorButton)}
      </div>
      <div class="zoom" part="zoom" ?hidden=${!this.#storey}>
        ${tool(text.zoomIn, '+', () => camera.zoomBy(1.25))}
        ${tool(text.zoomOut, '−', () => camera.zoomBy(0.8))}
        ${tool(text.fit, '⤢', () => this.#fit())}
      </div>
      <div role="status">
        <p class="notice" ?hidden=${!notice}>${notice}</p>
        <p class="spoken">${scene?.current ? text.here(scene.describe(scene.current, text)) : nothing}</p>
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
