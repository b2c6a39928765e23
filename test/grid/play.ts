// Random levels and random play, for the property tests of the grid, its saves and its packets.
import { createGrid, GridWorld } from 'fogline';
import { seededRandom } from '../support/random.js';
import { sizeFor } from './geometry.js';
import { cellsOf, HEIGHTS, TILES } from './pictures.js';

export const PLAYERS = ['me', 'ally', 'enemy'];
export const GROUND = ['floor', 'floor', 'floor', 'floor', 'hills', 'gold', 'wall', 'wall', 'bush', 'window'];
export const DOORS = ['door', 'open-door', 'gate', 'secret', 'secret'];
export const KINDS = [...GROUND, ...GROUND, ...DOORS];
// A word of bits ends at x = 30, so the hall and the players are there.
const SIZE = { width: 42, height: 9 };
export const HALL = { id: 'hall', x: 28, y: 1, width: 5, height: 4 };
export const IDS = ['a', 'b', 'c', 'd', 'e', '__proto__'];

/** `mix` is one of geometry.ts. With a `wallDepth`, more of the level is wall. A third of the levels have art. */
export function randomLevel(seed, mix = {}) {
  const { hex, wrap, heights, wallDepth, isometric, art = seed % 3 === 0 } = mix;
  const usual = wallDepth ? [...KINDS, ...Array(12).fill('wall')] : KINDS;
  const kinds = heights ? [...usual, ...Object.keys(HEIGHTS), 'knoll', 'knoll', 'wood'] : usual;
  const random = seededRandom(seed);
  let last;
  const tile = () => {
    // Many doors have several cells.
    if (!DOORS.includes(last) || random() < 0.6) last = random.pick(kinds);
    return last;
  };
  const level = createGrid({
    ...sizeFor(mix, SIZE.width, SIZE.height),
    hex,
    wrap,
    isometric,
    tiles: heights ? { ...TILES, ...HEIGHTS } : TILES,
    regions: [HALL],
    tile,
  });
  return art ? withArt(level, () => randomStack(random)) : level;
}

export const TILESETS = ['a', 'b'].map((name) => ({ name, url: `${name}.png`, width: 64, height: 4 }));

/** Up to two tiles. Some are four cells tall, and some have no picture. */
export const randomStack = ({ below, pick }) =>
  Array.from({ length: below(3) }, (_, layer) => {
    const height = pick([1, 1, 4]);
    const [source, matrix] = [
      [below(9), 0, 1, height],
      [1, 0, 0, 1, -0.5, 0.5 - height],
    ];
    return { tileset: pick([0, 0, 1, -1]), layer, source, matrix, opacity: 1, tint: 0xffffff };
  });

/** The stacks are in the order of their text, so that their numbers depend on every cell. */
export function withArt(level, stackAt) {
  const texts = Array.from(level.cells, (_, cell) => JSON.stringify(stackAt(cell)));
  const different = [...new Set(texts)].sort();
  const cells = Uint32Array.from(texts, (text) => different.indexOf(text));
  return { ...level, tilesets: TILESETS, art: { stacks: different.map((text) => JSON.parse(text)), cells } };
}

export function newWorld(level, onlookers = 0) {
  const world = new GridWorld(level, { sightRadius: 3 });
  for (let index = 0; index < onlookers; index++) world.view(`onlooker-${index}`);
  for (const [index, owner] of PLAYERS.entries())
    world.add({ id: owner, owner, x: 29 + 5 * index, y: 3, light: 2, tags: ['mind'] });
  return world;
}

/** Whether a large entity would. */
const fits = ({ x, y }) => x >= 0 && y >= 0 && x < SIZE.width - 1 && y < SIZE.height - 1;

