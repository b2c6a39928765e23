import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { alias } from '../scripts/entries.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** `--mode phaser` or `--mode pixi` serves that example. A port that is taken gives way to the next. */
const PORTS = { phaser: 5173, pixi: 5183 };

/** Makes Vite print the example's own address, since there is no page at the root. */
const fullAddress = (example) => ({
  name: 'full-address',
  configureServer(server) {
    server.printUrls = () => server.config.logger.info(`Open ${server.resolvedUrls.local[0]}${example}/`);
  },
});

// A game of your own needs none of this: the alias only points "fogline" at this repository's source.
export default defineConfig(({ mode }) => ({
  root: path('.'),
  resolve: { alias },
  server: { host: '127.0.0.1', port: PORTS[mode] },
  ...(mode in PORTS && {
    plugins: [fullAddress(mode)],
    // Two servers that share a cache replace each other's files.
    cacheDir: path(`../node_modules/.vite/${mode}`),
    optimizeDeps: { entries: [`${mode}/index.html`] },
  }),
  build: {
    target: 'es2022',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: [path('phaser/index.html'), path('pixi/index.html')] },
  },
}));
