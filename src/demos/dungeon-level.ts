import { type GridLevel, type GridLooks, type GridObject, parseGrid } from '../index.js';
import { DUNGEON_LAYER } from './dungeon-state.js';

const DRAWING = `
  #########    ###############
  #.......#    #.............#  #######
  #.~...~.#    #.............#  #.....#
  #.......#    #..##.....##..####.....#
  ##=#H#=##    #..##.....##..+........#
  #.......#    #.............####.....#
  #.......######.....~~~.....#  #""...#
  #...@...+..........~~~.....#  #"""..#
  #.......######.....~~~.....#  #.....#
  #.......#    #.............#  ###+###
  ####+####    #..##.....##..#    #.#
     #:#       #..##.....##..#    #.#
     #:#       #.............#    #.#
     #:#       #.............#  ###.###
  ####:#####i########++#######  #.....#
  #:::::::::::::# #......#      #.~~~.#
  #:::::::::::::###......########.~~~.#
  #::::#:::#::::::+......'............#
  #:::::::::::::#######################
  i::::::&::::::#
  #:::::::::::::####i#####
  #::::#:::#::::#::::::::#
  #::::::::::::::::::::::#
  #:::::::::::::#::::::::#
  ##########i#############`;

/** The world is dark. A kind with this lights its own cell, which makes daylight of every room but the wing. */
const LIT = { light: 0, lightColour: 'white' };

const TILES = {
  floor: LIT,
  'open-door': LIT,
  window: { blocksMovement: true, ...LIT },
  water: { blocksMovement: true, ...LIT },
  gate: { door: 'locked', blocksSight: false, ...LIT },
  bush: { blocksSight: true, ...LIT },
  flagstones: {},
  sconce: { blocksSight: true, blocksMovement: true, light: 3, lightColour: '#ffb25e' },
  brazier: { blocksMovement: true, light: 4, lightColour: '#ff9a45' },
} as const;

/** Where the thief lurks, each in its turn. */
const HAUNTS = [
  [12, 22],
  [2, 22],
  [12, 16],
  [16, 23],
  [2, 16],
];

const object = (kind: string, x: number, y: number, width = 1, height = 1): GridObject => {
  return { id: kind, name: kind, kind, layer: DUNGEON_LAYER, properties: {}, x, y, width, height };
};

/** A vault behind a gate, whose key lies beyond a guarded hall. To the south is a dark wing, where a thief hides. */
export const dungeonLevel = (): GridLevel =>
  parseGrid(DRAWING, {
    legend: { H: 'gate', '=': 'window', '~': 'water', '"': 'bush', ':': 'flagstones', i: 'sconce', '&': 'brazier' },
    tiles: TILES,
    objects: [
      object('treasure', 4, 2),
      object('scroll', 15, 10),
      object('key', 34, 3),
      // The guard walks around the edge of this rectangle.
      object('guard', 18, 5, 5, 5),
      object('draught', 8, 7),
      object('torch', 4, 12),
      object('potion', 19, 22),
      object('thief', 12, 22),
      ...HAUNTS.map(([x, y], index) => ({ ...object('haunt', x, y), id: `haunt-${index + 1}` })),
    ],
  });

export const DUNGEON_LOOKS: GridLooks = {
  owners: { you: 'player', guards: 'enemy', thieves: 'enemy' },
  tiles: {
    flagstones: { colour: 'paving' },
    sconce: {
      glyph: 'i',
      colour: '#5a5148',
      ink: '#fff6d8',
      icon: 'M12 3q4.5 4.5 3.5 8a3.6 3.6 0 0 1-7 0q-.6-2.3 1.3-4 .2 1.6 1.2 2 1.5-2.5 1-6zM9 15h6l-1.8 2.5-.4 5h-1.6l-.4-5z',
    },
    brazier: {
      glyph: '&',
      colour: 'paving',
      icon: 'M12 1q1 3.5 3 5 1-.8 1.2-2.3 3.3 4.3.8 8.3H7q-2.5-3.5.3-7.3.3 1.6 1.4 2.3Q11.5 5 12 1zM3.5 13h17q-1 4.5-5.5 5.3l2.5 4.2h-2l-2.3-4h-2.4l-2.3 4h-2L9 18.3Q4.5 17.5 3.5 13z',
    },
  },
  entities: {
    hero: { glyph: '@', icon: 'M9.2 9a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0zM6.8 17.5q0-5 5.2-5t5.2 5z' },
    guard: { glyph: 'G', icon: 'M12 6l5 1.8v4q0 4.5-5 6.7-5-2.2-5-6.7v-4z' },
    thief: {
      glyph: 'T',
      icon: 'M5 10q3.5-2 7 0 3.5-2 7 0 0 5.5-4.5 5.5L12 14l-2.5 1.5Q5 15.5 5 10zM7.3 11.5q1.2 2.7 3.4.9zM13.3 12.4q2.2 1.8 3.4-.9z',
    },
    torch: {
      glyph: '(',
      colour: 'door',
      icon: 'M12 3q4 4 3 7a3.1 3.1 0 0 1-6 0q-.5-2 1.2-3.5.2 1.4 1 1.7Q12.5 6 12 3zM9.5 13.3h5l-1.5 2-.3 5.7h-1.4l-.3-5.7z',
    },
    potion: { glyph: '!', colour: '#b98cff', icon: 'M9.5 4h5v2h-.8v3.3a5.5 5.5 0 1 1-3.4 0V6h-.8z' },
    key: {
      glyph: 'K',
      colour: 'player',
      icon: 'M4 12a4 4 0 1 1 8 0a4 4 0 1 1-8 0zM11.5 11H20v5h-2v-3h-1v3h-2v-3h-3.5zM6.3 12a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0z',
    },
    scroll: { glyph: '?', colour: 'text', icon: 'M8 5h11v3h-2v11H5v-3h3zM10 9v1h5V9zM10 12v1h5v-1z' },
    treasure: { glyph: '$', colour: 'player', icon: 'M5 7l4 4 3-6 3 6 4-4-1.5 8.5h-11zM6.5 16.5h11V18h-11z' },
  },
};
