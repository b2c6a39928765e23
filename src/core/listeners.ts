import { checkFunction } from './check.js';

export type Listener<Change> = (change: Change) => void;

/**
 * Tells listeners of changes, in order. Posting and delivering are apart, so that a world can bring every view up to
 * date before any listener runs.
 */
export class Listeners<Change> {
  /** Whether anyone listens. If not, a change need not be described. */
  active = false;
  // Each subscription is its own object, so the same function can subscribe twice.
  readonly #subscriptions = new Set<{ listener: Listener<Change>; early: boolean }>();
  readonly #queue: (() => void)[] = [];
  #delivering = false;

  /** An `early` listener is the library's own: it runs as the change is posted, and only takes a note. */
  subscribe(listener: Listener<Change>, early = false): () => void {
    const subscription = { listener: checkFunction(listener, 'A listener'), early };
    this.#subscriptions.add(subscription);
    this.active = true;
    return () => {
      this.#subscriptions.delete(subscription);
      this.active = this.#subscriptions.size > 0;
    };
  }

  post(change: Change): void {
    for (const subscription of this.#subscriptions) {
      if (subscription.early) subscription.listener(change);
      else this.#queue.push(() => this.#subscriptions.has(subscription) && subscription.listener(change));
    }
  }

  deliver(): void {
    // A listener that changes the world lands here again; its change waits for the earlier one to be told.
    if (this.#delivering || this.#queue.length === 0) return;
    this.#delivering = true;
    for (const call of this.#queue) {
      try {
        call();
      } catch (error) {
        // Not thrown: the change is complete, and a call that throws must have changed nothing.
        (globalThis.reportError ?? console.error)(error);
      }
    }
    this.#queue.length = 0;
    this.#delivering = false;
  }

  tell(change: Change): void {
    this.post(change);
    this.deliver();
  }
}
