// The things that stand on the hex world's ground. A sprite is a list of colours and SVG paths, drawn in order.
// A hex is 100 wide, each sprite's foot is at (0, 0), and the light comes from the left.

/** @typedef {readonly (readonly [colour: string, path: string])[]} Sprite */

const SHADOW = '#0b1a1438';

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

/** @type {(roof: string) => Sprite} */
const house = (roof) => [
  [SHADOW, oval(4, 0, 16, 4)],
  ['#f3e7cc', 'M-11 0v-12l6-7 6 7v12z'],
  ['#c9b894', 'M1 0v-12h12v12z'],
  [roof, 'M-5-21h14l6 10h-14l-6-7-6 7h-2z'],
  ['#5a4030', 'M-7 0v-7h4v7zM5-8h4v4h-4z'],
];

/** @type {(flag: string) => Sprite} */
const keep = (flag) => [
  [SHADOW, oval(5, 0, 18, 5)],
  ['#e9e4d8', 'M-11 0v-28h-2v-9h5v4h5v-4h6v4h5v-4h5v9h-2v28z'],
  ['#b3ad9f', 'M3 0v-33h5v-4h5v9h-2v28z'],
  ['#4a4038', 'M-5 0v-8a3 3 0 0 1 6 0v8zM-4-24h3v6h-3zM-1-37v-17h1.6v17z'],
  [flag, 'M.6-54l16 5-16 5z'],
];

/** The buildings of a town, in its owner's colour. */
export const BUILDINGS = { house, keep };

/** @satisfies {Record<string, Sprite>} */
export const SPRITES = {
  tuft: [['#5f8f40', 'M-1 0l-4-6 4 3 1-6 2 6 4-3-4 6z']],
  flowers: [
    ['#f5efc8', oval(-4, 0, 1.5) + oval(3, -3, 1.5)],
    ['#f0cf5e', oval(4, 3, 1.5)],
  ],
  wave: [['#ffffff2b', 'M-12 0q6-6 12-1q6-5 12 1q-6-3-12 2q-6-5-12-2z']],
  crack: [['#a9c6d9', 'M-14 2l9-6 8 3 11-5-10 8-9-3z']],
  pine: [
    [SHADOW, oval(4, 0, 12, 4)],
    ['#553a25', 'M-2 0v-6h4v6z'],
    ['#36804a', 'M0-34l8 13h-3l8 16h-26l8-16h-3z'],
    ['#215a38', 'M0-34l8 13h-3l8 16h-13z'],
  ],
  oak: [
    [SHADOW, oval(4, 0, 13, 4)],
    ['#553a25', 'M-2 0v-9h4v9z'],
    ['#2e6c39', oval(0, -17, 13, 11.5)],
    ['#4f9847', oval(-2.5, -19.5, 9.5, 8)],
    ['#6db055', oval(-5, -22, 4.5, 3.5)],
  ],
  pool: [
    ['#46603f', oval(0, -1, 17, 7.5) + oval(9, 4, 11, 5)],
    ['#5c9a9a', oval(0, 0, 15, 5.5) + oval(9, 4.5, 9, 3.5)],
    ['#a5d0c6', oval(-4, -1, 5, 0.9)],
  ],
  reeds: [
    ['#c2c672', 'M-1 0l-7-13 6 8v-14h1.6l1 14 6-10-5 15z'],
    ['#5e3c22', oval(-1.2, -19, 1.9, 4) + oval(6.6, -15, 1.7, 3.4)],
  ],
  hill: [
    [SHADOW, oval(4, 0, 29, 4)],
    ['#c2b565', 'M-29 0C-19-9-14-27-1-27S18-9 29 0Q0 5-29 0z'],
    ['#78753a', 'M-1-27C12-27 18-9 29 0Q17 2 5 2.5C11-8 8-22-1-27z'],
    ['#dcd08a', 'M-16-13C-12-21-8-25-3-25C-8-22-11-18-16-13z'],
  ],
  peak: [
    [SHADOW, oval(5, 0, 33, 5)],
    ['#a3a1a3', 'M-31 0l13-24 5-3 12-27 11 21 5 3 16 30q-31 6-62 0z'],
    ['#525466', 'M-1-54l11 21 5 3 16 30q-12 2.5-25 3l-7-15 5-12-6-12z'],
    ['#ffffff', 'M-1-54l-9.5 21 6-3 4 6-1.5-6z'],
    ['#c9d6e8', 'M-1-54l11 21-5-2-2 8-5-9z'],
  ],
  nuggets: [
    ['#5e430e', 'M-19 1l2-11 7-4 3-8 11-2 7 8 7 3 3 10-5 6h-29z'],
    ['#f7c531', 'M-17 0l2-9 7-3 6 5-1 8h-10zM-5-20l8-2 6 7-3 7-8-1-5-5zM1 1l-1-6 8-2 2-7 5 3 3 8-3 4z'],
    ['#fff3ae', 'M-15-9l7-3 2 4-8 3zM-5-20l8-2 1 4-9 3zM17-31l1.5 5 5 1.5-5 1.5-1.5 5-1.5-5-5-1.5 5-1.5z'],
  ],
  shaft: [
    ['#241a12', 'M-10 1v-19h20v19z'],
    ['#8a5a2c', 'M-13 2v-19h-3v-5h32v5h-3v19h-4.5v-19h-17v19z'],
    ['#b98243', 'M-16-22h32v2h-32z'],
  ],
  /** The trodden earth that a town stands on. */
  yard: [
    ['#5d5233', oval(0, 1, 45, 30)],
    ['#8f7a4c', oval(0, 0, 43, 28)],
  ],
  /** The hole that a prospector leaves in a hill with no gold. */
  pit: [
    ['#e2d7a0', oval(0, 0, 11, 6)],
    ['#5c5030', oval(0, -0.5, 8, 4)],
    ['#4a3a26', 'M11-3v-20h2v20z'],
    ['#f4f1e6', 'M13-23l11 4-11 4z'],
  ],
};
