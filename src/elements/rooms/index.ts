export type { RoomMapLabels } from './labels.js';
export { FogRoomMap, type RoomTravel } from './room-map.js';
