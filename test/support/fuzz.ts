import { FoglineError } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect } from 'vitest';
import { seededRandom } from './random.js';

const NUMBERS = ['0', '-1', '0.5', '3', '70000', '4294967296', '1e308', '-1e308', '1e999', '99999999999999999999'];
const VALUES = [null, true, '', 'x', '__proto__', '\u001b[2J', -1, 0, 1.5, 1e9, -1e300, [], [null], [[]], {}];
const WORDS = ['', '__proto__', 'constructor', 'NaN', 'null', '<', '"', '&', '{', '[', ':', '\n', '\0', '😀', '../'];

function replaceOne(text, pattern, random, replacement) {
  const match = random.pick([...text.matchAll(pattern)]);
  return match ? text.slice(0, match.index) + replacement(match[0]) + text.slice(match.index + match[0].length) : text;
}

/** Swaps or removes one value and keeps the syntax whole, so that the fault gets past the parser. */
function changeJson(text, random) {
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch {
    return replaceOne(text, /"[^"\n]*"/g, random, () => `"${random.pick([...NUMBERS, ...WORDS])}"`);
  }
  const slots = [];
  const visit = (node) => {
    if (typeof node !== 'object' || !node) return;
    // A long list of tiles would otherwise take nearly every change.
    for (const key of Object.keys(node).slice(0, Array.isArray(node) ? 8 : undefined)) {
      slots.push([node, key]);
      visit(node[key]);
    }
  };
  visit(root);
  if (slots.length === 0) return text;
  const [node, key] = random.pick(slots);
  node[key] = random() < 0.25 ? undefined : random.pick(VALUES);
  return JSON.stringify(root);
}

const CHANGES = [
  changeJson,
  changeJson,
  changeJson,
  (text, random) => replaceOne(text, /-?\d+(\.\d+)?/g, random, () => random.pick(NUMBERS)),
  (text, random) => replaceOne(text, /\w+/g, random, () => random.pick(WORDS)),
  (text, random) => replaceOne(text, /[^\n]*\n/g, random, (line) => line.repeat(random.pick([0, 2]))),
  (text, random) => replaceOne(text, /./gs, random, () => String.fromCharCode(random.below(128))),
  (text, random) => text.slice(0, random.below(text.length)),
];

/** The text with one to three seeded changes. */
export function mutate(text, random) {
  let changed = text;
  for (let count = random.pick([1, 1, 2, 3]); count > 0; count--) changed = random.pick(CHANGES)(changed, random);
  return changed;
}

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
