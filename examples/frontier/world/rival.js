// A computer player. It is given a book and nothing else, so it knows no more than a person in its seat would.

import { cellsAround } from './land.js';
import { allCells, isTownSite, ownerOf, rangeOf, same, TOWN_REACH } from './rules.js';

/** @import { OrderBook, Point, SeenEntity } from 'fogline' */

/** An explorer goes back no farther than this for a hill, while there is land left to explore. */
const DETOUR = 5;

/** Gives an order to each unit that has none. @param {OrderBook} book */
export function giveOrders(book) {
  for (const unit of book.units()) {
    if (!book.order(unit.id)) (unit.kind === 'builder' ? build : explore)(book, unit);
  }
}

/** @type {(book: OrderBook, unit: SeenEntity) => void} */
function explore(book, unit) {
  const { view, player } = book;
  const hills = allCells(view).filter(
    (at) => book.offer('prospect', at).state !== 'hidden' && (ownerOf(view, at) ?? player) === player,
  );
  const near = hills.filter((at) => view.distance(unit, at) <= DETOUR);
  if (workAt(book, unit, 'prospect', near) || walkAlong(book, unit, view.explore(unit))) return;
  workAt(book, unit, 'prospect', hills);
}

/** @type {(book: OrderBook, unit: SeenEntity) => void} */
function build(book, unit) {
  const { view, player } = book;
  const gold = allCells(view).filter((at) => view.tile(at) === 'gold');
  const [own, free] = [player, undefined].map((owner) => gold.filter((at) => ownerOf(view, at) === owner));
  if (workAt(book, unit, 'build-mine', own)) return;
  const sites = free.flatMap((at) => cellsAround(view, at, TOWN_REACH)).filter((at) => isTownSite(view, at));
  workAt(book, unit, 'found-town', sites);
}

/**
 * Orders the work on the nearest of these cells that has a known way to it, or else sets out for that cell.
 * @type {(book: OrderBook, unit: SeenEntity, action: string, cells: readonly Point[]) => boolean}
 */
function workAt(book, unit, action, cells) {
  const { view } = book;
  return [...cells]
    .filter((at) => book.offer(action, at).reason !== 'ordered')
    .sort((a, b) => view.distance(unit, a) - view.distance(unit, b))
    .some((at) => book.assign(unit.id, action, at) || walkAlong(book, unit, view.findPath(unit, at)));
}

/**
 * Goes as far along a path as one turn allows. A builder paves it on the way.
 * @type {(book: OrderBook, unit: SeenEntity, path: readonly Point[] | undefined) => boolean}
 */
function walkAlong(book, unit, path = []) {
  const range = rangeOf(book.view, unit);
  const stops = path.slice(1).filter((at) => range.some((cell) => same(cell, at)));
  return stops.reverse().some((at) => book.assign(unit.id, 'build-road', at) || book.assign(unit.id, 'move', at));
}
