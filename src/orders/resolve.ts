import { checkList, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError, quote } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { frozenJson } from '../core/json.js';
import { GridWorld } from '../grid/world.js';
import type { Action, DueOrder } from './action.js';
import { OrderBook } from './book.js';
import { cellProblem, isFor, unitProblem } from './check.js';
import { type BookState, byUnit, makeOrder, type Order, type OrderReason, type Outcome } from './order.js';

/**
 * Ends the turn: book by book as listed, and unit by unit. Views observe only the end result. If an action throws, the
 * world and the books are as they were. Returns every player's outcomes; a player is to get only `book.outcomes()`.
 */
export function resolveOrders(world: GridWorld, books: readonly OrderBook[]): readonly Outcome[] {
  checkBooks(world, books);
  const ledgers = books.map((book) => book[INTERNALS].ledger);
  const lock = (locked: boolean) => {
    for (const ledger of ledgers) ledger.locked = locked;
  };
  // The books change inside the batch and are heard after it, so every listener finds the whole turn done.
  const states = world.batch(() => {
    lock(true);
    try {
      const reports = books.map((book) => book.pending().map((order) => work(world, book, order)));
      const states = books.map((book, index) => nextState(world, book, reports[index]));
      for (const [index, ledger] of ledgers.entries()) ledger.replace(states[index], [...ledger.orders.keys()]);
      return states;
    } finally {
      lock(false);
    }
  });
  for (const ledger of ledgers) ledger.deliver();
  return Object.freeze(states.flatMap(({ outcomes }) => outcomes));
}

function checkBooks(world: GridWorld, books: readonly OrderBook[]): void {
  if (!(world instanceof GridWorld)) refuse('The world', 'a GridWorld', world);
  // Inside a batch the views lag behind the truth, and a throw would take back the world but not the books.
  world[INTERNALS].batches.refuseInside('Orders cannot be resolved');
  const players = new Set(world.players());
  const seen = new Set<string>();
  for (const book of checkList(books, 'The books')) {
    if (!(book instanceof OrderBook)) refuse('Each book', 'an OrderBook', book);
    book[INTERNALS].ledger.checkUnlocked();
    if (seen.has(book.player)) duplicateId("book's player", book.player);
    seen.add(book.player);
    // The book of a removed player is harmless, and `view` would bring the player back.
    if (players.has(book.player) ? world.view(book.player) === book.view : book.pending().length === 0) continue;
    const advice = 'Make a book on world.view(player), and restore the old one into it.';
    throw new FoglineError('bad-argument', `The book of ${quote(book.player)} is of another world. ${advice}`);
  }
}

function work(world: GridWorld, book: OrderBook, order: Order): Outcome {
  const { view, player } = book;
  const { unit, at } = order;
  const action = book[INTERNALS].actions.get(order.action) as Required<Action>;
  const due = dueOrder(player, order);
  // The view is still as the turn began, but an earlier effect may have taken the unit.
  const reason =
    realUnitProblem(world, action, due) ??
    cellProblem(view, action, at) ??
    unitProblem(view, action, view.entity(unit), at);
  if (reason) return dropped(due, reason);
  // Until it is due, the truth is not asked: the answer would tell the player about a cell that they may not see.
  if (order.turnsLeft > 1) return snapshot({ ...due, state: 'working' });
  if (!action.possible(world, due)) return dropped(due, 'impossible');
  const returned = action.effect(world, due);
  const result = returned === undefined ? undefined : frozenJson(returned, `What the effect of "${action.id}" returns`);
  return snapshot({ ...due, state: 'done', result });
}

function nextState(world: GridWorld, book: OrderBook, reports: readonly Outcome[]): BookState {
  const { ledger, actions } = book[INTERNALS];
  const outcomes = ledger.state().lost.map((order) => dropped(dueOrder(book.player, order), 'no-unit'));
  const orders: Order[] = [];
  for (const report of reports) {
    const { unit, action, at, turnsLeft } = book.order(report.unit) as Order;
    // A later effect may have taken a unit that was still at work.
    const reason = report.state === 'working' && realUnitProblem(world, actions.get(action) as Action, report);
    outcomes.push(reason ? dropped(report, reason) : report);
    if (report.state === 'working' && !reason) orders.push(makeOrder(unit, action, at, turnsLeft - 1));
  }
  return { turn: book.turn + 1, orders, lost: [], outcomes: outcomes.sort(byUnit) };
}

function realUnitProblem(world: GridWorld, action: Action, { player, unit }: DueOrder): OrderReason | undefined {
  const entity = world.entity(unit);
  return entity?.owner !== player ? 'no-unit' : isFor(action, entity) ? undefined : 'wrong-unit';
}

const dueOrder = (player: string, { unit, action, at }: Order): DueOrder => Object.freeze({ player, unit, action, at });

const dropped = (order: DueOrder, reason: OrderReason): Outcome => snapshot({ ...order, state: 'dropped', reason });
