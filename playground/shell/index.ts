import { FoglineError } from 'fogline';
import { inspectLevel, type Level, type LoadOptions } from 'fogline/formats';
import { addressOf, fingerprint, type MapSource, onDroppedFiles, sourceInAddress } from './files.js';
import { showHeader } from './header.js';
import { messages, say, sayError } from './messages.js';

export { element, find } from './dom.js';
export { say, sayError } from './messages.js';
export { openSavedGame, type SavedGame } from './saved-game.js';
export { keep, recall } from './store.js';

/** A map that the user opened. */
export interface OpenedMap<Kind extends Level['kind']> {
  readonly level: Extract<Level, { kind: Kind }>;
  readonly name: string;
  /** The same whenever this map is opened again, so that work on it can be kept under this key. */
  readonly key: string;
}

export interface Page<Kind extends Level['kind']> {
  /** One line that says what to try. */
  readonly hint?: string;
  /** The kind of level that this page shows. Any other goes to its own page. */
  readonly kind?: Kind;
  /** Shows a map, or the page's own demo if there is none. It is called again for each map that is opened. */
  show?(map?: OpenedMap<Kind>): void | Promise<void>;
  /** Offered dropped files first. Returns true if they are the page's own, such as a saved game. */
  claim?(files: readonly File[]): Promise<boolean>;
}

const PAGES = { grid: 'dungeon.html', rooms: 'manor.html', vector: 'board.html' };

/**
 * Gives a page its header, and opens served, dropped and picked maps. The page links shell/shell.css and has a `<main>`;
 * see dungeon.html. `<body data-ready>` is set once the first map is shown.
 *
 * ```ts
 * await startPage({ kind: 'rooms', hint: 'Type "go north".', show: (map) => play(map?.level ?? manor) });
 * ```
 */
export async function startPage<Kind extends Level['kind']>(page: Page<Kind>): Promise<void> {
  let latest: MapSource | undefined;

  /** Returns whether the map was shown. One that fails leaves the page as it was. */
  async function open(source: MapSource): Promise<boolean> {
    latest = source;
    const choose = (options: LoadOptions) => () => open({ ...source, options: { ...source.options, ...options } });
    try {
      const { level, files, levels } = await inspectLevel(source.files, source.options);
      const key = await fingerprint(source);
      if (source !== latest) return true;
      messages.replaceChildren();
      const address = await addressOf(source, PAGES[level.kind]);
      if (level.kind !== page.kind) {
        if (!address) throw new Error(`Go to ${PAGES[level.kind]} and open the map there.`);
        location[document.body.dataset.ready === undefined ? 'replace' : 'assign'](address);
        return true;
      }
      await page.show?.({ level: level as OpenedMap<Kind>['level'], name: files[0], key });
      history.replaceState(null, '', address ?? location.pathname);
      // Walls that were chosen for one level may mean nothing in another.
      const buttons =
        levels.length > 1 ? levels.map((label) => ({ label, act: choose({ level: label, walls: undefined }) })) : [];
      if (level.notes.length || buttons.length) say([`Opened ${files[0]}.`, ...level.notes].join(' '), { buttons });
      return true;
    } catch (error) {
      if (source !== latest) return true;
      messages.replaceChildren();
      if (error instanceof FoglineError && error.choices?.length) {
        const buttons = error.choices.map(({ label, cells, options }) => ({
          label: cells === undefined ? label : `${label} (${cells.toLocaleString('en')} cells)`,
          act: choose(options),
        }));
        // The lines after the first list the choices, which the buttons do here.
        say(error.message.split('\n')[0], { kind: 'warning', buttons });
      } else sayError(error);
      return false;
    }
  }

  async function take(files: File[]): Promise<void> {
    try {
      if (!(await page.claim?.(files))) await open({ from: 'dropped', files, options: {} });
    } catch (error) {
      sayError(error);
    }
  }

  showHeader(page.hint, take);
  onDroppedFiles(take);
  const source = await sourceInAddress().catch(sayError);
  if (!source || !(await open(source))) await page.show?.();
  document.body.dataset.ready = '';
}
