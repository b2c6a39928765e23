import { html, type PropertyDeclarations, type PropertyValues } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { checkPoint, type Point } from '../../core/point.js';
import { type Palette, palettes } from '../../draw/theme.js';
import { checkWallLooks } from '../../draw/vector/looks.js';
import { type Part, type Pen, penFor, type Shape, type WallLooks } from '../../draw/vector/shape.js';
import { ruleOf } from '../../draw/vector/terrain.js';
import { doorSegments } from '../../vector/doors.js';
import { distanceToSegment, type Size } from '../../vector/geometry/plane.js';
import { stands } from '../../vector/pieces.js';
import { ARROWS, clamp, type Drag, PanZoom } from '../pan-zoom.js';
import { themeStyles } from '../theme.js';
import { type Subscribable, ViewElement } from '../view-element.js';
import { describe, REFUSALS, type WallMapLabels } from './labels.js';
import { patch } from './patch.js';
import { PathPreview } from './preview.js';
import { styles } from './styles.js';

/** What is selected on a wall map. */
export interface WallSelection {
  readonly type: 'agent' | 'piece';
  readonly id: string;
}

/** The detail of `fog-wall-camera`. */
export interface WallCamera {
  /** The map point in the middle of what is shown. */
  readonly centre: Point;
  /** Pixels to a map unit. */
  readonly scale: number;
  readonly flipped: boolean;
}

const COLOURS = Object.fromEntries(Object.keys(palettes.dark).map((name) => [name, `var(--_${name})`])) as Record<
  keyof Palette,
  string
>;

/** What the board and the player's map share: the camera, the side switch, and parts that can be pressed. */
export abstract class MapElement<View extends Subscribable<Change>, Change> extends ViewElement<
  View,
  WallMapLabels,
  Change
