import type { TileOptions } from '../../grid/tiles.js';

/** What the grid formats add to the options of `loadLevel`. */
export interface GridReadOptions {
  /** For a drawn map: characters and the tile kinds that they stand for. */
  readonly legend?: Readonly<Record<string, string>>;
  /** The game's own tile kinds. */
  readonly tiles?: Readonly<Record<string, TileOptions>>;
  /** For Tiled and LDtk: also reads the tile layers, and the pictures of their tilesets. */
  readonly art?: boolean;
  /** For Tiled and LDtk: what is a wall, by the name of a layer, a tile property, a tile class or an IntGrid value. */
  readonly walls?: string | readonly string[];
  /** For Tiled and LDtk: which walls do not block sight, named in the same way. They get the tile kind `window`. */
  readonly seeThrough?: string | readonly string[];
  /**
   * For Tiled and LDtk: what is of each tile kind, named in the same way, as in `{ water: 'wang:Water' }`. The same can be
   * written as `'water=wang:Water'`, or a list of those.
   */
  readonly kinds?: Readonly<Record<string, string | readonly string[]>> | string | readonly string[];
}
