// The game master's panel: the dark, and what each side knows.
import type { Board } from 'fogline';
import type { FogBoard } from 'fogline/elements';
import { element, find, say } from '../shell/index.js';
import { button, type Current, input, offer } from './fields.js';

export const sidesOf = ({ pages }: Board): string[] => [
  ...new Set(pages.flatMap(({ agents }) => agents.flatMap(({ owner }) => owner ?? []))),
];

const AREA_TOOLS = ['reveal', 'forget'] as const;

/** Wires the panel, and returns what redraws it. `showPlanner` leaves any side's fog. */
export function sidesPanel(current: Current, planner: FogBoard, showPlanner: () => void): () => void {
  const chosen = find<HTMLSelectElement>('#side');
  const shares = find('#shares');
  /** What an area that is drawn will do. */
  let wanted: (typeof AREA_TOOLS)[number] | undefined;

  input('dark').onchange = () => current().configure({ dark: input('dark').checked });
  chosen.onchange = redraw;
  for (const name of AREA_TOOLS) {
    button(name).onclick = () => {
      wanted = wanted === name ? undefined : name;
      planner.tool = wanted && 'area';
      showPlanner();
      if (wanted) void planner.updateComplete.then(() => planner.focus());
    };
  }
  button('forget-all').onclick = () => {
    const side = chosen.value;
    current().forget(side);
    // After the change has been kept, which clears such messages.
    queueMicrotask(() =>
      say(`${side} now knows only what is in sight. Undo brings the rest back.`, { kind: 'passing' }),
    );
  };
  planner.addEventListener('fog-board-tool', redraw);
  planner.addEventListener('fog-board-area', ({ detail: { area } }) => {
    if (wanted && area.width > 0 && area.height > 0) current()[wanted](chosen.value, area);
  });

  function redraw(): void {
    const board = current();
    const sides = sidesOf(board);
    offer(
      chosen,
      sides.map((side) => [side, side]),
    );
    if (planner.tool === 'area' && sides.length === 0) planner.tool = undefined;
    if (planner.tool !== 'area') wanted = undefined;
    planner.fogOf = wanted && chosen.value;
    input('dark').checked = board.options.dark;
    find('#knowledge').hidden = sides.length === 0;
    for (const name of AREA_TOOLS) button(name).ariaPressed = String(name === wanted);

    // The rows are reused, so that the one that was pressed keeps the focus.
    const others = sides.filter((side) => side !== chosen.value);
    while (shares.children.length > others.length) shares.lastElementChild?.remove();
    while (shares.children.length < others.length) {
      shares.append(element('label', { className: 'check' }, element('input', { type: 'checkbox' }), element('span')));
    }
    for (const [row, box] of shares.querySelectorAll('input').entries()) {
      const [from, to] = [others[row], chosen.value];
      (box.nextElementSibling as Element).textContent = `${to} sees what ${from} sees`;
      box.checked = board.isSharing(from, to);
      box.onchange = () => board[box.checked ? 'share' : 'unshare'](from, to);
    }
  }
  return redraw;
}
