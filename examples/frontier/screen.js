// The screen of Frontier for one player. It needs only a book, so it is the same at one screen and over a network.

import { connectOrders } from 'fogline/elements';
import { score } from './rules.js';

/** @import { OrderBook, Outcome } from 'fogline' */

const NAMES = { 'build-mine': 'build a mine' };

const LOOKS = {
  owners: { Red: '#f0776c', Blue: '#6cb4f5', Green: '#8fd67a', White: '#f2f2f2' },
  entities: {
    // A compass needle and a hammer.
    explorer: { icon: 'M17.5 6.5 14.2 14.2 6.5 17.5 9.8 9.8z' },
    builder: { icon: 'M12.2 5.2l6.6 6.6-2.6 2.6-2.3-2.3-5.8 5.8-2-2 5.8-5.8-2.3-2.3z' },
  },
};

const MARKUP = `
  <div class="frontier-bar">
    <p class="frontier-status" role="status"><strong></strong> <span></span></p>
    <button class="frontier-units" aria-expanded="false">Units</button>
  </div>
  <div class="frontier-stage">
    <fog-map cell-size="44"></fog-map>
    <fog-minimap whole></fog-minimap>
    <div class="frontier-report" role="log" aria-label="Last turn"></div>
  </div>
  <div class="frontier-side">
    <fog-tile-panel></fog-tile-panel>
    <fog-units-panel></fog-units-panel>
  </div>`;

/**
 * Fills `root` with the map, the minimap, the panels and the last turn's report. The page links screen.css. Each order
 * that the player gives or cancels bubbles through `root` as a `fog-order` event.
 * @param {HTMLElement} root
 * @param {readonly Node[]} controls the page's own buttons, such as End turn
 * @returns {{ show(book: OrderBook): void }} `show` replaces all that is on the screen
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
  map.looks = minimap.looks = LOOKS;
  tilePanel.labels = unitsPanel.labels = { names: NAMES };
  tilePanel.shortcuts = ['prospect', 'build-mine'];
  tilePanel.resources = { mine: 'gold' };
  unitsButton.onclick = () => (unitsPanel.open ? unitsPanel.close() : unitsPanel.show());
  unitsPanel.addEventListener('fog-units-toggle', ({ detail }) => {
    unitsButton.ariaExpanded = String(detail.open);
  });

  /** @param {OrderBook} book */
  function showTurn(book) {
    const colours = /** @type {Record<string, string>} */ (LOOKS.owners);
    root.style.setProperty('--frontier-player', colours[book.player]);
    part('.frontier-status strong').textContent = book.player;
    part('.frontier-status span').textContent = `Turn ${book.turn + 1} · Mines ${score(book)}`;
    const lines = book
      .outcomes()
      .map((outcome) => Object.assign(document.createElement('p'), { textContent: report(outcome) }));
    part('.frontier-report').replaceChildren(...lines);
  }

  let unsubscribe = () => {};
  return {
    show(book) {
      unsubscribe();
      connectOrders(book, { map, minimap, tilePanel, unitsPanel });
      unitsPanel.open = true;
      unsubscribe = book.subscribe(({ turnEnded }) => turnEnded && showTurn(book));
      showTurn(book);
    },
  };
}

/**
 * @template {string} Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Part
 */

/** @param {Outcome} outcome */
function report({ unit, action, at, state, reason, result }) {
  const place = `${at.x}, ${at.y}`;
  if (state === 'dropped') {
    return `${unit} gave up at ${place}: ${reason === 'out-of-reach' ? 'there is no way there' : 'things have changed'}.`;
  }
  if (action === 'move') return `${unit} walked to ${place}.`;
  if (action === 'build-mine') return `${unit} ${state === 'done' ? 'built' : 'is building'} a mine at ${place}.`;
  const { tile } = /** @type {{ tile: string }} */ (result);
  return `${unit} found ${tile === 'gold' ? 'gold' : 'nothing'} at ${place}.`;
}
