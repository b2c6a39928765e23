import { GridWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { realMap } from '../support/real-maps.js';
import { cellsOf } from './pictures.js';

test.each(['excalibur/formats/example-city-zstd.tmx', 'arcade-rpg/maps/main_map.json'])(
  'after a walk over all the open ground of %s, every house has been seen whole',
  async (file) => {
    const level = await loadLevel(realMap(`tiled/${file}`));
    const neverSeen = (wallDepth) => {
      const world = new GridWorld(level, { sightRadius: 16, wallDepth });
      const open = cellsOf(level).filter((at) => !world.tileKind(world.tile(at)).blocksSight);
      world.add({ id: 'walker', owner: 'me', ...open[0] });
      for (const at of open) world.move('walker', at);
      return cellsOf(level).filter((at) => world.view('me').fog(at) === 'unseen').length;
    };
    expect(neverSeen(1)).toBeGreaterThan(100);
    expect(neverSeen(16)).toBe(0);
  },
);
