import type { Board, BoardChange, BoardStep } from '../../board/board.js';
import type { Agent } from '../../board/page.js';
import type { Point } from '../../core/point.js';
import { boardScene } from '../../draw/vector/board-scene.js';
import type { Part, Pen, Shape } from '../../draw/vector/shape.js';
import { pathLayer } from '../../draw/vector/tokens.js';
import { onMap, type Size } from '../../vector/geometry/plane.js';
import type { Piece } from '../../vector/pieces.js';
import type { Drag } from '../pan-zoom.js';
import { prefersReducedMotion } from '../theme.js';
import {
  direction,
  handleLayer,
  isPiece,
  middleOf,
  movedPiece,
  reshapedPiece,
  TWISTS,
  toggledPiece,
  twistedAgent,
  twistedPiece,
} from './edits.js';
import { BOARD_LABELS } from './labels.js';
import { MapElement, type WallSelection } from './map-element.js';
import { Walk } from './walk.js';

/** `<fog-board>` shows a board's open page, and edits it by mouse, touch and keyboard. */
export class FogBoard extends MapElement<Board, BoardChange> {
  protected readonly defaultLabels = BOARD_LABELS;
  /** Where the agent that is being moved set out from. */
  #origin: Agent | undefined;
  /** The step of a key that is held down. */
  #held: BoardStep | undefined;
  #walk: { walk: Walk; start: number } | undefined;
  #frame = 0;
  #dragging = false;

  /** The board to show. Another name for `view`. */
  get board(): Board | undefined {
    return this.view;
  }

  set board(board: Board | undefined) {
    this.view = board;
  }

  protected get size(): Size | undefined {
    return this.view?.level;
  }

  override connectedCallback(): void {
    // A board that was set before the element was defined hides the accessor.
    if (Object.hasOwn(this, 'board')) {
      this.view = this.board;
      Reflect.deleteProperty(this, 'board');
    }
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.keyOver();
    this.#walk = undefined;
  }

  protected override viewReplaced(): void {
    super.viewReplaced();
    this.keyOver();
    this.#walk = this.#origin = undefined;
  }

