import { checkObject, refuse } from '../../core/check.js';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import { OrderBook } from '../../orders/book.js';
import type { FogMap } from '../grid/map.js';
import type { FogMinimap } from '../grid/minimap.js';
import { capitalised } from './book-element.js';
import type { FogTilePanel } from './tile-panel.js';
import type { FogUnitsPanel } from './units-panel.js';

/** The elements that `connectOrders` joins. */
export interface OrderElements {
  readonly map: FogMap;
  readonly tilePanel: FogTilePanel;
  readonly unitsPanel: FogUnitsPanel;
  readonly minimap?: FogMinimap;
}

const TAGS = { map: 'fog-map', tilePanel: 'fog-tile-panel', unitsPanel: 'fog-units-panel', minimap: 'fog-minimap' };

/** A place that is on no map. */
const OUTSIDE = { x: -1, y: -1 };

/** How to end each map's connection, so that two players can never be wired to one screen. */
const connections = new WeakMap<FogMap, () => void>();

/**
 * Shows a player's book on a map and the two panels, in place of any that was connected before, and passes their events
 * on to each other. Returns the function that ends it and empties them.
 */
export function connectOrders(book: OrderBook, elements: OrderElements): () => void {
  if (!(book instanceof OrderBook)) refuse('The book', 'an OrderBook', book);
  const { map, tilePanel, unitsPanel, minimap } = checkObject(elements, 'The elements', Object.keys(TAGS));
  for (const [key, tag] of Object.entries(TAGS)) {
    const element = elements[key as keyof OrderElements];
    if (element?.localName !== tag && (element || key !== 'minimap')) refuse(key, `a <${tag}>`, element?.localName);
  }
  connections.get(map)?.();

  const maps = minimap ? [map, minimap] : [map];
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let picker: string | undefined;
  /** Whether the click that is under way has hit a cell. */
  let hitCell = false;

  const select = (at: Point | undefined) => {
    map.selected = tilePanel.selected = at;
  };
  const show = (shown: OrderBook | undefined) => {
    for (const each of maps) {
      each.view = shown?.view;
      each.markers = [];
    }
    tilePanel.book = unitsPanel.book = shown;
    map.highlights = [];
    select(undefined);
  };
  const markOrders = () => {
    const markers = book.pending().map(({ action, at }) => {
      const label = capitalised(unitsPanel[INTERNALS].wordFor(action));
      return { ...at, label, glyph: [...label][0] };
    });
    for (const each of maps) each.markers = markers;
  };
  const choose = ({ detail: { at } }: GlobalEventHandlersEventMap['fog-select']) => {
    hitCell = true;
    select(at);
    unitsPanel.pick(at);
  };
  // The dark beyond the map's edge looks like the dark inside it, but has no cell to select.
  const pickOutside = (event: MouseEvent) => {
    const isOnMap = event.detail > 0 && event.composedPath()[0] instanceof HTMLCanvasElement;
    if (isOnMap && !hitCell && unitsPanel.picking) unitsPanel.pick(OUTSIDE);
  };
  const lightTargets = ({ detail: { unit, targets } }: GlobalEventHandlersEventMap['fog-targets']) => {
    map.highlights = targets;
    const entity = unit !== undefined && unit !== picker && book.view.entity(unit);
    picker = unit;
    if (!entity) return;
    // The keyboard's cursor starts from the selection.
    select({ x: entity.x, y: entity.y });
    map.centreOn(entity);
    map.focus();
  };
  const locate = ({ detail: { at } }: GlobalEventHandlersEventMap['fog-locate']) => {
    map.locate(at);
    // On a phone the list is often a screen below the map.
    map.scrollIntoView({ block: 'nearest' });
  };

  map.addEventListener('fog-select', choose, options);
  map.addEventListener('click', () => (hitCell = false), { ...options, capture: true });
  map.addEventListener('click', pickOutside, options);
  map.addEventListener('keydown', ({ key }) => key === 'Escape' && unitsPanel.picking && unitsPanel.back(), options);
  minimap?.addEventListener('fog-select', ({ detail }) => map.centreOn(detail.at), options);
  tilePanel.addEventListener('fog-shortcut', ({ detail }) => unitsPanel.showShortcut(detail), options);
  tilePanel.addEventListener('fog-list-units', ({ detail }) => unitsPanel.show(detail.at), options);
  unitsPanel.addEventListener('fog-shortcut-refused', ({ detail }) => tilePanel.disableShortcut(detail), options);
  unitsPanel.addEventListener('fog-locate', locate, options);
  unitsPanel.addEventListener('fog-targets', lightTargets, options);
  const unsubscribe = book.subscribe(markOrders);
  show(book);
  markOrders();

  const disconnect = () => {
    if (listening.signal.aborted) return;
    listening.abort();
    unsubscribe();
    connections.delete(map);
    show(undefined);
  };
  connections.set(map, disconnect);
  return disconnect;
}
