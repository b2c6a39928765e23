import { applyTheme } from 'fogline/elements';
import { choiceBar } from './choices.js';
import { element } from './dom.js';
import { messages } from './messages.js';
import { Picker } from './picker.js';

const DEMOS = ['Dungeon', 'Manor', 'Board', 'Frontier'];
const THEME_KEY = 'fogline-theme';

/** Puts the header, the hint and the place for messages at the top of the page. */
export function showHeader(hint: string | undefined, onFiles: (files: Promise<File[]>) => void): void {
  const links = DEMOS.map((name) => {
    const href = `${name.toLowerCase()}.html`;
    return element('a', { href, ariaCurrent: location.pathname.endsWith(`/${href}`) ? 'page' : null }, name);
  });
  const [files, folder] = [new Picker('map-files', onFiles), new Picker('map-folder', onFiles, { folder: true })];
  const bar = element(
    'div',
    { className: 'bar' },
    element(
      'a',
      { className: 'brand', href: 'index.html' },
      element('img', { src: 'favicon.svg', alt: '' }),
      'Fogline',
    ),
    element('nav', { ariaLabel: 'Demos' }, ...links),
    element(
      'div',
      { className: 'open' },
      element('button', { onclick: files.open }, 'Open a map'),
      element('button', { onclick: folder.open, ariaLabel: 'Open a folder' }, 'Folder'),
    ),
    themeSwitch(),
  );
  const header = element('header', { className: 'shell' }, bar);
  if (hint) header.append(element('p', { className: 'hint' }, hint));
  header.append(choiceBar);
  document.body.prepend(header, messages);
}

function themeSwitch(): HTMLElement {
  const root = document.documentElement;
  const button = element('button', { id: 'theme' });
  const show = (theme: 'dark' | 'light') => {
    applyTheme(root, theme);
    root.dataset.theme = root.style.colorScheme = theme;
    button.textContent = theme === 'dark' ? 'Light' : 'Dark';
    button.ariaLabel = `${button.textContent} theme`;
  };
  button.onclick = () => {
    const theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
    show(theme);
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
  };
  show(withStorage((storage) => storage.getItem(THEME_KEY)) === 'light' ? 'light' : 'dark');
  return button;
}

/** Storage may be forbidden, and a theme is not worth a warning. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
