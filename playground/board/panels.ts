import type { AgentChanges, Board, BoardStep, Point } from 'fogline';
import type { FogBoard } from 'fogline/elements';
import { element, find } from '../shell/index.js';

type Current = () => Board;

export const button = (id: string) => find<HTMLButtonElement>(`#${id}`);
const input = (id: string) => find<HTMLInputElement>(`#${id}`);

/** Leaves a field alone while it is being typed in. */
function fill(field: HTMLInputElement, value: string | number): void {
  if (field.type !== 'text' || field !== document.activeElement) field.value = String(value);
}

/** Applies each keystroke or slide at once, and makes them one step of undo. */
function edits(field: HTMLInputElement, current: Current, apply: (value: string) => void): void {
  let step: BoardStep | undefined;
  field.oninput = () => {
    step ??= current().beginStep();
    apply(field.value);
  };
  field.onchange = field.onblur = () => {
    step?.end();
    step = undefined;
  };
}

/** Wires the list of pages, and returns what redraws it. */
export function pagesPanel(current: Current): () => void {
  const index = () => current().pages.indexOf(current().page);
  const move = (by: number) => () => current().movePage(current().page.id, index() + by);
  button('add-page').onclick = () => current().addPage();
  button('copy-page').onclick = () => current().copyPage();
  button('remove-page').onclick = () => current().removePage(current().page.id);
  button('page-up').onclick = move(-1);
  button('page-down').onclick = move(1);
  button('next').onclick = () => current().goTo(current().pages[(index() + 1) % current().pages.length].id);
  edits(input('page-name'), current, (name) => name.trim() && current().renamePage(current().page.id, name));

  const list = find('#pages');
  return () => {
    const { pages, page } = current();
    // The rows are reused, so that the one that was pressed keeps the focus.
    while (list.children.length > pages.length) list.lastElementChild?.remove();
    while (list.children.length < pages.length) list.append(element('li', {}, element('button')));
    for (const [row, entry] of list.querySelectorAll('button').entries()) {
      entry.textContent = `${row + 1}. ${pages[row].name}`;
      entry.ariaCurrent = pages[row] === page ? 'step' : null;
      entry.onclick = () => current().goTo(pages[row].id);
    }
    fill(input('page-name'), page.name);
    button('page-up').disabled = page === pages[0];
    button('page-down').disabled = page === pages.at(-1);
    button('remove-page').disabled = button('next').disabled = pages.length === 1;
    button('next').textContent = pages.length > 1 && page === pages.at(-1) ? 'First page' : 'Next page';
  };
}

const DEGREE = Math.PI / 180;

/** Wires the panel of the selected agent or piece, and returns what redraws it. */
export function selectionPanel(current: Current, map: FogBoard): () => void {
  const longest = () => Math.ceil(Math.hypot(current().level.width, current().level.height));
  const field = (id: string, changes: (value: string) => AgentChanges) =>
    edits(input(id), current, (value) => map.selected && current().updateAgent(map.selected.id, changes(value)));
  field('name', (name) => ({ name: name.trim() ? name : undefined }));
  field('facing', (value) => ({ facing: +value * DEGREE }));
  field('angle', (value) => ({ angle: +value < 360 ? +value * DEGREE : undefined }));
  field('range', (value) => ({ sightRadius: +value < longest() ? +value : undefined }));
  button('remove').onclick = () => {
    if (map.selected) current()[map.selected.type === 'agent' ? 'removeAgent' : 'removePiece'](map.selected.id);
  };

  return () => {
    const selected = map.isConnected ? map.selected : undefined;
    const agent = current().page.agents.find(({ id }) => selected?.type === 'agent' && id === selected.id);
    find('#selection').hidden = !selected;
    find('#agent').hidden = !agent;
    button('remove').textContent = selected ? `Remove ${agent?.name ?? selected.id}` : '';
    if (!agent) return;
    input('range').max = String(longest());
    fill(input('name'), agent.name ?? agent.id);
    fill(input('facing'), ((((agent.facing ?? 0) / DEGREE) % 360) + 360) % 360);
    fill(input('angle'), (agent.angle ?? 2 * Math.PI) / DEGREE);
    fill(input('range'), agent.sightRadius ?? longest());
  };
}

/** Adds a piece of this kind, or an agent of this side, near the middle of what is shown, and selects it. */
export function add(what: string, board: Board, map: FogBoard): void {
  const { width, height } = board.level;
  const taken = new Set(board.pages.flatMap(({ agents, pieces }) => [...agents, ...pieces].map(({ id }) => id)));
  let number = 1;
  while (taken.has(`${what}-${number}`)) number++;
  const id = `${what}-${number}`;
  // Each lands a little apart from the last, so that none hides another.
  const [unit, turn] = [Math.max(1, Math.max(width, height) / 100), taken.size * 2.4];
  const x = Math.min(Math.max(map.centre.x + 2 * unit * Math.cos(turn), 0), width);
  const y = Math.min(Math.max(map.centre.y + 2 * unit * Math.sin(turn), 0), height);
  const across = (...steps: number[]): Point[] => steps.map((step) => ({ x: x + step * unit, y }));
  const isPiece = what === 'smoke' || what === 'smoke-wall' || what === 'barrier';
  if (what === 'smoke') board.addPiece({ id, kind: what, x, y, radius: 1.5 * unit });
  else if (what === 'smoke-wall') board.addPiece({ id, kind: what, points: across(-3, 0, 3) });
  else if (what === 'barrier') board.addPiece({ id, kind: what, points: across(-2.25, -0.75, 0.75, 2.25) });
  else board.addAgent({ id, owner: what, x, y, facing: -90 * DEGREE, angle: 90 * DEGREE, radius: 0.35 });
  map.selected = { type: isPiece ? 'piece' : 'agent', id };
}
