import { checkFunction } from './check.js';

export type Listener<Change> = (change: Change) => void;

/** Each subscription is its own object, so the same function can subscribe twice. */
interface Subscription<Change> {
  readonly listener: Listener<Change>;
  readonly early: boolean;
  isOpen: boolean;
}

/** A change that waits to be told, to those who listened when it was posted. */
interface Post<Change> {
  readonly change: Change;
  readonly subscriptions: readonly Subscription<Change>[];
  next: Post<Change> | undefined;
}

/**
 * Tells listeners of changes, in order. Posting and delivering are apart, so that a world can bring every view up to
 * date before any listener runs.
 */
export class Listeners<Change> {
  /** Whether anyone listens. If not, a change need not be described. */
  active = false;
  /** The list is replaced and never edited, so a post can keep it. */
  #subscriptions: readonly Subscription<Change>[] = [];
  #first: Post<Change> | undefined;
  #last: Post<Change> | undefined;
  #delivering = false;

  /** An `early` listener is the library's own: it runs as the change is posted, and only takes a note. */
  subscribe(listener: Listener<Change>, early = false): () => void {
    const subscription = { listener: checkFunction(listener, 'A listener'), early, isOpen: true };
    this.#subscriptions = [...this.#subscriptions, subscription];
    this.active = true;
    return () => {
      subscription.isOpen = false;
      this.#subscriptions = this.#subscriptions.filter(({ isOpen }) => isOpen);
      this.active = this.#subscriptions.length > 0;
    };
  }

  post(change: Change): void {
    const subscriptions = this.#subscriptions;
    const post = { change, subscriptions, next: undefined };
    if (this.#last) this.#last.next = post;
    else this.#first = post;
    this.#last = post;
    for (const { listener, early, isOpen } of subscriptions) if (early && isOpen) listener(change);
  }

  deliver(): void {
    // A listener that changes the world lands here again; its change waits for the earlier one to be told.
    if (this.#delivering || !this.#first) return;
    this.#delivering = true;
    for (let post: Post<Change> | undefined = this.#first; post; post = post.next) {
      for (const { listener, early, isOpen } of post.subscriptions) {
        try {
          if (isOpen && !early) listener(post.change);
        } catch (error) {
          // Not thrown: the change is complete, and a call that throws must have changed nothing.
          (globalThis.reportError ?? console.error)(error);
        }
      }
    }
    this.#first = this.#last = undefined;
    this.#delivering = false;
  }

  tell(change: Change): void {
    this.post(change);
    this.deliver();
  }
}
