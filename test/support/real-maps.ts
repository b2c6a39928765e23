import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

// Other people's maps are not part of this repository. FOGLINE_MAPS names the folder that holds them.
const folder = process.env.FOGLINE_MAPS;
if (!folder || !existsSync(folder)) throw new Error('Set FOGLINE_MAPS to the folder of real maps.');

export const realMap = (path) => resolve(folder, path);

export const realMaps = (subfolder, pattern = /./) =>
  readdirSync(realMap(subfolder))
    .filter((name) => pattern.test(name))
    .map((name) => join(realMap(subfolder), name));
