import { checkDistance, checkFunction, checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import type { Json } from '../core/json.js';
import type { Point } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import type { GridView } from '../grid/view.js';
import type { GridWorld } from '../grid/world.js';

/** Who does what, and where: what an action is told when its order falls due. */
export interface DueOrder {
  readonly player: string;
  readonly unit: string;
  readonly action: string;
  readonly at: Point;
}

/** A kind of work that units do on a cell. What decides an offer gets the view; only what ends it gets the world. */
export interface Action {
  readonly id: string;
  /** The kinds of entity that can do it. */
  readonly units: readonly string[];
  /** Default 1. */
  readonly turns?: number;
  /** How far from the unit the cell may be, measured as sight is. Default `Infinity`. */
  readonly range?: number;
  /** Whether never-seen cells may qualify too. Default false. */
  readonly unseen?: boolean;
  /** Whether the cell qualifies, as far as the view knows. */
  readonly qualifies: (view: GridView, at: Point) => boolean;
  /** Whether this unit can do it on a qualifying cell in range, for example by a known path. Default: yes. */
  readonly reaches?: (view: GridView, unit: SeenEntity, at: Point) => boolean;
  /** Whether it can really be done, asked just before the effect. Default: yes. */
  readonly possible?: (world: GridWorld, order: DueOrder) => boolean;
  /** Changes the world. The JSON that it returns, if any, is told to the player as the outcome's `result`. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most effects end in a call that returns void.
  readonly effect: (world: GridWorld, order: DueOrder) => Json | void;
}

const KEYS = ['id', 'units', 'turns', 'range', 'unseen', 'qualifies', 'reaches', 'possible', 'effect'];
const always = () => true;

/** A frozen copy with its defaults filled in. */
export function checkAction(action: Action): Required<Action> {
  checkObject(action, 'An action', KEYS);
  const id = checkName(action.id, 'The id of an action');
  const what = (key: string) => `"${key}" of the action "${id}"`;
  const { turns = 1, range = Infinity, unseen = false, reaches = always, possible = always } = action;
  return snapshot({
    id,
    units: checkNames(action.units, what('units')),
    turns: Number.isSafeInteger(turns) && turns > 0 ? turns : refuse(what('turns'), 'a whole number above 0', turns),
    range: checkDistance(range, what('range')),
    unseen: checkOneOf(unseen, [true, false], what('unseen')),
    qualifies: checkFunction(action.qualifies, what('qualifies')),
    reaches: checkFunction(reaches, what('reaches')),
    possible: checkFunction(possible, what('possible')),
    effect: checkFunction(action.effect, what('effect')),
  });
}

export const checkNames = (names: readonly string[], what: string): readonly string[] =>
  Object.freeze(Array.from(checkList(names, what), (name) => checkName(name, `Each of ${what}`)));
