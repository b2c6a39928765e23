import { element } from './dom.js';

export interface MessageOptions {
  /** A passing message answers the last thing that the player did, and goes away by itself. */
  readonly kind?: 'note' | 'warning' | 'error' | 'passing';
  readonly buttons?: readonly { readonly label: string; readonly act: () => void }[];
}

const PASSING_MS = 12_000;

export const messages = element('section', { className: 'messages', ariaLabel: 'Messages' });

/** Shows a message at the top of the screen until it is dismissed. It takes the place of an equal one. */
export function say(text: string, { kind = 'note', buttons = [] }: MessageOptions = {}): HTMLElement {
  const choices = buttons.map(({ label, act }) => element('button', { onclick: act }, label));
  const message = element(
    'div',
    { className: `message ${kind}`, role: kind === 'warning' || kind === 'error' ? 'alert' : 'status' },
    element('div', {}, element('p', {}, text), element('div', { className: 'row' }, ...choices)),
    element('button', { className: 'dismiss', ariaLabel: 'Dismiss', onclick: () => message.remove() }, '×'),
  );
  for (const other of [...messages.children]) if (other.querySelector('p')?.textContent === text) other.remove();
  clearPassing();
  if (kind === 'passing') setTimeout(() => message.matches(':focus-within') || message.remove(), PASSING_MS);
  messages.append(message);
  // The list scrolls when it is long, and the new message must not lie below its edge.
  if (kind !== 'passing') messages.scrollTop = message.offsetTop;
  return message;
}

export const clearMessages = (): void => messages.replaceChildren();

export const clearPassing = (): void => messages.querySelector('.passing')?.remove();

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const sayError = (error: unknown): void => {
  say(reasonOf(error), { kind: 'error' });
};
