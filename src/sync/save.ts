// The frame around a saved world. docs/save-format.md describes it.

import { BitReader, BitWriter, type Bytes, expectSound, toBytes } from '../core/bitstream.js';
import { checkObject, checkOneOf, refuse } from '../core/check.js';
import { isIntact } from '../core/checksum.js';
import type { SaveFormat } from '../core/codec.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { gridSaves } from '../grid/codec/save.js';
import type { GridWorld } from '../grid/world.js';
import { roomSaves } from '../rooms/codec/save.js';
import type { RoomWorld } from '../rooms/world.js';
import { vectorSaves } from '../vector/codec/save.js';
import type { VectorWorld } from '../vector/world.js';

/** A world of any of the three spaces. */
export type World = GridWorld | RoomWorld | VectorWorld;

const MAGIC = [0x89, 0x46, 0x4f, 0x47];
const FORMATS = new Map<unknown, SaveFormat<World>>([
  ['grid', gridSaves],
  ['rooms', roomSaves],
  ['vector', vectorSaves],
]);

/** A world and all that its players know, as bytes. `data` is the game's own JSON, such as its order books. */
export function saveWorld(world: World, data?: Json): Uint8Array<ArrayBuffer> {
  const batches = world?.[INTERNALS]?.batches ?? refuse('What is saved', 'a world', world?.constructor?.name);
  batches.refuseInside('A world cannot be saved');
  const format = FORMATS.get(world.kind) as SaveFormat<World>;
  const writer = new BitWriter();
  for (const byte of [...MAGIC, format.readers.length]) writer.bits(byte, 8);
  const own = new BitWriter().json(data === undefined ? data : frozenJson(data, 'The data of a save'));
  return writer.json(world.kind).packed(own.finish()).packed(format.write(world)).seal();
}

/** The world that `saveWorld` saved. With `expect`, any other kind of world is refused. */
export function loadWorld<Kind extends World['kind'] = World['kind']>(
  bytes: Bytes,
  options: { readonly expect?: Kind } = {},
): Extract<World, { kind: Kind }> {
  const { expect } = checkObject(options, 'The options', ['expect']);
  const world = readSave(bytes, (reader, readState) => {
    reader.packed();
    return readState(reader.packed());
  });
  if (expect !== undefined) checkOneOf(world.kind, [expect], 'The kind of the saved world', 'bad-file');
  return world as Extract<World, { kind: Kind }>;
}

/** The `data` that was given to `saveWorld`. */
export function loadData(bytes: Bytes): Json | undefined {
  return readSave(bytes, (reader) => new BitReader(reader.packed()).json());
}

function readSave<T>(save: Bytes, read: (reader: BitReader, readState: (state: Uint8Array) => World) => T): T {
  const bytes = toBytes(save, 'A save');
  checkLimit(bytes.length, MAX_FILE_BYTES, 'bytes');
  if (bytes.length === 0) throw new FoglineError('bad-file', 'This save is empty.');
  if (MAGIC.some((byte, index) => index < bytes.length && bytes[index] !== byte)) {
    throw new FoglineError(
      'unknown-format',
      'This is not a Fogline save. Saves are binary: do not store them as text.',
    );
  }
  const version = bytes[4];
  // Before the checksum, which a later version may compute in another way.
  checkVersion(version, Math.max(...[...FORMATS.values()].map(({ readers }) => readers.length)));
  if (!isIntact(bytes)) {
    throw new FoglineError('bad-file', 'This save is cut short or damaged: its checksum is wrong. Use another copy.');
  }
  try {
    const reader = new BitReader(bytes.subarray(5, -4));
    const format = FORMATS.get(reader.json());
    expectSound(format && version > 0);
    checkVersion(version, format.readers.length);
    return read(reader, format.readers[version - 1]);
  } catch (error) {
    if (error instanceof FoglineError && ['limit', 'newer-version'].includes(error.code)) throw error;
    // The JSON parser quotes the damaged text, and a terminal would obey the control characters in it.
    const cause = (error as Error).message.replace(/\p{Cc}/gu, '\ufffd');
    throw new FoglineError('bad-file', `This save is damaged. ${cause}`);
  }
}

function checkVersion(version: number, newest: number): void {
  if (!(version > newest)) return;
  const versions = `version ${version}, and this Fogline reads up to ${newest}`;
  throw new FoglineError('newer-version', `This save is of ${versions}. Open it with a newer Fogline.`);
}
