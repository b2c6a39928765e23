import { fileURLToPath } from 'node:url';

/** @param {string} path */
const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

/** Points the package's public names at the source, for Vite and Vitest. */
export const alias = [
  { find: /^fogline$/, replacement: source('index.ts') },
  { find: /^fogline\/(formats|elements|colyseus|testing)$/, replacement: `${source('')}$1/index.ts` },
];
