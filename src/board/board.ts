import { Batches } from '../core/batches.js';
import { checkName, checkObject, refuse, unknownId } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { sameJson } from '../core/json.js';
import { type Listener, Listeners } from '../core/listeners.js';
import type { Point } from '../core/point.js';
import { checkDoorState, toggledState, type VectorDoor, type VectorDoorState } from '../vector/doors.js';
import { createVectorLevel, type VectorLevel, type VectorLevelInput } from '../vector/level.js';
import { travel } from '../vector/path/travel.js';
import { checkPiece, type Piece, type PieceChanges } from '../vector/pieces.js';
import type { VectorView } from '../vector/view.js';
import { History } from './history.js';
import {
  AGENT_FIELDS,
  type Agent,
  type AgentChanges,
  checkAgent,
  checkPage,
  type Page,
  stateOn,
  uniqueList,
} from './page.js';
import { Stage } from './stage.js';

/** What a board's listener is told. Pages, agents and pieces that did not change keep their identity. */
export interface BoardChange {
  /** The page that is open now. */
  readonly page: Page;
  /** The page that was open before, as it was then. */
  readonly previous: Page;
}

/** Edits that are undone together, such as a drag. Both calls do nothing once the step is over. */
export interface BoardStep {
  /** Keeps the edits, as one step. */
  end(): void;
  /** Takes them back, leaving nothing to undo or redo. */
  cancel(): void;
}

interface Plan {
  readonly pages: readonly Page[];
  readonly page: Page;
}

/** A plan on a wall map: ordered pages, each with its own agents, pieces and door states. Edits go to the open page. */
export class Board {
  readonly level: VectorLevel;
  readonly #doors: ReadonlyMap<string, Required<VectorDoor>>;
  readonly #history = new History<Plan>();
  readonly #listeners = new Listeners<BoardChange>();
  readonly #batches = new Batches(() => this.#settle());
  #plan: Plan;
  /** The plan at the end of the last step, and the one that listeners know. */
  #recorded: Plan;
  #told: Plan;
  #step: BoardStep | undefined;
  readonly #stage: Stage;
  #fogged: Stage | undefined;

  constructor(level: VectorLevelInput) {
    this.level = createVectorLevel(level);
    this.#doors = new Map(this.level.doors.map((door) => [door.id, door]));
    this.#stage = new Stage(this.level);
    const page = this.#checkPage({ id: 'page-1', name: 'Page 1' });
    this.#plan = this.#recorded = this.#told = { pages: Object.freeze([page]), page };
  }

  /** Every page, in order. There is always at least one. */
  get pages(): readonly Page[] {
    return this.#plan.pages;
  }

  /** The open page. */
  get page(): Page {
    return this.#plan.page;
  }

