import { checkList, checkName, checkOneOf, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { INTERNALS } from '../core/internals.js';
import { sameJson } from '../core/json.js';
import type { Point } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import { ontoMap } from '../grid/topology/cells.js';
import { GridView } from '../grid/view.js';
import { type Action, checkAction } from './action.js';
import { cellProblem, isFor, unitProblem } from './check.js';
import { Ledger, type OrderChange } from './ledger.js';
import {
  type BookState,
  byUnit,
  isCell,
  makeOrder,
  type Offer,
  type Order,
  type OrderReason,
  type OrderRequest,
  type Outcome,
} from './order.js';
import { readBook, type SavedOrders, writeBook } from './saved.js';
import { findTargets } from './targets.js';

/** One player's orders. It knows only their view, so it works the same on a server and on a client. */
export class OrderBook {
  readonly view: GridView;
  readonly player: string;
  readonly #actions = new Map<string, Required<Action>>();
  readonly #ledger: Ledger;
  readonly #ownUnits = new WeakMap<readonly SeenEntity[], readonly SeenEntity[]>();
  /** A copy, because a frozen list is slow to read. */
  #lastTargets: readonly Point[] = [];

  constructor(view: GridView, actions: readonly Action[]) {
    if (!(view instanceof GridView)) refuse('The view of a book', 'a grid view, such as world.view(player)', view);
    this.view = view;
    this.player = view.player ?? refuse('The view of a book', "a player's", 'the overview');
    for (const action of Array.from(checkList(actions, 'The actions'), checkAction)) {
      if (this.#actions.has(action.id)) duplicateId('action', action.id);
      this.#actions.set(action.id, action);
    }
    this.#ledger = new Ledger(view);
  }

  /** @internal */
  get [INTERNALS]() {
    return { ledger: this.#ledger, actions: this.#actions as ReadonlyMap<string, Required<Action>> };
  }

  /** How many turns have ended. */
  get turn(): number {
    return this.#ledger.turn;
  }

  /** The player's own entities, by id. */
  units(): readonly SeenEntity[] {
    const known = this.view.entities();
    const own = this.#ownUnits.get(known) ?? Object.freeze(known.filter(({ owner }) => owner === this.player));
    this.#ownUnits.set(known, own);
    return own;
  }

  /** The book's actions, or those that one of the player's units can do. */
  actions(unitId?: string): readonly Required<Action>[] {
    const unit = unitId === undefined ? undefined : this.view.entity(unitId);
    const fits = (action: Action) => unitId === undefined || (unit?.owner === this.player && isFor(action, unit));
    return Object.freeze([...this.#actions.values()].filter(fits));
  }

  /** Why this order would be refused, or undefined if it would be accepted. */
  check(unitId: string, actionId: string, point: Point): OrderReason | undefined {
    const at = ontoMap(point, this.view);
    const action = this.#action(actionId);
    const unit = this.view.entity(checkName(unitId, 'The id of a unit'));
    return this.#cellProblem(action, at) ?? unitProblem(this.view, action, unit, at);
  }

  /** Hidden if the cell does not qualify, and disabled if it does but no order can be given now. */
  offer(actionId: string, point: Point): Offer {
    const at = ontoMap(point, this.view);
    const action = this.#action(actionId);
    const problem = this.#cellProblem(action, at);
    const able = problem ? [] : this.units().filter((unit) => isFor(action, unit));
    const units = Object.freeze(able.filter((unit) => !unitProblem(this.view, action, unit, at)).map(({ id }) => id));
    if (units.length > 0) return snapshot({ state: 'enabled', units });
    const reason = problem ?? (able.length > 0 ? 'out-of-reach' : 'no-unit');
    return snapshot({ state: problem && problem !== 'ordered' ? 'hidden' : 'disabled', reason, units });
  }

  /** The cells on which this unit could be given this order, in reading order. */
  targets(unitId: string, actionId: string): readonly Point[] {
    const action = this.#action(actionId);
    const unit = this.view.entity(checkName(unitId, 'The id of a unit'));
    const cells = unit ? findTargets(this.view, action, unit, this.#lastTargets) : [];
    this.#lastTargets = cells.slice();
    const ledger = this.#ledger;
    const claimed = ledger.list().filter((order) => order.action === action.id);
    if (claimed.length === 0) return Object.freeze(cells);
    const rows = new Set(claimed.map(({ at }) => at.y));
    return Object.freeze(cells.filter((at) => !rows.has(at.y) || !ledger.isClaimed(action.id, at)));
  }

  /** Gives an order in place of the unit's old one, whose progress is lost. Returns whether it was accepted. */
  assign(unitId: string, actionId: string, at: Point): boolean {
    if (this.check(unitId, actionId, at)) return false;
    this.#ledger.edit(unitId, makeOrder(unitId, actionId, ontoMap(at, this.view), this.#action(actionId).turns));
    return true;
  }

  /** Drops the unit's order and its progress. Returns whether it had one. */
  cancel(unitId: string): boolean {
    if (!this.#ledger.orders.has(checkName(unitId, 'The id of a unit'))) return false;
    this.#ledger.edit(unitId, undefined);
    return true;
  }

  /** Carries out an `OrderRequest` from a client. Anything else gets false, at a cost that its size does not affect. */
  request(message: unknown): boolean {
    const request = message as OrderRequest | undefined;
    if (typeof request?.unit !== 'string' || this.view.entity(request.unit)?.owner !== this.player) return false;
    if (request.type === 'cancel') return this.cancel(request.unit);
    if (request.type !== 'assign' || !this.#actions.has(request.action) || !isCell(request.at)) return false;
    return this.assign(request.unit, request.action, { x: request.at.x, y: request.at.y });
  }

  /** The orders that wait for the end of the turn, by unit. */
  pending(): readonly Order[] {
    return this.#ledger.list();
  }

  order(unitId: string): Order | undefined {
    return this.#ledger.orders.get(unitId);
  }

  /** What the last turn's end did to this player's orders, by unit. */
  outcomes(): readonly Outcome[] {
    return this.#ledger.outcomes;
  }

  /** Empties the book and puts its turn back to 0, to go with `world.restart()`. */
  restart(): void {
    this.#replace({ turn: 0, orders: [], lost: [], outcomes: [] });
  }

  save(): SavedOrders {
    return writeBook(this.player, this.#ledger.state());
  }

  /** Replaces the contents with what `save` gave, and tells the listeners if they differ. */
  restore(saved: unknown): void {
    const state = readBook(saved, this.view, [...this.#actions.keys()]);
    const isOwn = ({ unit }: Order) => this.view.entity(unit)?.owner === this.player;
    const lost = state.lost.concat(state.orders.filter((order) => !isOwn(order))).sort(byUnit);
    this.#replace({ ...state, orders: state.orders.filter(isOwn), lost });
  }

  /** Calls the listener after each change to the book. Returns the function that ends it. */
  subscribe(listener: (change: OrderChange) => void): () => void {
    return this.#ledger.listeners.subscribe(listener);
  }

  #action(id: string): Required<Action> {
    return (
      this.#actions.get(id) ?? checkOneOf<never>(id, [...this.#actions.keys()] as never, 'An action', 'unknown-id')
    );
  }

  #cellProblem(action: Required<Action>, at: Point): OrderReason | undefined {
    return cellProblem(this.view, action, at) ?? (this.#ledger.isClaimed(action.id, at) ? 'ordered' : undefined);
  }

  #replace(state: BookState): void {
    const ledger = this.#ledger;
    ledger.checkUnlocked();
    if (sameJson(state, ledger.state())) return;
    const next = new Map(state.orders.map((order) => [order.unit, order]));
    const units = [...next.keys(), ...ledger.orders.keys()];
    ledger.replace(
      state,
      units.filter((unit) => !sameJson(next.get(unit), ledger.orders.get(unit))),
    );
    ledger.deliver();
  }
}
