// Moves of many turns: to a chosen cell, after the thief, and exploring. All are planned on the player's view.
import type { GridPathOptions, GridWorld, Point } from '../index.js';
import { canUnlock, goalOf, LOCKED, stepOnto } from './dungeon.js';
import { around, cornersOf, heroOf, isDungeon, type Outcome, PLAYER, refused, same, sidesOf } from './dungeon-state.js';
import { THIEF } from './dungeon-wing.js';

/** Each `next()` plays on a little, so that the caller can draw, or stop, in between. */
export type Journey = Generator<Outcome, void>;

export type Way =
  | { readonly path: readonly Point[]; readonly refusal?: undefined }
  | { readonly path?: undefined; readonly refusal: string };

export const THROUGH_DOORS: GridPathOptions = { doors: 'open' };
/** Exploring takes one more step at a time after each so many, or a large map would take hours to watch. */
const STEPS_TO_SPEED_UP = 100;
const MOST_STEPS_AT_A_TIME = 25;

/** The way to a chosen cell by what the player knows, or why there is none. With a key or by force, it may end in a locked door. */
export function wayTo(world: GridWorld, to: Point): Way {
  const view = world.view(PLAYER);
  const hero = heroOf(world);
  const tile = view.tile(to);
  if (tile === undefined) return { refusal: 'You have not seen that place.' };
  if (same(hero, to)) return { refusal: 'You are already there.' };
  const { door, blocksMovement } = view.tileKind(tile) ?? {};
  const pathTo = (at: Point) => view.findPath(hero, at, THROUGH_DOORS);
  if (door === 'locked' && !canUnlock(world)) return { refusal: LOCKED };
  if (blocksMovement && !door) return { refusal: 'You cannot walk there.' };
  const nearest = door === 'locked' ? shortest(sidesOf(world, to).map(pathTo)) : undefined;
  const path = nearest ? [...nearest, to] : pathTo(to);
  return path ? { path } : { refusal: 'You know of no open way there.' };
}

/** Walks a path to its end, or until a step is refused. A locked door is opened, and the hero stays in front of it. */
export function* travel(world: GridWorld, path: readonly Point[]): Journey {
  for (const to of path.slice(1)) {
    // Opening a door takes a turn of its own.
    while (!same(heroOf(world), to)) {
      const wasLocked = doorSeenAt(world, to) === 'locked';
      const outcome = stepTo(world, to);
      yield outcome;
      if (!outcome.changed || wasLocked) return;
    }
  }
}

/** Where the thief is, if the player can tell. */
export function thiefInView(world: GridWorld): Point | undefined {
  const thief = world.view(PLAYER).entity(THIEF);
  return thief?.fog === 'visible' ? thief : undefined;
}

/** Goes after the thief until he is caught or lost. Ground that was never seen is tried, since telepathy shows none. */
export function* chase(world: GridWorld): Journey {
  for (let thief = thiefInView(world); thief; thief = thiefInView(world)) {
    const next = world.view(PLAYER).findPath(heroOf(world), thief, { ...THROUGH_DOORS, unseen: 'open' })?.[1];
    const outcome = next ? stepTo(world, next) : refused('You know of no open way there.');
    yield outcome;
    if (!outcome.changed) return;
  }
}

/** Fetches the things that the player knows of, and explores, until something comes into view or nothing is left. */
export function* explore(world: GridWorld): Journey {
  let [steps, unreported] = [0, 0];
  for (const outcome of stepsIntoTheUnknown(world)) {
    const atATime = Math.min(++steps / STEPS_TO_SPEED_UP, MOST_STEPS_AT_A_TIME);
    if (++unreported < atATime && outcome.news.length === 0) continue;
    yield { ...outcome, changed: outcome.changed || unreported > 1 };
    unreported = 0;
    if (outcome.sighting || !outcome.changed) return;
  }
}

function* stepsIntoTheUnknown(world: GridWorld): Journey {
  const view = world.view(PLAYER);
  for (;;) {
    const toThing = pathToNearestThing(world);
    const path = toThing ?? view.explore(heroOf(world), THROUGH_DOORS);
    if (!path) break;
    const besideGoal = around(world, path[path.length - 1]);
    for (const outcome of travel(world, path)) {
      yield outcome;
      // What the hero set out to see often shows from afar.
      if (!toThing && besideGoal.every((at) => view.fog(at) !== 'unseen')) break;
    }
  }
  const locks = view.doors().some(({ state }) => state === 'locked') ? ['Walk into a locked door to force it.'] : [];
  const goal = isDungeon(world.level) ? [goalOf(world)] : locks;
  yield { changed: false, news: ['Nothing that you can reach is left to map.', ...goal] };
}

function pathToNearestThing(world: GridWorld): readonly Point[] | undefined {
  const view = world.view(PLAYER);
  const hero = heroOf(world);
  const things = view.entities().filter((entity) => !entity.owner && !same(entity, hero));
  const paths = things.map((thing) => view.findPath(hero, thing, THROUGH_DOORS));
  return shortest(paths);
}

const shortest = (paths: readonly (readonly Point[] | undefined)[]) =>
  paths
    .filter((path) => path !== undefined)
    .sort((a, b) => a.length - b.length)
    .at(0);

/** A path through doors may pass the corner of a shut one, which the hero then opens first. */
function stepTo(world: GridWorld, to: Point): Outcome {
  const shut = cornersOf(world, heroOf(world), to).find((at) => doorSeenAt(world, at) === 'closed');
  return stepOnto(world, shut ?? to);
}

function doorSeenAt(world: GridWorld, at: Point) {
  const view = world.view(PLAYER);
  return view.tileKind(view.tile(at) ?? 'wall')?.door;
}
