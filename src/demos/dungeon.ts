// The rules of the dungeon, which the terminal and the page both play. They work on any grid, and keep every bit of the
// game's state in the world.

import {
  type Entity,
  type GridLevel,
  type GridObject,
  GridWorld,
  type GridWorldOptions,
  type Point,
} from '../index.js';
import { DUNGEON_LAYER } from './dungeon-level.js';
import { startCell } from './start-cell.js';

export const PLAYER = 'you';
export const HERO = 'hero';
const GUARDS = 'guards';
const LOCKED = 'It is locked. You need a key.';
const WON = 'The crown is yours. You have won!';
const SIDES = [-1, 1].flatMap((by) => [
  { x: by, y: 0 },
  { x: 0, y: by },
]);

/** The hero's `data`. */
export type Progress = { readonly turn: number; readonly keys: number; readonly won: boolean };

export interface Outcome {
  /** Whether the world changed. */
  readonly changed: boolean;
  /** What the player noticed. */
  readonly news: readonly string[];
}

export type Way =
  | { readonly path: readonly Point[]; readonly refusal?: undefined }
  | { readonly path?: undefined; readonly refusal: string };

export const heroOf = (world: GridWorld): Entity => world.entity(HERO) as Entity;
export const progressOf = (world: GridWorld): Progress => heroOf(world).data as Progress;
export const isDungeon = (level: GridLevel): boolean => objectsOf(level).length > 0;
/** Sight is symmetric, so this is also whether the guard sees the hero. */
export const guardInSight = (world: GridWorld): boolean => world.view(PLAYER).entity('guard') !== undefined;

const objectsOf = (level: GridLevel) => level.objects.filter(({ layer }) => layer === DUNGEON_LAYER);
const objectOf = (world: GridWorld, kind: string) => objectsOf(world.level).find((object) => object.kind === kind);
const cell = ({ x, y }: Point) => ({ x, y });
const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
const refused = (why: string): Outcome => ({ changed: false, news: [why] });

export function newDungeon(level: GridLevel, options?: GridWorldOptions, start = startCell(level)): GridWorld {
  const world = new GridWorld(level, options);
  world.add({ id: HERO, kind: 'hero', owner: PLAYER, ...cell(start) });
  newRun(world);
  return world;
}

export function newRun(world: GridWorld): Outcome {
  world.batch(() => {
    world.restart();
    world.update(HERO, { data: { turn: 0, keys: 0, won: false } });
    for (const { id, kind, x, y } of objectsOf(world.level)) {
      if (kind === 'draught' || world.entity(id)) continue;
      world.add(kind === 'guard' ? { id, kind, x, y, owner: GUARDS } : { id, kind, x, y, ghost: true });
    }
  });
  return { changed: true, news: [goalOf(world)] };
}

/** What there is to do now. */
export function goalOf(world: GridWorld): string {
  if (!isDungeon(world.level)) return 'Walk about to lift the fog.';
  const { keys, won } = progressOf(world);
  if (won) return WON;
  if (keys > 0) return 'You have the key. Now back to the gate.';
  return world.entity('key') ? 'A crown lies behind the gate. Find the key.' : 'The gate is unlocked. Take the crown.';
}

/** The way to a chosen cell by what the player knows, or why there is none. With a key, it may end in a locked door. */
export function wayTo(world: GridWorld, to: Point): Way {
  const view = world.view(PLAYER);
  const hero = heroOf(world);
  const tile = view.tile(to);
  if (tile === undefined) return { refusal: 'You have not seen that place.' };
  if (same(hero, to)) return { refusal: 'You are already there.' };
  const { door, blocksMovement } = view.tileKind(tile) ?? {};
  const pathTo = (at: Point) => view.findPath(hero, at, { doors: 'open' });
  if (door === 'locked' && progressOf(world).keys === 0) return { refusal: LOCKED };
  if (blocksMovement && !door) return { refusal: 'You cannot walk there.' };
  const beside = door === 'locked' ? SIDES.map(({ x, y }) => pathTo({ x: to.x + x, y: to.y + y })) : [];
  const [nearest] = beside.filter((way) => way !== undefined).sort((a, b) => a.length - b.length);
  const path = nearest ? [...nearest, to] : pathTo(to);
  return path ? { path } : { refusal: 'You know of no open way there.' };
}

