import { readFileSync } from 'node:fs';
import { loadLevel, writeLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { realMaps } from '../../support/real-maps.js';
import { spans } from './support.js';

test.each(realMaps('uvtt'))('%s loads at its size, with its picture and the portals that lie on it', async (path) => {
  const { resolution, portals, image, lights } = JSON.parse(readFileSync(path, 'utf8'));
  const { map_size: size, map_origin: origin } = resolution;
  const inside = ({ x, y }) => x >= 0 && y >= 0 && x <= size.x && y <= size.y;
  const level = await loadLevel(path, { expect: 'vector', openPortals: 'doors' });
  expect([level.width, level.height]).toEqual([size.x, size.y]);
  expect(level.picture?.url.split(',')[1] ?? '').toBe(image);
  expect(level.walls.length).toBeGreaterThan(0);
  expect(level.walls.every(({ a, b }) => inside(a) && inside(b))).toBe(true);
  const onMap = portals.filter(({ bounds }) => bounds.some(({ x, y }) => inside({ x: x - origin.x, y: y - origin.y })));
  expect(level.doors).toHaveLength(onMap.length);
  const lit = lights.filter(({ position: { x, y } }) => inside({ x: x - origin.x, y: y - origin.y }));
  expect(level.lights ?? []).toHaveLength(lit.length);
});

test.each(realMaps('uvtt'))('%s is written and read back the same', async (path) => {
  const facts = ({ notes: _, walls, ...rest }) => ({
    ...rest,
    walls: [true, false].map((blocks) => spans(walls.filter(({ blocksSight }) => blocksSight === blocks))),
  });
  const level = await loadLevel(path, { expect: 'vector' });
  expect(facts(await loadLevel(new Blob([writeLevel(level, { format: 'uvtt' })])))).toEqual(facts(level));
});
