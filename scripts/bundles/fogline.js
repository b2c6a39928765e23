// What dist/fogline.min.js holds: every entry of the package.
export * from '../../dist/colyseus/index.js';
export * from '../../dist/elements/index.js';
export * from '../../dist/formats/index.js';
export * from '../../dist/index.js';
