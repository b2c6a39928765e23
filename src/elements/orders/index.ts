export { connectOrders, type OrderElements } from './connect.js';
export type { Shortcut } from './events.js';
export { FogTilePanel, type TilePanelLabels } from './tile-panel.js';
export { FogUnitsPanel, type UnitsPanelLabels } from './units-panel.js';
