// The ways in which the open map can be read, which stay on the page with the present one marked.
import type { ErrorChoice } from 'fogline';
import type { LevelReport, LoadOptions } from 'fogline/formats';
import { element } from './dom.js';

type Option = 'file' | 'level' | 'walls' | 'kinds';

interface Choice {
  readonly label: string;
  readonly value: LoadOptions[Option];
}

export const choiceBar = element('section', { className: 'choices', ariaLabel: 'How the map is read', hidden: true });

export const labelOf = ({ label, cells }: ErrorChoice): string =>
  cells ? `${label} (${cells.toLocaleString('en')} ${cells === 1 ? 'cell' : 'cells'})` : label;

const sameValue = (a: unknown, b: unknown) => JSON.stringify([a].flat()) === JSON.stringify([b].flat());

/** The name of the folder that was opened is the same for every map in it. */
function withoutFolder(maps: readonly Choice[]): readonly Choice[] {
  const folder = /^[^/]*\//.exec(maps[0]?.label ?? '')?.[0] ?? '';
  if (!maps.every(({ label }) => label.startsWith(folder))) return maps;
  return maps.map(({ label, value }) => ({ label: label.slice(folder.length), value }));
}

/** `choose` reads the map again with these options changed. */
export function showChoices(report: LevelReport, options: LoadOptions, choose: (changed: LoadOptions) => void): void {
  const { files, levels, choices = [] } = report;
  const offered = (option: Option): Choice[] =>
    choices.flatMap((each) => (option in each.options ? { label: labelOf(each), value: each.options[option] } : []));

  function group(name: string, option: Option, list: readonly Choice[], present: unknown): HTMLElement[] {
    if (list.length < 2) return [];
    // The command line or the address may have named what the map does not offer.
    const isListed = list.some(({ value }) => sameValue(value, present));
    const own = isListed ? [] : [{ label: [present].flat().join(', '), value: present as Choice['value'] }];
    const buttons = [...own, ...list].map(({ label, value }) => {
      const ariaPressed = String(sameValue(value, present));
      return element('button', { className: 'choice', ariaPressed, onclick: () => choose({ [option]: value }) }, label);
    });
    const row = element('div', {}, ...buttons);
    return [element('div', { role: 'group', ariaLabel: name }, element('span', { className: 'muted' }, name), row)];
  }

  const levelChoices = levels.map((level) => ({ label: level, value: level }));
  // A drawing never marks its own walls.
  const asMarked = report.level.kind === 'vector' ? [] : [{ label: 'As marked', value: undefined }];
  const focused = choiceBar.querySelector(':focus')?.closest('[role=group]')?.ariaLabel;
  choiceBar.replaceChildren(
    ...group('Map', 'file', withoutFolder(offered('file')), files[0]),
    ...group('Level', 'level', levelChoices, options.level ?? levels[0]),
    ...group('Walls', 'walls', [...asMarked, ...offered('walls')], options.walls),
    ...group('Water', 'kinds', [{ label: 'None', value: undefined }, ...offered('kinds')], options.kinds),
  );
  choiceBar.hidden = choiceBar.childElementCount === 0;
  for (const button of choiceBar.querySelectorAll<HTMLElement>('[aria-pressed=true]')) {
    const row = button.parentElement as HTMLElement;
    row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
    if (row.parentElement?.ariaLabel === focused) button.focus({ preventScroll: true });
  }
}
