// What is inside the element's <svg>: the part of one floor that is on the screen. Near, rooms have names. From
// afar they are small squares, of which the element picks one by its place.
import { nothing, svg } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import { EVERYWHERE, type Extent, intersection } from '../../draw/rooms/chunks.js';
import { describeExit, describeRoom, titleOf } from '../../draw/rooms/ends.js';
import type { Scene } from '../../draw/rooms/scene.js';
import { drawEdges, type RoomEdges } from '../../draw/rooms/svg-ends.js';
import { drawLines, drawRoom, namesOf } from '../../draw/rooms/svg-rooms.js';
import { CELL, type Look, lookOf, toPixels } from '../../draw/rooms/svg-shapes.js';
import { drawSquares, drawTags, type Tag } from '../../draw/rooms/svg-squares.js';
import type { Box } from '../../draw/svg.js';
import { type Theme, themes } from '../../draw/theme.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapRoom, MapStub, RoomMap } from '../../rooms/map/map.js';
import type { PanZoom } from '../pan-zoom.js';
import type { Labels } from './labels.js';

const COLOURS = Object.fromEntries(Object.keys(themes.dark).map((name) => [name, `var(--_${name})`])) as Theme;
/** Below this scale names cannot be read, and rooms are squares. */
const NAMED_SCALE = 0.48;
/** The side of a square, in the map's units. */
const SQUARE = 60;
/** A floor of no more rooms is drawn whole, so that Tab and a screen reader go through all of it. */
const FEW_ROOMS = 100;
/** Up to this many squares are buttons too. More would be slow, and no use to Tab through. */
const MAX_BUTTONS = 400;

export const isFar = ({ scale }: PanZoom): boolean => scale < NAMED_SCALE;

/** `--fog-kind-dark-forest` is the colour of the kind "Dark Forest". */
const recolour = (colour: string, kind: string) =>
  `var(--fog-kind-${kind.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}, ${colour})`;

/** What the user did to a part of the picture. */
interface Actions {
  pick(roomId: string): void;
  follow(stub: MapStub): void;
  /** The keyboard's focus came to this room, or to one of its signs. */
  show(room: MapRoom): void;
}

/** The cells in a box, with a margin. The edges are multiples of `step`, so that a small pan changes nothing. */
export function cellsIn({ x, y, width, height }: Box, step = 1): Extent {
  const [before, after] = [Math.floor, Math.ceil].map(
    (round, end) => (cell: number) => step * round((cell + 2 * end - 1) / step),
  );
  return {
    left: before(x / CELL.width),
    top: before(y / CELL.height),
    right: after((x + width) / CELL.width),
    bottom: after((y + height) / CELL.height),
  };
}

const each = (rooms: readonly MapRoom[], draw: (room: MapRoom) => unknown) => repeat(rooms, ({ id }) => id, draw);

/** The picture of one map with one set of labels. It keeps its markup from frame to frame. */
export class Picture {
  readonly map: RoomMap;
  readonly look: Look;
  readonly #labels: Labels;
  readonly #actions: Actions;
  readonly #edges = new Map<MapRoom, RoomEdges>();
  #drawn: { key: string; content: unknown; tags?: readonly Tag[] } | undefined;

  constructor(scene: Scene, labels: Labels, actions: Actions) {
    this.map = scene.map;
    this.look = lookOf(scene, COLOURS, labels, recolour);
    this.#labels = labels;
    this.#actions = actions;
  }

  describe(room: MapRoom): string {
    return describeRoom(room, this.look.scene.ends(room), this.#labels);
  }

  /** From afar, the `pointed` room is ringed and named. */
  render(floor: number, camera: PanZoom, pointed: MapRoom | undefined) {
    const far = isFar(camera);
    const { scene } = this.look;
    const onScreen = scene.roomCount(floor) <= FEW_ROOMS ? EVERYWHERE : cellsIn(camera.box, far ? 8 : 1);
    // Without the empty cells around the floor, a pan that keeps all of it on the screen draws nothing again.
    const cells = intersection(onScreen, scene.extent(floor));
    // Squares are drawn again when the scale has changed by a quarter.
    const pixel = far ? 1.25 ** Math.round(Math.log(1 / camera.scale) / Math.log(1.25)) : undefined;
    const key = [floor, pixel, ...Object.values(cells)].join();
    if (this.#drawn?.key !== key) {
      this.#drawn = { key, ...(pixel ? this.#squares(floor, cells, pixel) : this.#named(floor, cells)) };
    }
    const { content, tags } = this.#drawn;
    return svg`${content}<g class="marks" aria-hidden="true">${tags ? this.#words(tags, camera, pointed) : nothing}</g>`;
  }

  #squares(floor: number, cells: Extent, pixel: number) {
    const frame = { place: toPixels, size: SQUARE, pixel };
    const storey = this.look.scene.storey(floor, cells);
    const { markup, tags } = drawSquares(storey, frame, this.look);
    const button = (room: MapRoom) => {
      const { x, y } = toPixels(room);
      const square = svg`<rect x=${x - SQUARE / 2} y=${y - SQUARE / 2} width=${SQUARE} height=${SQUARE} fill-opacity="0"></rect>`;
      // A click with no count comes from a screen reader. All others have a place.
      return this.#button(room, square, (event) => event.detail === 0 && this.#actions.pick(room.id));
    };
    const buttons = storey.rooms.length > MAX_BUTTONS ? nothing : each(storey.rooms, button);
    return { tags, content: svg`<g class="squares" aria-hidden="true">${unsafeSVG(markup.join(''))}</g>${buttons}` };
  }

