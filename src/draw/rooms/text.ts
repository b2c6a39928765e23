import { checkObject, refuse } from '../../core/check.js';
import type { MapRoom } from '../../rooms/map/map.js';
import { ink, safeText, type TextOptions } from '../terminal.js';
import { head, shortenNames, wrap } from './names.js';
import { type RoomPictureOptions, type RoomSource, Scene } from './scene.js';
import { NAME_WIDTH, TextFloor } from './text-floor.js';
import { WORDS } from './words.js';

export interface RoomTextOptions extends TextOptions, RoomPictureOptions {
  /** The most columns to use. A larger map is cut around the player. */
  readonly width?: number;
  /** The most lines to use for a floor, its heading and its key. */
  readonly height?: number;
  /** Whether to explain the symbols under the map. Defaults to true. */
  readonly key?: boolean;
}

/** A map as boxes joined by corridors. */
export function roomsToText(source: RoomSource, options: RoomTextOptions = {}): string {
  checkObject(options, 'The options', ['colour', 'ascii', 'floor', 'labels', 'width', 'height', 'key']);
  const [width, height] = (['width', 'height'] as const).map((name) => {
    const value = options[name] ?? Infinity;
    return value >= 1 ? Math.floor(value) : refuse(`The ${name}`, 'a number, 1 or more', value);
  });
  const scene = new Scene(source);
  const words = { ...WORDS, ...options.labels };
  const clean = (text: string) => safeText(text, options);
  if (scene.storeys.length === 0) return clean(words.empty);

  const space = { width: NAME_WIDTH, lines: 2, ellipsis: options.ascii ? '.' : '…' };
  const names = shortenNames(
    scene.map.rooms.map(({ name }) => name),
    space,
    clean,
  );
  const nameOf = ({ name }: MapRoom) => names.get(name) as string[];

  const floors = scene.choose(options.floor).map((storey) => {
    const floor = new TextFloor(scene, storey, nameOf, words, options);
    const { bounds } = floor;
    const focus = floor.locate(scene.current?.floor === storey.floor ? scene.current : storey.rooms[0]);
    const heading =
      scene.storeys.length > 1 ? [ink(head(clean(words.floor(storey.floor)), width), 'bold', options)] : [];
    // The key depends on what is in the window, and the window on how many lines the key leaves.
    for (let reserved = 0; ; ) {
      const size = {
        width: Math.min(width, bounds.width),
        height: Math.max(Math.min(height - heading.length - reserved, bounds.height), 1),
      };
      const start = (axis: 'x' | 'y', side: 'width' | 'height') =>
        Math.max(
          Math.min(focus[axis] - ((size[side] - 1) >> 1), bounds[axis] + bounds[side] - size[side]),
          bounds[axis],
        );
      const lines = floor.draw({ x: start('x', 'width'), y: start('y', 'height'), ...size });
      const entries = [...floor.key].sort().concat(floor.isCut ? `(${clean(words.cut)})` : []);
      const key =
        options.key === false ? [] : wrap(entries, Math.min(width, 100), '   ').slice(0, Math.floor(height / 6));
      if (key.length <= reserved || heading.length + lines.length + key.length <= height) {
        return [...heading, ...lines, ...key.map((line) => ink(head(line, width), 'dim', options))]
          .slice(-height)
          .join('\n');
      }
      reserved = key.length;
    }
  });
  const text = floors.join('\n\n');
  // The empty space between far-flung rooms says nothing on a printed page.
  return height === Infinity ? text.replace(/\n{4,}/g, '\n\n\n') : text;
}
