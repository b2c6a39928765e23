import { basename } from 'node:path';
import { GridWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { lengthOf, readScenarios } from '../../bench/scenarios.js';
import { realMaps } from '../support/real-maps.js';
import { cellsOf } from './pictures.js';
import { ruleOf } from './sight-rule.js';

describe.each(realMaps('movingai', /\.map$/).map((file) => [basename(file), file]))('%s', (_, file) => {
  const searches = readScenarios(`${file}.scen`);

  test('fully revealed, it gives the optimal length of every search', async () => {
    const world = new GridWorld(await loadLevel(file));
    world.reveal('me', { x: 0, y: 0 }, Number.POSITIVE_INFINITY);
    const found = ({ from, to }) => lengthOf(world.view('me').findPath(from, to) ?? []);
    expect(searches.length).toBeGreaterThan(100);
    // The files round to six digits.
    expect(searches.filter((search) => Math.abs(found(search) - search.length) > search.length * 1e-5)).toEqual([]);
  });

  test('sight follows the rule', async () => {
    const world = new GridWorld(await loadLevel(file), { sightRadius: 32 });
    const sees = ruleOf(world);
    world.add({ id: 'eye', owner: 'me', x: 0, y: 0 });
    for (const { from } of searches.slice(-12)) {
      world.move('eye', from);
      const near = cellsOf({ width: 69, height: 69 }).map(({ x, y }) => ({ x: from.x + x - 34, y: from.y + y - 34 }));
      const wrong = (at) => world.tile(at) && (world.view('me').fog(at) === 'visible') !== sees(from, at, 32);
      expect(near.filter(wrong)).toEqual([]);
    }
  });
});
