// Where each area goes on a map: by itself, or side by side with the others. The nameless area is ''.
import type { Point } from '../../core/point.js';
import { entry, type Place } from '../layout/graph.js';

/** On a map of all areas, each has a slot whose sides are multiples of this, so that its growth seldom moves others. */
const SLOT = 16;
const MARGIN = 2;

interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** Its lowest room number. Areas are set out in this order, so that a new one comes last. */
  first: number;
}

interface Area {
  readonly places: Map<number, Place>;
  /** Undefined when a room has left its edge. */
  extent: Extent | undefined;
}

function stretch(extent: Extent, room: number, { x, y }: Place): void {
  extent.left = Math.min(extent.left, x);
  extent.top = Math.min(extent.top, y);
  extent.right = Math.max(extent.right, x);
  extent.bottom = Math.max(extent.bottom, y);
  extent.first = Math.min(extent.first, room);
}

export class Areas {
  readonly #areas = new Map<string, Area>();
  readonly #names = new Map<number, string>();
  #offsets: Map<string, Point> | undefined;

  /** The area that a room is drawn in, if it is on the map. */
  of(room: number): string | undefined {
    return this.#names.get(room);
  }

  has(name: string): boolean {
    return this.#areas.has(name);
  }

  rooms(name?: string): Iterable<number> {
    return name === undefined ? this.#names.keys() : (this.#areas.get(name)?.places.keys() ?? []);
  }

  /** Without a place, the room is no longer on the map. */
  set(room: number, place: Place | undefined): void {
    const name = this.#names.get(room);
    const old = name === undefined ? undefined : this.#areas.get(name)?.places.get(room);
    if (old?.x === place?.x && old?.y === place?.y && old?.area === place?.area) return;
    this.#offsets = undefined;
    if (old) this.#remove(name as string, room, old);
    if (!place) return;
    const area = entry(this.#areas, place.area ?? '', () => ({ places: new Map(), extent: undefined }));
    this.#names.set(room, place.area ?? '');
    area.places.set(room, place);
    if (area.extent) stretch(area.extent, room, place);
  }

  /** What to add to each area's x and y, on the map of one area or of all. The first area is first. */
  offsets(name?: string): ReadonlyMap<string, Point> {
    if (name === undefined) {
      this.#offsets ??= setOut([...this.#areas.keys()].map((each) => [each, this.#extent(each)]));
      return this.#offsets;
    }
    return setOut(this.has(name) ? [[name, this.#extent(name)]] : []);
  }

  #remove(name: string, room: number, { x, y }: Place): void {
    const area = this.#areas.get(name) as Area;
    const { left, top, right, bottom, first } = area.extent ?? {};
    if (x === left || x === right || y === top || y === bottom || room === first) area.extent = undefined;
    area.places.delete(room);
    this.#names.delete(room);
    if (area.places.size === 0) this.#areas.delete(name);
  }

  #extent(name: string): Extent {
    const area = this.#areas.get(name) as Area;
    if (!area.extent) {
      const extent = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, first: Infinity };
      area.places.forEach((place, room) => void stretch(extent, room, place));
      area.extent = extent;
    }
    return area.extent;
  }
}

/** Areas that their author has already set side by side stay so. Others are set out in rows, to fill about a square. */
function setOut(areas: [string, Extent][]): Map<string, Point> {
  areas.sort(([, a], [, b]) => a.first - b.first);
  const fromWest = areas.map(([, extent]) => extent).sort((a, b) => a.left - b.left);
  if (fromWest.every(({ left }, index) => index === 0 || left > fromWest[index - 1].right)) {
    const top = fromWest.reduce((least, extent) => Math.min(least, extent.top), Infinity);
    return new Map(areas.map(([name]) => [name, { x: 0 - fromWest[0].left, y: 0 - top }]));
  }
  const slot = (from: number, to: number) => SLOT * Math.ceil((to - from + 1 + MARGIN) / SLOT);
  const cells = fromWest.reduce((sum, { left, top, right, bottom }) => sum + slot(left, right) * slot(top, bottom), 0);
  const rowWidth = 2 ** Math.ceil(Math.log2(cells) / 2);
  const offsets = new Map<string, Point>();
  let [x, y, nextRow] = [0, 0, 0];
  for (const [name, { left, top, right, bottom }] of areas) {
    if (x >= rowWidth) [x, y] = [0, nextRow];
    offsets.set(name, { x: x - left, y: y - top });
    x += slot(left, right);
    nextRow = Math.max(nextRow, y + slot(top, bottom));
  }
  return offsets;
}
