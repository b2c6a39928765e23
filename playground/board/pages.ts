import { element, find } from '../shell/index.js';
import { button, type Current, edits, fill, input } from './fields.js';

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
  const nameField = input('page-name');
  edits(nameField, current, (name, takeBack) => {
    // A page needs a name, so with none typed it has the one from before.
    if (name.trim()) current().renamePage(current().page.id, name);
    else takeBack();
  });
  nameField.addEventListener('blur', () => fill(nameField, current().page.name));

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
    fill(nameField, page.name);
    nameField.placeholder = page.name;
    button('page-up').disabled = page === pages[0];
    button('page-down').disabled = page === pages.at(-1);
    button('remove-page').disabled = button('next').disabled = pages.length === 1;
    button('next').textContent = pages.length > 1 && page === pages.at(-1) ? 'First page' : 'Next page';
  };
}
