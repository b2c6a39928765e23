import { Batches } from '../core/batches.js';
import { FoglineError } from '../core/errors.js';
import { sameJson } from '../core/json.js';
import type { Share } from '../core/roster.js';
import type { VectorWorld } from '../vector/world.js';
import { History } from './history.js';
import { type LevelEdits, sameEdits } from './level-edits.js';
import type { Page } from './page.js';

/** An edit of one side's memory, such as revealing an area. */
export interface Lesson {
  readonly player: string;
  readonly teach: (world: VectorWorld) => void;
}

/** All of a board that undo brings back. Each edit replaces it, and shares with the old one what did not change. */
export interface Plan {
  readonly pages: readonly Page[];
  /** The open one. */
  readonly page: Page;
  readonly edits: LevelEdits;
  readonly dark: boolean;
  readonly shares: readonly Share[];
  /** Those since the board was opened, in order. */
  readonly lessons: readonly Lesson[];
}

/** Edits that are undone together, such as a drag. Both calls do nothing once the step is over. */
export interface BoardStep {
  /** Keeps the edits, as one step. */
  end(): void;
  /** Takes them back, leaving nothing to undo or redo. */
  cancel(): void;
}

/** Which page is open does not count. */
const samePlan = (p: Plan, q: Plan): boolean =>
  p.dark === q.dark &&
  p.lessons === q.lessons &&
  sameJson(p.shares, q.shares) &&
  sameJson(p.pages, q.pages) &&
  sameEdits(p.edits, q.edits);

interface Hooks {
  /** Runs while a change can still be taken back, and throws to refuse it. */
  check(plan: Plan, before: Plan): void;
  /** After each change, or each outermost batch, and when a step ends. */
  settled(): void;
}

/** Holds the plan, and groups its changes into batches and steps of undo. */
export class Draft {
  plan: Plan;
  /** The plan at the end of the last step. */
  #recorded: Plan;
  /** The plan outside of any batch. */
  #settled: Plan;
  #step: BoardStep | undefined;
  readonly #history = new History<Plan>();
  readonly #hooks: Hooks;
  readonly batches = new Batches(
    () => this.#settle(),
    () => this.#hooks.check(this.plan, this.#settled),
  );

  constructor(plan: Plan, hooks: Hooks) {
    this.plan = this.#recorded = this.#settled = plan;
    this.#hooks = hooks;
  }

  /** Starts from another plan. Only for a draft with nothing to undo. */
  open(plan: Plan): void {
    this.plan = this.#recorded = this.#settled = plan;
  }

  get step(): BoardStep | undefined {
    return this.#step;
  }

  get canUndo(): boolean {
    return this.#history.canUndo || !samePlan(this.plan, this.#recorded);
  }

  get canRedo(): boolean {
    return this.#history.canRedo && samePlan(this.plan, this.#recorded);
  }

  change(changes: Partial<Plan>): void {
    const before = this.plan;
    this.plan = { ...before, ...changes };
    this.batches.changed(() => {
      this.plan = before;
    });
  }

  move(way: 'undo' | 'redo'): boolean {
    this.endStep();
    const plan = this.#history[way]();
    if (!plan) return false;
    this.plan = this.#recorded = plan;
    this.#settle();
    return true;
  }

  beginStep(): BoardStep {
    this.endStep();
    const finish = (keep: boolean) => {
      if (this.#step !== step) return;
      this.#checkNoBatch();
      this.#step = undefined;
      if (!keep) this.plan = this.#recorded;
      this.#settle();
    };
    const step: BoardStep = { end: () => finish(true), cancel: () => finish(false) };
    this.#step = step;
    return step;
  }

  endStep(): void {
    this.#checkNoBatch();
    this.#step?.end();
  }

  #checkNoBatch(): void {
    if (!this.batches.open) return;
    throw new FoglineError('bad-argument', 'A batch is part of one step, so it cannot undo, redo, begin or end one.');
  }

  #settle(): void {
    const { plan } = this;
    if (!this.#step) {
      // A drag that ends where it began is no step.
      if (!samePlan(plan, this.#recorded)) this.#history.record(this.#recorded, plan);
      this.#recorded = plan;
    }
    this.#settled = plan;
    this.#hooks.settled();
  }
}
