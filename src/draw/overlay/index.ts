export { FogOverlay, type FogOverlayOptions } from './overlay.js';
export { GridPixels, type GridPixelsOptions } from './pixels.js';
export { type FogSprite, type FogSpriteOptions, FogSprites, type FogSpritesOptions } from './sprites.js';
export type { FogObject3D } from './three.js';
