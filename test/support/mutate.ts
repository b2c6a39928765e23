// Seeded damage to a file's text, for the tests of readers and for the soak.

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
