import { css, html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { sameJson } from '../../core/json.js';
import { checkPoint, type Point, samePoint } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { standsOn } from '../../draw/grid/area.js';
import type { OrderBook } from '../../orders/book.js';
import type { OrderRequest } from '../../orders/order.js';
import { themeStyles } from '../theme.js';
import { define } from '../view-element.js';
import { BookElement, capitalised, panelStyles } from './book-element.js';
import type { OrderEventMap, Shortcut } from './events.js';
import { keepOnScreen, onScreenStyles } from './on-screen.js';
import { LABELS, REFUSALS, type UnitsPanelLabels } from './units-labels.js';

/** All that one opening of the panel holds. It is replaced whole, so nothing carries over into the next. */
interface Visit {
  readonly book?: OrderBook;
  readonly at?: Point;
  /** With the units offered so far: their rows do not vanish under the pointer when the offer changes. */
  readonly shortcut?: Shortcut & { readonly offered: Set<string> };
  /** What had the focus before. */
  readonly opener?: HTMLElement;
  /** The unit whose menu is open, and then the action whose target is being picked, and why the last pick failed. */
  choice?: { readonly unit: string; readonly action?: string; readonly refusal?: keyof typeof REFUSALS };
}

const CROSS = html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="m7 7 10 10M17 7 7 17" /></svg>`;

/** `<fog-units-panel>`: the player's units and their orders. Like a dialog, it shows only while it is `open`. */
export class FogUnitsPanel extends BookElement<UnitsPanelLabels> {
  static override properties: PropertyDeclarations = { open: { type: Boolean, reflect: true } };

  static override styles = [
    themeStyles,
    panelStyles,
    onScreenStyles,
    css`
      :host(:not([open])) { display: none; }
      section { gap: 0; padding-block: 4px 2px; }
      header .icon { margin-right: -8px; border-color: transparent; }
      li { display: grid; gap: 2px; padding: 8px 0 10px; border-top: 1px solid var(--_border); }
      li p { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 6px; }
      .place { margin-left: auto; font-variant-numeric: tabular-nums; }
      .buttons { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 4px; }
      .buttons button { flex: 1 1 auto; }
      .choice { margin-top: 4px; padding: 4px 8px 8px; border-radius: 8px; background: var(--_ground); }
      .choice p { padding-top: 4px; }
      .refusal { color: var(--_enemy); }
      .empty { padding-bottom: 10px; }
      [aria-expanded='true'] { border-color: var(--_accent); }
    `,
  ];

  /** Whether the panel shows. Setting it lists all units. */
  declare open: boolean | undefined;

  protected readonly defaultLabels = LABELS;
  #visit: Visit = {};
  readonly #keepOnScreen = keepOnScreen();
  #announced: OrderEventMap['fog-targets']['detail'] = { unit: undefined, targets: [] };

  /** Whether the panel waits for `pick`. */
  get picking(): boolean {
    return !!this.open && this.#visit.book === this.book && this.#visit.choice?.action !== undefined;
  }

  /** Opens the list of all units, or of those on one cell, and moves the focus into it. */
  show(at?: Point): void {
    this.#begin({ at: at && { x: checkPoint(at, 'The cell').x, y: at.y } });
  }

  /** Opens the list of the units that can do this work, in which Assign gives the order at once. */
  showShortcut({ action, at }: Shortcut): void {
    const offered = new Set(this.book?.offer(action, at).units);
    this.#begin({ shortcut: { action, at: Object.freeze({ x: at.x, y: at.y }), offered } });
  }

  /** Closes the panel, and gives the focus back if it has it. */
  close(): void {
    const { opener } = this.#visit;
    if (opener && this.matches(':focus-within')) this.updateComplete.then(() => refocus(opener));
    this.#visit = {};
    this.open = false;
  }

  /** Tells the panel of the cell that the player chose on the map. Returns whether an order was given on it. */
  pick(at: Point): boolean {
    const { choice, shortcut } = this.#visit;
    // A shortcut is for the selected cell, so it does not outlast the selection.
    if (shortcut && !samePoint(shortcut.at, at)) this.close();
    if (!this.picking || choice?.action === undefined) return false;
    const accepted = this.#request({
      type: 'assign',
      unit: choice.unit,
      action: choice.action,
      at: { x: at.x, y: at.y },
    });
    if (accepted) this.back();
    else this.#choose({ ...choice, refusal: this.view?.tile(at) === undefined ? 'targetUnseen' : 'targetUnlit' });
    return accepted;
  }

  /** Leaves target picking or the order menu, without an order. */
  back(): void {
    const unit = this.#visit.choice?.unit;
    this.#choose(undefined);
    if (unit !== undefined) this.#focusOn('.assign', unit, { preventScroll: true });
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { book } = this;
    if (!this.open || this.#visit.book !== book) this.#visit = { book };
    const { choice, shortcut } = this.#visit;
    const actions = (choice && book?.actions(choice.unit)) ?? [];
    const stillPossible = actions.some(({ id }) => choice?.action === undefined || choice.action === id);
    if (!stillPossible || !this.#units().some(({ id }) => id === choice?.unit)) this.#visit.choice = undefined;
    if (shortcut) for (const id of book?.offer(shortcut.action, shortcut.at).units ?? []) shortcut.offered.add(id);
  }

  protected override update(changed: PropertyValues): void {
    const { choice } = this.#visit;
    const targets = choice?.action === undefined ? [] : (this.book?.targets(choice.unit, choice.action) ?? []);
    const before = this.#announced;
    this.#announced = { unit: this.picking ? choice?.unit : undefined, targets };
    super.update(changed);
    if (!sameJson(before, this.#announced)) this.send('fog-targets', this.#announced);
  }

  protected override updated(changed: PropertyValues): void {
    const open = !!this.open;
    if (changed.has('open') && open !== !!changed.get('open')) this.send('fog-units-toggle', { open });
  }

  override render() {
    const { book, text } = this;
    if (!this.open || !book) return nothing;
    const { at, shortcut } = this.#visit;
    const title = shortcut ? this.#describe(shortcut) : at ? text.unitsAt(text.place(at)) : text.units;
    const units = this.#units();
    const rows = repeat(
      units,
      ({ id }) => id,
      (unit, index) => this.#row(book, unit, index),
    );
    return html`<section part="panel" aria-labelledby="title" tabindex="-1" @keydown=${this.#onKey}>
      <header>
        <h2 id="title">${title}</h2>
        <button class="icon" title=${text.close} aria-label=${text.close} @click=${this.close}>${CROSS}</button>
      </header>
      ${units.length ? html`<ul>${rows}</ul>` : html`<p class="muted empty">${text.empty}</p>`}
    </section>`;
  }

  #row(book: OrderBook, unit: SeenEntity, index: number) {
    const { text } = this;
    const { id, kind, x, y } = unit;
    const { shortcut, choice } = this.#visit;
    const order = book.order(id);
    const work = order && `${this.#describe(order)} · ${text.turnsLeft(order.turnsLeft)}`;
    const chosen = choice?.unit === id;
    const cancel = () => {
      this.#request({ type: 'cancel', unit: id });
      this.#focusOn('.assign', id);
    };
    return html`<li>
      <p>
        <strong id="name-${index}">${this.unitName(id)}</strong>
        <span class="muted">${kind && this.wordFor(kind)}</span>
        <span class="muted place">${text.place(unit)}</span>
      </p>
      <p id="work-${index}" class=${work ? 'work' : 'muted'}>${work && shortcut ? text.replaces(work) : (work ?? text.idle)}</p>
      <div class="buttons" role="group" aria-labelledby="name-${index}">
        <button
          class="assign ${shortcut ? 'primary' : ''}"
          aria-describedby="work-${index}"
          aria-expanded=${shortcut ? nothing : String(chosen)}
          ?disabled=${book.actions(id).length === 0}
          @click=${() => this.#assign(id)}
        >${text.assign}</button>
        ${shortcut ? nothing : html`<button ?disabled=${!order} @click=${cancel}>${text.cancel}</button>`}
        <button @click=${() => this.send('fog-locate', { unit: id, at: { x, y } })}>${text.locate}</button>
      </div>
      ${!chosen ? nothing : choice.action === undefined ? this.#menu(book, id) : this.#prompt(choice.action, choice.refusal)}
    </li>`;
  }

  #menu(book: OrderBook, unit: string) {
    const item = (action: string) =>
      html`<button @click=${() => this.#startPicking(unit, action)}>${capitalised(this.wordFor(action))}</button>`;
    return html`<div class="choice menu buttons" role="group" aria-label=${this.text.menu}>
      ${book.actions(unit).map(({ id }) => item(id))}
    </div>`;
  }

  #prompt(action: string, refusal?: keyof typeof REFUSALS) {
    const { text } = this;
    const say = this.#announced.targets.length > 0 ? text.pickTarget : text.noTarget;
    const why = refusal ? html`<span class="refusal">${text[refusal] ?? REFUSALS[refusal]} </span>` : nothing;
    return html`<div ${ref(this.#keepOnScreen)}>
      <div class="choice prompt">
        <p role="status">${why}${say(this.wordFor(action))}</p>
        <div class="buttons"><button @click=${this.back}>${text.back}</button></div>
      </div>
    </div>`;
  }

  #describe({ action, at }: Shortcut): string {
    return this.text.order(this.wordFor(action), this.text.place(at));
  }

  #units(): readonly SeenEntity[] {
    const { at, shortcut } = this.#visit;
    const { book } = this;
    if (!book) return [];
    return book
      .units()
      .filter((unit) => (shortcut ? shortcut.offered.has(unit.id) : !at || standsOn(unit, at, book.view)));
  }

  #begin(visit: Visit): void {
    const opener = this.matches(':focus-within') ? this.#visit.opener : focused();
    this.#visit = { ...visit, book: this.book, opener };
    this.open = true;
    this.requestUpdate();
    this.#focusOn('.assign');
  }

  #assign(unit: string): void {
    const { shortcut, choice } = this.#visit;
    if (shortcut) {
      const { action, at } = shortcut;
      if (this.#request({ type: 'assign', unit, action, at })) this.close();
      else this.send('fog-shortcut-refused', { action, at });
    } else if (choice?.unit === unit) this.back();
    else {
      this.#choose({ unit });
      this.#focusOn('.menu button', unit);
    }
  }

  async #startPicking(unit: string, action: string): Promise<void> {
    this.#choose({ unit, action });
    await this.updateComplete;
    // The pressed button is gone. Unless a map has taken the focus, it must not fall to the top of the page.
    if (focused() === document.body) this.#focusOn('.prompt button', unit);
  }

  #choose(choice: Visit['choice']): void {
    this.#visit.choice = choice;
    this.requestUpdate();
  }

  #request(request: OrderRequest): boolean {
    const accepted = this.book?.request(request) ?? false;
    if (accepted) this.send('fog-order', request);
    return accepted;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    if (this.#visit.choice) this.back();
    else this.close();
  }

  async #focusOn(selector: string, unit?: string, options?: FocusOptions): Promise<void> {
    await this.updateComplete;
    const section = this.renderRoot.querySelector('section');
    const row = section?.querySelectorAll('li')[this.#units().findIndex(({ id }) => id === unit)];
    ((row ?? section)?.querySelector<HTMLElement>(`${selector}:enabled`) ?? section)?.focus(options);
  }
}

function focused(): HTMLElement | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return (element as HTMLElement | null) ?? undefined;
}

/** A shortcut's button is disabled once its order is given, and then its panel takes the focus. */
function refocus(opener: HTMLElement): void {
  opener.focus();
  if (focused() !== opener) ((opener.getRootNode() as ShadowRoot).host as HTMLElement | undefined)?.focus();
}

define('fog-units-panel', FogUnitsPanel);

declare global {
  interface HTMLElementTagNameMap {
    'fog-units-panel': FogUnitsPanel;
  }
}