/** One step in one of eight directions. A step into a shut door opens it, and a step of nothing waits. */
export function step(world: GridWorld, by: Point): Outcome {
  if (by.x === 0 && by.y === 0) return takeTurn(world, () => []);
  const from = heroOf(world);
  const to = { x: from.x + by.x, y: from.y + by.y };
  const blocked = (at: Point) => world.tileKind(world.tile(at) ?? 'wall')?.blocksMovement;
  const door = world.doorAt(to);
  if (by.x && by.y && (blocked({ x: to.x, y: from.y }) || blocked({ x: from.x, y: to.y })))
    return refused('The way is blocked.');
  if (door && door.state !== 'open') return open(world, door.id, door.state === 'locked');
  if (blocked(to)) return refused('The way is blocked.');
  return takeTurn(world, () => {
    world.move(HERO, to);
    return world.entities().flatMap((thing) => (thing.ghost && same(thing, to) ? [pickUp(world, thing)] : []));
  });
}

export const readScroll = (world: GridWorld): Outcome => takeTurn(world, () => [reveal(world)]);

export function closeDoor(world: GridWorld): Outcome {
  const hero = heroOf(world);
  const free = (at: Point) => !world.entities().some((entity) => same(entity, at));
  const beside = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => world.doorAt({ x: hero.x + x, y: hero.y + y })));
  const door = beside.find((door) => door?.state === 'open' && door.cells.every(free));
  if (!door && beside.some((door) => door?.state === 'open')) return refused('The doorway is not clear.');
  if (!door) return refused('There is no open door beside you.');
  return takeTurn(world, () => {
    world.setState(door.id, 'closed');
    return ['You close the door.'];
  });
}

function advance(world: GridWorld, changes: Partial<Progress>): void {
  world.update(HERO, { data: { ...progressOf(world), ...changes } });
}

function open(world: GridWorld, id: string, locked: boolean): Outcome {
  const { keys } = progressOf(world);
  if (locked && keys === 0) return refused(LOCKED);
  return takeTurn(world, () => {
    if (locked) advance(world, { keys: keys - 1 });
    world.setState(id, 'open');
    return [locked ? 'The key turns, and the gate opens.' : 'You open the door.'];
  });
}

function reveal(world: GridWorld): string {
  world.reveal(PLAYER, heroOf(world));
  return world.options.scoutRadius > 0 ? 'The scroll maps what lies around you, but not who.' : 'The scroll is blank.';
}

function pickUp(world: GridWorld, { id, kind }: Entity): string {
  world.remove(id);
  if (kind === 'scroll') return reveal(world);
  advance(world, kind === 'key' ? { keys: progressOf(world).keys + 1 } : { won: true });
  return kind === 'key' ? 'You take the key. Now back to the gate.' : WON;
}

/** The hero acts and the dungeon answers. What is told beyond the hero's own deed comes from the view alone. */
function takeTurn(world: GridWorld, act: () => string[]): Outcome {
  const view = world.view(PLAYER);
  const draught = objectOf(world, 'draught');
  const patrol = objectOf(world, 'guard');
  const leftOpen = draught && view.fog(draught) === 'remembered' && view.tile(draught) === 'open-door';
  const sawGuard = guardInSight(world);
  const news = world.batch(() => {
    const told = act();
    advance(world, { turn: progressOf(world).turn + 1 });
    if (patrol) walkAround(world, patrol);
    // Only once it has been out of sight for a turn, so that nobody watches it shut.
    const door = leftOpen && world.doorAt(draught);
    if (door && door.state === 'open') world.setState(door.id, 'closed');
    return told;
  });
  if (leftOpen && view.tile(draught) === 'door') news.push('The door that you left open has blown shut.');
  if (guardInSight(world) !== sawGuard)
    news.push(sawGuard ? 'The guard loses sight of you.' : 'You see a guard, so the guard sees you.');
  return { changed: true, news };
}

/** The guard waits for a hero who is in the way, and steps on when the hero takes the guard's own cell. */
function walkAround(world: GridWorld, { id, x: left, y: top, width, height }: GridObject): void {
  const { x, y } = world.entity(id) as Entity;
  const [right, bottom] = [left + width - 1, top + height - 1];
  const across = y === top && x < right ? 1 : y === bottom && x > left ? -1 : 0;
  const down = across ? 0 : x === right ? 1 : -1;
  const to = { x: x + across, y: y + down };
  if (!same(to, heroOf(world))) world.move(id, to);
}

/** The keys that walk, in the terminal and on the page. */
export const WALK_KEYS: ReadonlyMap<string, Point> = new Map(
  ['y7', 'wk8', 'u9', 'ah4', '.5', 'dl6', 'b1', 'sj2', 'n3'].flatMap((keys, index) =>
    [...keys].map((key) => [key, { x: (index % 3) - 1, y: Math.floor(index / 3) - 1 }] as const),
  ),
);

/** The other keys that both share. */
export const ACTION_KEYS: ReadonlyMap<string, (world: GridWorld) => Outcome> = new Map([
  ['r', readScroll],
  ['c', closeDoor],
  ['N', newRun],
]);
