// A door without an id is only a mark on one or two exits, and which exits pair up depends on their neighbours. So when
// rooms are rewritten, each state that was set is carried over to the same door, or dropped with it.
import type { DoorState } from '../../core/fog.js';
import { exitsOf, isDoorState } from '../exits.js';
import type { CheckedRoom } from '../level.js';
import { doorOf, mostShut } from './doors.js';
import { type Passage, sideOf, type Way } from './passages.js';
import type { Truth } from './truth.js';

/** Gives the id that a room has after the change. */
export type Rename = (id: string) => string;

interface Side {
  readonly state: DoorState;
  /** What the exit itself said of its door. */
  readonly door: Passage['door'];
  /** The other side, after renaming. */
  readonly partner: string | undefined;
}

/** Where a merge makes two exits one, the lower of these stays: the exit that the merge changes least. */
export const changesBy = (rename: Rename, { from, to }: Pick<Way, 'from' | 'to'>): number =>
  (rename(from) === from ? 0 : 2) + (rename(to) === to ? 0 : 1);

/** Sets these rooms, or removes them. */
export function replaceRooms(
  truth: Truth,
  rooms: ReadonlyMap<string, CheckedRoom | undefined>,
  rename: Rename = (id) => id,
): void {
  const renamed = (side: Passage) => sideOf({ ...side, from: rename(side.from), to: rename(side.to) });
  const before = new Map<string, Side>();
  const stale = new Set<string>();
  const old = truth.sideStates.size > 0 ? [...pairedAround(truth, rooms)] : [];
  old.sort((a, b) => changesBy(rename, a) - changesBy(rename, b));
  const claimed = new Set<string>();
  for (const passage of old) {
    const [state, side] = [truth.sideStates.get(sideOf(passage)), renamed(passage)];
    const partner = doorOf(truth, passage)?.sides?.[1];
    if (state) stale.add(sideOf(passage));
    if (state && !claimed.has(side))
      before.set(side, { state, door: passage.door, partner: partner && renamed(partner) });
    claimed.add(side);
  }

  for (const [id, room] of rooms) truth.setRoom(id, room);
  if (stale.size === 0) return;

  // An exit whose way back was removed is no longer around the changed rooms, so the old neighbours are asked too.
  const leftBehind = old.filter(({ from }) => !rooms.has(from));
  const after = new Map<string, DoorState>();
  for (const passage of new Set([...pairedAround(truth, rooms), ...leftBehind])) {
    const sides = doorOf(truth, passage)?.sides;
    const state = sides?.[0] === passage && carriedState(sides, before);
    if (state) after.set(sideOf(passage), state);
  }
  for (const side of stale) if (!after.has(side)) truth.setSideState(side, undefined);
  for (const [side, state] of after) truth.setSideState(side, state);
}

/** The exits of these rooms, and the exits back that they pair with, or may once the rooms are replaced. */
function pairedAround(truth: Truth, rooms: ReadonlyMap<string, CheckedRoom | undefined>): Set<Passage> {
  const passages = new Set<Passage>();
  for (const [id, room] of rooms) {
    for (const passage of truth.passages(id)) passages.add(passage);
    for (const { to } of [...truth.passages(id), ...(room ? exitsOf(room) : [])]) {
      for (const back of truth.between(to, id)) passages.add(back);
    }
  }
  return passages;
}

/** Undefined for a door that starts afresh. */
function carriedState(sides: readonly Passage[], before: ReadonlyMap<string, Side>): DoorState | undefined {
  const names = sides.map(sideOf);
  const olds = names.map((name) => before.get(name));
  // An exit that was replaced by one that gives the door another state means that state.
  if (sides.some(({ door }, index) => olds[index] && isDoorState(door) && door !== olds[index].door)) return undefined;
  if (olds[0] && olds[0].partner === names[1]) return olds[0].state;
  // The sides are newly paired. One that only shared its old partner's door brings no state along.
  return mostShut(olds.map((old, index) => (isDoorState(sides[index].door) ? old?.state : undefined)));
}
