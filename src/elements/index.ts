export * from './board/index.js';
export * from './grid/index.js';
export * from './orders/index.js';
export * from './rooms/index.js';
export { applyTheme } from './theme.js';
