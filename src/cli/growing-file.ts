import { closeSync, openSync, readSync } from 'node:fs';
import { FoglineError } from '../core/errors.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';

const PIECE_BYTES = 65_536;
/** This many of the last bytes are read again each time, to see that the file is still the same one. */
const OVERLAP_BYTES = 1_024;

/** A file that another program may still be writing. */
export class GrowingFile {
  #offset = 0;
  #last = Buffer.alloc(0);

  constructor(readonly path: string) {}

  /** The next bytes, which are none at the end. Undefined if the file has been emptied or replaced since the last call. */
  next(): Buffer | undefined {
    const overlap = this.#last.length;
    const bytes = this.#read(this.#offset - overlap, overlap + PIECE_BYTES);
    if (!bytes.subarray(0, overlap).equals(this.#last)) return undefined;
    this.#offset += bytes.length - overlap;
    checkLimit(this.#offset, MAX_FILE_BYTES, `bytes in ${this.path}`);
    this.#last = bytes.subarray(-OVERLAP_BYTES);
    return bytes.subarray(overlap);
  }

  #read(position: number, length: number) {
    const bytes = Buffer.alloc(length);
    let handle: number | undefined;
    try {
      handle = openSync(this.path, 'r');
      return bytes.subarray(0, readSync(handle, bytes, 0, length, position));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const reason = { ENOENT: 'There is no such file.', EISDIR: 'It is a folder.', ESPIPE: 'It is not a file.' }[
        code ?? ''
      ];
      throw new FoglineError('missing-file', `Cannot read ${this.path}. ${reason ?? message}`);
    } finally {
      if (handle !== undefined) closeSync(handle);
    }
  }
}
