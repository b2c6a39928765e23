import { checkObject, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { MapRoom } from '../../rooms/map/map.js';
import { type Ink, ink, safeText, type TextOptions } from '../terminal.js';
import { choose, type RoomPictureOptions, type RoomSource } from './choose.js';
import type { Extent } from './chunks.js';
import { head, widthOf } from './names.js';
import type { Scene } from './scene.js';
import { BOX_PITCH, TextFloor } from './text-floor.js';
import { SQUARE_PITCH, TextSquares } from './text-squares.js';
import { Pen } from './text-symbols.js';
import { WORDS, type Words } from './words.js';

export interface RoomTextOptions extends TextOptions, RoomPictureOptions {
  /** The most columns to use. A larger map is cut around the player. */
  readonly width?: number;
  /** The most lines to use for a floor, its heading and its key. */
  readonly height?: number;
  /** Whether to explain the symbols under the map. Defaults to true. */
  readonly key?: boolean;
}

/** The options, with their defaults filled in. */
type Page = RoomTextOptions & { readonly width: number; readonly height: number; readonly words: Words };

const OPTIONS = ['colour', 'ascii', 'area', 'floor', 'compact', 'labels', 'width', 'height', 'key'];
const KEY_WIDTH = 100;
const KEY_GAP = '   ';

/** One area of a map, as boxes joined by corridors. */
export function roomsToText(source: RoomSource, options: RoomTextOptions = {}): string {
  checkObject(options, 'The options', OPTIONS);
  const [width, height] = (['width', 'height'] as const).map((name) => {
    const value = options[name] ?? Infinity;
    return value >= 1 ? Math.floor(value) : refuse(`The ${name}`, 'a number, 1 or more', value);
  });
  const { scene, floors, heading } = choose(source, options);
  const words = { ...WORDS, ...options.labels };
  if (floors.length === 0) return safeText(words.empty, options);

  const page = { ...options, width, height, words };
  const text = floors.map((floor) => drawFloor(scene, floor, heading(floor, words), page)).join('\n\n');
  // The empty space between far-flung rooms says nothing on a printed page.
  return height === Infinity ? text.replace(/\n{4,}/g, '\n\n\n') : text;
}

function drawFloor(scene: Scene, floor: number, title: string, page: Page): string {
  const { width, height, words } = page;
  const { current, map } = scene;
  const middle = current?.floor === floor ? current : (map.rooms.find((room) => room.floor === floor) as MapRoom);
  const extent = cellsAround(middle, scene.extent(floor), page);
  const storey = scene.storey(floor, extent);
  const picture = page.compact ? new TextSquares(scene, storey, extent) : new TextFloor(scene, storey, extent, page);
  const [{ bounds }, focus] = [picture, picture.locate(middle)];
  const heading = title ? [ink(head(safeText(title, page), width), 'bold', page)] : [];

  // The key depends on what is in the window, and the window on how many lines the key leaves.
  for (let reserved = 0; ; ) {
    const size = {
      width: Math.min(width, bounds.width),
      height: Math.max(Math.min(height - heading.length - reserved, bounds.height), 1),
    };
    const start = (axis: 'x' | 'y', side: 'width' | 'height') =>
      Math.max(Math.min(focus[axis] - ((size[side] - 1) >> 1), bounds[axis] + bounds[side] - size[side]), bounds[axis]);
    const pen = new Pen(scene, { x: start('x', 'width'), y: start('y', 'height'), ...size }, words, page);
    const isWhole = picture.draw(pen) && storey.rooms.length === scene.roomCount(floor);
    const lines = pen.sheet.toLines();
    const cut = isWhole ? [] : [{ text: `(${safeText(words.cut, page)})`, ink: 'dim' as const }];
    const most = page.key === false ? 0 : Math.floor(height / 6);
    let key = keyLines([...pen.key, ...cut], page);
    // Where the key is itself cut short, it must still say that the map is.
    if (key.length > most) key = keyLines([...cut, ...pen.key], page).slice(0, most);
    if (key.length <= reserved || heading.length + lines.length + key.length <= height) {
      return [...heading, ...lines, ...key].slice(-height).join('\n');
    }
    reserved = key.length;
  }
}

/** The cells of a floor that a page around `middle` can show, and one more on each side. No others are looked at. */
function cellsAround(middle: Point, floor: Extent, { width, height, compact }: Page): Extent {
  const pitch = compact ? SQUARE_PITCH : BOX_PITCH;
  const span = (centre: number, least: number, most: number, cells: number) => {
    const reach = Math.ceil(cells / 2) + 1;
    const first = Math.max(Math.min(centre - reach, most - 2 * reach), least);
    return [first, Math.min(first + 2 * reach, most)];
  };
  const [left, right] = span(middle.x, floor.left, floor.right, width / pitch.x);
  const [top, bottom] = span(middle.y, floor.top, floor.bottom, height / pitch.y);
  return { left, top, right, bottom };
}

function keyLines(entries: readonly { text: string; ink: Ink }[], page: Page): string[] {
  const lines: string[] = [];
  let used = Infinity;
  for (const entry of entries) {
    const text = head(entry.text, page.width);
    const inked = ink(text, entry.ink, page);
    used += KEY_GAP.length + widthOf(text);
    if (used <= Math.min(page.width, KEY_WIDTH)) lines[lines.length - 1] += KEY_GAP + inked;
    else {
      lines.push(inked);
      used = widthOf(text);
    }
  }
  return lines;
}
