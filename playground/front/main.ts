import { newDungeon, step } from '@demos/dungeon.js';
import { DUNGEON_LOOKS, dungeonLevel } from '@demos/dungeon-level.js';
import { PLAYER } from '@demos/dungeon-state.js';
import { gridToSvg } from 'fogline';
import { find, startPage } from '../shell/index.js';

const world = newDungeon(dungeonLevel());
// These rooms are lit, and by daylight the picture's backdrop is the page's own.
world.configure({ dark: false });
for (let turn = 0; turn < 13; turn++) step(world, { x: 1, y: 0 });

// An SVG in the page can take the page's own colours, and so follows the theme.
const theme = Object.fromEntries(
  ['ground', 'paving', 'wall', 'water', 'door', 'locked', 'player', 'enemy', 'text'].map((name) => [
    name,
    `var(--fog-${name})`,
  ]),
);
const title = 'A lit hall, and behind it the rooms that the player remembers';
find('#picture').innerHTML = gridToSvg(world.view(PLAYER), { theme, title, looks: DUNGEON_LOOKS });

await startPage({});
