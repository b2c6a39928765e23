export type { Entity, EntityChanges, Sense } from './entity.js';
export { type ErrorChoice, type ErrorCode, FoglineError } from './errors.js';
export type { DoorState, Fog, SeenFog } from './fog.js';
export type { Json } from './json.js';
export type { Point } from './point.js';
export type { SeenEntity } from './sightings.js';
