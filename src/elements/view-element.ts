import { LitElement, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { ThemeName } from '../draw/theme.js';

/** A view, a board or an order book. */
export interface Subscribable<Change> {
  subscribe(listener: (change: Change) => void): () => void;
}

/**
 * An element that shows a view, and listens to it for as long as it is in a page.
 *
 * ```ts
 * const LABELS = { map: 'Map' };
 * class FogThing extends ViewElement<RoomView, typeof LABELS, RoomChange> {
 *   static override properties = { floor: { type: Number } };
 *   declare floor?: number; // `declare`, because a class field would hide lit's accessor
 *   protected readonly defaultLabels = LABELS;
 *   override render() { return html`<svg aria-label=${this.text.map}></svg>`; }
 * }
 * define('fog-thing', FogThing);
 * ```
 */
export abstract class ViewElement<View extends Subscribable<Change>, Labels, Change = unknown> extends LitElement {
  static override properties: PropertyDeclarations = {
    view: { attribute: false },
    labels: { attribute: false },
    theme: { reflect: true },
  };

  /** What to show. */
  declare view: View | undefined;
  /** Replaces any of the element's words, for translation. */
  declare labels: Partial<Labels> | undefined;
  /** The palette behind the `--fog-*` properties. Defaults to dark. */
  declare theme: ThemeName | undefined;

  protected abstract readonly defaultLabels: Labels;
  #watched: View | undefined;
  #unsubscribe: (() => void) | undefined;

  /** The labels in force. */
  protected get text(): Labels {
    return { ...this.defaultLabels, ...this.labels };
  }

  /** The view told of a change. */
  protected viewChanged(_change: Change): void {
    this.requestUpdate();
  }

  /** Another view was set. Called before it is rendered: drop all that came from the old one. */
  protected viewReplaced(): void {}

  /** Sends a DOM event that bubbles out of shadow roots. Returns false if a listener cancelled it. */
  protected emit<Detail>(type: `fog-${string}`, detail: Detail): boolean {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The view may have changed while nobody listened.
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watch(undefined);
  }

  /** A subclass that overrides it calls it first. */
  protected override willUpdate(changed: PropertyValues): void {
    this.#watch(this.isConnected ? this.view : undefined);
    if (changed.has('view')) this.viewReplaced();
  }

  #watch(view: View | undefined): void {
    if (view === this.#watched) return;
    this.#unsubscribe?.();
    this.#watched = view;
    this.#unsubscribe = view?.subscribe((change) => view === this.view && this.viewChanged(change));
  }
}

/** Registers an element. It does nothing where there is no registry, or if the name is taken by another copy. */
export function define(name: `fog-${string}`, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}
