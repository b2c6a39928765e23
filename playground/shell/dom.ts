/** An element with properties and children. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element that the page is known to have. */
export function find<Found extends Element = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Wires a button whose action must not happen twice by accident. A double click, or a held key, is one press. */
export function onPress(button: HTMLElement, act: () => void): void {
  button.addEventListener('click', ({ detail }) => detail > 1 || act());
  button.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
