import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const folder = process.env.FOGLINE_BASELINE;

/** Another build to compare with, from the folder that FOGLINE_BASELINE names. Undefined without it. */
export const baseline = folder
  ? await import(pathToFileURL(resolve(process.env.INIT_CWD ?? '.', folder, 'dist/index.js')).href)
  : undefined;
