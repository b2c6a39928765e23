export type { GridArt, PlacedTile, Tileset } from './art.js';
export type { GridChange } from './change.js';
export type { Isometric } from './isometric.js';
export {
  createGrid,
  type GridDoor,
  type GridLevel,
  type GridObject,
  type GridOptions,
  type GridRegion,
} from './level.js';
export type { Light } from './light/known-light.js';
export type { GridWorldOptions } from './options.js';
export { type ParseGridOptions, parseGrid } from './parse.js';
export type { ReachableCell } from './path/cost-search.js';
export type { TileKind, TileOptions } from './tiles.js';
export type { GridWrap } from './topology/cells.js';
export type { HexLayout } from './topology/hex.js';
export { type GridPathOptions, GridView, type MinimapCell, type SeenGridDoor } from './view.js';
export { GridWorld, type GridWorldDoor } from './world.js';
