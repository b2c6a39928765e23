import { readFileSync } from 'node:fs';

export const at = (x, y) => ({ x, y });

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** Walls as text, whichever way and in whatever order they run. */
export const spans = (walls) => walls.map(({ a, b }) => [`${a.x},${a.y}`, `${b.x},${b.y}`].sort().join(' ')).sort();

/** The spans of closed outlines, each given as 'x,y x,y …'. */
export const outlines = (...rings) =>
  rings
    .map((ring) => ring.split(' '))
    .flatMap((corners) => corners.map((corner, index) => [corner, corners.at(index - 1)].sort().join(' ')))
    .sort();
