import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { alias } from '../scripts/entries.js';

const root = fileURLToPath(new URL('.', import.meta.url));
const pages = readdirSync(root).filter((name) => name.endsWith('.html'));

export default defineConfig({
  root,
  base: './',
  // The demos' levels and rules are shared with the command.
  resolve: { alias: [...alias, { find: /^@demos\/(.*)\.js$/, replacement: join(root, '../src/demos/$1.ts') }] },
  build: {
    outDir: '../dist/playground',
    emptyOutDir: true,
    target: 'es2022',
    // Every page can open every kind of map, so the shared chunks hold all the readers and worlds.
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      input: pages.map((name) => join(root, name)),
      output: {
        codeSplitting: {
          groups: [{ name: 'parsers', test: /node_modules[\\/](css-tree|yaml|valibot|@rgrove|jsonc-parser)[\\/]/ }],
        },
      },
    },
  },
});
