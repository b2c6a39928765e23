import { FoglineError } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect } from 'vitest';
import { mutate } from './mutate.js';
import { seededRandom } from './random.js';

/**
 * Loads seeded mutations of a file's text. Each must load, or be refused with a FoglineError that names a file.
 * `use` gets each level that loads, and `load` replaces the call of loadLevel. Set SEED or FUZZ_RUNS to try others.
 */
export async function fuzz(text, { runs = 300, options = {}, use = () => {}, load = undefined } = {}) {
  const read = load ?? ((changed) => loadLevel(new File([changed], 'fuzzed'), options));
  await use(await read(text));
  let refused = 0;
  for (let run = 0; run < Number(process.env.FUZZ_RUNS ?? runs); run++) {
    const changed = mutate(text, seededRandom(Number(process.env.SEED ?? 1) * 100_003 + run));
    let level: unknown;
    try {
      level = await read(changed);
    } catch (error) {
      if (!(error instanceof FoglineError) || !error.file || /(?!\n)\p{Cc}/u.test(error.message)) {
        throw new Error(`Run ${run} threw ${error?.stack}\non this text:\n${changed.slice(0, 4000)}`);
      }
      refused++;
      continue;
    }
    await use(level);
  }
  expect(refused).toBeGreaterThan(0);
}
