import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { alias } from '../scripts/entries.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

// A game of your own needs none of this: the alias only points "fogline" at this repository's source.
export default defineConfig({
  root: path('.'),
  resolve: { alias },
  server: { host: '127.0.0.1' },
  build: {
    target: 'es2022',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: [path('phaser/index.html'), path('pixi/index.html')] },
  },
});
