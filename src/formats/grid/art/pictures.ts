import { imageMeta } from 'image-meta';
import { FoglineError } from '../../../core/errors.js';
import type { Tileset } from '../../../grid/art.js';
import { toBase64 } from '../../base64.js';
import type { MapFile } from '../../map-file.js';

/** Browsers make no larger canvas. */
const MAX_PICTURE_SIDE = 16_384;

const MEDIA_TYPES: Readonly<Record<string, string | undefined>> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  bmp: 'image/bmp',
  svg: 'image/svg+xml',
};

/** A picture that a file names. */
export interface PictureName {
  readonly owner: MapFile;
  readonly path: string;
  readonly transparent?: number;
}

interface Picture extends Omit<Tileset, 'url' | 'name'> {
  readonly file: MapFile;
  readonly type: string;
}

function measure(file: MapFile): Picture | undefined {
  try {
    const { type = '', width, height } = imageMeta(file.bytes);
    const fits = width && height && Math.max(width, height) <= MAX_PICTURE_SIDE;
    return MEDIA_TYPES[type] && fits ? { file, type: MEDIA_TYPES[type], width, height } : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if it is not there, or is no picture that a browser shows. */
async function openPicture({ owner, path }: PictureName): Promise<Picture | undefined> {
  try {
    return path ? measure(await owner.open(path, 'picture')) : undefined;
  } catch (error) {
    if (error instanceof FoglineError && error.code === 'missing-file') return undefined;
    throw error;
  }
}

/** The files of those pictures that are there. */
export async function pictureFiles(names: readonly PictureName[]): Promise<MapFile[]> {
  const files: MapFile[] = [];
  for (const name of names) {
    const picture = await openPicture(name);
    if (picture) files.push(picture.file);
  }
  return files;
}

/** The pictures that are there as tilesets, and the index among them of each name's. */
export async function readPictures(names: readonly PictureName[]) {
  const tilesets: Tileset[] = [];
  const indexOf = new Map<PictureName, number>();
  const read = new Map<string, number>();
  for (const name of names) {
    const picture = await openPicture(name);
    if (!picture) continue;
    const { file, type, width, height } = picture;
    const key = `${name.transparent} ${file.path}`;
    if (!read.has(key)) {
      const url = `data:${type};base64,${toBase64(file.bytes)}`;
      read.set(key, tilesets.push({ name: file.path, url, width, height, transparent: name.transparent }) - 1);
    }
    indexOf.set(name, read.get(key) as number);
  }
  return { tilesets, indexOf };
}
