import { FoglineError } from '../core/errors.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';

/** A file's content, in any of the forms that a program holds it in. */
export type Bytes = Uint8Array | ArrayBuffer | Blob;

/** @internal Asked for at run time, so that a bundler for the browser sees no import of Node's. */
export const nodeFs = () => globalThis.process?.getBuiltinModule?.('node:fs');

const checkSize = (size: number) => checkLimit(size, MAX_FILE_BYTES, 'bytes in a file');

export function missing(reason: string): never {
  throw new FoglineError('missing-file', reason);
}

export const isBytes = (value: unknown): value is Bytes =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob;

export async function readBytes(source: Bytes): Promise<Uint8Array> {
  checkSize(source instanceof Blob ? source.size : source.byteLength);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (!(source instanceof Blob)) return new Uint8Array(source);
  return new Uint8Array(await source.arrayBuffer().catch(() => missing('It cannot be read. Is it a folder?')));
}

const REASONS = new Map([
  ['ENOENT', 'There is no such file.'],
  ['ENOTDIR', 'There is no such file.'],
  ['EISDIR', 'It is a folder, not a file.'],
  ['EACCES', 'There is no permission to read it.'],
]);

/** The user may name a pipe. A map may refer only to a plain file, since a pipe or a device could block for good. */
export async function readPath(path: string, plainOnly: boolean): Promise<Uint8Array> {
  const fs = nodeFs() ?? missing('Paths can be read only in Node.');
  try {
    const stats = await fs.promises.stat(path);
    checkSize(stats.size);
    if (stats.isFile()) return await fs.promises.readFile(path);
    if (plainOnly) missing('It is not a plain file.');
    const stream = fs.createReadStream(path);
    const chunks = stream[Symbol.asyncIterator]();
    return await collect(() => chunks.next()).finally(() => stream.destroy());
  } catch (error) {
    if (error instanceof FoglineError) throw error;
    const { code = '' } = error as { code?: string };
    return missing(REASONS.get(code) ?? `It cannot be read (${code}).`);
  }
}

export async function readUrl(url: URL): Promise<Uint8Array> {
  const stop = new AbortController();
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok) missing(`The server answered ${response.status}.`);
    checkSize(Number(response.headers.get('content-length')) || 0);
    const body = response.body?.getReader();
    const bytes = body ? await collect(() => body.read()) : new Uint8Array();
    // Development servers answer for any missing file with the game's own page.
    if (/^\s*<!doctype html/i.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
      missing('The server answered with a web page, as many do when there is no such file.');
    }
    return bytes;
  } catch (error) {
    stop.abort();
    if (error instanceof FoglineError) throw error;
    return missing(`It cannot be fetched (${(error as Error).message}).`);
  }
}

async function collect(next: () => Promise<{ done?: boolean; value?: Uint8Array }>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let { value } = await next(); value; { value } = await next()) {
    size += value.length;
    checkSize(size);
    chunks.push(value);
  }
  return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
}
