import type { ReactiveControllerHost } from 'lit';
import { type Point, samePoint } from '../../core/point.js';

/** A way that a user is thinking of. Without a path, there is none. */
export interface Preview {
  readonly to: Point;
  readonly path: readonly Point[] | undefined;
}

interface Question {
  readonly from: Point;
  readonly to: Point;
  readonly radius: number | undefined;
}

/** Keeps the previewed path. A search can take most of a frame, so there is at most one in each, and none twice. */
export class PathPreview {
  readonly #host: ReactiveControllerHost;
  #last: (Question & Preview) | undefined;
  #outdated = false;
  #searched = false;
  #waiting = false;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** The answer, or the last one if this frame has had its search. The host then updates again in the next. */
  get(question: Question | undefined, search: (question: Question) => Preview['path']): Preview | undefined {
    if (!question) this.clear();
    else if (!this.#answers(question)) {
      if (this.#searched) this.#waiting = true;
      else this.#search(question, search);
    }
    return this.#last;
  }

  /** What blocks the way may have changed. */
  outdate(): void {
    this.#outdated = true;
  }

  clear(): void {
    this.#last = undefined;
  }

  #answers({ from, to, radius }: Question): boolean {
    const last = this.#last;
    return !!last && !this.#outdated && samePoint(last.from, from) && samePoint(last.to, to) && last.radius === radius;
  }

  #search(question: Question, search: (question: Question) => Preview['path']): void {
    this.#last = { ...question, path: search(question) };
    this.#outdated = this.#waiting = false;
    this.#searched = true;
    requestAnimationFrame(() => {
      this.#searched = false;
      if (this.#waiting) this.#host.requestUpdate();
    });
  }
}
