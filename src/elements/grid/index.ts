export type { GridHighlight, GridMarker } from '../../draw/grid/painter.js';
export type { GridSelection } from './grid-element.js';
export type { GridMapLabels } from './labels.js';
export { FogMap, type GridTravel } from './map.js';
export { FogMinimap, type MinimapLabels } from './minimap.js';
