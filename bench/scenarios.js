import { readFileSync } from 'node:fs';

/** The searches of a Moving AI .scen file. */
export function readScenarios(file) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter((row) => row.length === 9)
    .map((row) => ({ from: { x: row[4], y: row[5] }, to: { x: row[6], y: row[7] }, length: row[8] }));
}

export const lengthOf = (path) =>
  path.slice(1).reduce((sum, { x, y }, index) => sum + Math.hypot(x - path[index].x, y - path[index].y), 0);