> {
  static override properties: PropertyDeclarations = {
    flipped: { type: Boolean, reflect: true },
    selected: { attribute: false },
    looks: { attribute: false },
  };
  static override styles = [themeStyles, styles];

  /** Turns the map half round, to see it from the other side. Labels stay upright. */
  declare flipped: boolean | undefined;
  /** The selected agent or piece. */
  declare selected: WallSelection | undefined;

  /** The colours of the sides, and the pictures of kinds: `{ owners: { red: '#f0776c' }, entities: { ogre: { picture } } }`. */
  declare looks: WallLooks | undefined;

  /** The map point under the mouse, while it is over bare ground. */
  protected hover: Point | undefined;
  /** @internal */
  protected readonly preview = new PathPreview(this);
  /** @internal How the pointer was last used. */
  protected pointer = { touch: false, alt: false, middle: false };
  /** @internal The same object for as long as shapes are drawn the same, so that those which did not change can be kept. */
  protected pen: Pen | undefined;
  readonly #camera = new PanZoom(this, {
    bounds: () => this.size && { x: 0, y: 0, width: this.size.width, height: this.size.height },
    grab: (at, target) => {
      // The middle button pans, whatever is under it.
      const drag = this.pointer.middle ? undefined : this.grab(this.#turn(at), this.#partOf(target), target);
      const turned = (to: Point) => this.#turn(to);
      return drag && { move: (to) => drag.move(turned(to)), end: (to) => drag.end(turned(to)), cancel: drag.cancel };
    },
  });
  #parts = new Map<string, Part>();
  #toldCamera = '';
  #lit: Element | null = null;
  #fittedTo: Size | undefined;
  #refusal: keyof typeof REFUSALS | undefined;

  protected abstract get size(): Size | undefined;
  protected abstract scene(view: View, pen: Pen): Shape;
  /** A part was clicked, tapped, or pressed by key. `atOnce` asks for its action even if it is not selected. */
  protected abstract press(part: Part, atOnce?: boolean): void;
  protected abstract pressGround(at: Point): void;
  /** Returns whether the key was used. */
  protected abstract key(event: KeyboardEvent, part: Part | undefined): boolean;

  protected grab(_at: Point, _part: Part | undefined, _target: Element): Drag | undefined {
    return undefined;
  }

  /** A key was let go, or the focus moved. */
  protected keyOver(): void {}

  /** @internal */
  protected focusMoved(_target: Element): void {}

  /** @internal */
  protected escape(): void {
    this.select(undefined);
  }

  /** @internal Whether the picture depends on `hover`. */
  protected get followsPointer(): boolean {
    return this.selectedAgent !== undefined;
  }

  protected pressable(_part: Part): boolean {
    return true;
  }

  /** The map point in the middle of the element. */
  get centre(): Point {
    return this.#turn(this.#camera.centre);
  }

  /** Puts a map point in the middle. */
  centreOn(at: Point): void {
    this.#camera.moveTo(this.#turn(checkPoint(at, 'The centre')));
  }

  /** Hands the keyboard to what is selected, or else to the map. */
  override focus(options?: FocusOptions): void {
    const parts = [...(this.#surface?.querySelectorAll<SVGElement>('[data-part]') ?? [])];
    const selected = parts.find((element) => this.isSelected(this.#partOf(element) as Part));
    (selected ?? this.#surface)?.focus(options);
  }

  /** Shows the whole map. */
  fit(): void {
    if (!this.size) return;
    const { width, height } = this.size;
    const side = Math.max(width, height);
    this.#camera.minScale = 100 / side;
    this.#camera.maxScale = 40_000 / side;
    this.#camera.scale = 600 / side;
    this.#camera.fit({ x: 0, y: 0, width, height });
  }

  /** Where a map point is, in the viewport's pixels. */
  pointOf(at: Point): Point {
    const { x, y } = this.#camera.toSurface(this.#turn(at));
    const { left = 0, top = 0 } = this.#surface?.getBoundingClientRect() ?? {};
    return { x: x + left, y: y + top };
  }

  protected select(selection: WallSelection | undefined): void {
    if (selection?.id === this.selected?.id && selection?.type === this.selected?.type) return;
    this.selected = selection && Object.freeze({ type: selection.type, id: selection.id });
    this.emit('fog-wall-select', { selected: this.selected });
  }

  /** @internal Says why a press did nothing, until the next press or change. */
  protected refuse(why: keyof typeof REFUSALS | undefined): void {
    if (why !== this.#refusal) this.requestUpdate();
    this.#refusal = why;
  }

  protected isSelected({ type, id }: Part): boolean {
    return this.selected?.type === type && this.selected.id === id;
  }

  protected get selectedAgent(): string | undefined {
    return this.selected?.type === 'agent' ? this.selected.id : undefined;
  }

  /** How far an arrow key moves something, so that it goes the same way on screen from either side. */
  protected nudge({ key, shiftKey }: KeyboardEvent, step?: number): Point | undefined {
    const arrow = ARROWS[key];
    if (!arrow || !this.size) return undefined;
    const length = (step ?? ruleOf(this.size) * (shiftKey ? 1 : 0.25)) * (this.flipped ? -1 : 1);
    return { x: arrow.x * length, y: arrow.y * length };
  }

  protected onMap({ x, y }: Point): Point {
    return { x: clamp(x, 0, this.size?.width ?? 0), y: clamp(y, 0, this.size?.height ?? 0) };
  }

  protected keepInView(at: Point): void {
    this.#camera.keepInView(this.#turn(at), 8);
  }

  protected override viewChanged(_change: Change): void {
    this.preview.outdate();
    this.#refusal = undefined;
    this.requestUpdate();
  }

  /** Nothing of one player may be left for the next: no selection, no path, and not where they were looking. */
  protected override viewReplaced(): void {
    this.hover = this.#refusal = undefined;
    this.preview.clear();
    // No transition may run from one view's doors to another's.
    this.#surface?.replaceChildren();
    this.#fittedTo = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    // A drag begins by selecting, which must not draw every door again.
    if ([...changed.keys()].some((name) => name !== 'selected')) this.pen = undefined;
    if (changed.has('looks')) checkWallLooks(this.looks);
    if (changed.has('view') && !changed.has('selected')) this.selected = undefined;
    // A receiver's view can change its size with a snapshot.
    if (this.size?.width !== this.#fittedTo?.width || this.size?.height !== this.#fittedTo?.height) {
      this.fit();
      this.pen = undefined;
      this.#fittedTo = this.size && { width: this.size.width, height: this.size.height };
    } else if (changed.has('flipped') && !!changed.get('flipped') !== !!this.flipped) {
      // The same part of the map stays on screen.
      this.#camera.centre = this.#turn(this.#camera.centre, true);
    }
  }

  protected override render(): unknown {
    const { text } = this;
    const [camera, refusal] = [this.#camera, this.#refusal];
    const button = (label: string, d: string, act: () => void) =>
      html`<button aria-label=${label} title=${label} @click=${act}><svg viewBox="0 0 16 16"><path d=${d} /></svg></button>`;
    return html`
      <svg
        class="map"
        role="group"
        tabindex="0"
        aria-label=${text.map}
        aria-describedby="help"
        viewBox=${camera.viewBox}
        @click=${this.#click}
        @keydown=${this.#keyDown}
        @keyup=${this.keyOver}
        @pointerdown=${this.#notePointer}
        @pointermove=${this.#point}
        @pointerleave=${this.#point}
        ${ref(camera.attach)}
      ></svg>
      <p id="help" hidden>${text.help}</p>
      <p class="notice" part="notice" role="status" .textContent=${refusal ? (text[refusal] ?? REFUSALS[refusal]) : ''}></p>
      <div class="controls" part="controls">
        ${button(text.zoomIn, 'M2 8h12M8 2v12', () => camera.zoomBy(1.4))}
        ${button(text.zoomOut, 'M2 8h12', () => camera.zoomBy(1 / 1.4))}
        ${button(text.fit, 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4', () => this.fit())}
      </div>
    `;
  }

  protected override firstUpdated(): void {
    // Not on the SVG, where a focus listener would make Chromium treat every shape as a tab stop.
    this.renderRoot.addEventListener('focusout', () => this.keyOver());
    this.renderRoot.addEventListener('focusin', ({ target }) => {
      this.#reveal(target as Element);
      this.focusMoved(target as Element);
    });
  }

  protected override updated(): void {
    const { view, size } = this;
    const surface = this.#surface;
    if (!surface) return;
    const focused = this.shadowRoot?.activeElement;
    if (this.pen?.pixel !== 1 / this.#camera.scale) this.pen = size && this.#newPen(size);
    patch(surface, view && this.pen ? [this.scene(view, this.pen)] : []);
    // The keys keep working when what had the focus is removed.
    if (focused && !this.shadowRoot?.activeElement) {
      (focused.isConnected ? (focused as SVGElement) : surface).focus({ preventScroll: true });
    }
    this.#tellCamera();
  }

  #newPen(size: Size): Pen {
    const { text } = this;
    this.#parts = new Map();
    const control = (part: Part) => {
      if (!this.pressable(part)) return undefined;
      const name = `${part.type} ${('segment' in part && part.segment) || 0} ${part.id}`;
      this.#parts.set(name, part);
      const pressed = part.type === 'agent' ? String(this.isSelected(part)) : undefined;
      const label = describe(part, text);
      return { role: 'button', tabindex: 0, 'aria-label': label, 'aria-pressed': pressed, 'data-part': name };
    };
    return penFor(size, this.#camera.scale, { theme: COLOURS, looks: this.looks, flipped: !!this.flipped, control });
  }

  #tellCamera(): void {
    const { viewBox, scale, width } = this.#camera;
    const flipped = !!this.flipped;
    const now = `${viewBox} ${scale} ${flipped}`;
    if (!width || !this.size || now === this.#toldCamera) return;
    this.#toldCamera = now;
    this.emit<WallCamera>('fog-wall-camera', Object.freeze({ centre: this.centre, scale, flipped }));
  }

  get #surface(): SVGSVGElement | null {
    return this.renderRoot?.querySelector('.map');
  }

  /** Between the map and the camera's plane, either way. */
  #turn(at: Point, flipped = this.flipped): Point {
    return flipped && this.size ? { x: this.size.width - at.x, y: this.size.height - at.y } : at;
  }

  #partOf(target: EventTarget | null): Part | undefined {
    return this.#parts.get((target as Element | null)?.closest('[data-part]')?.getAttribute('data-part') ?? '');
  }

  /**
   * The topmost part under a pointer, though a piece that blocks nothing gives way to a door. The padded areas of doors
   * overlap, so among doors the nearest wins.
   */
  #under(event: MouseEvent): Element | null {
    const top = (event.target as Element).closest('[data-part]');
    const topPart = this.#partOf(top);
    const givesWay = topPart?.type === 'piece' && !stands(topPart.piece, topPart.segment ?? 0);
    if (!top || (topPart?.type !== 'door' && !givesWay)) return top;
    const at = this.#turn(this.#camera.toMap(event));
    const away = (element: Element) => {
      const part = this.#partOf(element);
      if (part?.type !== 'door') return Infinity;
      return Math.min(...[part, ...doorSegments(part)].map(({ a, b }) => distanceToSegment(a, b, at)));
    };
    const stack = this.shadowRoot?.elementsFromPoint(event.clientX, event.clientY) ?? [];
    return stack.reduce((best, other) => (away(other) < away(best) ? other : best), top).closest('[data-part]');
  }

  #click(event: MouseEvent): void {
    this.refuse(undefined);
    // A click with no count comes from a screen reader, and has no place.
    const part = this.#partOf(event.detail ? this.#under(event) : event.target);
    if (part) this.press(part);
    else if (event.detail && event.target === this.#surface) this.pressGround(this.#turn(this.#camera.toMap(event)));
  }

  #notePointer({ pointerType, altKey, buttons }: PointerEvent): void {
    this.pointer = { touch: pointerType === 'touch', alt: altKey, middle: buttons === 4 };
  }

  #point(event: PointerEvent): void {
    this.#notePointer(event);
    const moving = event.type === 'pointermove' && event.pointerType !== 'touch' && !event.buttons;
    this.#lit?.removeAttribute('data-hover');
    this.#lit = moving ? this.#under(event) : null;
    this.#lit?.setAttribute('data-hover', '');
    this.hover = moving && event.target === this.#surface ? this.#turn(this.#camera.toMap(event)) : undefined;
    if (this.followsPointer) this.requestUpdate();
  }

  #keyDown(event: KeyboardEvent): void {
    const part = this.#partOf(event.target);
    if (!event.repeat) this.refuse(undefined);
    // The camera hears it too, and ends any drag.
    if (event.key === 'Escape') this.escape();
    else if (part && (event.key === 'Enter' || event.key === ' ')) {
      event.preventDefault();
      if (!event.repeat) this.press(part, event.key === 'Enter');
    } else if (this.key(event, part)) event.preventDefault();
  }

  #reveal(target: Element): void {
    if (!target.matches(':is(g, circle):focus-visible')) return;
    const { x, y, width, height } = target.getBoundingClientRect();
    this.#camera.keepInView(this.#camera.toMap({ clientX: x + width / 2, clientY: y + height / 2 }), 8);
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    /** The user changed the selection on a wall map. */
    'fog-wall-select': CustomEvent<{ readonly selected: WallSelection | undefined }>;
    /** A wall map was panned, zoomed, flipped or resized. `pointOf` already gives the new places. */
    'fog-wall-camera': CustomEvent<WallCamera>;
  }
}
