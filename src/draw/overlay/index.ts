export { FogOverlay, type FogOverlayOptions } from './overlay.js';
export { GridPixels } from './pixels.js';
export { type FogSprite, type FogSpriteOptions, FogSprites } from './sprites.js';
export type { FogObject3D } from './three.js';
