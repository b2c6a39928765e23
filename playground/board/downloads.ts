import { boardToPng, boardToSvg, saveBoard, vectorToPng, vectorToSvg } from 'fogline';
import type { FogWallMap } from 'fogline/elements';
import { download, find, say, sayError } from '../shell/index.js';
import { seenPart, toUvtt } from './exports.js';
import { button, type Current, input } from './fields.js';
import { looksOf } from './looks.js';

/** Wires the buttons that make files. While `fogged` has a view, pictures are of that. */
export function wireDownloads(current: Current, mapName: () => string, fogged: FogWallMap): void {
  /** The options that make an export look like the screen. */
  function look() {
    const light = document.documentElement.dataset.theme === 'light' && !current().level.picture;
    const looks = looksOf(current(), (name) => getComputedStyle(find('#map')).getPropertyValue(`--fog-${name}`));
    return { flipped: !!fogged.flipped, theme: light ? 'light' : 'dark', looks } as const;
  }
  const pictureName = (extension: string) => `${mapName()}-${current().pages.indexOf(current().page) + 1}.${extension}`;

  const makers = {
    async save() {
      download(new Blob([saveBoard(current())], { type: 'application/json' }), `${mapName()}.board.json`);
    },
    async svg() {
      const [{ view, picture }, name] = [fogged, pictureName('svg')];
      const seen = view && picture && (await seenPart(view, picture));
      const svg = view ? vectorToSvg(view, { ...look(), picture: seen }) : boardToSvg(current(), look());
      download(new Blob([svg], { type: 'image/svg+xml' }), name);
    },
    async png() {
      const [{ view, picture }, name] = [fogged, pictureName('png')];
      download(await (view ? vectorToPng(view, { ...look(), picture }) : boardToPng(current(), look())), name);
    },
    async uvtt() {
      if (!input('cells').reportValidity()) return;
      const name = `${mapName()}.uvtt`;
      const { text, notes } = await toUvtt(current().level, input('cells').valueAsNumber);
      download(new Blob([text]), name);
      if (notes.length > 0) say([`Saved ${name}.`, ...notes].join(' '));
    },
  };
  for (const [id, make] of Object.entries(makers)) button(id).onclick = () => make().catch(sayError);
}
