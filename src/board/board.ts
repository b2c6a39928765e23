import { checkDistance, checkName, checkObject, checkOneOf, refuse, unknownId } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { sameJson } from '../core/json.js';
import { type Listener, Listeners } from '../core/listeners.js';
import { checkPoint, type Point } from '../core/point.js';
import { checkPlayer } from '../core/roster.js';
import { checkArea, type VectorArea } from '../vector/area.js';
import { checkDoorState, toggledState, type VectorDoor, type VectorDoorState } from '../vector/doors.js';
import type { WallEdits } from '../vector/edits.js';
import {
  checkDoor,
  createVectorLevel,
  type VectorLevel,
  type VectorLevelInput,
  type VectorLight,
} from '../vector/level.js';
import { travel } from '../vector/path/travel.js';
import { checkPiece, type Piece, type PieceChanges } from '../vector/pieces.js';
import type { VectorView } from '../vector/view.js';
import { Fog } from './fog.js';
import { pathFromAnywhere } from './footing.js';
import { freeGround } from './free-ground.js';
import { LevelEditor, type LevelEdits, NO_EDITS, sameEdits } from './level-edits.js';
import { checkMark, MARK_FIELDS, type Mark, type MarkChanges } from './marks.js';
import {
  AGENT_FIELDS,
  type Agent,
  type AgentChanges,
  checkAgent,
  checkPage,
  nameOfCopy,
  type Page,
  stateOn,
  uniqueList,
  withState,
} from './page.js';
import { type BoardStep, Draft, type Lesson, type Plan } from './plan.js';
import { Stage } from './stage.js';
import { wayInSteps } from './way.js';

export type { BoardStep };

/** What a board's listener is told. Pages, agents and pieces that did not change keep their identity. */
export interface BoardChange {
  /** The page that is open now. */
  readonly page: Page;
  /** The page that was open before, as it was then. */
  readonly previous: Page;
}

export interface BoardOptions {
  /** Whether the sides see only what is lit, or within darkvision. Defaults to false. */
  readonly dark?: boolean;
}

/**
 * A plan on a wall map: ordered pages, each with its own agents, pieces, marks and door states, which are edited on the
 * open page. Walls, doors, lights and what the sides remember belong to all pages.
 */
export class Board {
  /** The level as it was given, before any edit. */
  readonly baseLevel: VectorLevel;
  readonly #editor: LevelEditor;
  readonly #draft: Draft;
  readonly #listeners = new Listeners<BoardChange>();
  /** The plan that listeners know. */
  #told: Plan;
  readonly #ownStage: Stage;
  /** Made when a view is first needed. */
  #fog: Fog | undefined;
  /** A step of which the sides see only the end. */
  #unseenStep: BoardStep | undefined;

