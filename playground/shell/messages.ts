import { element } from './dom.js';

export interface MessageOptions {
  readonly kind?: 'note' | 'warning' | 'error';
  readonly buttons?: readonly { readonly label: string; readonly act: () => void }[];
}

export const messages = element('section', { className: 'messages', ariaLabel: 'Messages' });

/** Shows a message under the header until it is dismissed. */
export function say(text: string, { kind = 'note', buttons = [] }: MessageOptions = {}): HTMLElement {
  const choices = buttons.map(({ label, act }) => element('button', { onclick: act }, label));
  const message = element(
    'div',
    { className: `message ${kind}`, role: kind === 'note' ? 'status' : 'alert' },
    element('div', {}, element('p', {}, text), element('div', { className: 'row' }, ...choices)),
    element('button', { className: 'dismiss', ariaLabel: 'Dismiss', onclick: () => message.remove() }, '×'),
  );
  return messages.appendChild(message);
}

export const sayError = (error: unknown): void => {
  say(error instanceof Error ? error.message : String(error), { kind: 'error' });
};
