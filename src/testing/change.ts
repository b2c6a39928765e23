// A *twin* of a world is that world after some *hidden changes*: changes that one player's view does not show. Each space
// proposes changes from what the view lacks. Some of those may show all the same, as an unseen wall does by its shadow, so
// they are tried on a copy, and kept only if the player's packets stay the same.
import type { Point } from '../core/point.js';
import type { Random } from './random.js';

/** By the rules of sight it cannot show. */
export const CERTAIN = 0;
/** It is within reach of the player's sight, light or senses. */
export const LIKELY = 1;
/** It is right beside what the player sees. */
export const DOUBTFUL = 2;

export type Risk = typeof CERTAIN | typeof LIKELY | typeof DOUBTFUL;

export interface HiddenChange<World, Saved = unknown> {
  readonly risk: Risk;
  /** What is so in the twin, in words. */
  cause(): string;
  /** It may throw a FoglineError if an earlier change has taken away what it changes. */
  apply?(world: World): void;
  /** For a part of the level that no call can change. */
  rewrite?(saved: Saved): void;
}

/** What the kit needs of one kind of world. `Saved` is what the reader of its saves gives. */
export interface Space<World, Saved> {
  write(world: World): Uint8Array;
  read(state: Uint8Array): Saved;
  restore(saved: Saved): World;
  /** The most telling first, because a leak is put down to the first change that shows it. */
  changes(world: World, player: string, random: Random): Iterable<HiddenChange<World, Saved>>;
  /** Makes the twin's changes a part of its level, since a game can read a secret from `world.level` too. */
  withOwnLevel(twin: Saved, original: Saved, player: string): Saved;
}

const short = (number: number) => Number(number.toPrecision(5));

export const placeName = ({ x, y }: Point): string =>
  `${Number.isInteger(x) ? x : short(x)}, ${Number.isInteger(y) ? y : short(y)}`;

/** Such as `is open, and ann last saw it closed`. `real` is how it is in the given world. */
export function contrast(player: string, twin: string, real: string, remembered: string | undefined): string {
  if (remembered === undefined) return `is ${twin} and not ${real}, and ${player} has never seen it`;
  if (remembered === twin) return `is ${twin}, as ${player} last saw it, and not ${real}`;
  return `is ${twin}, and ${player} last saw it ${remembered}`;
}

export const cannotKnow = (player: string, other: string): string => `and ${player} cannot know what ${other} knows`;

/** Another player forgets all of a grid or a wall map. */
export const forgetting = (player: string, other: string): HiddenChange<{ forget(player: string): void }> => ({
  risk: CERTAIN,
  cause: () => `${other} has forgotten the map, ${cannotKnow(player, other)}`,
  apply: (twin) => twin.forget(other),
});

/** The states that a door goes through in a twin: open for shut or shut for open, and at times one more. */
export function otherStates<State extends string>(all: readonly State[], state: State, random: Random): State[] {
  const others = all.filter((other) => other !== state);
  return others.slice(0, random.chance(0.3) ? 2 : 1);
}

/** Gives ids such as "extra-1" that are not taken. */
export function idMaker(isTaken: (id: string) => unknown): () => string {
  let count = 0;
  return () => {
    do count++;
    while (isTaken(`extra-${count}`));
    return `extra-${count}`;
  };
}

/** One entity of each kind and owner, so that a crowd of sheep does not drown out the one wolf. */
export const oneOfEachSort = <T extends { readonly kind?: string; readonly owner?: string }>(
  entities: readonly T[],
): T[] => [...new Map(entities.map((entity) => [JSON.stringify([entity.kind, entity.owner]), entity])).values()];

/**
 * The share of the unperceived entities that a twin removes, whether it adds any, and how many times their number it
 * scatters. Each twin has its own mix, so that a count does not stay the same by as many coming as going. Newcomers can
 * stand in for an entity that has changed or gone, so of every eight twins one only alters entities, and one removes all.
 */
export function entityMix(random: Random): { removed: number; adds: boolean; scattered: number } {
  if (random.run % 8 === 3) return { removed: 0, adds: false, scattered: 0 };
  if (random.run % 8 === 7) return { removed: 1, adds: false, scattered: 0 };
  return { removed: random.pick([0.1, 0.5, 0.9]), adds: true, scattered: random.pick([0, 1, 2]) };
}