  /** Opens a page. This is not an edit. */
  goTo(pageId: string): void {
    const page = find(this.pages, pageId, 'page');
    if (page === this.page) return;
    if (!this.#batches.open) this.#endStep();
    this.#change(this.pages, page);
  }

  /** Adds an empty page after the open one, opens it, and returns its id. */
  addPage(name?: string): string {
    return this.#insertAfter(this.page, this.#checkPage({ id: 'new', name: 'New' }), name);
  }

  /** Adds a copy after a page, opens it, and returns its id. */
  copyPage(pageId = this.page.id, name?: string): string {
    const page = find(this.pages, pageId, 'page');
    return this.#insertAfter(page, page, name);
  }

  renamePage(pageId: string, name: string): void {
    this.#edit({ name: checkName(name, 'The name of a page') }, find(this.pages, pageId, 'page'));
  }

  /** Moves a page so that it has this index. */
  movePage(pageId: string, index: number): void {
    const page = find(this.pages, pageId, 'page');
    const others = this.pages.filter((other) => other !== page);
    if (!Number.isInteger(index) || index < 0 || index > others.length) {
      refuse('The index of a page', `a whole number from 0 to ${others.length}`, index);
    }
    others.splice(index, 0, page);
    this.#change(others, this.page);
  }

  removePage(pageId: string): void {
    const page = find(this.pages, pageId, 'page');
    const others = this.pages.filter((other) => other !== page);
    if (others.length === 0) throw new FoglineError('bad-argument', 'The only page stays. Add another one first.');
    this.#change(others, page === this.page ? others[Math.max(this.pages.indexOf(page) - 1, 0)] : this.page);
  }

  addAgent(agent: Agent): void {
    this.#edit({ agents: uniqueList([...this.page.agents, checkAgent(agent, this.level)], 'agent') });
  }

  /** Moves, turns or renames an agent. It may be put anywhere on the map; `findPath` says whether it could walk. */
  updateAgent(id: string, changes: AgentChanges): void {
    const old = find(this.page.agents, id, 'agent');
    const agent = checkAgent({ ...old, ...checkObject(changes, 'The changes', AGENT_FIELDS) }, this.level);
    this.#edit({ agents: replaced(this.page.agents, old, agent) });
  }

  /** Walks an agent along a path until a wall stops it, as one step. Returns whether it got to the end. */
  travel(id: string, path: readonly Point[]): boolean {
    const { radius = 0 } = find(this.page.agents, id, 'agent');
    const step = this.#step || this.#batches.open ? undefined : this.beginStep();
    const now = () => this.page.agents.find((agent) => agent.id === id);
    try {
      return travel(
        { mesh: () => this.#stage.mesh(this.page), now, update: (changes) => this.updateAgent(id, changes) },
        path,
        radius,
      );
    } finally {
      step?.end();
    }
  }

  removeAgent(id: string): void {
    this.#edit({ agents: replaced(this.page.agents, find(this.page.agents, id, 'agent')) });
  }

  addPiece(piece: Piece): void {
    this.#edit({ pieces: uniqueList([...this.page.pieces, checkPiece(piece)], 'piece') });
  }

  updatePiece(id: string, changes: PieceChanges): void {
    const old = find(this.page.pieces, id, 'piece');
    checkObject(changes, 'The changes', ['x', 'y', 'radius', 'points', 'state', 'broken', 'data']);
    this.#edit({ pieces: replaced(this.page.pieces, old, checkPiece({ ...old, ...changes })) });
  }

  removePiece(id: string): void {
    this.#edit({ pieces: replaced(this.page.pieces, find(this.page.pieces, id, 'piece')) });
  }

  /** The state of a door, a rotating door or a drop wall on the open page. */
  state(doorId: string): VectorDoorState {
    return stateOn(this.page, this.#door(doorId));
  }

  setState(doorId: string, state: VectorDoorState): void {
    const door = this.#door(doorId);
    const states = new Map(Object.entries(this.page.states));
    if (checkDoorState(door, state) === door.state) states.delete(doorId);
    else states.set(doorId, state);
    this.#edit({ states: Object.freeze(Object.fromEntries(states)) });
  }

  /** Does what a click does: opens or closes, raises or drops. A locked door stays locked. */
  toggle(doorId: string): void {
    const [{ kind }, state] = [this.#door(doorId), this.state(doorId)];
    if (state !== 'locked') this.setState(doorId, toggledState({ kind, state }));
  }

  /** The polygon that an agent sees on the open page. It is the same array until the agent, a door or a piece changes. */
  cone(agentId: string): readonly Point[] {
    return this.#stage.cone(this.page, find(this.page.agents, agentId, 'agent'));
  }

  /** The shortest path on the open page, with both ends, or undefined if there is none. */
  findPath(from: Point, to: Point, options?: { readonly radius?: number }): readonly Point[] | undefined {
    return this.#stage.set(this.page).findPath(from, to, options);
  }

  /** What one owner's agents see of the open page, and have seen since views were first asked for or `resetFog`. */
  view(player: string): VectorView {
    checkName(player, 'A player');
    if (!this.#fogged) {
      this.#fogged = new Stage(this.level);
      this.#fogged.play(this.#told.page);
    }
    return this.#fogged.world.view(player);
  }

  /** Makes every view forget all that is not in sight now. */
  resetFog(): void {
    this.#fogged?.replay(this.#told.page);
  }

  get canUndo(): boolean {
    return this.#history.canUndo || this.pages !== this.#recorded.pages;
  }

  get canRedo(): boolean {
    return this.#history.canRedo && this.pages === this.#recorded.pages;
  }

  /** Takes back the last step, and opens the page on which it was made. Returns whether there was one. */
  undo(): boolean {
    this.#endStep();
    return this.#restore(this.#history.undo());
  }

  /** Makes the last undone step again. Returns whether there was one. */
  redo(): boolean {
    this.#endStep();
    return this.#restore(this.#history.redo());
  }

  /** Makes the edits that follow one step, while listeners are told of each. Undo, redo and `goTo` end it too. */
  beginStep(): BoardStep {
    this.#endStep();
    const finish = (keep: boolean) => {
      if (this.#step !== step) return;
      this.#checkNoBatch();
      this.#step = undefined;
      if (!keep) this.#plan = this.#recorded;
      this.#settle();
    };
    const step: BoardStep = { end: () => finish(true), cancel: () => finish(false) };
    this.#step = step;
    return step;
  }

  /** Makes several edits as one step, told once. If `edits` throws, none of them is made. */
  batch<T>(edits: () => T): T {
    return this.#batches.run(edits);
  }

  /** Calls the listener after each change. Returns the unsubscriber. */
  subscribe(listener: Listener<BoardChange>): () => void {
    return this.#listeners.subscribe(listener);
  }

  /** @internal */
  get [INTERNALS]() {
    return {
      /** Sight and paths on any page. */
      stage: this.#stage,
      checkPage: (page: Partial<Page>) => this.#checkPage(page),
      /** Starts from checked pages, with nothing to undo. */
      open: (pages: readonly Page[], pageId: string) => {
        this.#plan = this.#recorded = this.#told = { pages, page: find(pages, pageId, 'page') };
      },
    };
  }

  #checkPage(page: Partial<Page>): Page {
    return checkPage(page, this.level, this.#doors);
  }

  #door(id: string): Required<VectorDoor> {
    return this.#doors.get(id) ?? unknownId('door', id);
  }

  #insertAfter(before: Page, content: Page, name: string | undefined): string {
    const ids = new Set(this.pages.map(({ id }) => id));
    let number = ids.size + 1;
    while (ids.has(`page-${number}`)) number++;
    const id = `page-${number}`;
    const page = Object.freeze({ ...content, id, name: checkName(name ?? `Page ${number}`, 'The name of a page') });
    const pages = this.pages.flatMap((other) => (other === before ? [other, page] : other));
    this.#change(pages, page);
    return id;
  }

  #edit(changes: Partial<Page>, old = this.page): void {
    const page = Object.freeze({ ...old, ...changes });
    if (!sameJson(old, page)) this.#change(replaced(this.pages, old, page), old === this.page ? page : this.page);
  }

  #change(pages: readonly Page[], page: Page): void {
    const before = this.#plan;
    const same = pages.length === before.pages.length && pages.every((each, index) => each === before.pages[index]);
    if (same && page === before.page) return;
    this.#plan = { pages: same ? before.pages : Object.freeze(pages), page };
    this.#batches.changed(() => {
      this.#plan = before;
    });
  }

  #restore(plan: Plan | undefined): boolean {
    if (!plan) return false;
    this.#plan = this.#recorded = plan;
    this.#settle();
    return true;
  }

  #endStep(): void {
    this.#checkNoBatch();
    this.#step?.end();
  }

  #checkNoBatch(): void {
    if (!this.#batches.open) return;
    throw new FoglineError('bad-argument', 'A batch is part of one step, so it cannot undo, redo, begin or end one.');
  }

  #settle(): void {
    const [plan, told] = [this.#plan, this.#told];
    if (!this.#step) {
      // A drag that ends where it began is no step.
      if (!sameJson(plan.pages, this.#recorded.pages)) this.#history.record(this.#recorded, plan);
      this.#recorded = plan;
    }
    if (plan === told) return;
    this.#told = plan;
    // Posted first: a view's listener may edit the board, and that change must be told after this one.
    this.#listeners.post(Object.freeze({ page: plan.page, previous: told.page }));
    this.#fogged?.play(plan.page);
    this.#listeners.deliver();
  }
}

const find = <T extends { id: string }>(items: readonly T[], id: string, what: string): T =>
  items.find((item) => item.id === id) ?? unknownId(what, id);

/** A frozen list with `old` replaced, or removed. */
const replaced = <T>(items: readonly T[], old: T, ...replacement: T[]): readonly T[] =>
  Object.freeze(items.flatMap((item) => (item === old ? replacement : [item])));
