// Which door stands on an exit. A door is declared with an id, or is only a state on an exit, which the way back shares.
import { unknownId } from '../../core/check.js';
import type { DoorState } from '../../core/fog.js';
import { opposite } from '../directions.js';
import { isDoorState } from '../exits.js';
import { type Passage, sideOf } from './passages.js';
import type { Truth } from './truth.js';

export interface Door {
  /** A door without an id of its own answers to the key of either side, this side first. */
  readonly ids: readonly string[];
  /** The exits that it stands on, if it has no id of its own. */
  readonly sides?: readonly Passage[];
  readonly name?: string;
  readonly state: DoorState;
  /** The state that the level gives it. */
  readonly initial: DoorState;
}

export const mostShut = (states: readonly unknown[]): DoorState | undefined =>
  (['locked', 'closed', 'open'] as const).find((state) => states.includes(state));

/** The other end of the same corridor: the exit back in the opposite direction, or the only one each way. */
export function wayBack(truth: Truth, { from, to, direction, twin }: Passage): Passage | undefined {
  if (from === to) return undefined;
  const back = truth.between(to, from);
  const facing = back.filter((other) => other.direction === opposite(direction));
  const only = back.length === 1 && truth.between(from, to).length === 1 ? back[0] : undefined;
  return facing[twin] ?? facing[0] ?? only;
}

export function doorOf(truth: Truth, passage: Passage): Door | undefined {
  if (passage.door === false) return undefined;
  const back = wayBack(truth, passage);
  if (!passage.door && !back?.door) return undefined;
  const sides = back && back.door !== false ? [passage, back] : [passage];
  const id = sides.map(({ door }) => door).find((door) => door && !isDoorState(door));
  if (id) return doorById(truth, id);
  // Of two exits that go the same way to the same room, one may have no way back of its own.
  if (sides[1] && wayBack(truth, sides[1]) !== passage) return doorOfSpare(truth, passage, sides[1]);
  return doorOn(truth, sides);
}

/** A spare exit has the door that it says it has, or else is one more way through the door of the exit back. */
function doorOfSpare(truth: Truth, spare: Passage, back: Passage): Door | undefined {
  if (spare.door) return doorOn(truth, [spare]);
  const door = doorOf(truth, back);
  return door?.sides ? { ...door, ids: [spare.key, back.key], sides: [...door.sides].reverse() } : door;
}

function doorOn({ sideStates }: Truth, sides: readonly Passage[]): Door {
  const initial = mostShut(sides.map(({ door }) => door)) as DoorState;
  const set = sideStates.size > 0 && sides.map((side) => sideStates.get(sideOf(side))).find(Boolean);
  const name = sides[0].doorName ?? sides[1]?.doorName;
  return { ids: sides.map(({ key }) => key), sides, name, state: set || initial, initial };
}

export function doorById(truth: Truth, id: string): Door {
  const door = truth.doors.get(id);
  if (door) {
    const initial = door.state ?? 'closed';
    return { ids: [id], name: door.name, state: truth.states.get(id) ?? initial, initial };
  }
  const passage = truth.passageByKey(id);
  return (passage && doorOf(truth, passage)) ?? unknownId('door', id);
}

/** Each door once, whether it is declared or only stands on an exit. */
export function allDoors(truth: Truth): Door[] {
  const doors = [...truth.doors.keys()].map((id) => doorById(truth, id));
  const listed = new Set(truth.doors.keys());
  for (const passage of [...truth.rooms.keys()].flatMap((room) => truth.passages(room))) {
    const door = doorOf(truth, passage);
    if (!door || door.ids.some((id) => listed.has(id))) continue;
    doors.push(door);
    listed.add(door.ids[0]);
  }
  return doors;
}
