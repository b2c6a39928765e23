import { checkFinite, checkFunction, checkObject, refuse } from '../core/check.js';
import { FoglineError, quote } from '../core/errors.js';
import type { World } from '../sync/save.js';
import { fingerprint } from './fingerprint.js';
import { Random } from './random.js';
import { type Change, type Twin, TwinMaker, type TwinOf, type TwinOptions } from './twin.js';

export interface FindLeakOptions extends TwinOptions {
  /** How many twins are tried. Defaults to 8. */
  readonly runs?: number;
}

/** A hidden change that shows in what a game gives a player. */
export interface Leak<Shown = unknown> {
  /** What is so in the twin, and why the player cannot know of it. */
  readonly cause: string;
  /** What the function gave for the world. */
  readonly seen: Shown;
  /** What it gave for the twin, or what it threw there. */
  readonly seenInTwin: Shown | Error;
}

interface Outcome {
  readonly value: unknown;
  readonly print: string;
}

/** A twin for which the function gives something else. */
interface Evidence extends Outcome {
  readonly twin: Twin;
}

/** The print of an outcome in which the function threw. */
const THROWN = 'an error';
/** How often a leak must show again. A function that tosses a coin then passes for one less than once in 100,000 times. */
const REPEATS = 8;
/** The most changes that are picked out, where it takes several together to show a leak. */
const MOST_CAUSES = 3;

/**
 * Runs `show` on copies of the world and on twins of it, and gives undefined if it always returns the same. It rejects if
 * `show` throws for the world itself, or gives different results for it.
 */
export async function findLeak<Given extends World, Shown>(
  world: Given,
  player: string,
  show: (world: TwinOf<Given>) => Shown,
  options: FindLeakOptions = {},
): Promise<Leak<Awaited<Shown>> | undefined> {
  const { seed = 0, runs = 8 } = checkObject(options, 'The options', ['seed', 'runs']);
  checkFinite(seed, 'The seed');
  if (!Number.isInteger(runs) || runs < 1) refuse('The number of runs', 'a whole number from 1', runs);
  checkFunction(show, 'What the game shows');
  const maker = new TwinMaker(world, player);
  const run = show as (world: World) => unknown;

  const seen = await run(maker.copy());
  const expected = { value: seen, print: fingerprint(seen) };
  const evidenceIn = async (twin: Twin | undefined) => {
    const outcome = twin && (await outcomeOf(run, twin.open()));
    return outcome && outcome.print !== expected.print ? { ...outcome, twin } : undefined;
  };
  expectSame(expected, await outcomeOf(run, maker.copy()));

  let best: Awaited<ReturnType<typeof shrink>> | undefined;
  // Where one twin needs several changes to show a leak, or only makes the function throw, another may show it plainly.
  for (let count = 0; count < runs && obscurityOf(best?.evidence) > 0; count++) {
    const found = await evidenceIn(maker.make(new Random(seed, count)));
    const shrunk = found && (await shrink(found, (changes) => evidenceIn(maker.with(changes))));
    if (shrunk && obscurityOf(shrunk.evidence) < obscurityOf(best?.evidence)) best = shrunk;
  }
  if (!best) return undefined;

  const { evidence, causes } = best;
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    expectSame(expected, await outcomeOf(run, maker.copy()));
    expectSame(evidence, await outcomeOf(run, evidence.twin.open()));
  }
  const more = evidence.twin.changes.length - causes.length;
  const words = [...causes.map((change) => change.cause()), ...(more > 0 ? [`${more} more hidden changes`] : [])];
  return Object.freeze({
    cause: words.join('; together with this: '),
    seen,
    seenInTwin: evidence.value,
  }) as Leak<never>;
}

/** 0 for one change that gives another result. A throw is worse than that, but better than a second change. */
function obscurityOf(evidence: Evidence | undefined): number {
  if (!evidence) return Infinity;
  return 2 * (evidence.twin.changes.length - 1) + (evidence.print === THROWN ? 1 : 0);
}

async function outcomeOf(show: (world: World) => unknown, world: World): Promise<Outcome> {
  let value: unknown;
  try {
    value = await show(world);
  } catch (error) {
    return { value: error, print: THROWN };
  }
  return { value, print: fingerprint(value) };
}

function expectSame(first: Outcome, second: Outcome): void {
  if (first.print === second.print) return;
  const [one, other] = [first, second].map(({ value }) => quote(value instanceof Error ? String(value) : value));
  throw new FoglineError(
    'bad-argument',
    `The function gives different results for the same world: ${one}, and then ${other}. ` +
      'Seed its random numbers, fix its clock, and let it keep nothing between calls.',
  );
}

/** Finds by halving the first change with which the leak shows. If that is not enough alone, it finds what else it needs. */
async function shrink(found: Evidence, tryOnly: (changes: readonly Change[]) => Promise<Evidence | undefined>) {
  let evidence = found;
  let suspects = found.twin.changes;
  const causes: Change[] = [];
  while (suspects.length > 0 && causes.length < MOST_CAUSES) {
    let [tooFew, enough] = [0, suspects.length];
    while (enough - tooFew > 1) {
      const count = (tooFew + enough) >> 1;
      const smaller = await tryOnly([...suspects.slice(0, count), ...causes]);
      if (smaller) [evidence, enough] = [smaller, count];
      else tooFew = count;
    }
    causes.unshift(suspects[enough - 1]);
    suspects = suspects.slice(0, enough - 1);
    const alone = await tryOnly(causes);
    if (alone) return { evidence: alone, causes };
  }
  return { evidence, causes };
}
