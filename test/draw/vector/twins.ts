import { at, HALLS } from '../../board/support.js';

/** Levels and things that differ only in the east hall, which is shut off, and in a secret door. */
export const TWINS = [
  { level: { ...HALLS, doors: HALLS.doors.map(shut) }, pieces: [], entities: [] },
  {
    level: {
      ...HALLS,
      walls: [
        { a: at(13, 2), b: at(18, 9) },
        { a: at(10, 4), b: at(15, 4), blocksSight: false },
        ...HALLS.walls.filter(({ a }) => a.y !== 7),
        { a: at(10, 7), b: at(10, 7.5) },
        { a: at(10, 8.5), b: at(10, 9) },
      ],
      doors: [
        { id: 'attic', a: at(15, 1), b: at(17, 1) },
        { id: 'hatch', secret: true, a: at(10, 7.5), b: at(10, 8.5) },
        ...HALLS.doors.map(shut),
      ],
    },
    pieces: [{ id: 'cloud', kind: 'smoke', x: 16, y: 6, radius: 1 }],
    entities: [{ id: 'ambush', owner: 'amber', x: 14, y: 10 }],
  },
];

function shut(door) {
  return door.kind === 'drop-wall' ? { ...door, state: 'dropped' } : door;
}

export const SCOUT = { id: 'ash', owner: 'gold', x: 3, y: 2, sightRadius: 6 };
export const MOVES = [at(8, 2), at(9, 8), at(6, 10.5), at(1, 11)];

const SCONCE = { id: 'sconce', x: 5, y: 4, radius: 5, colour: 'blue' };

/** The same with lamps. The second has one more, which shines on the far side of the wall. */
export const DARK_TWINS = [
  [SCONCE],
  [
    { id: 'altar', x: 11, y: 8, radius: 9, colour: 'red' },
    { ...SCONCE, id: 'torch' },
  ],
].map((lights, index) => ({ ...TWINS[index], level: { ...TWINS[index].level, lights } }));
