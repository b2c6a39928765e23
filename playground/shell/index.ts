import { FoglineError } from 'fogline';
import type { Level, LoadOptions } from 'fogline/formats';
import { labelOf, showChoices } from './choices.js';
import { addressOf, isPlan, type MapSource, onDroppedFiles, sourceInAddress } from './files.js';
import { showHeader } from './header.js';
import { keyOfMap, oldKeysOfMap } from './keys.js';
import { clearMessages, reasonOf, say } from './messages.js';
import { type Lacking, supplies, withFiles } from './missing.js';
import { Picker } from './picker.js';
import { withoutOptions } from './reader-words.js';
import { warnAgain } from './store.js';
import { readMapOrTranscript } from './transcript.js';

export { download, element, find, onPress } from './dom.js';
export { idOfLevel, keyFor } from './keys.js';
export { clearMessages, say, sayError } from './messages.js';
export { keep, recall } from './store.js';
export { hasWork, type Place, Work } from './work.js';
export { isLarge } from './world-size.js';

/** A map that the user opened. */
export interface OpenedMap<Kind extends Level['kind']> {
  readonly level: Extract<Level, { kind: Kind }>;
  readonly name: string;
  /** The same however this map is opened, so that work on it can be kept under this key. */
  readonly key: string;
  /** The keys under which Fogline 0.1 may have kept such work. */
  readonly oldKeys: readonly string[];
  /** The text that the level was mapped from, if the file is a text adventure's transcript. */
  readonly transcript?: string;
  /** How it was read. */
  readonly options: LoadOptions;
  /** Reads it again with some other options. */
  reopen(options: LoadOptions): void;
}

export interface Page<Kind extends Level['kind']> {
  /** One line that says what to try. */
  readonly hint?: string;
  /** The kind of level that this page shows. Any other goes to its own page. */
  readonly kind?: Kind;
  /** Shows a map, or the page's own demo if there is none. It is called again for each map that is opened. */
  show?(map?: OpenedMap<Kind>): void | Promise<void>;
  /** Takes a saved plan. Any other page hands it to the Board. */
  openPlan?(file: File): Promise<void>;
}

const PAGES = { grid: 'dungeon.html', rooms: 'manor.html', vector: 'board.html' };

/** What was chosen for one map, which means nothing in another. */
const UNCHOSEN = { level: undefined, walls: undefined, kinds: undefined };
const MISSING_PICTURE = /pictures are missing/;

const explain = (error: unknown) => withoutOptions(reasonOf(error)) || 'The map cannot be read as this address asks.';
const refuse = (error: unknown) => void say(explain(error), { kind: 'error' });

/** Goes to the page that shows a file. There is no address if the file could not be stored. */
function handOver(page: string, address: string | undefined): void {
  if (!address) throw new Error(`Go to ${page} and open the map there.`);
  location[document.body.dataset.ready === undefined ? 'replace' : 'assign'](address);
}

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
  let lacking: Lacking | undefined;

  const addFiles = (files: Promise<File[]>) =>
    files.then((added) => lacking && open(withFiles(lacking, added))).catch(refuse);
  const addButtons = [
    { label: 'Add files', act: new Picker('more-files', addFiles).open },
    { label: 'Add a folder', act: new Picker('more-folder', addFiles, { folder: true }).open },
  ];

  /** Returns whether the map was shown. One that fails leaves the page as it was, unless `otherwise` can be shown. */
  async function open(source: MapSource, otherwise?: MapSource): Promise<boolean> {
    latest = source;
    lacking = undefined;
    const reopen = (options: LoadOptions) => open({ ...source, options: { ...source.options, ...options } });
    const choose = (options: LoadOptions) => () => reopen(options);
    try {
      const report = await readMapOrTranscript(source);
      const { level, files } = report;
      if (source !== latest) return true;
      clearMessages();
      warnAgain();
      const [address, key, oldKeys] = await Promise.all([
        addressOf(source, PAGES[level.kind]),
        keyOfMap(source, report),
        oldKeysOfMap(source, report),
      ]);
      if (source !== latest) return true;
      if (level.kind !== page.kind) {
        handOver(PAGES[level.kind], address);
        return true;
      }
      const map = { name: files[0], key, oldKeys, transcript: report.transcript, options: source.options, reopen };
      await page.show?.({ ...map, level: level as OpenedMap<Kind>['level'] });
      if (source !== latest) return true;
      history.replaceState(null, '', address ?? location.pathname);
      showChoices(report, source.options, (changed) => change(source, changed));
      const notes = level.notes.map(withoutOptions).filter(Boolean);
      const text = level.notes.filter((note) => MISSING_PICTURE.test(note)).join(' ');
      if (text) lacking = { source, name: files[0], text };
      const summary = [`Opened ${files[0]}.`, ...notes].join(' ');
      if (notes.length) say(summary, { buttons: text ? addButtons : [] }).classList.add('opened');
      return true;
    } catch (error) {
      if (source !== latest) return true;
      if (otherwise) return open(otherwise);
      clearMessages();
      if (error instanceof FoglineError && error.code === 'missing-file') {
        const name = source.files.length === 1 ? source.files[0].name : source.options.file;
        lacking = { source, name, text: error.message };
        say(explain(error), { kind: 'warning', buttons: addButtons });
      } else if (error instanceof FoglineError && error.choices?.length) {
        const buttons = error.choices.map((choice) => ({ label: labelOf(choice), act: choose(choice.options) }));
        // The lines after the first list the choices, which the buttons do here.
        say(explain(error.message.split('\n')[0]), { kind: 'warning', buttons }).classList.add('asking');
      } else refuse(error);
      return false;
    }
  }

  function change(source: MapSource, changed: LoadOptions): void {
    const anew = { ...source, options: { ...source.options, ...UNCHOSEN, ...changed } };
    // The walls of one level most often fit the next, but need not.
    if ('file' in changed) void open(anew);
    else void open({ ...source, options: { ...source.options, ...changed } }, 'level' in changed ? anew : undefined);
  }

  async function take(given: readonly File[] | Promise<readonly File[]>): Promise<void> {
    try {
      const files = await given;
      const source = { from: 'dropped', files, options: {} } as const;
      if (lacking && supplies(files, lacking)) await open(withFiles(lacking, files));
      else if (!(await isPlan(files))) await open(source);
      else if (page.openPlan) await page.openPlan(files[0]);
      else handOver(PAGES.vector, await addressOf(source, PAGES.vector));
    } catch (error) {
      refuse(error);
    }
  }

  showHeader(page.hint, take);
  onDroppedFiles(take);
  const source = await sourceInAddress().catch(refuse);
  if (source && page.openPlan && (await isPlan(source.files))) {
    // Out of the address, or a reload would open the plan again, over the work done on it since.
    history.replaceState(null, '', location.pathname);
    await page.show?.();
    await take(source.files);
  } else if (!source || !(await open(source))) await page.show?.();
  document.body.dataset.ready = '';
}
