// A room's exits as the world keeps them.
import { exitsOf, type FlatExit, isDoorState } from '../exits.js';
import { entry } from '../layout/graph.js';
import type { CheckedRoom } from '../level.js';

/** An exit as the world knows it. */
export interface Passage extends FlatExit {
  readonly from: string;
  /** "hall:north", or "hall:north:2" for the second that way: the id of its door, if that has no other. */
  readonly key: string;
  /** How many exits before it go the same way to the same room. Nearly always 0. */
  readonly twin: number;
}

/** Which exit is meant, in terms that stay the same when exits come and go beside it. A key does not. */
export type Way = Pick<Passage, 'from' | 'direction' | 'to'>;

/** What a player's discovery of a hidden exit is kept under. */
export const secretOf = ({ from, direction, to }: Way): string => JSON.stringify([from, direction, to]);

/** What the state of a door without an id is kept under, once for each of its sides. */
export const sideOf = ({ from, direction, to, twin }: Way & Pick<Passage, 'twin'>): string =>
  JSON.stringify([from, direction, to, twin]);

export const keyOf = (room: string, direction: string, number: number): string =>
  `${room}:${direction}${number > 1 ? `:${number}` : ''}`;

export interface Passages {
  readonly all: readonly Passage[];
  readonly byTarget: ReadonlyMap<string, readonly Passage[]>;
}

/** `isTaken` tells whether a declared door has this id. */
export function passagesOf(room: CheckedRoom, isTaken: (id: string) => boolean): Passages {
  const exits = exitsOf(room);
  const keys: string[] = [];
  const counts = new Map<string, number>();
  // Hidden exits are numbered last, so that a key never hints at one.
  for (const hidden of [false, true]) {
    exits.forEach(({ direction, door, hidden: isHidden = false }, index) => {
      if (isHidden !== hidden) return;
      let count = (counts.get(direction) ?? 0) + 1;
      while (isDoorState(door) && isTaken(keyOf(room.id, direction, count))) count++;
      counts.set(direction, count);
      keys[index] = keyOf(room.id, direction, count);
    });
  }
  const byTarget = new Map<string, Passage[]>();
  const all = exits.map((exit, index) => {
    const alike = entry(byTarget, exit.to, (): Passage[] => []);
    const last = alike.at(-1);
    const twin = last?.direction === exit.direction ? last.twin + 1 : 0;
    const passage: Passage = { from: room.id, key: keys[index], twin, ...exit };
    alike.push(passage);
    return passage;
  });
  return { all, byTarget };
}
