export type { GridHighlight, GridMarker } from '../../draw/grid/painter.js';
export type { GridSelection } from './grid-element.js';
export { FogMap, type FogMapLabels, type GridTravel } from './map.js';
export { FogMinimap, type FogMinimapLabels } from './minimap.js';
