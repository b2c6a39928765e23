export { type FindLeakOptions, findLeak, type Leak } from './find-leak.js';
export { type TwinOf, type TwinOptions, twinOf } from './twin.js';
