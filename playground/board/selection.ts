import type { AgentChanges } from 'fogline';
import type { WallSelection } from 'fogline/elements';
import { find, sayError } from '../shell/index.js';
import { cellOf, DEGREE } from './add.js';
import { button, type Current, edits, fill, input } from './fields.js';
import { portraitOf, readPortrait, setPortrait } from './looks.js';

/** In cells. */
const FARTHEST_LIGHT = 20;

/** Wires the panel of the selected agent or piece, and returns what redraws it. */
export function selectionPanel(current: Current, map: () => HTMLElement & { selected?: WallSelection }): () => void {
  const agent = () => {
    const { selected } = map();
    return current().page.agents.find(({ id }) => selected?.type === 'agent' && id === selected.id);
  };
  const update = (changes: AgentChanges, id = agent()?.id) => id !== undefined && current().updateAgent(id, changes);
  const longest = () => Math.ceil(Math.hypot(current().level.width, current().level.height));
  const cell = () => cellOf(current().level);
  const field = (id: string, changes: (value: string) => AgentChanges) =>
    edits(input(id), current, (value) => update(changes(value)));
  field('name', (name) => ({ name: name.trim() ? name : undefined }));
  field('facing', (value) => ({ facing: +value * DEGREE }));
  field('angle', (value) => ({ angle: +value < 360 ? +value * DEGREE : undefined }));
  field('range', (value) => ({ sightRadius: +value < longest() ? +value : undefined }));
  for (const name of ['light', 'darkvision']) {
    input(name).max = String(FARTHEST_LIGHT);
    field(name, (value) => ({ [name]: +value * cell() || undefined }));
  }
  button('hidden').onclick = () => update({ hidden: agent()?.hidden ? undefined : true });

  const picker = input('portrait-file');
  button('portrait').onclick = () => {
    const chosen = agent();
    if (chosen && portraitOf(chosen)) setPortrait(current(), chosen.id, undefined);
    else picker.click();
  };
  picker.onchange = () => {
    const [board, id, file] = [current(), agent()?.id, picker.files?.[0]];
    if (id !== undefined && file) readPortrait(file).then((portrait) => setPortrait(board, id, portrait), sayError);
    picker.value = '';
  };
  button('remove').onclick = () => {
    const { selected } = map();
    if (selected) current()[selected.type === 'agent' ? 'removeAgent' : 'removePiece'](selected.id);
    map().focus({ preventScroll: true });
  };

  return () => {
    const [{ selected }, shown] = [map(), agent()];
    const piece = current().page.pieces.find(({ id }) => selected?.type === 'piece' && id === selected.id);
    find('#selection').hidden = !shown && !piece;
    for (const part of ['#agent', '#hidden', '#portrait']) find(part).hidden = !shown;
    button('remove').ariaLabel = `Remove ${shown?.name ?? selected?.id ?? ''}`;
    if (!shown) return;
    input('range').max = String(longest());
    fill(input('name'), shown.name ?? shown.id);
    fill(input('facing'), ((((shown.facing ?? 0) / DEGREE) % 360) + 360) % 360);
    fill(input('angle'), (shown.angle ?? 2 * Math.PI) / DEGREE);
    fill(input('range'), shown.sightRadius ?? longest());
    fill(input('light'), (shown.light ?? 0) / cell());
    fill(input('darkvision'), (shown.darkvision ?? 0) / cell());
    button('hidden').ariaPressed = String(!!shown.hidden);
    button('portrait').textContent = portraitOf(shown) ? 'No portrait' : 'Portrait';
  };
}
