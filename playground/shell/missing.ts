import type { MapSource } from './files.js';

/** A map that lacks some of its files. */
export interface Lacking {
  readonly source: MapSource;
  /** The map's name among its files. */
  readonly name: string;
  /** The reader's words on what is missing. */
  readonly text: string;
}

const baseName = ({ name }: Pick<File, 'name'>) =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .normalize()
    .toLowerCase();

/** Whether one of these files is one that the reader asked for. */
export function supplies(files: readonly File[], { text }: Lacking): boolean {
  const wanted = text.normalize().toLowerCase();
  return files.some((file) => [...'"/\\'].some((before) => wanted.includes(`${before}${baseName(file)}"`)));
}

/** The same map with more files. They take the place of their namesakes, as a folder may hold the map again. */
export function withFiles({ source, name }: Lacking, added: readonly File[]): MapSource {
  const names = new Set(added.map(baseName));
  const files = [...source.files.filter((file) => !names.has(baseName(file))), ...added];
  const map = files.find((file) => file.name === name) ?? files.find((file) => baseName(file) === baseName({ name }));
  return { from: 'dropped', files, options: { ...source.options, file: map?.name } };
}
