import { checkOneOf } from '../core/check.js';
import { type ErrorCode, quote } from '../core/errors.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { between, point, type Segment } from './geometry/plane.js';

/** The kinds of interactive element. All three are listed as doors. */
export type VectorDoorKind = 'door' | 'rotating-door' | 'drop-wall';

/** A door is closed, open or locked; a rotating door closed or open; a drop wall raised or dropped. */
export type VectorDoorState = DoorState | 'raised' | 'dropped';

/** An interactive element. `a` and `b` are its ends when it is shut. */
export interface VectorDoor extends Segment {
  readonly id: string;
  /** Defaults to 'door'. */
  readonly kind?: VectorDoorKind;
  /** The state that it starts in. Defaults to 'closed', or 'raised' for a drop wall. */
  readonly state?: VectorDoorState;
  /** Looks like wall until it is discovered. Only for the kind 'door'. */
  readonly secret?: boolean;
}

type Posed = Required<Pick<VectorDoor, 'kind' | 'state'>>;

/** The states of each kind: first the default, then the one that a click leads to. */
export const ELEMENT_STATES: Readonly<Record<VectorDoorKind, readonly VectorDoorState[]>> = {
  door: DOOR_STATES,
  'rotating-door': ['closed', 'open'],
  'drop-wall': ['raised', 'dropped'],
};

export const checkDoorState = (
  { id, kind }: { id: string; kind: VectorDoorKind },
  state: unknown,
  code?: ErrorCode,
): VectorDoorState => checkOneOf(state, ELEMENT_STATES[kind], `The state of the ${kind} ${quote(id)}`, code);

/** The state after a click. A locked door stays locked. */
export function toggledState({ kind, state }: Posed): VectorDoorState {
  const [first, second] = ELEMENT_STATES[kind];
  return state === first ? second : state === second ? first : state;
}

/** Whether an element in this state blocks the line from its `a` to its `b`. */
export const isShut = (state: VectorDoorState): boolean => state !== 'open' && state !== 'raised';

/** A segment after a quarter turn clockwise about its middle. */
export function turned({ a, b }: Segment): Segment {
  const { x, y } = between(a, b, 0.5);
  return { a: point(x - (a.y - y), y + (a.x - x)), b: point(x - (b.y - y), y + (b.x - x)) };
}

/** The segments of an element that block sight and movement in its state. */
export function doorSegments(door: Segment & Posed): Segment[] {
  if (isShut(door.state)) return [{ a: door.a, b: door.b }];
  return door.kind === 'rotating-door' ? [turned(door)] : [];
}
