// What the keys do on a board. They turn its pages, move what is chosen, or move a cursor that stands in for the pointer.
import type { Board } from '../../board/board.js';
import type { Point } from '../../core/point.js';
import { distance } from '../../vector/geometry/plane.js';
import { shifted, TWISTS } from './edits.js';
import type { Grip } from './grips.js';
import { knobOf } from './knobs.js';

/** What the keys need of their element. */
interface Host {
  /** In map units: a pixel, and how far an end snaps. */
  pixel(): number;
  reach(): number;
  centre(): Point;
  /** How far an arrow key moves something: `step`, or else as far as it moves an agent. */
  nudge(event: KeyboardEvent, step?: number): Point | undefined;
  /** The nearest point on the map, which is brought into view. */
  goTo(at: Point): Point;
  press(at: Point): void;
  focusKnob(knob: number): void;
}

export type KeyAction = 'remove' | 'next-knob' | 'move' | 'reshape';

/** What a key acts on. */
interface Target {
  readonly grip: Grip;
  /** An agent or a piece, which moves in steps that do not depend on the zoom. */
  readonly isToken: boolean;
  /** Called before the key acts. */
  prepare(action: KeyAction): void;
}

const ORIGIN = { x: 0, y: 0 };
/** In pixels, so that zooming in makes them finer: how far an arrow key moves the cursor or a point, and with Shift. */
const [FINE_STEP, LONG_STEP] = [8, 48];

/** Undoes or redoes. Like the other handlers here, it returns whether the key was used. */
export function keyOnHistory(board: Board, event: KeyboardEvent): boolean {
  const key = event.key.toLowerCase();
  if (key !== 'z' && key !== 'y') return false;
  board[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
  return true;
}

export function keyOnPages(board: Board, { key }: KeyboardEvent): boolean {
  if (key !== 'PageUp' && key !== 'PageDown') return false;
  const { pages, page } = board;
  board.goTo((pages[pages.indexOf(page) + (key === 'PageUp' ? -1 : 1)] ?? page).id);
  return true;
}

export class MapKeys {
  /** The point that the arrow keys move, for drawing and picking without a pointer. */
  cursor: Point | undefined;
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  onTarget({ grip, isToken, prepare }: Target, event: KeyboardEvent): boolean {
    const host = this.#host;
    const key = event.key.toLowerCase();
    const [twist, knob] = [TWISTS.get(key), knobOf(event.target as Element)];
    const by = isToken ? host.nudge(event) : this.#fineNudge(event);
    if (key === 'delete' || key === 'backspace') {
      prepare('remove');
      grip.remove();
    } else if (key === 'p') {
      prepare('next-knob');
      host.focusKnob((knob ?? -1) + 1);
    } else if (twist) {
      prepare('reshape');
      grip.twist?.(twist);
    } else if (by) {
      prepare(knob === undefined ? 'move' : 'reshape');
      const to = host.goTo(shifted(knob === undefined ? grip.middle : grip.knobs[knob].at, ORIGIN, by));
      // Less than a step, or an end could never leave the one that it has snapped to.
      const reach = Math.min(host.reach(), 0.9 * distance(ORIGIN, by));
      if (knob === undefined) grip.move(to, reach);
      else grip.moveKnob(knob, to, reach);
    } else return false;
    return true;
  }

  onCursor(event: KeyboardEvent): boolean {
    const by = this.#fineNudge(event);
    const presses = event.key === 'Enter' || event.key === ' ';
    if (!by && !presses) return false;
    const at = this.#host.goTo(shifted(this.cursor ?? this.#host.centre(), ORIGIN, by ?? ORIGIN));
    if (presses && !event.repeat) this.#host.press(at);
    this.cursor = at;
    return true;
  }

  #fineNudge(event: KeyboardEvent): Point | undefined {
    return this.#host.nudge(event, (event.shiftKey ? LONG_STEP : FINE_STEP) * this.#host.pixel());
  }
}
