import { defineConfig } from 'vitest/config';
import { alias } from './scripts/entries.js';

const project = (name, test) => ({
  resolve: { alias },
  test: { name, setupFiles: ['test/support/seed.ts'], testTimeout: 120_000, hookTimeout: 120_000, ...test },
});
const built = { globalSetup: ['test/support/build.ts'] };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts', 'examples/**/*.test.js'],
        exclude: ['test/**/*.{browser,built,maps,package,cluster,network}.test.ts'],
      }),
      project('built', { include: ['test/**/*.{browser,built}.test.ts'], ...built }),
      project('maps', { include: ['test/**/*.maps.test.ts'], ...built }),
      project('package', { include: ['test/**/*.package.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 }),
      // These wait for real timeouts, so each file runs all of its tests at once.
      project('network', { include: ['test/**/*.network.test.ts'], maxConcurrency: 20, ...built }),
      project('cluster', { include: ['test/**/*.cluster.test.ts'], ...built }),
    ],
  },
});
