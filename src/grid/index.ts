export { createGrid, type GridLevel, type GridObject, type GridOptions, type GridRegion } from './level.js';
export { type ParseGridOptions, parseGrid } from './parse.js';
export type { TileKind, TileOptions } from './tiles.js';
