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

/** In milliseconds: how much of a frame a search in steps may take. */
const SLICE = 2;

type Steps = Iterator<void, Preview['path']>;

/** Keeps the previewed path. A search can take most of a frame, so there is at most one in each, and none twice. */
export class PathPreview {
  readonly #host: ReactiveControllerHost;
  #last: (Question & Preview) | undefined;
  /** A search that goes on in the next frame. */
  #running: { readonly question: Question; readonly steps: Steps } | undefined;
  #outdated = false;
  #searched = false;
  #waiting = false;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** The answer, or the last one if this frame has had its search. The host then updates again in the next. */
  get(question: Question | undefined, search: (question: Question) => Preview['path']): Preview | undefined {
    return this.getInSteps(question, (asked) => ({ next: () => ({ done: true, value: search(asked) }) }));
  }

  /** The same, but a long search is spread over frames. It is finished before that for a newer goal begins. */
  getInSteps(question: Question | undefined, begin: (question: Question) => Steps): Preview | undefined {
    if (!question) this.clear();
    else if (this.#running || !this.#answers(question)) {
      if (this.#searched) this.#waiting = true;
      else this.#search(question, begin);
    }
    return this.#last;
  }

  /** What blocks the way may have changed. */
  outdate(): void {
    this.#outdated = true;
  }

  clear(): void {
    this.#last = this.#running = undefined;
  }

  #answers({ from, to, radius }: Question): boolean {
    const last = this.#last;
    return !!last && !this.#outdated && samePoint(last.from, from) && samePoint(last.to, to) && last.radius === radius;
  }

  #search(question: Question, begin: (question: Question) => Steps): void {
    const end = performance.now() + SLICE;
    if (!this.#running) [this.#running, this.#outdated] = [{ question, steps: begin(question) }, false];
    const running = this.#running;
    let step = running.steps.next();
    while (!step.done && performance.now() < end) step = running.steps.next();
    if (step.done) [this.#last, this.#running] = [{ ...running.question, path: step.value }, undefined];
    this.#waiting = !step.done || !this.#answers(question);
    this.#searched = true;
    requestAnimationFrame(() => {
      this.#searched = false;
      if (this.#waiting) this.#host.requestUpdate();
    });
  }
}