/** Moves as functions of a world. A move that does not apply to a world does nothing to it. */
export function randomMoves(seed, count) {
  const random = seededRandom(seed + 1);
  const { pick, below } = random;
  const seldom = (...values) => (random() < 0.3 ? pick(values) : undefined);
  const move = (depth) => {
    const at = { x: SIZE.width - 2 - below(pick([20, 20, SIZE.width - 1])), y: below(SIZE.height - 1) };
    const [id, player, kind] = [pick([...IDS, ...PLAYERS]), pick(PLAYERS), pick(KINDS)];
    const [dx, dy, radius] = [below(3) - 1, below(3) - 1, below(4)];
    const special = pick(['road', 'marsh', 'moss', 'brazier', 'crystal']);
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
      light: seldom(radius),
      lightColour: seldom('red', 'blue'),
      darkvision: seldom(1, 2),
      hidden: seldom(true),
      tags: seldom(['mind'], ['mind', 'metal']),
      senses: seldom([{ tag: 'mind', radius: 9, throughWalls: true }], [{ tag: 'metal', radius: 5 }]),
      lastSeen: seldom(true),
      layer: seldom(2),
      size: seldom({ width: 2, height: 2 }),
      eyeHeight: radius === 1 ? 1 : undefined,
    };
    const inner = depth < 2 ? Array.from({ length: below(4) }, () => move(depth + 1)) : [];
    const step = (world) => {
      const entity = world.entity(id);
      const next = entity && { x: entity.x + dx, y: entity.y + dy };
      if (next && (world.level.wrap === 'both' || fits(next))) world.move(id, next);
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
      (world) =>
        world.batch(() => {
          world.removePlayer('enemy');
          // They may be back before any view has noticed.
          if (dx >= 0 && !world.entity('enemy')) world.add({ id: 'enemy', owner: 'enemy', ...at });
        }),
      (world) => world.configure({ dark: dx >= 0 }),
      (world) => world.forget(player, dx > 0 ? undefined : { ...at, width: 9, height: 4 }),
      (world) => {
        world.defineTile('smoke', { blocksSight: true, cost: 2 });
        world.setTile(at, 'smoke');
      },
    ]);
    return pick([
      ...[step, step, step, place, place, batch, batch, turnDoor, rare, rare],
      (world) => world.entity(id) && world.update(id, traits),
      (world) => IDS.includes(id) && world.entity(id) && world.remove(id),
      (world) => world.setTile(at, dx > 0 ? special : kind),
      (world) => world.setData(at, traits.data),
      (world) => world.entity(player) && world.update(player, { senses: traits.senses, light: traits.light }),
      (world) => world.discover(player, at),
      (world) => world.doorAt(at) && world.setState(world.doorAt(at).id, state),
      searchWalls,
    ]);
  };
  const nightfall = (world) => world.configure({ dark: true });
  return Array.from({ length: count }, (_, index) => (index === 0 && seed % 2 ? nightfall : move(0)));
}

/** All that a view gives, as one text. */
export const outputsOf = (view) =>
  JSON.stringify({
    player: view.player,
    cells: cellsOf(view).map((at) =>
      [
        view.fog(at),
        view.tile(at),
        view.art(at)?.flatMap(({ tileset, source }) => [tileset, source]),
        view.discovered(at),
        view.data(at)?.health,
        view.light(at)?.level,
        view.light(at)?.colour,
      ].join(),
    ),
    dark: view.dark,
    doors: view.doors(),
    entities: view.entities(),
    occupants: cellsOf(view).flatMap((at) => view.entitiesAt(at).map(({ id }) => [id, at.x, at.y].join())),
    bounds: view.bounds(),
    mapRadius: view.mapRadius,
    minimap: view.minimap({ x: 29, y: 3 }, 1),
    paths: ['blocked', 'open'].map((way) =>
      view.findPath({ x: 29, y: 3 }, { x: 32, y: 5 }, { unseen: way, doors: way }),
    ),
    range: view
      .reachable({ x: 29, y: 3 }, 3, { entities: 'blocked', doors: 'open' })
      .toSorted((a, b) => a.x - b.x || a.y - b.y),
    exploring: view.explore({ x: 29, y: 3, id: view.player }, { directions: 4, doors: 'open' }),
  });

export const truthOf = (world) =>
  JSON.stringify({
    tiles: cellsOf(world.level).map((at) => [world.tile(at), world.data(at)]),
    doors: world.doors(),
    entities: world.entities(),
    options: world.options,
    shares: PLAYERS.flatMap((from) => PLAYERS.map((to) => world.isSharing(from, to))),
  });
