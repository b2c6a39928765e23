// The bar with what can be set of the picked wall, door, lamp or mark.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { ref } from 'lit/directives/ref.js';
import type { Board } from '../../board/board.js';
import { MAX_MARK_TEXT } from '../../board/marks.js';
import { INTERNALS } from '../../core/internals.js';
import { parseColour } from '../../draw/colour.js';
import { colourIn } from '../../draw/grid/looks.js';
import { palettes } from '../../draw/theme.js';
import { type CheckedWall, checkWall } from '../../vector/level.js';
import type { Picked } from './aim.js';
import { findWall } from './grips.js';
import type { BoardLabels } from './labels.js';

interface Actions {
  pick(picked: Picked): void;
  remove(): void;
  /** Makes an edit part of one step that lasts while a field is being typed in. */
  type(edit: () => void): void;
  /** Ends that step. With `keep` false its edits are taken back. */
  typed(keep: boolean): void;
  /** Gives the keyboard back to the map. With `keep` false, text that was only just placed is removed. */
  leave(keep: boolean): void;
  coloured(colour: string): void;
}

const typedIn = (event: Event) => (event.target as HTMLInputElement).value;

const toggle = (label: string, on: boolean, act: () => void) =>
  html`<button aria-pressed=${on} @click=${act}>${label}</button>`;

function hexOf(colour: string): string {
  const rgb = parseColour(colourIn(palettes.dark, colour)) ?? [255, 255, 255];
  return `#${rgb.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

const wallKind = ({ blocksFrom, terrain, blocksSight, blocksMovement }: CheckedWall) =>
  blocksFrom ? 'one-sided' : terrain ? 'terrain' : !blocksSight ? 'window' : blocksMovement ? 'wall' : 'curtain';

export function inspector(board: Board, picked: Picked, text: BoardLabels, actions: Actions): unknown {
  const bar = (name: string, ...controls: unknown[]) => html`
    <div class="inspector" part="inspector" role="group" aria-label=${name}>
      <span>${name}</span>${controls}<button @click=${actions.remove}>${text.remove}</button>
    </div>`;
  const colourField = (colour: string, set: (colour: string) => void) =>
    html`<input type="color" aria-label=${text.colour} .value=${live(hexOf(colour))}
      @input=${(event: Event) => actions.type(() => set(typedIn(event)))} @change=${() => actions.typed(true)} />`;

  if (picked.type === 'wall') {
    const { wall } = picked;
    const turn = () => board.batch(() => actions.pick(turnRound(board, wall)));
    return bar(
      text[wallKind(wall)],
      wall.blocksFrom ? html`<button @click=${turn}>${text.otherSide}</button>` : nothing,
    );
  }
  const { id } = picked;
  const find = <T extends { id: string }>(items: readonly T[] = []) => items.find((item) => item.id === id);
  const door = picked.type === 'door' && find(board.level.doors);
  if (door) {
    if (door.kind !== 'door') return bar(text[door.kind]);
    const locked = board.state(id) === 'locked';
    return bar(
      text.door,
      toggle(text.lock, locked, () => board.setState(id, locked ? 'closed' : 'locked')),
      toggle(text.secret, door.secret, () => board.updateDoor(id, { secret: !door.secret })),
    );
  }
  const light = picked.type === 'light' && find(board.level.lights);
  if (light)
    return bar(
      text.lamp,
      colourField(light.colour ?? 'torch', (colour) => board.setLight({ ...light, colour })),
    );

  const mark = picked.type === 'mark' && find(board.page.marks);
  if (!mark) return nothing;
  const write = (event: Event) => {
    const words = typedIn(event).trim() ? typedIn(event) : undefined;
    // Text cannot be empty, so it says what it did before until there is more.
    if (words === undefined && mark.kind === 'text') actions.typed(false);
    else actions.type(() => board.updateMark(id, { text: words }));
  };
  const key = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    actions.typed(event.key === 'Enter');
    actions.leave(event.key === 'Enter');
  };
  // Left alone while it is being typed in.
  const fill = (field?: Element) =>
    field && !field.matches(':focus') && Object.assign(field, { value: mark.text ?? '' });
  const recolour = (colour: string) => {
    board.updateMark(id, { colour });
    actions.coloured(colour);
  };
  return bar(
    text[mark.kind],
    html`<input type="text" aria-label=${text.words} placeholder=${text.words} maxlength=${MAX_MARK_TEXT} ${ref(fill)}
      @input=${write} @keydown=${key} />`,
    colourField(mark.colour ?? 'text', recolour),
  );
}

function turnRound(board: Board, wall: CheckedWall): Picked {
  const { editor, plan, build } = board[INTERNALS];
  const turned = checkWall({ ...wall, blocksFrom: wall.blocksFrom === 'left' ? 'right' : 'left' }, 'A wall');
  build(editor.replaceWalls(plan.edits, [wall], [turned]));
  return { type: 'wall', wall: findWall(board, turned) as CheckedWall };
}
