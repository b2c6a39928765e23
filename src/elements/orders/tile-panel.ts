import { css, html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { type Point, samePoint } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { boxUnder } from '../../draw/grid/area.js';
import { entitiesIn } from '../../grid/entities-in.js';
import type { TileKind } from '../../grid/tiles.js';
import type { GridView } from '../../grid/view.js';
import type { Action } from '../../orders/action.js';
import type { OrderBook } from '../../orders/book.js';
import { isLand } from '../../orders/prospect.js';
import { kindAt } from '../../orders/targets.js';
import { themeStyles } from '../theme.js';
import { define } from '../view-element.js';
import { BookElement, capitalised, panelStyles, SHARED_LABELS } from './book-element.js';
import type { Shortcut } from './events.js';

const LABELS = {
  ...SHARED_LABELS,
  tile: 'Tile',
  nothingSelected: 'Select a tile on the map.',
  remembered: 'as last seen',
  terrain: 'Terrain',
  resource: 'Resource',
  prospected: 'Prospected',
  units: 'Units',
  orders: 'Orders',
  unknown: '???',
  yes: 'yes',
  no: 'no',
  none: 'none',
  notApplicable: '–',
  listUnits: 'Units on this tile',
  shortcut: (action: string, unitKinds: readonly string[]) => `${capitalised(action)} with ${unitKinds.join(' or ')}`,
  noUnit: (unitKinds: readonly string[]) => `You have no ${unitKinds.join(' or ')}.`,
  outOfReach: (unitKinds: readonly string[]) => `No ${unitKinds.join(' or ')} can reach this tile.`,
};

/** The words of `<fog-tile-panel>`. */
export type TilePanelLabels = typeof LABELS;

const PROSPECT = 'prospect';
const PICKAXE = html`<svg viewBox="0 0 24 24" aria-hidden="true">
  <path d="M4 20 16.5 7.5M7 4c7-1 14 6 13 13-2.5-5.5-7.5-10.5-13-13Z" stroke-linejoin="round" />
</svg>`;

/** `<fog-tile-panel>`: what the player knows of the selected cell, with buttons for the work that it allows. */
export class FogTilePanel extends BookElement<TilePanelLabels> {
  static override properties: PropertyDeclarations = {
    selected: { attribute: false },
    shortcuts: { attribute: false },
    resources: { attribute: false },
  };

  static override styles = [
    themeStyles,
    panelStyles,
    css`
      dl div { display: grid; grid-template-columns: 6.5em minmax(0, 1fr); align-items: baseline; padding: 3px 0; }
      dt { color: var(--_muted); }
      dd { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
      dd > span::first-letter { text-transform: uppercase; }
      dl .prospected { align-items: center; min-height: 36px; padding: 0; }
      .place { font-variant-numeric: tabular-nums; }
      .found { color: var(--_player); font-weight: 600; }
    `,
  ];

  /** The cell to show. */
  declare selected: Point | undefined;
  /** The actions that get a button where the cell qualifies. Defaults to `['prospect']`. */
  declare shortcuts: readonly string[] | undefined;
  /** The resource of each tile kind that does not hide it behind a disguise, such as `{ mine: 'gold' }`. */
  declare resources: Readonly<Record<string, string>> | undefined;

  protected readonly defaultLabels = LABELS;
  #refused: (Shortcut & { book: OrderBook; turn: number })[] = [];

  /** Keeps a shortcut's button disabled until the selection changes or the turn ends. */
  disableShortcut({ action, at }: Shortcut): void {
    if (this.book) this.#refused.push({ action, at, book: this.book, turn: this.book.turn });
    this.requestUpdate();
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector('section')?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { selected } = this;
    this.#refused = this.#refused.filter(
      ({ at, book, turn }) => book === this.book && turn === book.turn && selected && samePoint(at, selected),
    );
  }

  override render() {
    const { view, selected, text } = this;
    const fog = view && selected ? view.fog(selected) : 'outside';
    const at = selected && fog !== 'outside' ? Object.freeze({ x: selected.x, y: selected.y }) : undefined;
    return html`<section part="panel" aria-labelledby="title" tabindex="-1">
      <header>
        <h2 id="title">${text.tile}</h2>
        <span class="muted">
          <span class="place">${at && text.place(at)}</span>${fog === 'remembered' ? ` · ${text.remembered}` : nothing}
        </span>
      </header>
      ${view && at ? this.#cell(view, at) : html`<p class="muted">${text.nothingSelected}</p>`}
    </section>`;
  }

  #cell(view: GridView, at: Point) {
    const { book, text } = this;
    const kind = kindAt(view, at);
    const units = entitiesIn(view, boxUnder(at));
    const unitList = units.length ? line('units', text.units, html`<ul>${units.map(this.#unit, this)}</ul>`) : nothing;
    if (!kind) return html`<dl>${line('terrain', text.terrain, html`<span>${text.unknown}</span>`)}${unitList}</dl>`;
    const actions = book?.actions() ?? [];
    const offered = actions.filter(({ id }) => book?.offer(id, at).state !== 'hidden');
    const shortcuts = offered.filter(({ id }) => (this.shortcuts ?? [PROSPECT]).includes(id));
    const prospecting = shortcuts.find(({ id }) => id === PROSPECT);
    const prospectable = offered.some(({ id }) => id === PROSPECT);
    const prospected = view.discovered(at) ? text.yes : prospectable ? text.no : text.notApplicable;
    const orders = (book?.pending() ?? []).filter((order) => samePoint(order.at, at));
    const work = orders.map(
      ({ unit, action, turnsLeft }) =>
        html`<li>${capitalised(this.wordFor(action))} · ${this.unitName(unit)} · ${text.turnsLeft(turnsLeft)}</li>`,
    );
    return html`<dl>
        ${line('terrain', text.terrain, html`<span>${this.wordFor(kind.disguise ?? kind.name)}</span>`)}
        ${line('resource', text.resource, this.#resource(kind, view.discovered(at)))}
        ${
          isLand(kind) && actions.some(({ id }) => id === PROSPECT)
            ? line(
                'prospected',
                text.prospected,
                html`<span>${prospected}</span>${prospecting && this.#button(prospecting, at)}`,
              )
            : nothing
        }
        ${unitList}
        ${orders.length ? line('orders', text.orders, html`<ul class="work">${work}</ul>`) : nothing}
      </dl>
      ${shortcuts.map((action) => html`${action === prospecting ? nothing : this.#button(action, at)}${this.#hint(action, at)}`)}
      ${
        book && units.some(({ owner }) => owner === book.player)
          ? html`<button @click=${() => this.send('fog-list-units', { at })}>${text.listUnits}</button>`
          : nothing
      }`;
  }

  #resource({ name, disguise }: TileKind, discovered: boolean) {
    const { resources = {}, text } = this;
    const resource = Object.hasOwn(resources, name) ? resources[name] : disguise && name;
    if (resource) return html`<span class="found">${this.wordFor(resource)}</span>`;
    return html`<span>${discovered ? text.none : text.notApplicable}</span>`;
  }

  #unit({ id, kind, owner, fog }: SeenEntity) {
    const notes = [kind && this.wordFor(kind), owner && this.playerName(owner)].filter(Boolean);
    if (fog === 'remembered') notes.push(this.text.remembered);
    return html`<li>${this.unitName(id)} <span class="muted">${notes.join(', ')}</span></li>`;
  }

  #button({ id, units }: Action, at: Point) {
    const name = this.text.shortcut(this.wordFor(id), units.map(this.wordFor, this));
    const disabled = this.book?.offer(id, at).state !== 'enabled' || this.#refused.some(({ action }) => action === id);
    const press = () => this.send('fog-shortcut', { action: id, at });
    return id === PROSPECT
      ? html`<button class="icon primary" title=${name} aria-label=${name} ?disabled=${disabled} @click=${press}>
          ${PICKAXE}
        </button>`
      : html`<button class="primary" ?disabled=${disabled} @click=${press}>${name}</button>`;
  }

  /** A grey button says why, unless the line of orders already does. */
  #hint({ id, units }: Action, at: Point) {
    const reason = this.book?.offer(id, at).reason;
    if (reason !== 'no-unit' && reason !== 'out-of-reach') return nothing;
    const hint = reason === 'no-unit' ? this.text.noUnit : this.text.outOfReach;
    return html`<p class="muted">${hint(units.map(this.wordFor, this))}</p>`;
  }
}

const line = (name: string, term: string, value: unknown) =>
  html`<div class=${name}><dt>${term}</dt><dd>${value}</dd></div>`;

define('fog-tile-panel', FogTilePanel);

declare global {
  interface HTMLElementTagNameMap {
    'fog-tile-panel': FogTilePanel;
  }
}
