import type { Board, BoardStep } from 'fogline';
import { find } from '../shell/index.js';

/** Gives the board that is open now. */
export type Current = () => Board;

export const button = (id: string) => find<HTMLButtonElement>(`#${id}`);
export const input = (id: string) => find<HTMLInputElement>(`#${id}`);

/** Leaves a field alone while it is being typed in. */
export function fill(field: HTMLInputElement, value: string | number): void {
  if (field.type !== 'text' || field !== document.activeElement) field.value = String(value);
}

/** Applies each keystroke or slide at once, and makes them one step of undo, which `takeBack` cancels. */
export function edits(field: HTMLInputElement, current: Current, apply: (value: string, takeBack: () => void) => void) {
  let step: BoardStep | undefined;
  const finish = (how: 'end' | 'cancel') => () => {
    step?.[how]();
    step = undefined;
  };
  field.oninput = () => {
    step ??= current().beginStep();
    apply(field.value, finish('cancel'));
  };
  field.onchange = field.onblur = finish('end');
}

/** Gives a list these choices, as values and their labels. One that has them already is left alone, as it may be open. */
export function offer(list: HTMLSelectElement, choices: readonly (readonly [string, string])[]): void {
  if (JSON.stringify(choices) === JSON.stringify([...list.options].map(({ value, text }) => [value, text]))) return;
  const { value } = list;
  list.replaceChildren(...choices.map(([each, label]) => new Option(label, each, false, each === value)));
}
