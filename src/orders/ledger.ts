import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { sameJson } from '../core/json.js';
import { Listeners } from '../core/listeners.js';
import type { Point } from '../core/point.js';
import { sortedIds } from '../core/sightings.js';
import type { GridView } from '../grid/view.js';
import { type BookState, byUnit, claimKey, type Order, type Outcome } from './order.js';

/** What changed in a book. */
export interface OrderChange {
  /** The units whose order was given, changed or ended. */
  readonly units: readonly string[];
  /** Whether `turn` or `outcomes()` changed. */
  readonly turnEnded: boolean;
}

/** The contents of a book, which knows no rules but one: an order ends when its unit is no longer the player's. */
export class Ledger {
  turn = 0;
  outcomes: readonly Outcome[] = Object.freeze([]);
  /** Set while effects run, so that a turn that throws has no edits to take back. */
  locked = false;
  readonly orders = new Map<string, Order>();
  readonly listeners = new Listeners<OrderChange>();
  readonly #view: GridView;
  readonly #claims = new Set<string>();
  #lost: Order[] = [];
  #list: readonly Order[] | undefined;
  #subscriptions: (() => void)[] = [];

  constructor(view: GridView) {
    this.#view = view;
  }

  list(): readonly Order[] {
    this.#list ??= Object.freeze([...this.orders.values()].sort(byUnit));
    return this.#list;
  }

  state(): BookState {
    return { turn: this.turn, orders: this.list(), lost: this.#lost.toSorted(byUnit), outcomes: this.outcomes };
  }

  isClaimed(action: string, at: Point): boolean {
    return this.#claims.has(claimKey(action, at));
  }

  checkUnlocked(): void {
    if (!this.locked) return;
    const advice = 'Do it after resolveOrders returns, or in a listener of the book.';
    throw new FoglineError('bad-argument', `A book cannot change while its orders are resolved. ${advice}`);
  }

  /** Gives, replaces or ends a unit's order, and tells the listeners. */
  edit(unit: string, order: Order | undefined): void {
    this.checkUnlocked();
    this.#put(unit, order);
    this.#post([unit], false);
    this.deliver();
  }

  /** Replaces everything. The listeners wait for `deliver`. */
  replace({ turn, orders, lost, outcomes }: BookState, changedUnits: Iterable<string>): void {
    const turnEnded = turn !== this.turn || !sameJson(outcomes, this.outcomes);
    for (const unit of this.orders.keys()) this.#put(unit, undefined);
    for (const order of orders) this.#put(order.unit, order);
    this.turn = turn;
    this.#lost = [...lost];
    this.outcomes = Object.freeze(outcomes);
    this.#post(changedUnits, turnEnded);
  }

  deliver(): void {
    // An empty book does not listen, so it costs its view nothing and needs no disposing of.
    if (this.orders.size === 0) for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.listeners.deliver();
  }

  #put(unit: string, order: Order | undefined): void {
    const old = this.orders.get(unit);
    if (old) this.#claims.delete(claimKey(old.action, old.at));
    this.#list = undefined;
    if (!order) return void this.orders.delete(unit);
    this.orders.set(unit, order);
    this.#claims.add(claimKey(order.action, order.at));
    if (this.#subscriptions.length > 0) return;
    const { listeners } = this.#view[INTERNALS].knowledge;
    this.#subscriptions = [
      // Early, so that no listener of the view finds the order of a unit that is gone.
      listeners.subscribe(({ entities }) => this.#dropOrphans(entities), true),
      listeners.subscribe(() => this.deliver()),
    ];
  }

  #dropOrphans(changed: readonly string[]): void {
    const orphans = changed.filter((id) => this.orders.has(id) && this.#view.entity(id)?.owner !== this.#view.player);
    for (const unit of orphans) {
      this.#lost.push(this.orders.get(unit) as Order);
      this.#put(unit, undefined);
    }
    if (orphans.length > 0) this.#post(orphans, false);
  }

  #post(units: Iterable<string>, turnEnded: boolean): void {
    this.listeners.post(Object.freeze({ units: sortedIds(units), turnEnded }));
  }
}
