import { loadData, loadWorld, OrderBook, resolveOrders, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test, vi } from 'vitest';
import { GOLD, GRASS, game, HILL } from './game.js';

const overTheWire = (data) => JSON.parse(JSON.stringify(data));

function join(server) {
  const sender = new ViewSender(server.view);
  const receiver = new ViewReceiver();
  receiver.apply(sender.snapshot());
  const book = new OrderBook(receiver.view, server.actions());
  book.restore(overTheWire(server.save()));
  return { book, sendView: () => receiver.apply(sender.delta()) };
}

test("a book on a client's view offers what the server's does, and a client that comes back gets its orders", () => {
  const { world, red } = game();
  const { book, sendView } = join(red);
  const offers = (of) => [HILL, GOLD, GRASS].flatMap((at) => of.actions().map(({ id }) => of.offer(id, at)));
  for (const [unit, action, at] of [
    ['ann', 'prospect', GOLD],
    ['cat', 'fortify', GRASS],
  ]) {
    const request = { type: 'assign', unit, action, at };
    expect([book.request(request), red.request(overTheWire(request))]).toEqual([true, true]);
  }
  resolveOrders(world, [red]);
  sendView();
  book.restore(overTheWire(red.save()));
  expect([offers(book), book.outcomes()]).toEqual([offers(red), red.outcomes()]);
  expect(join(red).book.pending()).toEqual([{ unit: 'cat', action: 'fortify', at: GRASS, turnsLeft: 2 }]);

  const heard = vi.fn();
  book.subscribe(heard);
  world.remove('cat');
  sendView();
  expect(book.save()).toEqual(red.save());
  expect(heard).toHaveBeenCalledOnce();
});

test('pending orders are saved in one file with their world', () => {
  const { world, red } = game();
  red.assign('cat', 'fortify', GRASS);
  resolveOrders(world, [red]);
  red.assign('ann', 'prospect', GOLD);
  const bytes = saveWorld(world, red.save());
  const loaded = loadWorld(bytes);
  const book = new OrderBook(loaded.view('red'), red.actions());
  book.restore(loadData(bytes));
  for (const _ of [1, 2]) expect(resolveOrders(loaded, [book])).toEqual(resolveOrders(world, [red]));
  expect([loaded.tile(GRASS), book.view.tile(GOLD)]).toEqual(['fort', 'gold']);
});
