// A *patch* turns what a receiver has of a view into what the view is now. A snapshot is a patch to nothing.
//
// The explored area hardly travels. The reader takes the new polygons out of its own unseen area, as the world did, and
// the patch holds only the leaves in which that gives another result: after a reveal, say, or after several moves.
import { BitReader, BitWriter } from '../../core/bitstream.js';
import { checkOneOf } from '../../core/check.js';
import { sameJson } from '../../core/json.js';
import { checkSeenEntity, type SeenEntity, sortedIds } from '../../core/sightings.js';
import type { Size } from '../geometry/plane.js';
import { Rounding } from '../geometry/rounding.js';
import type { SeenPiece, SeenVectorDoor } from '../knowledge.js';
import { type CheckedWall, createVectorLevel } from '../level.js';
import { byEnds, keyOf, stretchOf } from '../memory/stretches.js';
import { allUnseen, rootOf, sameUnseen, type Unseen } from '../memory/unseen.js';
import { wallOf } from '../mesh/masks.js';
import { exploreSight, type Sight, sameSight } from '../sight/zones.js';
import { checkSeenDoor, checkSeenPiece } from './check.js';
import { KnownCorners } from './corners.js';
import {
  readList,
  readName,
  readRecord,
  readSight,
  readUnseen,
  readWall,
  writeFlag,
  writeList,
  writeRecord,
  writeSight,
  writeUnseen,
  writeWall,
} from './parts.js';

interface Items {
  doors: SeenVectorDoor;
  pieces: SeenPiece;
  entities: SeenEntity;
  sights: Sight;
  walls: CheckedWall;
}

export const TABLES = ['doors', 'pieces', 'entities', 'sights', 'walls'] as const;

export const byTable = <T>(make: (name: keyof Items) => T): Record<keyof Items, T> =>
  Object.fromEntries(TABLES.map((name) => [name, make(name)])) as Record<keyof Items, T>;

interface Header {
  readonly rounding: Rounding;
  readonly seesAll: boolean;
}

/** All that a packet can say of a view. */
export type State = Header & { dark: boolean; unseen: Unseen } & {
  readonly [Name in keyof Items]: Map<string, Items[Name]>;
};

/** The ids under which two states may differ. */
export type Suspects = { readonly [Name in keyof Items]: Iterable<string> };

/** What a patch says. An undefined item is one that went. */
export type Update = Pick<State, 'dark' | 'unseen'> & {
  readonly [Name in keyof Items]: Map<string, Items[Name] | undefined>;
};

export const emptyState = ({ rounding, seesAll }: Header): State => ({
  rounding,
  seesAll,
  dark: false,
  unseen: allUnseen(rootOf(rounding)),
  ...{ doors: new Map(), pieces: new Map(), entities: new Map(), sights: new Map(), walls: new Map() },
});

const RECORD_CHECKS = { doors: checkSeenDoor, pieces: checkSeenPiece, entities: checkSeenEntity };
const RECORDS = ['doors', 'pieces', 'entities'] as const;
const NOWHERE = { x: 0, y: 0 };

/** Undefined if there is no difference. */
export function writePatch(old: State, now: State, suspects: Suspects): Uint8Array | undefined {
  const differing = <T>(name: keyof Items, same: (p: T, q: T) => boolean) =>
    sortedIds(suspects[name]).filter((id) => {
      const [was, is] = [old[name].get(id), now[name].get(id)] as (T | undefined)[];
      return was && is ? !same(was, is) : was !== is;
    });
  const records = RECORDS.map((name) => differing(name, sameJson));
  const [sights, walls] = [differing('sights', sameSight), differing('walls', () => true)];
  const isSame = [...records, sights, walls].every((ids) => ids.length === 0);
  if (isSame && old.dark === now.dark && sameUnseen(old.unseen, now.unseen)) return undefined;

  const { rounding } = now;
  const quad = rootOf(rounding);
  const writer = new BitWriter();
  writeFlag(writer, now.dark);
  RECORDS.forEach((name, index) => {
    writeList(writer, records[index], (id) => writeRecord(writer.json(id), old[name].get(id), now[name].get(id)));
  });
  const known = new KnownCorners();
  let expected = old.unseen;
  writeList(writer, sights, (id) => {
    const [was, sight] = [old.sights.get(id), now.sights.get(id)];
    if (!writeFlag(writer.json(id), sight) || !sight) return;
    writeSight(writer, was, sight, known, rounding.toSteps(now.entities.get(id) ?? NOWHERE));
    if (!now.seesAll) expected = exploreSight(expected, quad, was, sight);
  });
  const stretches = walls.map((key) => stretchOf((now.walls.get(key) ?? old.walls.get(key)) as CheckedWall));
  // Each is one that came if the reader lacks it, and otherwise one that went.
  writeList(writer, stretches.sort(byEnds), (wall) => writeWall(writer, wall, known, rounding));
  writeUnseen(writer, expected, now.unseen, quad);
  return writer.finish();
}

/** Checks all of the patch, and changes nothing. */
export function readPatch(old: State, reader: BitReader): Update {
  const { rounding } = old;
  const quad = rootOf(rounding);
  const dark = reader.bits(1) === 1;
  const readRecords = <Name extends (typeof RECORDS)[number]>(name: Name) => {
    const check = RECORD_CHECKS[name] as (record: unknown) => Items[Name];
    const entries = readList(reader, () => {
      const id = readName(reader);
      const record = readRecord<unknown>(reader, id, old[name].get(id));
      return [id, record === undefined ? undefined : check(record)] as const;
    });
    return new Map(entries);
  };
  const [doors, pieces, entities] = [readRecords('doors'), readRecords('pieces'), readRecords('entities')];

  const known = new KnownCorners();
  let expected = old.unseen;
  const sights = readList(reader, () => {
    const id = readName(reader);
    if (!reader.bits(1)) return [id, undefined] as const;
    const [was, entity] = [old.sights.get(id), (entities.has(id) ? entities : old.entities).get(id)];
    const sight = readSight(reader, id, was, known, rounding.toSteps(entity ?? NOWHERE));
    if (!old.seesAll) expected = exploreSight(expected, quad, was, sight);
    return [id, sight] as const;
  });
  const walls = readList(reader, () => {
    const wall = readWall(reader, known, rounding);
    return [keyOf(wall), old.walls.has(keyOf(wall)) ? undefined : wallOf(wall, wall.mask)] as const;
  });
  return {
    dark,
    doors,
    pieces,
    entities,
    sights: new Map(sights),
    walls: new Map(walls),
    unseen: readUnseen(reader, expected, quad),
  };
}

export function writeWhole(state: State): Uint8Array {
  const everything = byTable((name) => state[name].keys());
  const writer = new BitWriter().json({ ...state.rounding.size, all: state.seesAll });
  return writer.bytes(writePatch(emptyState(state), state, everything) ?? new Uint8Array()).finish();
}

/** `old` lends its rounding if the map is of the same size. */
export function readWhole(whole: Uint8Array, old: Header): Header & Update {
  const reader = new BitReader(whole);
  const { width, height, all } = reader.json<Size & { all: boolean }>();
  createVectorLevel({ width, height });
  const seesAll = checkOneOf(all, [true, false], 'The flag "all" of the map', 'bad-file');
  const isAlike = seesAll === old.seesAll && sameJson({ width, height }, old.rounding.size);
  const empty = emptyState({ rounding: isAlike ? old.rounding : new Rounding({ width, height }), seesAll });
  const patch = reader.bytes();
  return patch.length > 0 ? { ...empty, ...readPatch(empty, new BitReader(patch)) } : empty;
}
