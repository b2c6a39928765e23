// Random levels and random play, for the property tests of the grid, its saves and its packets.
import { createGrid, GridWorld } from 'fogline';
import { seededRandom } from '../support/random.js';
import { cellsOf, TILES } from './pictures.js';

export const PLAYERS = ['me', 'ally', 'enemy'];
export const GROUND = ['floor', 'floor', 'floor', 'floor', 'hills', 'gold', 'wall', 'wall', 'bush', 'window'];
export const DOORS = ['door', 'open-door', 'gate', 'secret', 'secret'];
export const KINDS = [...GROUND, ...GROUND, ...DOORS];
// A word of bits ends at x = 30, so the hall and the players are there.
const SIZE = { width: 42, height: 9 };
export const HALL = { id: 'hall', x: 28, y: 1, width: 5, height: 4 };
const IDS = ['a', 'b', 'c', 'd', 'e', '__proto__'];

export function randomLevel(seed) {
  const random = seededRandom(seed);
  let last;
  const tile = () => {
    // Many doors have several cells.
    if (!DOORS.includes(last) || random() < 0.6) last = random.pick(KINDS);
    return last;
  };
  return createGrid({ ...SIZE, tiles: TILES, regions: [HALL], tile });
}

export function newWorld(level) {
  const world = new GridWorld(level, { sightRadius: 3 });
  for (const [index, owner] of PLAYERS.entries()) world.add({ id: owner, owner, x: 29 + 5 * index, y: 3 });
  return world;
}

/** Moves as functions of a world. A move that does not apply to a world does nothing to it. */
export function randomMoves(seed, count) {
  const random = seededRandom(seed + 1);
  const { pick, below } = random;
  const move = (depth) => {
    const at = { x: SIZE.width - 1 - below(pick([20, 20, SIZE.width])), y: below(SIZE.height) };
    const [id, player, kind] = [pick([...IDS, ...PLAYERS]), pick(PLAYERS), pick(KINDS)];
    const [dx, dy, radius] = [below(3) - 1, below(3) - 1, below(4)];
    const state = pick(['open', 'closed', 'locked']);
    const [from, to] = pick([
      ['me', 'ally'],
      ['ally', 'me'],
      ['me', 'enemy'],
    ]);
    const traits = {
      owner: pick([...PLAYERS, undefined, undefined]),
      kind: pick(['scout', 'tower', undefined]),
      ghost: random() < 0.6,
      sightRadius: pick([undefined, radius]),
      facing: pick([undefined, 1, 4]),
      angle: pick([undefined, undefined, 2]),
      data: pick([undefined, { health: radius }]),
    };
    const inner = depth < 2 ? Array.from({ length: below(4) }, () => move(depth + 1)) : [];
    const step = (world) => {
      const entity = world.entity(id);
      const next = entity && { x: entity.x + dx, y: entity.y + dy };
      if (next && world.tile(next)) world.move(id, next);
    };
    const place = (world) => (world.entity(id) ? world.move(id, at) : world.add({ id, ...at, ...traits }));
    const batch = (world) => world.batch(() => inner.map((each) => each(world)));
    const number = below(1000);
    const among = (list) => list[number % list.length];
    // By the name that the player's view gives it.
    const turnDoor = (world) => {
      const door = among(world.view('me').doors());
      if (door && world.doorAt(door.cells[0])) world.setState(door.id, state);
    };
    const searchWalls = (world) => {
      const view = world.view('me');
      const walls = cellsOf(SIZE).filter((cell) => view.tile(cell) === 'wall' && (cell.x + number) % 2);
      world.batch(() => walls.map((cell) => world.discover('me', cell)));
    };
    const rare = pick([
      (world) => world.restart(),
      (world) => world.share(from, to),
      (world) => world.share(from, to),
      (world) => world.unshare(from, to),
      (world) => world.reveal(player, at, radius),
      (world) => world.configure({ sightRadius: radius + 1, mapRadius: radius, litRegions: dx > 0 }),
      (world) => world.removePlayer('enemy'),
    ]);
    return pick([
      ...[step, step, step, place, place, batch, batch, turnDoor, rare, rare],
      (world) => world.entity(id) && world.update(id, traits),
      (world) => IDS.includes(id) && world.entity(id) && world.remove(id),
      (world) => world.setTile(at, kind),
      (world) => world.discover(player, at),
      (world) => world.doorAt(at) && world.setState(world.doorAt(at).id, state),
      searchWalls,
    ]);
  };
  return Array.from({ length: count }, () => move(0));
}

/** All that a view gives, as one text. */
export const outputsOf = (view) =>
  JSON.stringify({
    player: view.player,
    cells: cellsOf(view).map((at) => `${view.fog(at)} ${view.tile(at)} ${view.discovered(at)}`),
    doors: view.doors(),
    entities: view.entities(),
    bounds: view.bounds(),
    mapRadius: view.mapRadius,
    minimap: view.minimap({ x: 29, y: 3 }, 1),
    paths: ['blocked', 'open'].map((way) =>
      view.findPath({ x: 29, y: 3 }, { x: 32, y: 5 }, { unseen: way, doors: way }),
    ),
  });

export const truthOf = (world) =>
  JSON.stringify({
    tiles: cellsOf(world.level).map((at) => world.tile(at)),
    doors: world.doors(),
    entities: world.entities(),
    options: world.options,
    shares: PLAYERS.flatMap((from) => PLAYERS.map((to) => world.isSharing(from, to))),
  });
