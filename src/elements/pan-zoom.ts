import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Point } from '../core/point.js';
import type { Box } from '../draw/svg.js';

/** Something on the map that is being dragged in place of the map itself. */
export interface Drag {
  move(to: Point): void;
  end(at: Point): void;
  /** A second finger, Escape or the browser ended it. */
  cancel(): void;
}

/** Points given to these functions are in map units. */
export interface PanZoomOptions {
  /** Pixels to a map unit: at first, at least and at most. */
  readonly scale?: number;
  readonly minScale?: number;
  readonly maxScale?: number;
  /** The user cannot move the centre out of this box. */
  readonly bounds?: () => Box | undefined;
  /** A click or a tap. The end of a pan, a pinch or a drag is not one. */
  readonly onClick?: (at: Point, event: MouseEvent) => void;
  /** The mouse moved with no button down, or left. */
  readonly onHover?: (at: Point | undefined) => void;
  /** A press has begun to move. Given the press; return a Drag to move something there, or nothing to pan. */
  readonly grab?: (at: Point, target: Element) => Drag | undefined;
  /** The user panned or zoomed. */
  readonly onUserMove?: (how: 'pan' | 'zoom') => void;
  /** The camera or the size changed. Defaults to rendering the host again. */
  readonly onChange?: () => void;
}

/** The way that each arrow key points. */
export const ARROWS: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 1.25, '=': 1.25, '-': 0.8 };
/** How many pixels a press may wander and still be a click. */
const SLOP = { mouse: 4, touch: 10 };
const KEY_STEP = 48;

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/**
 * A camera that is moved by dragging, pinching, the wheel, the arrow keys, + and -.
 *
 * ```ts
 * readonly #camera = new PanZoom(this, { scale: 32, onClick: (at) => this.#pick(at) });
 * render() { return html`<svg tabindex="0" viewBox=${this.#camera.viewBox} ${ref(this.#camera.attach)}></svg>`; }
 * ```
 *
 * A canvas draws `box` instead. The surface's children still get their own `click` events, except after a pan. To use
 * a key for something else, call `preventDefault` in a `@keydown` that is bound before the `ref`.
 */
export class PanZoom implements ReactiveController {
  /** The map point in the middle of the surface. */
  centre: Point = { x: 0, y: 0 };
  /** Pixels to a map unit. */
  scale: number;
  /** The surface's size in CSS pixels; 0 until it is laid out. */
  width = 0;
  height = 0;
  minScale: number;
  maxScale: number;

  readonly #options: PanZoomOptions;
  readonly #changed: () => void;
  readonly #pointers = new Map<number, Point>();
  #surface: HTMLElement | undefined;
  #stop: (() => void) | undefined;
  #pressed: Element | undefined;
  #moved = false;
  #drag: Drag | undefined;
  #fitted: [Box, number, number] | undefined;

  constructor(host: ReactiveControllerHost, options: PanZoomOptions = {}) {
    this.#options = options;
    this.#changed = options.onChange ?? (() => host.requestUpdate());
    this.scale = options.scale ?? 1;
    this.minScale = options.minScale ?? this.scale / 16;
    this.maxScale = options.maxScale ?? this.scale * 8;
    host.addController(this);
  }

