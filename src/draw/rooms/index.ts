export { type RoomSvgOptions, roomsToSvg } from './svg.js';
export { type RoomTextOptions, roomsToText } from './text.js';
export type { RoomWords } from './words.js';
