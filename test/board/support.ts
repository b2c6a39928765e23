import { Board, FoglineError } from 'fogline';
import { expect } from 'vitest';

export const at = (x, y) => ({ x, y });

/** Two halls, 10 wide each. The wall between them has a door, a rotating door and a drop wall, from north to south. */
export const HALLS = {
  width: 20,
  height: 12,
  walls: [
    { a: at(10, 0), b: at(10, 1) },
    { a: at(10, 3), b: at(10, 5) },
    { a: at(10, 7), b: at(10, 9) },
    { a: at(10, 11), b: at(10, 12) },
  ],
  doors: [
    { id: 'door', a: at(10, 1), b: at(10, 3) },
    { id: 'mill', kind: 'rotating-door', a: at(10, 5), b: at(10, 7) },
    { id: 'slab', kind: 'drop-wall', a: at(10, 9), b: at(10, 11) },
  ],
};

export function halls() {
  const board = new Board(HALLS);
  board.addAgent({ id: 'ash', owner: 'gold', x: 3, y: 2 });
  return board;
}

export const area = (ring) =>
  Math.abs(ring.reduce((sum, a, i) => sum + a.x * ring.at(i - 1).y - a.y * ring.at(i - 1).x, 0)) / 2;

export function thrown(act) {
  try {
    act();
  } catch (error) {
    expect(error).toBeInstanceOf(FoglineError);
    return error;
  }
  throw new Error('Nothing was thrown.');
}
