import { parseGrid } from '../../grid/parse.js';
import type { Reader } from '../reader.js';
import type { GridReadOptions } from './options.js';

/** The last resort: any text that is neither JSON nor XML. */
export const drawnReader: Reader<GridReadOptions> = {
  format: 'drawn text',
  options: ['legend', 'tiles'],
  detect: (file) => !file.json() && !file.xml() && !file.text.includes('\0'),
  read: (file, { legend, tiles }) => parseGrid(file.text, { legend, tiles }),
};
