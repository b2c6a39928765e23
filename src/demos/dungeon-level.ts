import { type GridLevel, type GridLooks, type GridObject, parseGrid } from '../index.js';

/** The layer of the objects that the dungeon's rules act on. Other maps have none. */
export const DUNGEON_LAYER = 'fogline-dungeon';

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
  #########    #..##.....##..#    #.#
               #..##.....##..#    #.#
               #.............#    #.#
               #.............#  ###.###
               ######++#######  #.....#
                  #......#      #.~~~.#
                  #......########.~~~.#
                  #......'............#
                  #####################`;

const object = (kind: string, x: number, y: number, width = 1, height = 1): GridObject => {
  return { id: kind, name: kind, kind, layer: DUNGEON_LAYER, properties: {}, x, y, width, height };
};

/** A vault behind a gate, whose key lies beyond a guarded hall. */
export const dungeonLevel = (): GridLevel =>
  parseGrid(DRAWING, {
    legend: { H: 'gate', '=': 'window', '~': 'water', '"': 'bush' },
    tiles: { gate: { door: 'locked', blocksSight: false }, bush: { blocksSight: true } },
    objects: [
      object('treasure', 4, 2),
      object('scroll', 15, 10),
      object('key', 34, 3),
      // The guard walks around the edge of this rectangle.
      object('guard', 18, 5, 5, 5),
      object('draught', 8, 7),
    ],
  });

export const DUNGEON_LOOKS: GridLooks = {
  owners: { you: 'player', guards: 'enemy' },
  entities: {
    hero: { glyph: '@', icon: 'M9.2 9a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0zM6.8 17.5q0-5 5.2-5t5.2 5z' },
    guard: { glyph: 'G', icon: 'M12 6l5 1.8v4q0 4.5-5 6.7-5-2.2-5-6.7v-4z' },
    key: {
      glyph: 'K',
      colour: 'player',
      icon: 'M4 12a4 4 0 1 1 8 0a4 4 0 1 1-8 0zM11.5 11H20v5h-2v-3h-1v3h-2v-3h-3.5zM6.3 12a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0z',
    },
    scroll: { glyph: '?', colour: 'text', icon: 'M8 5h11v3h-2v11H5v-3h3zM10 9v1h5V9zM10 12v1h5v-1z' },
    treasure: { glyph: '$', colour: 'player', icon: 'M5 7l4 4 3-6 3 6 4-4-1.5 8.5h-11zM6.5 16.5h11V18h-11z' },
  },
};
