// A sheet is what Tiled and LDtk have in common: layers of tiles and of objects, placed in pixels, with nothing yet
// known to be a wall or a door.
import type { Json } from '../../../core/json.js';
import { checkLimit, MAX_TILE_KINDS } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import type { Isometric } from '../../../grid/isometric.js';
import type { HexLayout } from '../../../grid/topology/hex.js';

export type Properties = Readonly<Record<string, Json>>;

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The grid that a sheet is read into. */
export interface Frame extends Size {
  readonly origin: Point;
  readonly tileSize: Size;
  readonly hex?: HexLayout;
  /** The length in pixels of the two sides that a hex shares with others of its line. */
  readonly hexSide?: number;
  readonly isometric?: Isometric;
}

/** A colour of one of Tiled's Wang sets. */
export interface Terrain {
  readonly set: string;
  readonly name: string;
}

/** What the editor says of a tile, an IntGrid value or an object. */
export interface Traits {
  /** Its class, or the name of the value. */
  readonly kind: string;
  readonly properties: Properties;
  /** The name of an IntGrid value's group. */
  readonly group?: string;
  /** Whether the tile has a collision shape. */
  readonly shaped?: boolean;
  readonly animated?: boolean;
  /** The terrains that make up at least half of the tile. */
  readonly terrains?: readonly Terrain[];
  /** The values of LDtk's enum that the tile is tagged with. */
  readonly tags?: readonly string[];
  /** The tile's tileset, and the id that the editor shows for it there. */
  readonly inTileset?: { readonly name: string; readonly id: number };
  /** The classes from a Tiled project whose defaults the file leaves out. */
  readonly projectClasses?: readonly string[];
}

/** A rectangle of tile ids, placed in the layer's cells. 0 is empty. */
export interface Chunk extends Point, Size {
  readonly ids: Uint32Array;
}

export interface SheetObject extends Traits {
  readonly id: string;
  readonly name: string;
  /** In pixels. A point has one corner. */
  readonly outline: readonly Point[];
  /** Whether the outline is a line, with no inside. */
  readonly line?: boolean;
  /** Whether it is a tile that was placed as an object. */
  readonly picture?: boolean;
  /** Whether it refers to another level. */
  readonly leaves?: boolean;
}

interface BaseLayer extends Pick<Traits, 'projectClasses'> {
  readonly name: string;
  /** Its class, or else its group's. */
  readonly kind: string;
  /** An LDtk auto-layer is only a picture of another layer. It is here for the tags of its tiles alone. */
  readonly generated?: boolean;
  /** The groups that it is in, outermost first. */
  readonly groups: readonly string[];
  readonly properties: Properties;
}

export interface CellLayer extends BaseLayer {
  /** 'values' is LDtk's IntGrid. */
  readonly holds: 'tiles' | 'values';
  /** In pixels. */
  readonly offset: Point;
  readonly tileSize: Size;
  readonly chunks: readonly Chunk[];
  /** Ids that the layer defines, whether it uses them or not. */
  readonly defined?: readonly number[];
  traits(id: number): Traits;
}

export interface ObjectLayer extends BaseLayer {
  readonly holds: 'objects';
  readonly objects: readonly SheetObject[];
}

export type Layer = CellLayer | ObjectLayer;

export interface Sheet {
  readonly layers: readonly Layer[];
  /** Whether the first layer is drawn above the others. */
  readonly topFirst?: boolean;
  /** The numbers that each tileset's tiles have in layers. A count that is not known is Infinity. */
  readonly tilesets: readonly { readonly name: string; readonly first: number; readonly count: number }[];
  /** The tiles of which a tileset says something, whether the level uses them or not. */
  readonly tiles: readonly Traits[];
  readonly notes: readonly string[];
  /** The grid, given the layers that hold the walls. */
  frame(walls: readonly Layer[]): Frame;
}

/** All the cells of one layer that hold one tile, or else one object. Walls are chosen as a list of these. */
export interface Patch extends Traits {
  readonly layer: Layer;
  /** The tile's id, or the object's index. */
  readonly id: number;
  /** In the layer's own cells. An object counts 1. */
  readonly count: number;
  /** An object's name. */
  readonly name?: string;
}

export function patchesOf(layer: Layer): Patch[] {
  if (layer.holds === 'objects') {
    return layer.objects.map(({ name, kind, properties, inTileset, projectClasses }, id) => {
      return { name, kind, properties, inTileset, projectClasses, layer, id, count: 1 };
    });
  }
  const counts = new Map(layer.defined?.map((id) => [id, 0]));
  for (const { ids } of layer.chunks) {
    for (let start = 0, end = 0; start < ids.length; start = end) {
      const id = ids[start];
      while (end < ids.length && ids[end] === id) end++;
      if (id) checkLimit(counts.set(id, (counts.get(id) ?? 0) + end - start).size, MAX_TILE_KINDS, 'tiles in a layer');
    }
  }
  return [...counts].sort(([a], [b]) => a - b).map(([id, count]) => ({ ...layer.traits(id), layer, id, count }));
}

export const layersOf = (patches: readonly Patch[]): Layer[] => [...new Set(patches.map(({ layer }) => layer))];

export const pathOf = ({ groups, name }: Layer): string => [...groups, name].join('/');

export const rectangle = (x: number, y: number, width: number, height: number): Point[] => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

export function groupBy<Key, Item>(items: readonly Item[], keysOf: (item: Item) => readonly Key[]): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
