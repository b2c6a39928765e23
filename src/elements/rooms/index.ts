export { FogRoomMap, type RoomMapLabels, type RoomTravel } from './room-map.js';
