export type { ShownLight } from './lamps.js';
export type { TokenLook, WallLooks } from './looks.js';
export { maskPicture, type PicturePixels } from './mask-picture.js';
export { boardToPng, vectorToPng } from './png.js';
export { type BoardPictureOptions, boardToSvg, type VectorPictureOptions, vectorToSvg } from './svg.js';
