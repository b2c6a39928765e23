// The rules of the dungeon, which the terminal and the page both play. They work on any grid.

import {
  type Entity,
  type EntityChanges,
  type GridLevel,
  type GridObject,
  GridWorld,
  type GridWorldOptions,
  type Point,
} from '../index.js';
import {
  advance,
  around,
  cornersOf,
  HERO,
  hasDarkWing,
  heroOf,
  isDungeon,
  type Outcome,
  objectsOf,
  PLAYER,
  progressOf,
  refused,
  same,
} from './dungeon-state.js';
import {
  adjustEyes,
  beginTelepathy,
  fadeTelepathy,
  HERO_IN_THE_DARK,
  moveThief,
  settleThief,
  THIEF,
  WING_ENTITIES,
  WING_FINDS,
} from './dungeon-wing.js';
import { chooseStart, startCell } from './start-cell.js';

export const LOCKED = 'It is locked. You need a key.';
const GUARD = 'guard';

/** The entity that each kind of object begins a run as. The other objects only mark places. */
const ENTITIES: Readonly<Record<string, EntityChanges>> = {
  guard: { owner: 'guards', tags: ['mind'] },
  key: { ghost: true },
  scroll: { ghost: true },
  treasure: { ghost: true },
  ...WING_ENTITIES,
};

/** What a step onto each kind of entity does, and the news of it. */
const FINDS: Readonly<Record<string, (world: GridWorld) => string>> = {
  key(world) {
    advance(world, { keys: progressOf(world).keys + 1 });
    return 'You take the key. Now back to the gate.';
  },
  scroll: reveal,
  treasure(world) {
    advance(world, { won: true });
    return goalOf(world);
  },
  ...WING_FINDS,
};

/** Sight is symmetric in the lit rooms, so this is also whether the guard sees the hero. Telepathy does not count. */
export function guardInSight(world: GridWorld): boolean {
  const view = world.view(PLAYER);
  const guard = view.entity(GUARD);
  return guard !== undefined && view.fog(guard) === 'visible';
}

export function newDungeon(level: GridLevel, options?: GridWorldOptions, { x, y } = startCell(level)): GridWorld {
  const world = new GridWorld(level, { ...options, dark: hasDarkWing(level) });
  world.add({ id: HERO, kind: 'hero', owner: PLAYER, x, y });
  newRun(world);
  return world;
}

export function newRun(world: GridWorld): Outcome {
  world.batch(() => {
    world.restart();
    world.update(HERO, { data: { turn: 0, keys: 0, won: false } });
    for (const { id, kind, x, y } of objectsOf(world.level)) {
      if (ENTITIES[kind] && !world.entity(id)) world.add({ ...ENTITIES[kind], id, kind, x, y });
    }
    if (!hasDarkWing(world.level)) return;
    world.update(HERO, HERO_IN_THE_DARK);
    adjustEyes(world);
    settleThief(world);
  });
  return { changed: true, news: [goalOf(world)] };
}

/** What there is to do now. */
export function goalOf(world: GridWorld): string {
  if (!isDungeon(world.level)) return 'Walk about to lift the fog.';
  const { keys, won, ruby } = progressOf(world);
  if (won) return `The crown is yours${ruby ? ', ruby and all' : ''}. You have won!`;
  if (keys > 0) return 'You have the key. Now back to the gate.';
  return world.entity('key') ? 'A crown lies behind the gate. Find the key.' : 'The gate is unlocked. Take the crown.';
}

/** Why the hero stands here, if a run has just begun where the map's author did not say. */
export function startNews(world: GridWorld): string | undefined {
  const { level } = world;
  if (level.start || progressOf(world).turn > 0) return undefined;
  // The user may have placed the hero on a map that has no open cell.
  if (world.tileKind(world.tile(heroOf(world)) ?? 'wall')?.blocksMovement) return undefined;
  const { at, news } = chooseStart(level);
  return same(at, heroOf(world)) ? news : undefined;
}

/** One step toward one of eight points of the compass. A step of nothing waits. */
export function step(world: GridWorld, by: Point): Outcome {
  if (by.x === 0 && by.y === 0) return takeTurn(world, () => []);
  const from = heroOf(world);
  const to = { x: from.x + by.x, y: from.y + by.y };
  if (world.distance(from, to) <= 1) return stepOnto(world, to);
  // The next line of hexes is pushed along, so one of the two slanting steps into it keeps the column, or the row.
  return stepOnto(world, hasPointyHexes(world.level) ? { x: from.x, y: to.y } : { x: to.x, y: from.y });
}

/**
 * One step on an isometric map, toward a point of the compass on the screen. Straight up, down, left or right is a diagonal of
 * the grid, which no corridor or doorway lets through. There the step slides to the side that has a door, or is alone open.
 */
export function stepOnDiamonds(world: GridWorld, way: Point): Outcome {
  const by = { x: Math.sign(way.y + way.x), y: Math.sign(way.y - way.x) };
  const from = heroOf(world);
  const to = { x: from.x + by.x, y: from.y + by.y };
  if (by.x === 0 || by.y === 0 || world.canStep(from, to)) return step(world, by);
  const sides = cornersOf(world, from, to);
  const door = sides.find((at) => world.doorAt(at));
  const open = sides.filter((at) => world.canStep(from, at));
  return stepOnto(world, door ?? (open.length === 1 ? open[0] : to));
}

