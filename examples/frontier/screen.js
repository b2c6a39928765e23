// The screen of Frontier for one player. It needs only a book, so it is the same at one screen and over a network.

import { connectOrders } from 'fogline/elements';
import { moveByClick } from './click-to-move.js';
import { score } from './rules.js';

/** @import { GridLooks, GridView, OrderBook, Outcome, Point } from 'fogline' */

/**
 * What differs between the island and the hex world.
 * @typedef {object} Scene
 * @property {number} cellSize
 * @property {(book: OrderBook) => Point | undefined} [centre] where the camera begins; by default it shows all that is known
 * @property {readonly string[]} shortcuts the actions that get a button on a tile
 * @property {Record<string, string>} names
 * @property {(view: GridView) => GridLooks} looks
 * @property {(book: OrderBook) => string} status
 * @property {(book: OrderBook) => string[]} report the news of the last turn
 * @property {(book: OrderBook) => { player: string, text: string }[]} [standings]
 * @property {(tile: string) => string} [terrainNote] said of the selected cell
 * @property {(book: OrderBook) => string | undefined} [verdict] who has won, once the game is over
 * @property {boolean} [movesByClick] whether units are also moved by clicks on the map
 */

export const LOOKS = {
  owners: { Red: '#f0776c', Blue: '#6cb4f5', Green: '#8fd67a', White: '#f2f2f2' },
  entities: {
    // A compass needle and a hammer.
    explorer: { icon: 'M17.5 6.5 14.2 14.2 6.5 17.5 9.8 9.8z' },
    builder: { icon: 'M12.2 5.2l6.6 6.6-2.6 2.6-2.3-2.3-5.8 5.8-2-2 5.8-5.8-2.3-2.3z' },
  },
};

/** @type {Scene} */
export const ISLAND = {
  cellSize: 44,
  shortcuts: ['prospect', 'build-mine'],
  names: { 'build-mine': 'build a mine' },
  looks: () => LOOKS,
  status: (book) => `Mines ${score(book)}`,
  report: (book) => book.outcomes().map(tell),
};

const MARKUP = `
  <div class="frontier-bar">
    <p class="frontier-status" role="status"><strong></strong> <span></span></p>
    <button class="frontier-units" aria-expanded="false">Units</button>
  </div>
  <div class="frontier-stage">
    <fog-map></fog-map>
    <fog-minimap whole></fog-minimap>
    <div class="frontier-report" role="log" aria-label="Last turn"></div>
    <p class="frontier-verdict" aria-live="polite"></p>
    <ul class="frontier-standings" aria-label="Standings"></ul>
  </div>
  <div class="frontier-side">
    <fog-tile-panel></fog-tile-panel>
    <p class="frontier-note"></p>
    <fog-units-panel></fog-units-panel>
  </div>`;

/**
 * Fills `root` with the map, the minimap, the panels and the last turn's report. The page links screen.css. Each order
 * that the player gives or cancels bubbles through `root` as a `fog-order` event.
 * @param {HTMLElement} root
 * @param {readonly Node[]} controls the page's own buttons, such as End turn
 * @returns {{ show(book: OrderBook, scene?: Scene): void }} `show` replaces all that is on the screen
 */
export function createScreen(root, controls = []) {
  root.classList.add('frontier');
  root.innerHTML = MARKUP;
  const part = /** @type {<Tag extends string>(selector: Tag) => Part<Tag>} */ (root.querySelector.bind(root));
  const map = part('fog-map');
  const minimap = part('fog-minimap');
  const tilePanel = part('fog-tile-panel');
  const unitsPanel = part('fog-units-panel');
  const unitsButton = part('.frontier-units');

  part('.frontier-bar').append(...controls);
  tilePanel.resources = { mine: 'gold' };
  unitsButton.onclick = () => (unitsPanel.open ? unitsPanel.close() : unitsPanel.show());
  unitsPanel.addEventListener('fog-units-toggle', ({ detail }) => {
    unitsButton.ariaExpanded = String(detail.open);
  });

  /** @type {(book: OrderBook, scene: Scene) => void} */
  function showTurn(book, scene) {
    const colours = /** @type {Record<string, string>} */ (LOOKS.owners);
    root.style.setProperty('--frontier-player', colours[book.player]);
    part('.frontier-status strong').textContent = book.player;
    part('.frontier-status span').textContent = `Turn ${book.turn + 1} · ${scene.status(book)}`;
    part('.frontier-report').replaceChildren(...scene.report(book).map((line) => withText('p', line)));
    part('.frontier-verdict').textContent = scene.verdict?.(book) ?? '';
    const rows = (scene.standings?.(book) ?? []).map(({ player, text }) => {
      const row = withText('li', ` ${text}`);
      row.prepend(withText('strong', player));
      row.style.setProperty('--frontier-player', colours[player]);
      return row;
    });
    part('.frontier-standings').replaceChildren(...rows);
  }

  /** @type {(() => void)[]} */
  let endings = [];
  return {
    show(book, scene = ISLAND) {
      for (const end of endings) end();
      // A phone shows fewer cells, which are still large enough to tap.
      map.cellSize = Math.min(scene.cellSize, matchMedia('(max-width: 760px)').matches ? 44 : Infinity);
      root.classList.toggle('frontier-hexes', book.view.hex !== undefined);
      map.looks = minimap.looks = scene.looks(book.view);
      tilePanel.labels = unitsPanel.labels = { names: scene.names };
      tilePanel.shortcuts = scene.shortcuts;
      connectOrders(book, { map, minimap, tilePanel, unitsPanel });
      const centre = scene.centre?.(book);
      if (centre) map.centreOn(centre);
      unitsPanel.open = true;
      const showNote = () => {
        const tile = map.selected && book.view.tile(map.selected);
        part('.frontier-note').textContent = (tile && scene.terrainNote?.(tile)) ?? '';
      };
      const showAll = () => {
        showTurn(book, scene);
        showNote();
      };
      root.addEventListener('fog-select', showNote);
      root.addEventListener('fog-targets', showNote);
      endings = [
        book.subscribe(({ turnEnded }) => turnEnded && showAll()),
        () => root.removeEventListener('fog-select', showNote),
        () => root.removeEventListener('fog-targets', showNote),
      ];
      // An alliance changes the standings in the middle of a turn.
      if (scene.standings) endings.push(book.view.subscribe(showAll));
      if (scene.movesByClick) endings.push(moveByClick(book, map, unitsPanel));
      showAll();
    },
  };
}

/** @type {(tag: string, textContent: string) => HTMLElement} */
const withText = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/**
 * @template {string} Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Part
 */

/** @param {Point} at */
export const placeOf = ({ x, y }) => `${x}, ${y}`;

/** @param {Outcome} outcome */
export function tell({ unit, action, at, state, reason, result }) {
  const place = placeOf(at);
  if (state === 'dropped') {
    return `${unit} gave up at ${place}: ${reason === 'out-of-reach' ? 'there is no way there' : 'things have changed'}.`;
  }
  if (action === 'move') return `${unit} walked to ${place}.`;
  if (action === 'build-mine') return `${unit} ${state === 'done' ? 'built' : 'is building'} a mine at ${place}.`;
  const { tile } = /** @type {{ tile: string }} */ (result);
  return `${unit} found ${tile === 'gold' ? 'gold' : 'nothing'} at ${place}.`;
}