  #button(room: MapRoom, shape: unknown, click: (event: MouseEvent) => void) {
    return svg`
      <g class="room" role="button" tabindex="0" data-room=${room.id} data-state=${room.state}
        aria-label=${this.describe(room)} aria-current=${room.state === 'current' ? 'location' : nothing}
        @click=${click} @keydown=${this.#keyDown} @focus=${this.#onFocus(room)}
      >${shape}</g>`;
  }

  /** Among squares, Enter is for the room that the arrow keys chose, which the element knows. */
  readonly #keyDown = (event: KeyboardEvent) => {
    if (this.#drawn?.tags || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    event.currentTarget?.dispatchEvent(new MouseEvent('click'));
  };

  #onFocus(room: MapRoom) {
    return (event: FocusEvent) => (event.target as Element).matches(':focus-visible') && this.#actions.show(room);
  }

  #words(tags: readonly Tag[], { box, scale }: PanZoom, pointed: MapRoom | undefined) {
    const write = (all: readonly Tag[]) => {
      const follow = ({ target }: Event) => {
        const stub = all[Number((target as Element).closest<SVGElement>('[data-sign]')?.dataset.sign)]?.stub;
        if (stub) this.#actions.follow(stub);
      };
      return svg`<g @click=${follow}>${unsafeSVG(drawTags(all, box, 1 / scale).join(''))}</g>`;
    };
    if (!pointed) return write(tags);
    const [at, radius] = [toPixels(pointed), Math.max(SQUARE, 8 / scale)];
    const text = titleOf(pointed, this.#labels);
    const name = {
      at,
      side: { x: 0, y: -1 },
      gap: radius + 3 / scale,
      text,
      fill: COLOURS.panel,
      colour: COLOURS.text,
    };
    return svg`
      <circle cx=${at.x} cy=${at.y} r=${radius} fill="none" stroke=${COLOURS.focus} stroke-width=${2.5 / scale}></circle>
      ${write([name, ...tags])}`;
  }

  #named(floor: number, cells: Extent) {
    const [{ look }, actions] = [this, this.#actions];
    const { rooms, lines } = look.scene.storey(floor, cells);
    const names = namesOf(rooms);
    const edges = (room: MapRoom) => entry(this.#edges, room, () => drawEdges(room, look));
    const button = (room: MapRoom) => {
      // The markup escapes every name.
      const markup = unsafeSVG(drawRoom(room, names.get(room.name) ?? [], look));
      return this.#button(room, svg`<title>${this.describe(room)}</title>${markup}`, () => actions.pick(room.id));
    };
    const sign = ({ end, markup }: RoomEdges['signs'][number]) => {
      const [stub, exit] = [end.stub as MapStub, describeExit(end, this.#labels)];
      const name = stub.area === undefined ? exit : this.#labels.showArea(exit);
      return svg`
        <g class="sign" role="button" tabindex="0" aria-label=${name}
          @click=${() => actions.follow(stub)} @keydown=${this.#keyDown} @focus=${this.#onFocus(end.room)}
        ><title>${name}</title>${unsafeSVG(markup)}</g>`;
    };
    const withSigns = rooms.filter((room) => edges(room).signs.length > 0);
    const content = svg`
      <g aria-hidden="true">${unsafeSVG(drawLines(lines, look).join(''))}</g>
      ${each(rooms, button)}
      <g class="marks" aria-hidden="true">${each(rooms, (room) => svg`${unsafeSVG(edges(room).marks)}`)}</g>
      ${each(withSigns, (room) => edges(room).signs.map(sign))}`;
    return { content };
  }
}
