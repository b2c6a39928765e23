export type { CellSide, GridLooks, Look } from './looks.js';
export { type GridSvgOptions, gridToSvg } from './svg.js';
export { type GridTextOptions, gridToText } from './text.js';