/** One step onto a neighbouring cell. A step into a shut door opens it. */
export function stepOnto(world: GridWorld, to: Point): Outcome {
  const blocked = (at: Point) => world.tileKind(world.tile(at) ?? 'wall')?.blocksMovement;
  const door = world.doorAt(to);
  if (cornersOf(world, heroOf(world), to).some(blocked)) return refused('The way is blocked.');
  if (door && door.state !== 'open') return open(world, door.id, door.state === 'locked');
  if (blocked(to)) return refused('The way is blocked.');
  return takeTurn(world, () => {
    world.move(HERO, to);
    adjustEyes(world);
    return world.entities().flatMap((thing) => (same(thing, heroOf(world)) ? pickUp(world, thing) : []));
  });
}

const readScroll = (world: GridWorld): Outcome => takeTurn(world, () => [reveal(world)]);

export function drinkPotion(world: GridWorld): Outcome {
  return progressOf(world).potion ? takeTurn(world, () => [beginTelepathy(world)]) : refused('You have no potion.');
}

export function closeDoor(world: GridWorld): Outcome {
  const free = (at: Point) => !world.entities().some((entity) => same(entity, at));
  const beside = around(world, heroOf(world)).map((at) => world.doorAt(at));
  const door = beside.find((door) => door?.state === 'open' && door.cells.every(free));
  if (!door && beside.some((door) => door?.state === 'open')) return refused('The doorway is not clear.');
  if (!door) return refused('There is no open door beside you.');
  return takeTurn(world, () => {
    world.setState(door.id, 'closed');
    return ['You close the door.'];
  });
}

/** Only the dungeon has a key. On any other map, a lock is forced. */
export const canUnlock = (world: GridWorld): boolean => progressOf(world).keys > 0 || !isDungeon(world.level);

function open(world: GridWorld, id: string, locked: boolean): Outcome {
  const { keys } = progressOf(world);
  if (locked && !canUnlock(world)) return refused(LOCKED);
  return takeTurn(world, () => {
    world.setState(id, 'open');
    if (!locked) return ['You open the door.'];
    if (keys === 0) return ['The door is locked. You force it open.'];
    advance(world, { keys: keys - 1 });
    return ['The key turns, and the gate opens.'];
  });
}

function reveal(world: GridWorld): string {
  world.reveal(PLAYER, heroOf(world));
  return world.options.scoutRadius > 0 ? 'The scroll maps what lies around you, but not who.' : 'The scroll is blank.';
}

function pickUp(world: GridWorld, { id, kind = '' }: Entity): string[] {
  if (!FINDS[kind]) return [];
  world.remove(id);
  return [FINDS[kind](world)];
}

/** The hero acts and the dungeon answers. What is told beyond the hero's own deed comes from the view alone. */
function takeTurn(world: GridWorld, act: () => string[]): Outcome {
  const view = world.view(PLAYER);
  const [draught] = objectsOf(world.level, 'draught');
  const [patrol] = objectsOf(world.level, 'guard');
  const leftOpen = draught && view.fog(draught) === 'remembered' && view.tile(draught) === 'open-door';
  const endWatch = watch(world);
  const news = world.batch(() => {
    const told = [...fadeTelepathy(world), ...act()];
    advance(world, { turn: progressOf(world).turn + 1 });
    if (patrol) walkAround(world, patrol);
    moveThief(world);
    // Only once it has been out of sight for a turn, so that nobody watches it shut.
    const door = leftOpen && world.doorAt(draught);
    if (door && door.state === 'open') world.setState(door.id, 'closed');
    return told;
  });
  if (leftOpen && view.tile(draught) === 'door') news.push('The door that you left open has blown shut.');
  const { came, went } = endWatch();
  return { changed: true, news: [...news, ...came, ...went], sighting: came.length > 0 };
}

/** Call the result after a turn, for the news of who and what came into view or left it. */
function watch(world: GridWorld): () => { came: string[]; went: string[] } {
  const view = world.view(PLAYER);
  const sawGuard = guardInSight(world);
  const knownThings = view.entities().flatMap(({ id, owner }) => (owner ? [] : [id]));
  const [came, went]: string[][] = [[], []];
  const unsubscribe = view.subscribe(({ appeared, vanished }) => {
    for (const id of appeared) {
      if (id === THIEF) came.push(progressOf(world).telepathy ? 'You sense the thief.' : 'A thief is right by you!');
      else if (id !== GUARD && !knownThings.includes(id)) came.push(`You see a ${id === 'treasure' ? 'crown' : id}.`);
    }
    if (vanished.includes(THIEF) && !progressOf(world).ruby) went.push('The thief slips away.');
  });
  return () => {
    unsubscribe();
    if (!sawGuard && guardInSight(world)) came.push('You see a guard, so the guard sees you.');
    if (sawGuard && !guardInSight(world)) went.push('The guard loses sight of you.');
    return { came, went };
  };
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

export const hasPointyHexes = ({ hex }: GridLevel): boolean => hex === 'odd-r' || hex === 'even-r';

/** The keys for a hex's six neighbours, from the top left to the bottom right. Undefined on squares. */
export const hexKeysOf = (level: GridLevel): string | undefined =>
  level.hex && (hasPointyHexes(level) ? 'yuhlbn' : 'ykubjn');

export const EXPLORE_KEY = 'x';

/** The other keys that both share. */
export const ACTION_KEYS: ReadonlyMap<string, (world: GridWorld) => Outcome> = new Map([
  ['r', readScroll],
  ['p', drinkPotion],
  ['c', closeDoor],
  ['N', newRun],
]);
