// What dist/fogline-grid.min.js holds. Saves, packets and files are left out, since each brings all three spaces.
export * from '../../dist/core/index.js';
export * from '../../dist/draw/grid/index.js';
export * from '../../dist/draw/overlay/index.js';
export * from '../../dist/elements/grid/index.js';
export * from '../../dist/elements/orders/index.js';
export { applyTheme } from '../../dist/elements/theme.js';
export * from '../../dist/grid/index.js';
export * from '../../dist/orders/index.js';
