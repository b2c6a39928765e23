export { inspectLevel, type LevelReport, type LoadOptions, levelFiles, loadLevel } from './load.js';
export type { Level } from './reader.js';
export type { LevelSource } from './source.js';
