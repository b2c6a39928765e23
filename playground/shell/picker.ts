import { element } from './dom.js';
import { filesOfPickedFolder } from './folders.js';

/** The browser's dialog for choosing files, or a folder. */
export class Picker {
  readonly open: () => void;

  constructor(id: string, take: (files: Promise<File[]>) => void, { folder = false } = {}) {
    const input = element('input', { type: 'file', multiple: true, hidden: true, id, webkitdirectory: folder });
    input.onchange = () => {
      const files = [...(input.files ?? [])];
      input.value = '';
      if (files.length) take(folder ? filesOfPickedFolder(files) : Promise.resolve(files));
    };
    document.body.append(input);
    this.open = () => input.click();
  }
}
