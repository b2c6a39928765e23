import { posix } from 'node:path';
import picomatch from 'picomatch';
import ts from 'typescript';
import { LAYERS } from './table.js';

const withoutExtension = (path) => path.replace(/\.[jt]s$/, '');

/** What an import names, as the table would. Undefined for a package. */
function targetOf(file, specifier) {
  if (/^fogline(\/|$)/.test(specifier)) return 'fogline';
  if (specifier.startsWith('@demos/')) return withoutExtension(specifier.replace('@', 'src/'));
  return specifier.startsWith('.') ? withoutExtension(posix.join(posix.dirname(file), specifier)) : undefined;
}

/** How a file breaks the table. `file` is its path from the root. */
export function layerProblems(file, code) {
  const row = Object.keys(LAYERS).find((pattern) => picomatch.isMatch(file, pattern));
  if (!row) return [`${file}: its folder is not listed in scripts/layers/table.js.`];
  return ts
    .preProcessFile(code)
    .importedFiles.map(({ fileName }) => targetOf(file, fileName))
    .filter((target) => target && !picomatch.isMatch(target, [row, ...LAYERS[row]]))
    .map((target) => `${file} may not import ${target}. See scripts/layers/table.js.`);
}
