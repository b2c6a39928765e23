// The colours of Mudlet's environments and of Trizbort's regions, as '#rrggbb'.
import names from 'color-name';
import { isColour } from '../../rooms/level.js';

/** Red, green, yellow, blue, magenta, cyan, white and black, and then the light form of each. */
const ANSI = [
  ...['#800000', '#008000', '#808000', '#000080', '#800080', '#008080', '#c0c0c0', '#000000'],
  ...['#ff0000', '#00ff00', '#ffff00', '#0000ff', '#ff00ff', '#00ffff', '#ffffff', '#808080'],
];

export const toHex = (channels: readonly number[]): string =>
  `#${[0, 1, 2].map((index) => channels[index].toString(16).padStart(2, '0')).join('')}`;

export const toChannels = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** Mudlet's colour for an environment that the map gives none: 1 to 16 and 257 to 272 are ANSI's, the rest xterm's. */
export function environmentColour(id: number): string | undefined {
  if (id <= 16 || id > 255) return ANSI[id > 255 ? id - 257 : id - 1];
  if (id >= 232) return toHex(Array(3).fill(8 + (id - 232) * 10));
  return toHex([36, 6, 1].map((unit) => Math.floor((id - 16) / unit) % 6).map((step) => step && 55 + 40 * step));
}

/** Trizbort writes "#C080FF", or a name such as "Silver". */
export function regionColour(text: string): string | undefined {
  const word = text.trim().toLowerCase();
  if (Object.hasOwn(names, word)) return toHex(names[word as keyof typeof names]);
  return isColour(word) ? word : undefined;
}
