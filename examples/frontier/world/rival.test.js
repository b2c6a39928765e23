// The computer must plan the same in every world that it cannot tell from the real one.

import { findLeak } from 'fogline/testing';
import { expect, test } from 'vitest';
import { giveOrders } from './rival.js';
import { allCells, createBook, createWorld, endTurn } from './rules.js';

/** @import { GridWorld, OrderBook } from 'fogline' */

/** Plays some turns, and looks for a leak in the next orders. @param {(book: OrderBook, world: GridWorld) => void} plan */
function leakIn(plan, turns = 0) {
  const world = createWorld(3);
  const books = ['Red', 'Blue'].map((player) => createBook(world.view(player)));
  for (let turn = 0; turn < turns; turn++) {
    for (const book of books) giveOrders(book);
    endTurn(world, books);
  }
  /** @param {GridWorld} twin */
  const nextOrders = (twin) => {
    const book = createBook(twin.view('Blue'));
    book.restore(books[1].save());
    plan(book, twin);
    expect(book.pending()).not.toEqual([]);
    return book.pending();
  };
  return findLeak(world, 'Blue', nextOrders, { runs: 3 });
}

test.each([0, 6])('after %i turns, the computer plans on what it knows alone', async (turns) => {
  expect(await leakIn(giveOrders, turns)).toBeUndefined();
});

test('a computer that goes straight for the gold is caught', async () => {
  const leak = await leakIn((book, world) => {
    for (const at of allCells(book.view).filter((cell) => world.tile(cell) === 'gold')) {
      book.assign('Heron', 'prospect', at);
    }
    giveOrders(book);
  });
  expect(leak?.cause).toMatch(/to Blue both look like "hills"/);
});
