import { type Point, samePoint } from '../../../core/point.js';
import type { VectorDoor } from '../../../vector/doors.js';
import type { VectorWall } from '../../../vector/level.js';
import { nameDoors, onePerGap, type Unnamed } from '../tabletop.js';
import type { Tally } from '../tally.js';
import type { Scene } from './scene.js';

// What a wall does to sight. PROXIMITY lets it through from nearby, and DISTANCE from afar.
const [NONE, OLD_LIMITED, LIMITED, NORMAL, PROXIMITY] = [0, 2, 10, 20, 30];
const SECRET = 2;
const STATES = ['closed', 'open', 'locked'] as const;
// Foundry's LEFT wall "collides only when a ray strikes its left side", looking from its first end to its second on the
// screen. Its code reads as the opposite, since it calls the other side LEFT and then skips the wall for an eye there.
const BLOCKS_FROM = [undefined, 'left', 'right'] as const;

export function readWalls(given: Scene['walls'], inCells: (at: Point) => Point, tally: Tally) {
  const walls: VectorWall[] = [];
  const doors: Unnamed<VectorDoor>[] = [];
  for (const wall of given) {
    const [a, b] = [0, 2].map((index) => inCells({ x: wall.c[index], y: wall.c[index + 1] }));
    const sight = wall.sight ?? wall.sense ?? NORMAL;
    const isWindow = sight === PROXIMITY && Boolean(wall.threshold?.sight);
    const blocksSight = sight !== NONE && !isWindow;
    const blocksMovement = wall.move !== NONE;
    const terrain = sight === LIMITED || sight === OLD_LIMITED;
    const blocksFrom = BLOCKS_FROM[wall.dir];

    if (wall.door && !samePoint(a, b)) {
      if (!blocksSight || !blocksMovement || terrain || blocksFrom) {
        tally.add('Took {door} that the file lets something through for the plain kind, which blocks all when shut.');
      }
      doors.push({ a, b, state: STATES[wall.ds], secret: wall.door === SECRET });
      continue;
    }
    if (isWindow) tally.add('Took {proximity wall} for window, which is seen through from any distance.');
    else if (sight >= PROXIMITY) tally.add('Took {wall} whose effect depends on distance for plain wall.');
    if ((wall.light ?? sight) !== sight) tally.add('Light follows sight at {wall} where the file sets them apart.');
    if (blocksSight || blocksMovement) walls.push({ a, b, blocksSight, blocksMovement, terrain, blocksFrom });
  }
  // Of two doors in one gap, the one that stays is shut, and if they are alike in that, the one in plain sight.
  const single = onePerGap(
    doors,
    ({ state, secret }) => 2 * ['locked', 'closed', 'open'].indexOf(state ?? '') + Number(secret),
  );
  for (let left = single.length; left < doors.length; left++)
    tally.add('Left out {door} in the same place as another.');
  return { walls, doors: nameDoors(single) };
}
