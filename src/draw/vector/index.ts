export { boardToPng, vectorToPng } from './png.js';
export type { WallLooks } from './shape.js';
export { type BoardPictureOptions, boardToSvg, type VectorPictureOptions, vectorToSvg } from './svg.js';