  protected override viewChanged(change: BoardChange): void {
    const { page, previous } = change;
    this.#walk = undefined;
    if (page.id !== previous.id) {
      this.#origin = undefined;
      if (this.view && !prefersReducedMotion()) {
        this.#walk = { walk: new Walk(this.view, previous, page), start: performance.now() };
      }
    }
    if (this.selected && !this.#find(this.selected)) this.select(undefined);
    super.viewChanged(change);
  }

  protected scene(board: Board, pen: Pen): Shape {
    const time = performance.now() - (this.#walk?.start ?? 0);
    const walk = this.#walk && time < this.#walk.walk.duration ? this.#walk.walk : undefined;
    this.toggleAttribute('walking', !!walk);
    cancelAnimationFrame(this.#frame);
    if (walk) this.#frame = requestAnimationFrame(() => this.requestUpdate());
    const question = walk ? undefined : this.#wayInMind(board);
    const preview = this.preview.get(question, ({ from, to, radius }) => board.findPath(from, to, { radius }));
    return boardScene(board, walk?.at(time) ?? { page: board.page, agents: board.page.agents }, pen, {
      selected: this.selectedAgent,
      preview: pathLayer(preview, pen),
      handles: handleLayer(walk ? undefined : this.#find(this.selected), pen),
    });
  }

  protected press(part: Part): void {
    const board = this.view;
    this.#origin = undefined;
    if (part.type === 'door' && part.state === 'locked') this.refuse('isLocked');
    else if (part.type === 'door') board?.toggle(part.id);
    else if (part.type === 'agent') this.select(this.isSelected(part) ? undefined : part);
    else {
      const piece = this.#find(part) as Piece | undefined;
      if (!piece) return;
      board?.updatePiece(part.id, toggledPiece(piece, part.segment));
      this.select(part);
    }
  }

  /** Sends the selected agent along its previewed path. */
  protected pressGround(at: Point): void {
    const agent = this.#agent();
    this.#origin = undefined;
    if (!agent || !this.view || !onMap(this.view.level, at)) this.select(undefined);
    else if (this.view.findPath(agent, at, { radius: agent.radius })) this.view.updateAgent(agent.id, at);
    else {
      // A finger has no hover, so this is how it gets the mark of a place with no way to it.
      this.hover = at;
      this.refuse('noWay');
    }
  }

  protected override grab(at: Point, part: Part | undefined, target: Element): Drag | undefined {
    const board = this.view;
    const handle = target.getAttribute('data-handle');
    const selection = handle === null ? (part?.type === 'door' ? undefined : part) : this.selected;
    const thing = this.#find(selection);
    if (!board || !thing) return undefined;
    this.keyOver();
    this.select(selection);
    const pageId = board.page.id;
    const step = board.beginStep();
    this.#dragging = true;
    const start = isPiece(thing) ? middleOf(thing) : thing;
    this.#origin = handle === null && !isPiece(thing) ? thing : undefined;
    const move = (to: Point) => {
      // The program may have changed the board under the drag.
      if (this.view !== board || board.page.id !== pageId || !this.#find(selection)) return;
      const place = this.onMap({ x: start.x + to.x - at.x, y: start.y + to.y - at.y });
      if (!isPiece(thing)) board.updateAgent(thing.id, handle === null ? place : { facing: direction(thing, to) });
      else if (handle === null) board.updatePiece(thing.id, movedPiece(thing, place));
      else board.updatePiece(thing.id, reshapedPiece(thing, Number(handle), this.onMap(to)));
    };
    const finish = (how: keyof BoardStep) => {
      this.#origin = undefined;
      this.#dragging = false;
      step[how]();
      this.requestUpdate();
    };
    return { move, end: () => finish('end'), cancel: () => finish('cancel') };
  }

  protected key(event: KeyboardEvent, part: Part | undefined): boolean {
    const board = this.view;
    const key = event.key.toLowerCase();
    if (!board || event.altKey) return false;
    // An undo or a page turn would cut the drag into many steps.
    if (this.#dragging) return true;
    if (event.ctrlKey || event.metaKey) {
      if (key !== 'z' && key !== 'y') return false;
      this.#origin = undefined;
      board[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
      return true;
    }
    if (key === 'pageup' || key === 'pagedown') {
      board.goTo((board.pages[board.pages.indexOf(board.page) + (key === 'pageup' ? -1 : 1)] ?? board.page).id);
      return true;
    }
    const selection = part ? (part.type === 'door' ? undefined : part) : this.selected;
    const thing = this.#find(selection);
    if (!thing) return false;
    if (key === 'delete' || key === 'backspace') {
      this.keyOver();
      board[isPiece(thing) ? 'removePiece' : 'removeAgent'](thing.id);
      return true;
    }
    const [by, twist] = [this.nudge(event), TWISTS.get(key)];
    if (!by && !twist) return false;
    this.select(selection);
    this.#held ??= board.beginStep();
    if (by) this.#move(board, thing, by);
    else if (twist && isPiece(thing)) {
      board.updatePiece(thing.id, twistedPiece(thing, twist, Math.max(board.level.width, board.level.height)));
    } else if (twist) board.updateAgent(thing.id, twistedAgent(thing as Agent, twist));
    return true;
  }

  protected override keyOver(): void {
    this.#held?.end();
    this.#held = undefined;
  }

  #move(board: Board, thing: Agent | Piece, by: Point): void {
    const from = isPiece(thing) ? middleOf(thing) : thing;
    const to = this.onMap({ x: from.x + by.x, y: from.y + by.y });
    this.keepInView(to);
    if (isPiece(thing)) board.updatePiece(thing.id, movedPiece(thing, to));
    else {
      if (this.#origin?.id !== thing.id) this.#origin = thing;
      board.updateAgent(thing.id, to);
    }
  }

  /** From the selected agent to the mouse, or from where it set out to where it is being moved. */
  #wayInMind(board: Board) {
    const agent = this.#agent();
    if (this.#origin?.id !== agent?.id || this.hover) this.#origin = undefined;
    const [from, to] = this.#origin ? [this.#origin, agent] : [agent, this.hover];
    if (!from || !to || !onMap(board.level, to)) return undefined;
    return { from, to, radius: from.radius };
  }

  #agent(): Agent | undefined {
    return this.view?.page.agents.find(({ id }) => id === this.selectedAgent);
  }

  #find(selection: WallSelection | undefined): Agent | Piece | undefined {
    const things = this.view?.page[selection?.type === 'agent' ? 'agents' : 'pieces'];
    return things?.find(({ id }) => id === selection?.id);
  }
}
