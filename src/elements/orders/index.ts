export { connectOrders, type OrderElements } from './connect.js';
export type { Shortcut } from './events.js';
export { FogTilePanel, type TilePanelLabels } from './tile-panel.js';
export type { UnitsPanelLabels } from './units-labels.js';
export { FogUnitsPanel } from './units-panel.js';
