// The colour of each kind of room: the level's own, or else one that suits its name, or else any that is still free.
import type { Ink } from '../terminal.js';
import type { Scene } from './scene.js';

// Middle tones, which show on both themes. None is near the gold of the player.
const PALETTE: readonly (readonly [colour: string, suits: RegExp])[] = [
  ['#3f9a58', /\b(forest|wood|jungle|grove)/i],
  ['#3d8fd6', /\b(water|river|lake|sea\b|ocean|stream)/i],
  ['#c9793f', /\b(road|path|street|trail)/i],
  ['#9b6fd6', /\b(temple|shrine|magic|church)/i],
  ['#d65a5a', /\b(danger|lava|fire|arena|death)/i],
  ['#2fa8a0', /\b(swamp|marsh|dock|harbou?r)/i],
  ['#d468ab', /\b(shop|market|store|bank)/i],
  ['#8aad3c', /\b(field|grass|plain|garden|meadow|outdoor|outside)/i],
  ['#6f7fdc', /\b(city|town|urban|village)/i],
  ['#a08468', /\b(cave|underground|tunnel|hill|mountain)/i],
  ['#58b4d1', /\b(ice|snow|air|sky)\b/i],
  ['#b5a071', /\b(desert|sand|beach|indoor|inside)/i],
];

function hash(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) % 65521;
  return sum;
}

/** '#rrggbb' by kind, in the order of their names. A kind keeps its colour unless another on the map claims it. */
export function kindColours({ kinds }: Scene): Map<string, string> {
  const chosen = new Map<string, string>();
  const free = new Set(PALETTE.keys());
  const take = (kind: string, index: number) => {
    chosen.set(kind, PALETTE[index][0]);
    free.delete(index);
  };
  for (const [kind, colour] of kinds) {
    const suited = PALETTE.findIndex(([, suits]) => suits.test(kind));
    if (colour !== undefined && /^#[\da-f]{6}$/i.test(colour)) chosen.set(kind, colour);
    else if (free.has(suited)) take(kind, suited);
  }
  for (const [kind] of kinds) {
    if (chosen.has(kind)) continue;
    let index = hash(kind) % PALETTE.length;
    while (free.size > 0 && !free.has(index)) index = (index + 1) % PALETTE.length;
    take(kind, index);
  }
  return new Map(kinds.map(([kind]) => [kind, chosen.get(kind) as string]));
}

const channels = (colour: string) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** Whether it is so near black or white that it needs an outline on one theme or the other. */
export function isFaint(colour: string): boolean {
  const [red, green, blue] = channels(colour);
  const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
  return brightness < 56 || brightness > 208;
}

/** By a bit each for red, green and blue. */
const INKS = ['grey', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'grey'] as const;

/** The nearest of a terminal's own colours. */
export function inkOf(colour: string): Ink {
  const parts = channels(colour);
  const [least, most] = [Math.min(...parts), Math.max(...parts)];
  if (most - least < 32) return 'grey';
  return INKS[parts.reduce((bits, part, index) => bits | (+(part - least > 0.56 * (most - least)) << index), 0)];
}
