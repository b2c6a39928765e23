export type { RoomLayout } from './atlas.js';
export type { ExitTraits } from './exits.js';
export type { RoomChange } from './knowledge.js';
export type { Room, RoomDoor, RoomEntity, RoomExit, RoomLevel, RoomLevelInput } from './level.js';
export type {
  MapLink,
  MapMisfit,
  MapRoom,
  MapStub,
  RoomMap,
  RoomMapOptions,
  SeenRoomDoor,
  SeenRoomEntity,
} from './map/map.js';
export type { RoomChanges } from './truth/edits.js';
export { type RoomPathOptions, RoomView, type SeenExit, type SeenRoom } from './view.js';
export { layoutRooms, RoomWorld, type RoomWorldDoor, type RoomWorldOptions } from './world.js';
