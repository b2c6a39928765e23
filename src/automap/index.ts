export { Automapper } from './automapper.js';
export type { RoomInfo } from './gmcp.js';
