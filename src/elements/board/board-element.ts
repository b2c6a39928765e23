import { html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { Board, BoardChange, BoardStep } from '../../board/board.js';
import type { Mark } from '../../board/marks.js';
import type { Agent } from '../../board/page.js';
import { checkOneOf } from '../../core/check.js';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import type { Box } from '../../draw/svg.js';
import { boardScene } from '../../draw/vector/board-scene.js';
import { layer, type Part, type Pen, type Shape } from '../../draw/vector/shape.js';
import { pathLayer } from '../../draw/vector/tokens.js';
import { onMap, type Size } from '../../vector/geometry/plane.js';
import type { Drag } from '../pan-zoom.js';
import { type Picked, pickAt } from './aim.js';
import { shifted, toggledPiece } from './edits.js';
import { type Grip, gripOn } from './grips.js';
import { inspector } from './inspector.js';
import { type KeyAction, keyOnHistory, keyOnPages, MapKeys } from './keys.js';
import { cursorShape, knobLayer, knobOf, outlineShape } from './knobs.js';
import { BOARD_LABELS, type BoardLabels, tipFor, type WallMapLabels } from './labels.js';
import { MapElement, type WallSelection } from './map-element.js';
import { palette, TOOLS } from './palette.js';
import { Sketch } from './sketch.js';
import { editorStyles } from './styles.js';
import type { BoardTool } from './tools.js';
import { WalkPlayer } from './walk.js';

/** In pixels: how near a pointer must be to pick something, or to snap to it. */
const REACH = { mouse: 10, touch: 16 };

/** `<fog-board>` shows a board's open page, and edits it by mouse, touch and keyboard. */
export class FogBoard extends MapElement<Board, BoardChange> {
  static override properties: PropertyDeclarations = {
    editing: { type: Boolean, reflect: true },
    tool: { reflect: true },
    fogOf: { attribute: 'fog-of' },
  };
  static override styles = [...MapElement.styles, editorStyles];

  /** Shows the drawing tools, and lets walls, doors and lamps be moved and deleted. */
  declare editing: boolean | undefined;
  /** What a press draws. Without one, a press selects. */
  declare tool: BoardTool | undefined;
  /** A side. What it has never seen is shaded. */
  declare fogOf: string | undefined;

  protected readonly defaultLabels: WallMapLabels = BOARD_LABELS;
  /** Never at the same time as `selected`. */
  #picked: Picked | undefined;
  #sketch: Sketch | undefined;
  /** Whether the field of a text mark has had the focus ever since the mark was placed. */
  #isNewText = false;
  /** That of the last mark that was given one. */
  #colour: string | undefined;
  /** Where the agent that is being moved set out from. */
  #origin: Agent | undefined;
  /** The step of a key that is held down, or of a field that is being typed in. */
  #held: BoardStep | undefined;
  #dragging = false;
  readonly #walk = new WalkPlayer(this);
  readonly #keys = new MapKeys({
    pixel: () => this.pen?.pixel ?? 0,
    reach: () => this.#reach,
    centre: () => this.centre,
    nudge: (event, step) => this.nudge(event, step),
    goTo: (at) => {
      this.keepInView(this.onMap(at));
      return this.onMap(at);
    },
    press: (at) => this.pressGround(at),
    focusKnob: (knob) => void this.#focusOn(`[data-handle="${knob}"]`),
  });

  /** The board to show. Another name for `view`. */
  get board(): Board | undefined {
    return this.view;
  }

  set board(board: Board | undefined) {
    this.view = board;
  }

  protected get size(): Size | undefined {
    return this.view?.baseLevel;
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
    this.#walk.stop();
  }

  protected override viewReplaced(): void {
    super.viewReplaced();
    this.keyOver();
    this.#walk.stop();
    this.#origin = this.#picked = this.#keys.cursor = undefined;
  }

  protected override viewChanged(change: BoardChange): void {
    const { page, previous } = change;
    this.#walk.stop();
    this.#sketch?.reset();
    if (page.id !== previous.id) {
      this.#origin = undefined;
      if (this.view) this.#walk.play(this.view, previous, page);
    }
    if (this.pen && !this.#grip()) this.#choose(undefined);
    super.viewChanged(change);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { view, tool } = this;
    if (this.selected || (!this.editing && this.#picked?.type !== 'mark')) this.#picked = undefined;
    if (!this.editing && !tool) this.#keys.cursor = undefined;
    if (!changed.has('tool') && !changed.has('view')) return;
    this.#sketch = view && tool ? this.#newSketch(view, checkOneOf(tool, TOOLS, 'The tool')) : undefined;
    if (tool) this.#choose(undefined);
  }

  protected override render(): unknown {
    const { view: board, tool } = this;
    const [picked, text] = [this.#picked, this.#words];
    const piece = this.selected?.type === 'piece' && board?.page.pieces.find(({ id }) => id === this.selected?.id);
    const tip = tool ? tipFor(tool, text) : piece && text[piece.kind === 'barrier' ? 'barrierTip' : 'smokeTip'];
    const choose = (next: BoardTool | undefined) => {
      this.#take(next);
      this.focus({ preventScroll: true });
    };
    return html`
      ${this.editing ? palette(tool, text, choose) : nothing}${super.render()}
      ${tip ? html`<p class="tip" part="tip">${tip}</p>` : nothing}
      ${board && picked && !tool && !this.#dragging ? inspector(board, picked, text, this.#actions) : nothing}
    `;
  }

  protected scene(board: Board, pen: Pen): Shape {
    const walk = this.#walk.nextMoment();
    const question = walk ? undefined : this.#wayInMind(board);
    // A drag must keep up with the pointer, however long the way.
    const preview = this.#origin
      ? this.preview.getInSteps(question, ({ from, to, radius }) => board[INTERNALS].wayInSteps(from, to, radius))
      : this.preview.get(question, ({ from, to, radius }) => board.findPath(from, to, { radius }));
    if (this.hover) this.#keys.cursor = undefined;
    const [text, cursor] = [this.#words, this.#keys.cursor];
    const grip = walk || this.tool ? undefined : this.#grip();
    const markControl = ({ kind, text: words }: Mark) => ({
      role: 'img',
      tabindex: 0,
      'aria-label': text.mark(text[kind], words),
    });
    return boardScene(board, walk ?? { page: board.page, agents: board.page.agents }, pen, {
      prefix: 'fog',
      editing: this.editing,
      shaded: this.fogOf ? board.view(this.fogOf) : undefined,
      selected: this.selectedAgent,
      markControl,
      preview: pathLayer(preview, pen),
      handles: layer('handles', [
        grip?.outline && outlineShape(grip.outline, pen),
        knobLayer(grip?.knobs ?? [], pen, text.knob),
        this.#sketch?.shape(cursor ?? (this.hover && this.onMap(this.hover)), pen),
        cursor && !grip && cursorShape(cursor, pen),
      ]),
    });
  }

  /** With a tool in hand, every press is on the ground. */
  protected override pressable(): boolean {
    return !this.tool;
  }

  protected override get followsPointer(): boolean {
    return !!this.tool || super.followsPointer;
  }

  /** The first click on a piece only selects it, and so does that on a door that is being edited. */
  protected press(part: Part, atOnce?: boolean): void {
    const board = this.view;
    const acts = atOnce || (part.type === 'door' ? !this.editing || this.#isPicked(part) : this.isSelected(part));
    this.#origin = undefined;
    if (part.type === 'agent') this.#choose(this.isSelected(part) ? undefined : part);
    else if (part.type === 'piece' || this.editing) this.#choose(part);
    if (!acts || part.type === 'agent') return;
    if (part.type === 'piece') board?.updatePiece(part.id, toggledPiece(part.piece, part.segment));
    else if (part.state === 'locked') this.refuse('isLocked');
    else board?.toggle(part.id);
  }

  /** Draws, picks, or sends the selected agent along its previewed path. */
  protected pressGround(at: Point): void {
    const [board, agent] = [this.view, this.editing ? undefined : this.#agent()];
    this.#origin = this.#keys.cursor = undefined;
    if (this.#sketch) this.#sketch.place(this.onMap(at));
    else if (!agent || !board || !onMap(board.level, at)) this.#choose(this.#pickAt(at));
    else if (board.findPath(agent, at, { radius: agent.radius })) board.updateAgent(agent.id, at);
    else {
      // A finger has no hover, so this is how it gets the mark of a place with no way to it.
      this.hover = at;
      this.refuse('noWay');
    }
  }

  protected override grab(at: Point, part: Part | undefined, target: Element): Drag | undefined {
    this.keyOver();
    this.#keys.cursor = undefined;
    const drag = this.#sketch ? this.#drawFrom(this.#sketch, at) : this.#carry(at, part, knobOf(target));
    if (!drag) return undefined;
    this.#dragging = true;
    const finish = (how: () => void) => {
      this.#origin = undefined;
      this.#dragging = false;
      how();
      this.requestUpdate();
    };
    return { move: drag.move, end: (to) => finish(() => drag.end(to)), cancel: () => finish(drag.cancel) };
  }

  /** Each press drops one thing: what is being drawn, then the tool, then the selection. */
  protected override escape(): void {
    if (this.#dragging || this.#sketch?.reset()) this.requestUpdate();
    else if (this.tool) this.#take(undefined);
    else this.#choose(undefined);
  }

  protected override focusMoved(target: Element): void {
    this.#isNewText = false;
    const id = target.getAttribute('data-mark');
    if (id !== null && !this.tool) this.#choose({ type: 'mark', id });
  }

  protected key(event: KeyboardEvent, part: Part | undefined): boolean {
    const board = this.view;
    if (!board || event.altKey) return false;
    // An undo or a page turn would cut the drag into many steps.
    if (this.#dragging) return true;
    if (event.ctrlKey || event.metaKey) {
      const used = keyOnHistory(board, event);
      if (used) this.#origin = undefined;
      return used;
    }
    if (keyOnPages(board, event)) return true;
    if (part?.type === 'door' && !this.editing) return false;
    const grip = this.tool ? undefined : this.#grip(part);
    if (grip) return this.#keyOn(grip, event, part);
    if (!(this.tool || this.editing) || !this.#keys.onCursor(event)) return false;
    this.hover = undefined;
    this.requestUpdate();
    return true;
  }

  protected override keyOver(): void {
    this.#held?.end();
    this.#held = undefined;
  }

  #keyOn(grip: Grip, event: KeyboardEvent, part: Part | undefined): boolean {
    const prepare = (action: KeyAction) => {
      if (action === 'remove') return this.keyOver();
      if (part) this.#choose(part);
      if (action !== 'next-knob') this.#held ??= this.view?.[INTERNALS].beginDrag();
      if (action === 'move' && this.#origin?.id !== this.selectedAgent) this.#origin = this.#agent();
    };
    return this.#keys.onTarget({ grip, isToken: part ? part.type !== 'door' : !!this.selected, prepare }, event);
  }

  #drawFrom(sketch: Sketch, at: Point): Drag {
    const { move, end, cancel } = sketch.drag(this.onMap(at));
    return { move: (to) => move(this.onMap(to)), end: (to) => end(this.onMap(to)), cancel };
  }

  #carry(at: Point, part: Part | undefined, knob: number | undefined): Drag | undefined {
    const board = this.view;
    if (knob === undefined) {
      const what = part?.type === 'door' && !this.editing ? undefined : (part ?? this.#pickAt(at));
      if (!what) return undefined;
      this.#choose(what);
    }
    const grip = this.#grip();
    if (!board || !grip) return undefined;
    const [pageId, picked] = [board.page.id, this.#picked];
    const step = board[INTERNALS].beginDrag();
    this.#origin = knob === undefined ? this.#agent() : undefined;
    const move = (to: Point) => {
      // The program may have changed the board under the drag.
      if (this.view !== board || board.page.id !== pageId || !this.#grip()) return;
      if (knob === undefined) grip.move(this.onMap(shifted(grip.middle, at, to)), this.#snapReach);
      else {
        const place = shifted(grip.knobs[knob].at, at, to);
        grip.moveKnob(knob, this.selectedAgent === undefined ? this.onMap(place) : place, this.#snapReach);
      }
    };
    const cancel = () => {
      this.#picked = picked;
      step.cancel();
    };
    return { move, end: step.end, cancel };
  }

  #newSketch(board: Board, tool: BoardTool): Sketch {
    return new Sketch(board, tool, {
      pixel: () => this.pen?.pixel ?? 0,
      reach: () => this.#snapReach,
      colour: () => this.#colour,
      text: () => this.#words.text,
      redraw: () => this.requestUpdate(),
      area: (area) => this.emit('fog-board-area', { area: Object.freeze(area) }),
      added: (what) => {
        this.#picked = what;
        if (tool !== 'text') return;
        this.#take(undefined);
        void this.#focusOn('input[type=text]').then((field) => {
          if (!(field instanceof HTMLInputElement)) return;
          field.select();
          this.#isNewText = true;
        });
      },
    });
  }

  readonly #actions = {
    pick: (picked: Picked) => this.#choose(picked),
    remove: () => {
      this.#grip()?.remove();
      this.focus({ preventScroll: true });
    },
    type: (edit: () => void) => {
      this.#held ??= this.view?.beginStep();
      edit();
    },
    typed: (keep: boolean) => {
      if (!keep) this.#held?.cancel();
      this.keyOver();
    },
    leave: (keep: boolean) => {
      if (!keep && this.#isNewText) this.#grip()?.remove();
      this.focus({ preventScroll: true });
    },
    coloured: (colour: string) => {
      this.#colour = colour;
    },
  };

  async #focusOn(selector: string): Promise<HTMLElement | undefined> {
    await this.updateComplete;
    const found = this.renderRoot.querySelector<HTMLElement>(selector) ?? undefined;
    (found ?? this).focus({ preventScroll: true });
    return found;
  }

  #take(tool: BoardTool | undefined): void {
    if (tool === this.tool) return;
    this.tool = tool;
    this.emit('fog-board-tool', { tool });
  }

  #choose(what: WallSelection | Picked | undefined): void {
    const selects = what?.type === 'agent' || what?.type === 'piece';
    this.#picked = selects ? undefined : (what as Picked | undefined);
    this.select(selects ? what : undefined);
    this.requestUpdate();
  }

  #isPicked({ type, id }: Part): boolean {
    return this.#picked?.type === type && this.#picked.id === id;
  }

  #pickAt(at: Point): Picked | undefined {
    return this.view && this.pen && pickAt(this.view, at, this.#reach, this.pen, !!this.editing);
  }

  #grip(what: WallSelection | Picked | undefined = this.selected ?? this.#picked): Grip | undefined {
    return what && this.view && this.pen && gripOn(this.view, what, this.pen, this.#actions.pick);
  }

  get #reach(): number {
    return REACH[this.pointer.touch ? 'touch' : 'mouse'] * (this.pen?.pixel ?? 0);
  }

  get #snapReach(): number {
    return this.pointer.alt ? 0 : this.#reach;
  }

  get #words(): BoardLabels {
    return this.text as BoardLabels;
  }

  /** From the selected agent to the mouse, or from where it set out to where it is being moved. */
  #wayInMind(board: Board) {
    const agent = this.#agent();
    if (this.#origin?.id !== agent?.id || this.hover) this.#origin = undefined;
    const [from, to] = this.#origin ? [this.#origin, agent] : [agent, this.editing ? undefined : this.hover];
    if (!from || !to || !onMap(board.level, to)) return undefined;
    return { from, to, radius: from.radius };
  }

  #agent(): Agent | undefined {
    return this.view?.page.agents.find(({ id }) => id === this.selectedAgent);
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    /** The user took another tool on a board, or put it down. */
    'fog-board-tool': CustomEvent<{ readonly tool: BoardTool | undefined }>;
    /** The user drew a rectangle with the tool 'area'. */
    'fog-board-area': CustomEvent<{ readonly area: Box }>;
  }
}
