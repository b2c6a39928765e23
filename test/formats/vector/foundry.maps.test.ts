import { readFileSync } from 'node:fs';
import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { realMaps } from '../../support/real-maps.js';

const scenes = realMaps('foundry', /\.json$/);
const total = (lengths) => lengths.reduce((sum, length) => sum + length, 0);

test.each(scenes)('%s keeps its doors, and the length of each kind of wall', async (path) => {
  const { width, grid, walls } = JSON.parse(readFileSync(path, 'utf8'));
  const level = await loadLevel(path, { expect: 'vector' });
  expect(level.width).toBe(width / grid.size);
  expect(level.doors.map(({ state }) => state)).toEqual(
    walls.filter(({ door }) => door).map(({ ds }) => ['closed', 'open', 'locked'][ds]),
  );
  const sightOf = ({ terrain, blocksSight }) => (terrain ? 10 : blocksSight ? 20 : 0);
  for (const sight of [0, 10, 20]) {
    const drawn = walls.filter((wall) => wall.sight === sight && !wall.door);
    const expected = total(drawn.map(({ c }) => Math.hypot(c[2] - c[0], c[3] - c[1]) / grid.size));
    const read = level.walls.filter((wall) => sightOf(wall) === sight);
    const length = total(read.map(({ a, b }) => Math.hypot(a.x - b.x, a.y - b.y)));
    expect(Math.abs(length - expected)).toBeLessThanOrEqual(0.02 * expected);
  }
});
