import { loadWorld, saveWorld } from 'fogline';
import { createBook, createWorld, endTurn, PLAYERS, setAlliance } from '../../examples/frontier/rules.js';
import { createScreen } from '../../examples/frontier/screen.js';
import { find, onPress, startPage, Work } from '../shell/index.js';

/** @import { GridWorld, OrderBook } from 'fogline' */
/** @typedef {{ world: GridWorld, books: OrderBook[], seat: number }} Game `seat` is the book on the screen. */
/** @typedef {{ world: Uint8Array, books: unknown[], seat: number }} SavedGame */

const KEY = 'frontier';
const FIRST_SEED = 3;
const [RED, BLUE] = PLAYERS;

const root = find('#screen');
const screen = createScreen(root, [...root.children]);
const alliance = /** @type {HTMLInputElement} */ (find('#alliance'));

/** @type {Game} */
let game;

/** @type {(world: GridWorld, seat?: number) => Game} */
const gameOn = (world, seat = 0) => ({ world, seat, books: [RED, BLUE].map((name) => createBook(world.view(name))) });

/** @param {Game} next */
function play(next) {
  game = next;
  screen.show(game.books[game.seat]);
  alliance.checked = game.world.isSharing(RED, BLUE);
  find('#pass').textContent = `Pass to ${game.books[1 - game.seat].player}`;
}

/** @type {Work<Game, SavedGame>} */
const work = new Work({
  encode: ({ world, books, seat }) => ({ world: saveWorld(world), books: books.map((book) => book.save()), seat }),
  decode(saved) {
    const resumed = gameOn(loadWorld(saved.world, { expect: 'grid' }), saved.seat === 1 ? 1 : 0);
    for (const [index, book] of resumed.books.entries()) book.restore(saved.books[index]);
    return resumed;
  },
  show: play,
  restart: { button: find('#new'), message: 'This is a new island.' },
});

/** Everyone's first island is the same one. */
const nextSeed = () => (game ? crypto.getRandomValues(new Uint32Array(1))[0] : FIRST_SEED);

alliance.addEventListener('change', () => {
  setAlliance(game.world, RED, BLUE, alliance.checked);
  work.save();
});
onPress(find('#pass'), () => {
  play({ ...game, seat: 1 - game.seat });
  work.save(game, { played: false });
});
onPress(find('#end'), () => {
  endTurn(game.world, game.books);
  work.save();
});
root.addEventListener('fog-order', () => work.save());

await startPage({
  hint: 'Select a hill, press the pickaxe, assign an explorer and end the turn. Gold shows only to its finder.',
  show: () => work.open({ key: KEY, oldKeys: [KEY], fresh: () => gameOn(createWorld(nextSeed())) }),
});
