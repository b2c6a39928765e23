// `npm run api`: writes the records of the public surface, from the build.
import { mkdirSync, writeFileSync } from 'node:fs';
import { describeSurface } from './surface.js';

const root = new URL('../../', import.meta.url);
mkdirSync(new URL('api', root), { recursive: true });
for (const [name, text] of describeSurface()) {
  writeFileSync(new URL(name, root), text);
  console.error(`Wrote ${name}`);
}
