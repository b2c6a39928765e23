// Random levels and random play, for the property tests of the grid, its saves and its packets.
import { createGrid, GridWorld } from 'fogline';
import { seededRandom } from '../support/random.js';
import { cellsOf, TILES } from './pictures.js';

export const PLAYERS = ['me', 'ally', 'enemy'];
export const GROUND = ['floor', 'floor', 'floor', 'floor', 'hills', 'gold', 'wall', 'wall', 'bush', 'window'];
const KINDS = [...GROUND, ...GROUND, 'door', 'open-door', 'gate', 'secret'];
const SIZE = { width: 18, height: 14 };
const IDS = ['a', 'b', 'c', 'd', 'e', '__proto__'];

export function randomLevel(seed) {
  const random = seededRandom(seed);
  const regions = [{ id: 'hall', x: 2, y: 1, width: 5, height: 4 }];
  return createGrid({ ...SIZE, tiles: TILES, regions, tile: () => random.pick(KINDS) });
}

export function newWorld(level) {
  const world = new GridWorld(level, { sightRadius: 3 });
  for (const [index, owner] of PLAYERS.entries()) world.add({ id: owner, owner, x: 3 + 5 * index, y: 3 });
  return world;
}

/** Moves as functions of a world. A move that does not apply to a world does nothing to it. */
export function randomMoves(seed, count) {
  const random = seededRandom(seed + 1);
  const { pick, below } = random;
  const move = (depth) => {
    const at = { x: below(SIZE.width), y: below(SIZE.height) };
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
    const turnDoor = (world) => {
      const door = cellsOf(SIZE).find((cell) => cell.y === at.y && world.doorAt(cell));
      if (door) world.setState(world.doorAt(door).id, state);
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
    minimap: view.minimap({ x: 3, y: 3 }, 1),
    paths: ['blocked', 'open'].map((way) => view.findPath({ x: 3, y: 3 }, { x: 6, y: 5 }, { unseen: way, doors: way })),
  });

export const truthOf = (world) =>
  JSON.stringify({
    tiles: cellsOf(world.level).map((at) => world.tile(at)),
    doors: world.doors(),
    entities: world.entities(),
    options: world.options,
    shares: PLAYERS.flatMap((from) => PLAYERS.map((to) => world.isSharing(from, to))),
  });