  /** The part of the map that is on the surface. */
  get box(): Box {
    const [width, height] = [(this.width || 1) / this.scale, (this.height || 1) / this.scale];
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  get viewBox(): string {
    const { x, y, width, height } = this.box;
    return `${x} ${y} ${width} ${height}`;
  }

  /** The map point under a pointer. */
  toMap({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { box } = this;
    const rect = this.#surface?.getBoundingClientRect();
    if (!rect?.width || !rect.height) return this.centre;
    return {
      x: box.x + ((clientX - rect.left) / rect.width) * box.width,
      y: box.y + ((clientY - rect.top) / rect.height) * box.height,
    };
  }

  /** Where a map point is, in pixels from the surface's corner. */
  toSurface({ x, y }: Point): Point {
    const { box } = this;
    return { x: (x - box.x) * this.scale, y: (y - box.y) * this.scale };
  }

  moveTo(centre: Point, scale = this.scale): void {
    this.#fitted = undefined;
    this.centre = { x: centre.x, y: centre.y };
    this.scale = clamp(scale, this.minScale, this.maxScale);
    this.#changed();
  }

  /** Zooms, keeping the point `around` where it is on the surface. */
  zoomBy(factor: number, around = this.centre): void {
    const scale = clamp(this.scale * factor, this.minScale, this.maxScale);
    const toward = (axis: 'x' | 'y') => around[axis] + ((this.centre[axis] - around[axis]) * this.scale) / scale;
    this.moveTo({ x: toward('x'), y: toward('y') }, scale);
  }

  /** Shows all of `box`, no larger than `most`, and keeps it so through resizes until the camera is moved. */
  fit(box: Box, padding = 16, most = this.maxScale): void {
    const across = (pixels: number, units: number) => Math.max(pixels - 2 * padding, 1) / units;
    const scale = this.width ? Math.min(across(this.width, box.width), across(this.height, box.height), most) : 0;
    if (scale) this.minScale = Math.min(this.minScale, scale);
    this.moveTo({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, scale || this.scale);
    this.#fitted = [box, padding, most];
  }

  /** Pans just far enough for a point to be `margin` pixels inside the surface. */
  keepInView({ x, y }: Point, margin = KEY_STEP): void {
    const [across, down] = [this.width, this.height].map((side) => Math.max(side / 2 - margin, 0) / this.scale);
    const centre = { x: clamp(this.centre.x, x - across, x + across), y: clamp(this.centre.y, y - down, y + down) };
    if (centre.x !== this.centre.x || centre.y !== this.centre.y) this.moveTo(centre);
  }

  /** Takes the element that shows the map. Made for lit's `ref`. */
  readonly attach = (surface: Element | undefined): void => {
    this.hostDisconnected();
    this.#surface = surface as HTMLElement | undefined;
    this.hostConnected();
  };

  hostConnected(): void {
    const surface = this.#surface;
    if (!surface || this.#stop) return;
    const listening = new AbortController();
    const { signal } = listening;
    // Safari knows user-select only by its prefixed name.
    for (const name of ['touch-action', 'user-select', '-webkit-user-select']) surface.style.setProperty(name, 'none');
    surface.addEventListener('pointerdown', (event) => this.#press(event), { signal });
    surface.addEventListener('pointermove', (event) => this.#move(event), { signal });
    surface.addEventListener('pointerleave', () => this.#options.onHover?.(undefined), { signal });
    surface.addEventListener('click', (event) => this.#click(event), { signal, capture: true });
    surface.addEventListener('wheel', (event) => this.#wheel(event), { signal, passive: false });
    surface.addEventListener('keydown', (event) => this.#key(event), { signal });
    // On the window, because a press may end anywhere.
    addEventListener('pointerup', (event) => this.#release(event), { signal, capture: true });
    addEventListener('pointercancel', (event) => this.#release(event), { signal, capture: true });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      if (this.#fitted) this.fit(...this.#fitted);
      else this.#changed();
    });
    observer.observe(surface);
    this.#stop = () => {
      listening.abort();
      observer.disconnect();
    };
  }

  hostDisconnected(): void {
    this.#stop?.();
    this.#stop = undefined;
    this.#cancelDrag();
    this.#pointers.clear();
  }

  #press(event: PointerEvent): void {
    if (event.button > 1) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.#pressed = event.target as Element;
    this.#moved = this.#pointers.size > 1;
    this.#drag?.cancel();
    this.#drag = undefined;
  }

  #move(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      if (event.pointerType !== 'touch') this.#options.onHover?.(this.toMap(event));
      return;
    }
    const to = { x: event.clientX, y: event.clientY };
    const onMap = ({ x, y }: Point) => this.toMap({ clientX: x, clientY: y });
    if (!this.#moved) {
      if (distance(from, to) <= (event.pointerType === 'mouse' ? SLOP.mouse : SLOP.touch)) return;
      this.#moved = true;
      // Not before now: capturing would take the click away from what was pressed.
      if (event.isTrusted) this.#surface?.setPointerCapture(event.pointerId);
      this.#drag = this.#pressed && this.#options.grab?.(onMap(from), this.#pressed);
    }
    this.#pointers.set(event.pointerId, to);
    if (this.#drag) {
      this.#drag.move(onMap(to));
      return;
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const [before, after] = [from, to].map((at) => (other ? midway(at, other) : at));
    if (other) this.zoomBy((distance(to, other) || 1) / (distance(from, other) || 1), onMap(before));
    this.#panBy(before.x - after.x, before.y - after.y, 'pan');
  }

  #release(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === 'pointercancel') this.#cancelDrag();
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.end(this.toMap(event));
  }

  #cancelDrag(): void {
    if (!this.#drag) return;
    this.#drag.cancel();
    this.#drag = undefined;
    this.#pointers.clear();
  }

  #click(event: MouseEvent): void {
    // A click with no count comes from a key or a screen reader, and has no place.
    if (event.detail === 0) return;
    if (this.#moved) event.stopImmediatePropagation();
    else this.#options.onClick?.(this.toMap(event), event);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a trackpad comes as small steps with the control key.
    this.zoomBy(2 ** clamp(-pixels / (event.ctrlKey ? 100 : 400), -0.5, 0.5), this.toMap(event));
    this.#panBy(0, 0, 'zoom');
  }

  #key(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow) this.#panBy(arrow.x * KEY_STEP, arrow.y * KEY_STEP, 'pan');
    else if (factor) {
      this.zoomBy(factor);
      this.#options.onUserMove?.('zoom');
    } else if (event.key === 'Escape' && this.#drag) this.#cancelDrag();
    else return;
    event.preventDefault();
  }

  #panBy(across: number, down: number, how: 'pan' | 'zoom'): void {
    const [x, y] = [this.centre.x + across / this.scale, this.centre.y + down / this.scale];
    const box = this.#options.bounds?.();
    this.moveTo(box ? { x: clamp(x, box.x, box.x + box.width), y: clamp(y, box.y, box.y + box.height) } : { x, y });
    this.#options.onUserMove?.(how);
  }
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const midway = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
