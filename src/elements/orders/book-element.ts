import { css, type PropertyDeclarations, type PropertyValues } from 'lit';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import { nameOf } from '../../draw/names.js';
import type { GridChange } from '../../grid/change.js';
import type { GridView } from '../../grid/view.js';
import type { OrderBook } from '../../orders/book.js';
import type { OrderChange } from '../../orders/ledger.js';
import { ViewElement } from '../view-element.js';
import type { OrderEventMap } from './events.js';

export const SHARED_LABELS = {
  /** The words for tile kinds, entity kinds and ids, players and actions. */
  names: {} as Readonly<Record<string, string>>,
  place: ({ x, y }: Point) => `${x}, ${y}`,
  turnsLeft: (turns: number) => (turns === 1 ? '1 turn' : `${turns} turns`),
};

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

export const panelStyles = css`
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 12px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_panel);
    overflow-wrap: anywhere;
  }
  header { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
  h2 { color: var(--_muted); font-size: 12px; letter-spacing: 0.08em; text-transform: uppercase; }
  h2, p, ul, dl, dd { margin: 0; padding: 0; }
  ul { list-style: none; }
  .muted { color: var(--_muted); }
  .work { color: var(--_accent); }
  .icon { display: grid; flex: none; place-items: center; padding: 0; }
  .icon svg { width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; }
  .primary:enabled { border-color: var(--_player); background: var(--_player); color: var(--_ground); font-weight: 600; }
  .primary:focus-visible { outline-offset: 2px; }
  button:disabled { color: var(--_muted); cursor: not-allowed; }
`;

/** A panel that shows a view together with the order book on it. */
export abstract class BookElement<Labels extends typeof SHARED_LABELS> extends ViewElement<
  GridView,
  Labels,
  GridChange
> {
  static override properties: PropertyDeclarations = { book: { attribute: false } };

  #book: OrderBook | undefined;
  #watched: OrderBook | undefined;
  #unsubscribe: (() => void) | undefined;

  /** The player's orders. Setting it sets `view` too, and it is ignored beside any other view. */
  get book(): OrderBook | undefined {
    return this.#book?.view === this.view ? this.#book : undefined;
  }

  set book(book: OrderBook | undefined) {
    if (book || this.book) this.view = book?.view;
    this.#book = book;
  }

  protected bookChanged(_change: OrderChange): void {
    this.requestUpdate();
  }

  /** @internal */
  get [INTERNALS]() {
    return { wordFor: (id: string) => this.wordFor(id) };
  }

  /** @internal The word for a kind of tile or entity, or for an action. */
  protected wordFor(id: string): string {
    return this.#named(id) ?? id.replaceAll('-', ' ');
  }

  /** @internal */
  protected unitName(id: string): string {
    return this.#named(id) ?? nameOf(this.view?.entity(id) ?? { id });
  }

  /** @internal */
  protected playerName(id: string): string {
    return this.#named(id) ?? id;
  }

  protected send<Type extends keyof OrderEventMap>(type: Type, detail: OrderEventMap[Type]['detail']): void {
    this.emit(type, Object.freeze(detail));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watch(undefined);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.#watch(this.isConnected ? this.book : undefined);
  }

  #named(id: string): string | undefined {
    const { names } = this.text;
    return Object.hasOwn(names, id) ? names[id] : undefined;
  }

  #watch(book: OrderBook | undefined): void {
    if (book === this.#watched) return;
    this.#unsubscribe?.();
    this.#watched = book;
    this.#unsubscribe = book?.subscribe((change) => book === this.book && this.bookChanged(change));
  }
}
