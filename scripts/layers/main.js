// Part of `npm run lint`: holds every import to the table of layers.
import { readdirSync, readFileSync } from 'node:fs';
import { layerProblems } from './check.js';

const root = new URL('../../', import.meta.url);
const problems = ['src', 'playground', 'examples']
  .flatMap((top) => readdirSync(new URL(top, root), { recursive: true }).map((name) => `${top}/${name}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.[jt]s$/.test(file) && !/node_modules|vite\.config/.test(file))
  .flatMap((file) => layerProblems(file, readFileSync(new URL(file, root), 'utf8')));

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
