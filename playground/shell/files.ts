import type { LoadOptions } from 'fogline/formats';
import { filesOfDrop } from './folders.js';
import { idOfFiles } from './keys.js';
import { keep, recall } from './store.js';

/** A map's files and how to read them. */
export interface MapSource {
  readonly from: 'served' | 'dropped';
  readonly files: readonly File[];
  readonly options: LoadOptions;
}

async function get(path: string): Promise<Response> {
  const response = await fetch(path);
  if (response.ok) return response;
  throw new Error(response.status === 404 ? 'The server was started without a map.' : await response.text());
}

/** The map that the page's address names, if it names one. */
export async function sourceInAddress(): Promise<MapSource | undefined> {
  const query = new URLSearchParams(location.search);
  const from = query.get('open');
  const chosen: LoadOptions = JSON.parse(query.get('options') ?? '{}');
  if (from === 'served') {
    const { names, options }: { names: string[]; options: LoadOptions } = await (await get('served.json')).json();
    const fetchFile = async (name: string, index: number) =>
      new File([await (await get(`served/${index}`)).blob()], name);
    return { from, files: await Promise.all(names.map(fetchFile)), options: { file: names[0], ...options, ...chosen } };
  }
  if (from !== 'dropped') return undefined;
  // An address from Fogline 0.1 names no map, since each page had only one.
  const files = await recall<File[]>(`files:${query.get('map') ?? location.pathname.split('/').pop()}`);
  if (!files) throw new Error('The map that was open here is no longer stored. Drop it again.');
  return { from, files, options: chosen };
}

/** The address at which `page` shows this map, or undefined if its files cannot be stored. */
export async function addressOf({ from, files, options }: MapSource, page: string): Promise<string | undefined> {
  const query = new URLSearchParams({ open: from });
  if (from === 'dropped') {
    const id = await idOfFiles(files);
    if (!(await recall(`files:${id}`)) && !(await keep(`files:${id}`, await Promise.all(files.map(copyOf))))) {
      return undefined;
    }
    query.set('map', id);
  }
  const chosen = from === 'served' ? { ...options, file: undefined } : options;
  if (JSON.stringify(chosen) !== '{}') query.set('options', JSON.stringify(chosen));
  return `${page}?${query}`;
}

/** A dropped file only points at the disk, where it may be edited or removed. */
const copyOf = async (file: File) => new File([await file.arrayBuffer()], file.name);

/** Whether these files are a plan that the Board has saved, and not a map. */
export async function isPlan([file, ...others]: readonly File[]): Promise<boolean> {
  if (others.length > 0) return false;
  // A plan names its format first. Without its zero bytes, UTF-16 reads as ASCII here.
  const start = (await file.slice(0, 65_536).text()).replaceAll('\0', '');
  return start.includes('"fogline-board"') || /\.board\.json$/i.test(file.name);
}

export function onDroppedFiles(take: (files: Promise<File[]>) => void): void {
  const hint = (shown: boolean) => document.body.classList.toggle('dropping', shown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hint(true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget || hint(false));
  addEventListener('drop', (event) => {
    hint(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(filesOfDrop(event.dataTransfer));
  });
}
