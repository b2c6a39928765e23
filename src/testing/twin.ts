import { checkFinite, checkObject, refuse } from '../core/check.js';
import { FoglineError, quote } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { checkPlayer } from '../core/roster.js';
import type { World } from '../sync/save.js';
import { ViewSender } from '../sync/sender.js';
import { CERTAIN, DOUBTFUL, type HiddenChange, LIKELY, type Space } from './change.js';
import { Random } from './random.js';
import { gridSpace } from './spaces/grid.js';
import { roomSpace } from './spaces/rooms.js';
import { vectorSpace } from './spaces/vector.js';

export interface TwinOptions {
  /** The same seed gives the same twin. Defaults to 0. */
  readonly seed?: number;
}

/** A plain world of the same space, which is what a twin is even if the game has a subclass. */
export type TwinOf<Given extends World> = Extract<World, { kind: Given['kind'] }>;

export type Change = HiddenChange<World>;

export const SPACES = { grid: gridSpace, rooms: roomSpace, vector: vectorSpace };

/** Each try that shows costs a new copy of the world. After so many, the rest of the changes of that risk are left out. */
const MOST_MISSES = 6;

/** Another world, in which this player's view is the same, and as much else as possible differs. */
export function twinOf<Given extends World>(world: Given, player: string, options: TwinOptions = {}): TwinOf<Given> {
  const { seed = 0 } = checkObject(options, 'The options', ['seed']);
  return new TwinMaker(world, player).make(new Random(checkFinite(seed, 'The seed'), 0)).open() as TwinOf<Given>;
}

export interface Twin {
  readonly changes: readonly Change[];
  /** A new copy each time. */
  open(): World;
}

/** Makes twins of a world as it was when it was given. */
export class TwinMaker {
  readonly #space: Space<World, unknown>;
  readonly #player: string;
  readonly #state: Uint8Array;
  readonly #packet: Uint8Array;

  constructor(world: World, player: string) {
    const batches = world?.[INTERNALS]?.batches ?? refuse('What is tested', 'a world', world);
    batches.refuseInside('A twin cannot be made');
    // A misspelt player would know nothing, and everything would pass for a leak.
    if (!world.players().includes(checkPlayer(player))) {
      throw new FoglineError('unknown-id', `There is no player ${quote(player)}. There are ${quote(world.players())}.`);
    }
    this.#space = SPACES[world.kind];
    this.#player = player;
    this.#state = this.#space.write(world);
    this.#packet = this.#packetOf(this.copy());
  }

  /** The given world, unchanged. */
  copy(): World {
    return this.#load(this.#state);
  }

  make(random: Random): Twin {
    let world = this.copy();
    let state = this.#state;
    // On a copy of their own, which they read again when they are put into words.
    const proposed = [...this.#space.changes(this.copy(), this.#player, random)];
    let kept: readonly Change[] = [];
    for (const risk of [CERTAIN, LIKELY, DOUBTFUL]) {
      const group = proposed.filter((change) => change.risk === risk);
      const changes = risk === CERTAIN ? group : this.#fromAnywhere(group, random);
      // Many at a time for as long as nothing shows, and fewer and fewer when something does.
      let [next, size, misses] = [0, risk === DOUBTFUL ? 2 : changes.length, 0];
      while (next < changes.length && (risk === CERTAIN || misses < MOST_MISSES)) {
        const tried = changes.slice(next, next + size);
        if (this.#staysHidden(world, tried)) {
          state = this.#space.write(world);
          kept = kept.concat(tried);
          next += tried.length;
          size *= 2;
        } else {
          world = this.#load(state);
          misses++;
          if (tried.length === 1) next++;
          size = Math.ceil(tried.length / 4);
        }
      }
    }
    return this.#finish(state, kept);
  }

  /** The twin with just these changes, unless they show. One may have been hidden only by another that is left out. */
  with(changes: readonly Change[]): Twin | undefined {
    const world = this.copy();
    return this.#staysHidden(world, changes) ? this.#finish(this.#space.write(world), changes) : undefined;
  }

  /** Begins at a random change, so that those which are left out differ from twin to twin. */
  #fromAnywhere(changes: readonly Change[], random: Random): Change[] {
    const first = changes.length > MOST_MISSES && random.chance(0.75) ? random.below(changes.length) : 0;
    return [...changes.slice(first), ...changes.slice(0, first)];
  }

  #finish(state: Uint8Array, changes: readonly Change[]): Twin {
    const space = this.#space;
    const withOwnLevel = () => {
      const saved = space.read(state);
      for (const change of changes) change.rewrite?.(saved);
      return space.restore(space.withOwnLevel(saved, space.read(this.#state), this.#player));
    };
    const open = () => {
      // The new level may be past a limit, or give a door a name that is taken.
      const twin = unlessRefused(withOwnLevel);
      return twin && this.#looksTheSame(twin) ? twin : this.#load(state);
    };
    return { changes, open };
  }

  #staysHidden(world: World, changes: readonly Change[]): boolean {
    return unlessRefused(() => this.#looksTheSame(applyChanges(world, changes))) ?? false;
  }

  #looksTheSame(world: World): boolean {
    const packet = this.#packetOf(world);
    return packet.length === this.#packet.length && packet.every((byte, index) => byte === this.#packet[index]);
  }

  #packetOf(world: World): Uint8Array {
    const sender = new ViewSender(world.view(this.#player), { epoch: 0 });
    const packet = sender.snapshot();
    sender.dispose();
    return packet;
  }

  #load(state: Uint8Array): World {
    return this.#space.restore(this.#space.read(state));
  }
}

/** Makes the changes in one batch, and passes over any that the world refuses. */
export function applyChanges(world: World, changes: readonly Change[]): World {
  world.batch(() => {
    for (const change of changes) unlessRefused(() => change.apply?.(world));
  });
  return world;
}

function unlessRefused<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof FoglineError) return undefined;
    throw error;
  }
}
