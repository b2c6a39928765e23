import { loadWorld, saveWorld } from 'fogline';
import * as island from '../../examples/frontier/rules.js';
import { createScreen, ISLAND } from '../../examples/frontier/screen.js';
import { giveOrders } from '../../examples/frontier/world/rival.js';
import * as hexWorld from '../../examples/frontier/world/rules.js';
import { WORLD } from '../../examples/frontier/world/scene.js';
import { clearMessages, find, hasWork, keep, onPress, recall, startPage, Work } from '../shell/index.js';

/** @import { GridWorld, OrderBook } from 'fogline' */
/**
 * `seat` is the book on the screen, and `computer` says whether the computer plays Blue.
 * @typedef {{ world: GridWorld, books: OrderBook[], seat: number, computer: boolean }} Game
 */
/** @typedef {{ world: Uint8Array, books: unknown[], seat: number, computer?: boolean }} SavedGame */
/** @typedef {keyof typeof MAPS} MapName */

/** Each map has a game of its own in storage. Everyone's first game on it has the same seed. */
const MAPS = {
  world: {
    rules: hexWorld,
    scene: WORLD,
    place: { key: 'frontier:world', oldKeys: [] },
    firstSeed: hexWorld.FIRST_SEED,
    hint: 'Click a unit, then a hex in its range. Prospect hills, claim gold with towns, and race to five mines.',
  },
  island: {
    rules: island,
    scene: ISLAND,
    place: { key: 'frontier', oldKeys: ['frontier'] },
    firstSeed: 3,
    hint: 'Select a hill, press the pickaxe, assign an explorer and end the turn. Gold shows only to its finder.',
  },
};
const LAST_MAP = 'frontier-map';
const [RED, BLUE] = island.PLAYERS;

const root = find('#screen');
const screen = createScreen(root, [...root.children]);
find('.frontier-side').append(find('#setup'));
const [alliance, computer] = ['#alliance', '#computer'].map((id) => /** @type {HTMLInputElement} */ (find(id)));
const chooser = /** @type {HTMLSelectElement} */ (find('#map'));

/** @type {Game} */
let game;
/** The game last shown on each map, for a browser that stores nothing. @type {Partial<Record<MapName, Game>>} */
const lastShown = {};

/** @type {(world: GridWorld) => MapName} */
const mapOf = (world) => (world.level.hex ? 'world' : 'island');

/** @type {(world: GridWorld) => Game} */
function gameOn(world) {
  const books = [RED, BLUE].map((name) => MAPS[mapOf(world)].rules.createBook(world.view(name)));
  return { world, books, seat: 0, computer: mapOf(world) === 'world' };
}

/** @param {Game} next */
function play(next) {
  const name = mapOf(next.world);
  game = lastShown[name] = next;
  screen.show(game.books[game.seat], MAPS[name].scene);
  alliance.checked = game.world.isSharing(RED, BLUE);
  computer.checked = game.computer;
  chooser.value = name;
  find('#rival').hidden = name !== 'world';
  find('#pass').textContent = `Pass to ${game.books[1 - game.seat].player}`;
  find('#new').textContent = `New ${name}`;
  find('.hint').textContent = MAPS[name].hint;
  showWhetherOver();
}

function showWhetherOver() {
  const isOver = mapOf(game.world) === 'world' && hexWorld.winnersIn(game.books[game.seat].view).length > 0;
  find('#end').toggleAttribute('disabled', isOver);
}

/** @type {Work<Game, SavedGame>} */
const work = new Work({
  encode: ({ world, books, ...rest }) => ({
    world: saveWorld(world),
    books: books.map((book) => book.save()),
    ...rest,
  }),
  decode(saved) {
    const resumed = gameOn(loadWorld(saved.world, { expect: 'grid' }));
    for (const [index, book] of resumed.books.entries()) book.restore(saved.books[index]);
    return { ...resumed, seat: saved.seat === 1 ? 1 : 0, computer: saved.computer === true };
  },
  show: play,
  restart: {
    button: find('#new'),
    get message() {
      return `This is a new ${mapOf(game.world)}.`;
    },
  },
});

/** @param {MapName} name */
async function open(name) {
  const { rules, place, firstSeed } = MAPS[name];
  let isOpen = false;
  const fresh = () =>
    isOpen
      ? gameOn(rules.createWorld(crypto.getRandomValues(new Uint32Array(1))[0]))
      : (lastShown[name] ?? gameOn(rules.createWorld(firstSeed)));
  await work.open({ ...place, fresh });
  isOpen = true;
}

/** The map in the address, or else the one last chosen. Who has never chosen gets the island if they have a game on it. */
async function wantedMap() {
  const names = /** @type {MapName[]} */ (Object.keys(MAPS));
  const wanted = [location.hash.slice(1), await recall(LAST_MAP)].map((each) => names.find((name) => name === each));
  if (wanted[0] ?? wanted[1]) return /** @type {MapName} */ (wanted[0] ?? wanted[1]);
  return (await hasWork(MAPS.island.place)) && !(await hasWork(MAPS.world.place)) ? 'island' : 'world';
}

chooser.addEventListener('change', () => {
  void keep(LAST_MAP, chooser.value);
  location.replace(`#${chooser.value}`);
});
addEventListener('hashchange', async () => {
  clearMessages();
  await open(await wantedMap());
});
alliance.addEventListener('change', () => {
  island.setAlliance(game.world, RED, BLUE, alliance.checked);
  work.save();
});
computer.addEventListener('change', () => {
  game.computer = computer.checked;
  work.save();
});
onPress(find('#pass'), () => {
  play({ ...game, seat: 1 - game.seat });
  work.save(game, { played: false });
});
onPress(find('#end'), () => {
  if (game.computer) giveOrders(game.books[1]);
  MAPS[mapOf(game.world)].rules.endTurn(game.world, game.books);
  showWhetherOver();
  work.save();
});
root.addEventListener('fog-order', () => {
  // Whoever gives Blue an order has taken over from the computer.
  if (game.seat === 1) game.computer = computer.checked = false;
  work.save();
});

await startPage({ hint: MAPS.world.hint, show: async () => open(await wantedMap()) });
