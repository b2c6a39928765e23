import { checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError } from '../core/errors.js';
import { frozenJson, type Json } from '../core/json.js';
import type { GridView } from '../grid/view.js';
import {
  type BookState,
  byUnit,
  claimKey,
  isCell,
  makeOrder,
  type Order,
  OUTCOME_STATES,
  type Outcome,
  REASONS,
} from './order.js';

const FORMAT = 'fogline-orders';
const VERSION = 1;
const BAD = 'bad-file';

/** A book as plain JSON. It holds nothing that its player does not know. */
export interface SavedOrders {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly player: string;
  // An index signature is what lets it pass as `Json`, as the data of a save.
  readonly [key: string]: Json;
}

export const writeBook = (player: string, state: BookState): SavedOrders =>
  frozenJson({ format: FORMAT, version: VERSION, player, ...state }, 'The saved orders');

/** Checks the form and not the rules, which the end of the turn applies again anyway. */
export function readBook(data: unknown, view: GridView, actions: readonly string[]): BookState {
  const saved = checkObject(data as SavedOrders & BookState, 'Saved orders', undefined, BAD);
  checkOneOf(saved.format, [FORMAT], 'The format of saved orders', BAD);
  if (checkCount(saved.version, 1, 'The version of the saved orders') > VERSION) {
    const versions = `are of version ${saved.version}, and this Fogline reads up to ${VERSION}`;
    throw new FoglineError('newer-version', `The saved orders ${versions}. Update Fogline.`);
  }
  const player = checkOneOf(saved.player, [view.player as string], 'The player of the saved orders', BAD);

  const readOrder = (order: Omit<Order, 'turnsLeft'>, what: string, turnsLeft: unknown) => {
    const { unit, action, at } = checkObject(order, what, undefined, BAD);
    if (!isCell(at) || view.fog(at) === 'outside') {
      refuse(`${what}: at`, `a cell of the ${view.width} × ${view.height} grid`, at, BAD);
    }
    return makeOrder(
      checkName(unit, `${what}: unit`, BAD),
      checkOneOf(action, actions, `${what}: action`, BAD),
      at,
      checkCount(turnsLeft, 1, `${what}: turnsLeft`),
    );
  };
  const readOutcome = (outcome: Outcome, what: string): Outcome => {
    const { unit, action, at } = readOrder(outcome, what, 1);
    const state = checkOneOf(outcome.state, OUTCOME_STATES, `${what}: state`, BAD);
    const reason = state === 'dropped' ? checkOneOf(outcome.reason, REASONS, `${what}: reason`, BAD) : undefined;
    const result = outcome.result === undefined ? undefined : frozenJson(outcome.result, `${what}: result`);
    return snapshot({ player, unit, action, at, state, reason, result });
  };
  const readList = <T extends { unit: string }>(list: readonly T[], key: string, read: (item: T, what: string) => T) =>
    Array.from(checkList(list, `"${key}" of the saved orders`, BAD), (item, index) =>
      read(item, `Saved ${key}[${index}]`),
    ).sort(byUnit);
  const [orders, lost] = (['orders', 'lost'] as const).map((key) =>
    readList(saved[key], key, (order, what) => readOrder(order, what, order?.turnsLeft)),
  );

  const claims = new Set<string>();
  for (const [index, order] of orders.entries()) {
    if (order.unit === orders[index - 1]?.unit || claims.add(claimKey(order.action, order.at)).size === index) {
      refuse('Each saved order', 'the only one of its unit, and the only one of its action on its cell', order, BAD);
    }
  }
  const turn = checkCount(saved.turn, 0, 'The turn of the saved orders');
  return { turn, orders, lost, outcomes: readList(saved.outcomes, 'outcomes', readOutcome) };
}

const checkCount = (value: unknown, least: number, what: string): number =>
  Number.isSafeInteger(value) && (value as number) >= least
    ? (value as number)
    : refuse(what, `a whole number, ${least} or more`, value, BAD);
