export { boardToPng } from './png.js';
export { type BoardPictureOptions, boardToSvg, type VectorSvgOptions, vectorToSvg } from './svg.js';