  constructor(level: VectorLevelInput, options: BoardOptions = {}) {
    const dark = checkDark(options, false);
    this.baseLevel = createVectorLevel(level);
    this.#editor = new LevelEditor(this.baseLevel);
    this.#ownStage = new Stage(this.baseLevel);
    const page = this.#emptyPage();
    this.#told = { pages: Object.freeze([page]), page, edits: NO_EDITS, dark, shares: [], lessons: [] };
    this.#draft = new Draft(this.#told, {
      // The mesh refuses walls that take the map past a limit.
      check: (plan, before) => plan.edits === before.edits || this.#stage.mesh(plan.page),
      settled: () => this.#tell(),
    });
  }

  /** The level with its walls, doors and lights as they are now. It is the same object until one of them is edited. */
  get level(): VectorLevel {
    return this.#editor.level(this.#plan.edits);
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
    if (!this.#draft.batches.open) this.#draft.endStep();
    this.#change(this.pages, page);
  }

  /** Adds an empty page after the open one, opens it, and returns its id. */
  addPage(name?: string): string {
    return this.#insertAfter(this.page, this.#emptyPage(), name);
  }

  /** Adds a copy after a page, opens it, and returns its id. A copy of "Set up" is "Set up 2". */
  copyPage(pageId = this.page.id, name?: string): string {
    const page = find(this.pages, pageId, 'page');
    return this.#insertAfter(page, page, name ?? nameOfCopy(page, this.pages));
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
    this.#edit({ agents: uniqueList([...this.page.agents, checkAgent(agent, this.baseLevel)], 'agent') });
  }

  /** Moves, turns or renames an agent. It may be put anywhere on the map; `findPath` says whether it could walk. */
  updateAgent(id: string, changes: AgentChanges): void {
    const old = find(this.page.agents, id, 'agent');
    const agent = checkAgent({ ...old, ...checkObject(changes, 'The changes', AGENT_FIELDS) }, this.baseLevel);
    this.#edit({ agents: replaced(this.page.agents, old, agent) });
  }

  /**
   * Walks an agent along a path until a wall stops it, as one step. One that overlaps a wall first steps clear. Returns
   * whether it got to the end.
   */
  travel(id: string, path: readonly Point[]): boolean {
    const { radius = 0 } = find(this.page.agents, id, 'agent');
    const step = this.#draft.step || this.#draft.batches.open ? undefined : this.beginStep();
    const now = () => this.page.agents.find((agent) => agent.id === id);
    const update = (changes: AgentChanges) => this.updateAgent(id, changes);
    try {
      return travel({ mesh: () => this.#stage.mesh(this.page), now, update }, path, radius);
    } catch (error) {
      step?.cancel();
      throw error;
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

  addMark(mark: Mark): void {
    this.#edit({ marks: uniqueList([...this.page.marks, checkMark(mark)], 'mark') });
  }

  updateMark(id: string, changes: MarkChanges): void {
    const old = find(this.page.marks, id, 'mark');
    const mark = checkMark({ ...old, ...checkObject(changes, 'The changes', MARK_FIELDS) });
    this.#edit({ marks: replaced(this.page.marks, old, mark) });
  }

  removeMark(id: string): void {
    this.#edit({ marks: replaced(this.page.marks, find(this.page.marks, id, 'mark')) });
  }

  /** Removes walls and then adds walls. Each side keeps the old ones until it sees the place again. */
  editWalls(edits: WallEdits): void {
    this.#build(this.#editor.editWalls(this.#plan.edits, edits));
  }

  /** A wall that lies under the door stays, and still blocks. */
  addDoor(door: VectorDoor): void {
    this.#build(this.#editor.replaceDoor(this.#plan.edits, undefined, checkDoor(door, 'A door')));
  }

  /** Moves a door or makes it secret. It keeps its state on each page. */
  updateDoor(id: string, changes: Partial<Pick<VectorDoor, 'a' | 'b' | 'secret'>>): void {
    const old = this.#door(id);
    checkObject(changes, 'The changes', ['a', 'b', 'secret']);
    const door = checkDoor({ ...old, ...changes }, 'A door');
    this.#build(this.#editor.replaceDoor(this.#plan.edits, id, door));
  }

  /** Its state on each page goes with it. */
  removeDoor(id: string): void {
    this.batch(() => {
      this.#build(this.#editor.replaceDoor(this.#plan.edits, this.#door(id).id));
      for (const page of this.pages) this.#edit({ states: withState(page, id, undefined) }, page);
    });
  }

  /** Adds a lamp, or replaces the one with that id. */
  setLight(light: VectorLight): void {
    this.#build(this.#editor.setLight(this.#plan.edits, light));
  }

  removeLight(id: string): void {
    this.#build(this.#editor.removeLight(this.#plan.edits, id));
  }

  /** The state of a door, a rotating door or a drop wall on the open page. */
  state(doorId: string): VectorDoorState {
    return stateOn(this.page, this.#door(doorId));
  }

  setState(doorId: string, state: VectorDoorState): void {
    const door = this.#door(doorId);
    const differs = checkDoorState(door, state) !== door.state;
    this.#edit({ states: withState(this.page, doorId, differs ? state : undefined) });
  }

  /** Does what a click does: opens or closes, raises or drops. A locked door stays locked. */
  toggle(doorId: string): void {
    const [{ kind }, state] = [this.#door(doorId), this.state(doorId)];
    if (state !== 'locked') this.setState(doorId, toggledState({ kind, state }));
  }

  /** The polygon that an agent would see in full light. It is the same array until the agent or an obstacle changes. */
  cone(agentId: string): readonly Point[] {
    return this.#stage.cone(this.page, find(this.page.agents, agentId, 'agent'));
  }

  /** The shortest path on the open page, with both ends, or undefined. From too near a wall, it first steps clear. */
  findPath(from: Point, to: Point, options: { readonly radius?: number } = {}): readonly Point[] | undefined {
    return pathFromAnywhere(this.#search, from, to, checkObject(options, 'The options', ['radius']).radius);
  }

  /** A place for a new agent near a point: clear of walls and agents, and not inside a crate or solid rock. */
  freeGround(near: Point, options: { readonly radius?: number } = {}): Point | undefined {
    const { radius = 0 } = checkObject(options, 'The options', ['radius']);
    checkPoint(near, 'A position');
    return freeGround(this.#stage.mesh(this.page), this.level, this.page, near, checkDistance(radius, 'The radius'));
  }

  /** What one owner's agents see of the open page, and have seen since views were first needed or `resetFog`. */
  view(player: string): VectorView {
    checkPlayer(player);
    return this.#fogged().view(player);
  }

  /** Makes every view forget all that is not in sight now. This is not an edit. */
  resetFog(): void {
    this.#fog?.reset(this.#told);
  }

  get options(): Required<BoardOptions> {
    return Object.freeze({ dark: this.#plan.dark });
  }

  /** Changes the options given, and keeps the others. */
  configure(options: BoardOptions): void {
    const dark = checkDark(options, this.#plan.dark);
    if (dark !== this.#plan.dark) this.#draft.change({ dark });
  }

  /** Gives `to` the sight of `from`'s agents, and fills what it never saw from `from`'s memory. */
  share(from: string, to: string): void {
    if (checkPlayer(from) === checkPlayer(to)) refuse('The player to share with', 'another player', to);
    if (this.isSharing(from, to)) return;
    this.#teach(to, (world) => world.share(from, to), { shares: [...this.#plan.shares, [from, to]] });
  }

  /** The shared sight ends at once, and the memory stays. */
  unshare(from: string, to: string): void {
    if (!this.isSharing(checkPlayer(from), checkPlayer(to))) return;
    this.#draft.change({ shares: this.#plan.shares.filter((share) => !sameJson(share, [from, to])) });
  }

  isSharing(from: string, to: string): boolean {
    return this.#plan.shares.some((share) => sameJson(share, [from, to]));
  }

  /** What a side never saw in an area becomes remembered, with its walls, doors and pieces but no agents. */
  reveal(player: string, area: VectorArea): void {
    const corners = checkArea(area);
    this.#teach(player, (world) => world.reveal(player, corners));
  }

  /** In an area or everywhere, what a side remembers becomes never seen. What is in sight stays. */
  forget(player: string, area?: VectorArea): void {
    const corners = area === undefined ? undefined : checkArea(area);
    this.#teach(player, (world) => world.forget(player, corners));
  }

  get canUndo(): boolean {
    return this.#draft.canUndo;
  }

  get canRedo(): boolean {
    return this.#draft.canRedo;
  }

  /** Takes back the last step, and opens the page on which it was made. Returns whether there was one. */
  undo(): boolean {
    return this.#draft.move('undo');
  }

  /** Makes the last undone step again. Returns whether there was one. */
  redo(): boolean {
    return this.#draft.move('redo');
  }

  /** Makes the edits that follow one step, while listeners are told of each. Undo, redo and `goTo` end it too. */
  beginStep(): BoardStep {
    return this.#draft.beginStep();
  }

  /** Makes several edits as one step, told once. If `edits` throws, none of them is made. */
  batch<T>(edits: () => T): T {
    return this.#draft.batches.run(edits);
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
      editor: this.#editor,
      plan: this.#plan,
      fog: this.#fog,
      fogged: () => this.#fogged(),
      /** Starts from a checked plan, with nothing to undo. */
      open: (plan: Plan) => {
        this.#told = plan;
        this.#draft.open(plan);
      },
      build: (edits: LevelEdits) => this.#build(edits),
      wayInSteps: (from: Point, to: Point, radius?: number) =>
        wayInSteps(() => ({ mesh: this.#stage.mesh(this.page), version: this.#stage.version }), from, to, radius),
      /** A step for carrying something across the map. The sides see where it is put down, and not the way there. */
      beginDrag: () => {
        this.#unseenStep = this.beginStep();
        return this.#unseenStep;
      },
    };
  }

  get #plan(): Plan {
    return this.#draft.plan;
  }

  get #stage(): Stage {
    return this.#ownStage.build(this.#plan.edits);
  }

  readonly #search = (from: Point, to: Point, radius: number) =>
    this.#stage.set(this.page).findPath(from, to, { radius });

  #fogged(): Fog {
    if (!this.#fog) {
      const fog = new Fog(this.baseLevel);
      fog.play(this.#told);
      this.#fog = fog;
    }
    return this.#fog;
  }

  #teach(player: string, teach: Lesson['teach'], changes?: Partial<Plan>): void {
    checkPlayer(player);
    this.#fogged();
    this.#draft.change({ ...changes, lessons: [...this.#plan.lessons, { player, teach }] });
  }

  #build(edits: LevelEdits): void {
    if (!sameEdits(edits, this.#plan.edits)) this.#draft.change({ edits });
  }

  #emptyPage(): Page {
    return checkPage({ id: 'page-1', name: 'Page 1' }, this.baseLevel, new Map());
  }

  #door(id: string): Required<VectorDoor> {
    return this.#editor.door(this.#plan.edits, id);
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
    this.#draft.change({ pages: same ? before.pages : Object.freeze(pages), page });
  }

  #tell(): void {
    const [plan, told, { step }] = [this.#plan, this.#told, this.#draft];
    const dragEnds = !!this.#unseenStep && this.#unseenStep !== step;
    if (dragEnds) this.#unseenStep = undefined;
    if (plan === told && !(dragEnds && this.#fog)) return;
    this.#told = plan;
    // Posted first: a view's listener may edit the board, and that change must be told after this one.
    this.#listeners.post(Object.freeze({ page: plan.page, previous: told.page }));
    if (!this.#unseenStep) this.#fog?.play(plan);
    this.#listeners.deliver();
  }
}

function checkDark(options: BoardOptions, old: boolean): boolean {
  const { dark = old } = checkObject(options, 'The options', ['dark']);
  return checkOneOf(dark, [true, false], 'The option dark');
}

const find = <T extends { id: string }>(items: readonly T[], id: string, what: string): T =>
  items.find((item) => item.id === id) ?? unknownId(what, id);

/** A frozen list with `old` replaced, or removed. */
const replaced = <T>(items: readonly T[], old: T, ...replacement: T[]): readonly T[] =>
  Object.freeze(items.flatMap((item) => (item === old ? replacement : [item])));
