export { inspectLevel, type LevelReport, type LoadOptions, loadLevel } from './load.js';
export type { Level, LevelPlace } from './reader.js';
export type { LevelSource } from './source.js';
export { type WriteOptions, writeLevel } from './write.js';
