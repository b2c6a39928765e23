export { inspectLevel, type LevelReport, type LoadOptions, loadLevel } from './load.js';
export type { Level, LevelPlace } from './reader.js';
export { type WriteOptions, writeLevel } from './rooms/write/index.js';
export type { LevelSource } from './source.js';
