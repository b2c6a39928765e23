import { GridWorld, parseGrid } from 'fogline';

export const TILES = {
  bush: { blocksSight: true },
  hills: {},
  gold: { disguise: 'hills' },
  gate: { door: 'locked', blocksSight: false },
  secret: { door: 'closed', disguise: 'wall' },
  road: { cost: 0.5 },
  marsh: { cost: 3 },
  moss: { light: 0, lightColour: 'green' },
  brazier: { blocksMovement: true, light: 2, lightColour: 'orange' },
  crystal: { blocksSight: true, blocksMovement: true, light: 0 },
};
export const HEIGHTS = {
  knoll: { elevation: 1 },
  wood: { height: 1 },
  peak: { elevation: 2, blocksMovement: true },
  pit: { elevation: -1 },
  tower: { elevation: 1, height: 2, blocksSight: true, blocksMovement: true },
  hatch: { elevation: 1, door: 'closed' },
};
const LEGEND = { '"': 'bush', '^': 'hills', G: 'gold', '=': 'gate', S: 'secret', '|': 'window' };
const GLYPHS = { wall: '#', floor: '.', door: '+', 'open-door': "'" };
for (const [glyph, kind] of Object.entries(LEGEND)) GLYPHS[kind] = glyph;

/** A world from a drawing, with the hero of the player "me" at the @. */
export function game(drawing, options = {}, marks = {}) {
  const level = parseGrid(drawing, { tiles: TILES, legend: LEGEND, ...marks });
  const world = new GridWorld(level, options);
  world.add({ id: 'hero', owner: 'me', ...level.start });
  return { world, view: world.view('me') };
}

export const openRoom = (size, at) =>
  Array.from({ length: size }, (_, y) => (y === at ? `${'.'.repeat(at)}@` : '').padEnd(size, '.')).join('\n');

export const cellsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));

export const picture = (text) => text.trim().replace(/ +/g, '');

export const draw = (size, glyph) =>
  cellsOf(size)
    .map((at) => (at.x === 0 && at.y > 0 ? '\n' : '') + glyph(at))
    .join('');

/** The view as a drawing, with ? where nothing is known. */
export function shown(view) {
  const hero = view.entity('hero');
  return draw(view, (at) => (at.x === hero?.x && at.y === hero.y ? '@' : (GLYPHS[view.tile(at)] ?? '?')));
}

export function changesOf(view) {
  const changes = [];
  view.subscribe((change) => changes.push({ ...change }));
  return changes;
}
