// Choosing one of the player's units on the map lights its range, and choosing a lit cell then orders it there.

/** @import { OrderBook, Point } from 'fogline' */
/** @import { FogMap, FogUnitsPanel } from 'fogline/elements' */

/**
 * Call it after `connectOrders`. Returns the function that ends it.
 * @param {OrderBook} book
 * @param {FogMap} map
 * @param {FogUnitsPanel} unitsPanel
 */
export function moveByClick(book, map, unitsPanel) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {string | undefined} */
  let chosen;
  let wasPicking = false;

  /** @param {string} [unit] */
  function choose(unit) {
    if (unit === chosen) return;
    chosen = unit;
    map.traveller = unit ?? '';
    // The theme's text stands out on any ground, and is thinned so that the ground shows through.
    const text = getComputedStyle(map).getPropertyValue('--fog-text') || 'white';
    const colour = `color-mix(in srgb, ${text} 50%, transparent)`;
    const range = unit ? book.targets(unit, 'move') : [];
    if (!unitsPanel.picking) map.highlights = range.map((at) => ({ ...at, colour }));
  }

  /** @param {Point} at */
  function select(at) {
    const here = book.units().flatMap(({ id, x, y }) => (x === at.x && y === at.y ? [id] : []));
    const unit = chosen;
    // Choosing a cell again goes on to the next unit on it, and after the last one to none.
    choose(here[here.indexOf(unit ?? '') + 1]);
    if (!unit || here.length > 0 || !book.assign(unit, 'move', at)) return;
    const detail = { type: 'assign', unit, action: 'move', at };
    map.dispatchEvent(new CustomEvent('fog-order', { detail, bubbles: true }));
  }

  // A click that answers the panel's prompt for a target belongs to the panel, which hears of it in between these two.
  map.addEventListener('fog-select', () => (wasPicking = unitsPanel.picking), { signal, capture: true });
  map.addEventListener('fog-select', ({ detail }) => wasPicking || select(detail.at), { signal });
  map.addEventListener('keydown', ({ key }) => key === 'Escape' && choose(), { signal });
  unitsPanel.addEventListener('fog-targets', () => choose(), { signal });
  const unsubscribe = book.subscribe(() => choose());
  return () => {
    listening.abort();
    unsubscribe();
    choose();
  };
}
