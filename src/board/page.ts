import {
  checkDistance,
  checkFinite,
  checkList,
  checkName,
  checkObject,
  checkOneOf,
  duplicateId,
} from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError, quote } from '../core/errors.js';
import { frozenJson, type Json } from '../core/json.js';
import type { Point } from '../core/point.js';
import { ELEMENT_STATES, type VectorDoor, type VectorDoorState } from '../vector/doors.js';
import { onMap } from '../vector/geometry/plane.js';
import type { VectorLevel } from '../vector/level.js';
import { checkPiece, type Piece } from '../vector/pieces.js';
import { checkMark, type Mark } from './marks.js';

/** Someone who stands on a page. The same id on two pages is the same agent, earlier and later. */
export interface Agent extends Point {
  readonly id: string;
  /** Shown in place of the id. */
  readonly name?: string;
  /** The player or side for whom it sees. */
  readonly owner?: string;
  /** Radians, 0 east and clockwise. Defaults to 0. */
  readonly facing?: number;
  /** The full width of its cone, in radians. Without it, the agent looks all round. */
  readonly angle?: number;
  /** The length of its cone. Without it, the cone reaches to the walls. */
  readonly sightRadius?: number;
  /** How far its paths keep from walls. Defaults to 0. */
  readonly radius?: number;
  /** Chooses its picture among the `entities` of the looks. In a view it defaults to 'agent'. */
  readonly kind?: string;
  /** The game's own JSON. Every side that sees the agent gets all of it. */
  readonly data?: Json;
  /** On a dark board it lights what is in sight of it within this radius. */
  readonly light?: number;
  readonly lightColour?: string;
  /** How far it sees without light. */
  readonly darkvision?: number;
  /** Only its own side sees it, and those with whom that side shares. */
  readonly hidden?: boolean;
}

/** The fields of an agent to replace. `undefined` clears one. */
export type AgentChanges = Partial<Omit<Agent, 'id'>>;

/** One moment of a plan. Later agents, pieces and marks lie above earlier ones. */
export interface Page {
  readonly id: string;
  readonly name: string;
  readonly agents: readonly Agent[];
  readonly pieces: readonly Piece[];
  readonly marks: readonly Mark[];
  /** By door id, the states that differ from the level's. */
  readonly states: Readonly<Record<string, VectorDoorState>>;
}

export const AGENT_FIELDS = [
  'name',
  'owner',
  'x',
  'y',
  'facing',
  'angle',
  'sightRadius',
  'radius',
  'kind',
  'data',
  'light',
  'lightColour',
  'darkvision',
  'hidden',
];
const ALL_STATES = [...new Set(Object.values(ELEMENT_STATES).flat())];

export function checkAgent(agent: Agent, level: VectorLevel): Agent {
  const id = checkName(checkObject(agent, 'An agent', ['id', ...AGENT_FIELDS]).id, 'The id of an agent');
  const required = <T>(key: keyof Agent, check: (value: unknown, what: string) => T) =>
    check(agent[key], `The ${key} of the agent ${quote(id)}`);
  const optional: typeof required = (key, check) =>
    (agent[key] === undefined ? undefined : required(key, check)) as never;
  // JSON has neither -0 nor Infinity, and a board must reopen exactly.
  const number = (value: unknown, what: string) => checkFinite(value, what) + 0;
  const extent = (value: unknown, what: string) => (value === Infinity ? undefined : checkDistance(value, what) + 0);
  const length = (value: unknown, what: string) => checkDistance(number(value, what), what);
  const checked = snapshot({
    id,
    name: optional('name', checkName),
    owner: optional('owner', checkName),
    x: required('x', number),
    y: required('y', number),
    facing: optional('facing', number),
    angle: optional('angle', extent),
    sightRadius: optional('sightRadius', extent),
    radius: optional('radius', length),
    kind: optional('kind', checkName),
    data: optional('data', frozenJson<Json>),
    light: optional('light', length),
    lightColour: optional('lightColour', checkName),
    darkvision: optional('darkvision', length),
    hidden: optional('hidden', (value, what) => checkOneOf(value, [true, false], what)),
  });
  if (onMap(level, checked)) return checked;
  const where = `(${checked.x}, ${checked.y}), outside the ${level.width} × ${level.height} map`;
  throw new FoglineError('outside', `The agent ${quote(id)} would stand at ${where}.`);
}

/** A frozen list in which no id comes twice. */
export function uniqueList<T extends { id: string }>(items: T[], what: string): readonly T[] {
  const ids = new Set<string>();
  for (const { id } of items) ids.has(id) ? duplicateId(what, id) : ids.add(id);
  return Object.freeze(items);
}

/** States for doors that the level does not have are kept, since a later level may have them again. */
export function checkPage(page: Partial<Page>, level: VectorLevel, doors: ReadonlyMap<string, VectorDoor>): Page {
  checkObject(page, 'A page', ['id', 'name', 'agents', 'pieces', 'marks', 'states']);
  const { id, name, agents = [], pieces = [], marks = [], states = {} } = page;
  const differing = Object.entries(checkObject(states, 'The states')).filter(
    ([door, state]) => checkOneOf(state, ALL_STATES, `The state of ${quote(door)}`) !== doors.get(door)?.state,
  );
  const checkedAgents = checkList(agents, 'The agents').map((agent) => checkAgent(agent, level));
  return Object.freeze({
    id: checkName(id, 'The id of a page'),
    name: checkName(name, 'The name of a page'),
    agents: uniqueList(checkedAgents, 'agent'),
    pieces: uniqueList(checkList(pieces, 'The pieces').map(checkPiece), 'piece'),
    marks: uniqueList(checkList(marks, 'The marks').map(checkMark), 'mark'),
    states: Object.freeze(Object.fromEntries(differing)),
  });
}

/** A stored state that does not suit the door, because its kind has changed since, gives way to the level's. */
export function stateOn({ states }: Page, door: Required<VectorDoor>): VectorDoorState {
  return Object.hasOwn(states, door.id) && ELEMENT_STATES[door.kind].includes(states[door.id])
    ? states[door.id]
    : door.state;
}

/** A page's states with one set, or left to the level. */
export function withState(page: Page, doorId: string, state: VectorDoorState | undefined): Page['states'] {
  const states = new Map(Object.entries(page.states));
  if (state) states.set(doorId, state);
  else states.delete(doorId);
  return Object.freeze(Object.fromEntries(states));
}

/** The name with the next number that no page has. Undefined for a page that was never named. */
export function nameOfCopy({ name }: Page, pages: readonly Page[]): string | undefined {
  const [, stem, last = '1'] = /^(.*?)(?: (\d{1,6}))?$/s.exec(name) as string[];
  if (stem === 'Page') return undefined;
  const taken = new Set(pages.map((page) => page.name));
  let number = Number(last) + 1;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}
