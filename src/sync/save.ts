// The frame around a saved world. docs/saves.md describes it.
import { checkObject, checkOneOf, refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import { GridWorld } from '../grid/world.js';
import * as rooms from '../rooms/state.js';
import { RoomWorld } from '../rooms/world.js';
import * as vector from '../vector/state.js';
import { VectorWorld } from '../vector/world.js';
import { BitReader, BitWriter, type Bytes, expectSound, toBytes } from './bitstream.js';
import { isIntact } from './checksum.js';
import { readGrid, writeGrid } from './grid-state.js';

/** A world of any of the three spaces. */
export type World = GridWorld | RoomWorld | VectorWorld;

const MAGIC = [0x89, 0x46, 0x4f, 0x47];
const VERSION = 1;

/** A world and all that its players know, as bytes. `data` is the game's own JSON, such as its order books. */
export function saveWorld(world: World, data?: Json): Uint8Array<ArrayBuffer> {
  const state = new BitWriter();
  if (world instanceof GridWorld) writeGrid(state, world);
  else if (world instanceof RoomWorld) state.json(rooms.worldState(world));
  else if (world instanceof VectorWorld) state.json(vector.worldState(world));
  else refuse('What is saved', 'a world', (world as object)?.constructor?.name);

  const writer = new BitWriter();
  for (const byte of [...MAGIC, VERSION]) writer.bits(byte, 8);
  const own = new BitWriter().json(data === undefined ? data : frozenJson(data, 'The data of a save'));
  return writer.json(world.kind).packed(own.finish()).packed(state.finish()).seal();
}

/** The world that `saveWorld` saved. With `expect`, any other kind of world is refused. */
export function loadWorld<Kind extends World['kind'] = World['kind']>(
  bytes: Bytes,
  options: { readonly expect?: Kind } = {},
): Extract<World, { kind: Kind }> {
  const { expect } = checkObject(options, 'The options', ['expect']);
  const world = readSave(bytes, (kind, reader): World => {
    reader.packed();
    const state = new BitReader(reader.packed());
    if (kind === 'grid') return readGrid(state);
    expectSound(kind === 'rooms' || kind === 'vector');
    return (kind === 'rooms' ? rooms : vector).restoreWorld(state.json());
  });
  if (expect !== undefined) checkOneOf(world.kind, [expect], 'The kind of the saved world', 'bad-file');
  return world as Extract<World, { kind: Kind }>;
}

/** The `data` that was given to `saveWorld`. */
export function loadData(bytes: Bytes): Json | undefined {
  return readSave(bytes, (_, reader) => new BitReader(reader.packed()).json());
}

function readSave<T>(save: Bytes, read: (kind: string, reader: BitReader) => T): T {
  const bytes = toBytes(save, 'A save');
  checkLimit(bytes.length, MAX_FILE_BYTES, 'bytes');
  if (bytes.length === 0) throw new FoglineError('bad-file', 'This save is empty.');
  if (MAGIC.some((byte, index) => index < bytes.length && bytes[index] !== byte)) {
    throw new FoglineError(
      'unknown-format',
      'This is not a Fogline save. Saves are binary: do not store them as text.',
    );
  }
  // Before the checksum, which a later version may compute in another way.
  if (bytes[4] > VERSION) {
    const versions = `version ${bytes[4]}, and this Fogline reads up to ${VERSION}`;
    throw new FoglineError('newer-version', `This save is of ${versions}. Open it with a newer Fogline.`);
  }
  if (!isIntact(bytes)) {
    throw new FoglineError('bad-file', 'This save is cut short or damaged: its checksum is wrong. Use another copy.');
  }
  try {
    const reader = new BitReader(bytes.subarray(5, -4));
    return read(reader.json(), reader);
  } catch (error) {
    if (error instanceof FoglineError && error.code === 'limit') throw error;
    throw new FoglineError('bad-file', `This save is damaged. ${(error as Error).message}`);
  }
}
