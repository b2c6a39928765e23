import type { MapSource } from './files.js';

/** A map that lacks some of its files. */
export interface Lacking {
  readonly source: MapSource;
  /** The map's name among its files, if it is known. */
  readonly name?: string;
  /** The reader's words on what is missing. */
  readonly text: string;
}

const baseName = ({ name }: File) =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .normalize()
    .toLowerCase();

/** Whether one of these files is one that the reader asked for. */
export function supplies(files: readonly File[], { text }: Lacking): boolean {
  const wanted = text.normalize().toLowerCase();
  return files.some((file) => [...'"/\\'].some((before) => wanted.includes(`${before}${baseName(file)}"`)));
}

/** Whether two paths may be those of one file, seen from different folders. */
const isSameFile = (a: string, b: string) => `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);

/** The same map with more files. They take the place of those that they repeat, as a folder may hold the map again. */
export function withFiles({ source, name }: Lacking, added: readonly File[]): MapSource {
  const files = [...source.files.filter((old) => !added.some((file) => isSameFile(file.name, old.name))), ...added];
  const map = name === undefined ? undefined : files.find((file) => isSameFile(file.name, name));
  return { from: 'dropped', files, options: { ...source.options, file: map?.name } };
}
