export type { GridHighlight, GridMarker } from '../../draw/grid/painter.js';
export type { GridSelection } from './grid-element.js';
export { FogMap, type GridMapLabels, type GridTravel } from './map.js';
export { FogMinimap, type MinimapLabels } from './minimap.js';
