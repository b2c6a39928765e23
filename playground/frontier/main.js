import { loadWorld, saveWorld } from 'fogline';
import { createBook, createWorld, endTurn, PLAYERS, setAlliance } from '../../examples/frontier/rules.js';
import { createScreen } from '../../examples/frontier/screen.js';
import { find, keep, recall, say, startPage } from '../shell/index.js';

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

function save() {
  const { world, books, seat } = game;
  keep(KEY, { world: saveWorld(world), books: books.map((book) => book.save()), seat });
}

/** @returns {Promise<Game | undefined>} */
async function resume() {
  const saved = /** @type {SavedGame | undefined} */ (await recall(KEY));
  if (!saved) return undefined;
  try {
    const resumed = gameOn(loadWorld(saved.world, { expect: 'grid' }), saved.seat === 1 ? 1 : 0);
    for (const [index, book] of resumed.books.entries()) book.restore(saved.books[index]);
    return resumed;
  } catch (error) {
    // Set aside, because the next order would overwrite it.
    await keep(`${KEY}-unreadable`, saved);
    say(`The kept game could not be opened, so this is a new one. ${/** @type {Error} */ (error).message}`, {
      kind: 'warning',
    });
    return undefined;
  }
}

function newIsland() {
  const old = game;
  play(gameOn(createWorld(crypto.getRandomValues(new Uint32Array(1))[0])));
  if (old.books[0].turn === 0) return;
  const act = () => {
    play(old);
    save();
  };
  say('This is a new island.', { buttons: [{ label: 'Go back to the old one', act }] });
}

const CONTROLS = {
  '#new': newIsland,
  '#alliance': () => setAlliance(game.world, RED, BLUE, alliance.checked),
  '#pass': () => play({ ...game, seat: 1 - game.seat }),
  '#end': () => endTurn(game.world, game.books),
};
for (const [selector, act] of Object.entries(CONTROLS)) {
  find(selector).addEventListener('click', () => {
    act();
    save();
  });
}
root.addEventListener('fog-order', save);

await startPage({
  hint: 'Select a hill, press the pickaxe, assign an explorer and end the turn. Gold shows only to its finder.',
  show: async () => play((await resume()) ?? gameOn(createWorld(FIRST_SEED))),
});
