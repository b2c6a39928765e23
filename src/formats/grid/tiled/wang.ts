// Which terrains each tile of a tileset shows. Tiled has stored this in three ways:
//   since 1.5   Wang sets, with one list of colours. A tile's `wangid` has eight of them, from the top edge clockwise,
//               so that edges and corners take turns. 0 is none.
//   1.1 to 1.4  the same, with one list for edges and one for corners. XML has the eight as hex digits, last first.
//   before      terrains. A tile has four corners, counted from 0.
import * as v from 'valibot';
import { count, text } from '../editor/schemas.js';
import type { Terrain } from '../editor/sheet.js';
import type { Part } from './part.js';

const Named = v.object({ name: text, type: text });
const WangTile = v.object({ tileid: count });

const namesIn = (parts: readonly Part[]) => parts.map((part) => part.read(Named).name);

function numbersIn(value: unknown): number[] {
  if (typeof value !== 'string') return Array.isArray(value) ? value.slice(0, 8).map(Number) : [];
  if (value.startsWith('0x')) return [...value.slice(2, 10).padStart(8, '0')].reverse().map((digit) => +`0x${digit}`);
  return value.split(',', 8).map((item) => (item.trim() ? +item : -1));
}

/** The terrains that fill at least half of these places, so that a shore of two wet corners is water. */
function mostOf(set: string, places: readonly (string | undefined)[]): Terrain[] {
  return [...new Set(places)].flatMap((name) =>
    name && 2 * places.filter((other) => other === name).length >= places.length ? { set, name } : [],
  );
}

/** `tiles` is the tileset's own entries, by id. */
export function readTerrains(tileset: Part, tiles: readonly (readonly [number, Part])[]): Map<number, Terrain[]> {
  const found = new Map<number, Terrain[]>();
  const add = (id: number, terrains: Terrain[]) => {
    if (!found.get(id)?.push(...terrains)) found.set(id, terrains);
  };
  const listIn = (wrapper: string, key: string, tag: string) =>
    (tileset.element ? tileset.child(wrapper) : tileset)?.list(key, tag) ?? [];

  for (const set of listIn('wangsets', 'wangsets', 'wangset')) {
    const { name, type } = set.read(Named);
    const colours = namesIn(set.list('colors', 'wangcolor'));
    const [edgeColours, cornerColours] = ['edge', 'corner'].map((part) =>
      colours.length ? colours : namesIn(set.list(`${part}colors`, `wang${part}color`)),
    );
    for (const tile of set.list('wangtiles', 'wangtile')) {
      const places = numbersIn(tile.fields.wangid).map(
        (colour, at) => (at % 2 ? cornerColours : edgeColours)[colour - 1],
      );
      const byCorners = type !== 'mixed' && !places.some((colour, at) => colour && at % 2 === 0);
      // The end of a fence has one edge of its terrain and nothing else, and is all fence.
      add(
        tile.read(WangTile).tileid,
        mostOf(
          name,
          places.filter((colour, at) => (byCorners ? at % 2 : colour)),
        ),
      );
    }
  }

  const terrains = namesIn(listIn('terraintypes', 'terrains', 'terrain'));
  for (const [id, { fields }] of terrains.length ? tiles : []) {
    const corners = numbersIn(fields.terrain).map((index) => terrains[index]);
    add(id, mostOf('Terrains', corners));
  }
  return found;
}
