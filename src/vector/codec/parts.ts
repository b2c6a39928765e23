// The parts of a patch, each with its writer and its reader side by side. docs/save-format.md describes them.
import { type BitReader, type BitWriter, expectSound } from '../../core/bitstream.js';
import { checkName } from '../../core/check.js';
import { sameJson } from '../../core/json.js';
import { type Point, samePoint } from '../../core/point.js';
import { onMap } from '../geometry/plane.js';
import type { Rounding } from '../geometry/rounding.js';
import { checkPosition } from '../level.js';
import { type Stretch, stretch } from '../memory/stretches.js';
import { branch, leaf, MAX_DEPTH, NOTHING, type Quad, quarterOf, sameUnseen, type Unseen } from '../memory/unseen.js';
import { SOLID } from '../mesh/masks.js';
import { LEVELS } from '../sight/lamps.js';
import { type Sight, sameZone, type Zone } from '../sight/zones.js';
import { checkMask } from './check.js';
import { KnownCorners, readRing, writeRing } from './corners.js';

export function writeList<T>(writer: BitWriter, items: readonly T[], write: (item: T) => void): void {
  writer.number(items.length);
  for (const item of items) write(item);
}

export function readList<T>(reader: BitReader, read: () => T): T[] {
  const items: T[] = [];
  for (let count = reader.number(); count > 0; count--) items.push(read());
  return items;
}

export function writeFlag(writer: BitWriter, flag: unknown): boolean {
  writer.bits(flag ? 1 : 0, 1);
  return Boolean(flag);
}

export const readName = (reader: BitReader): string => checkName(reader.json(), 'A name', 'bad-file');

const float = new DataView(new ArrayBuffer(8));

function writeFloat(writer: BitWriter, value: number): void {
  float.setFloat64(0, value);
  writer.bits(float.getUint32(0), 32).bits(float.getUint32(4), 32);
}

function readFloat(reader: BitReader): number {
  float.setUint32(0, reader.bits(32));
  float.setUint32(4, reader.bits(32));
  return float.getFloat64(0);
}

type Fields = Readonly<Record<string, unknown>>;

/** The fields that change with every move, and are shorter as bits than as JSON. */
const MOVING = ['x', 'y', 'facing'];

/** A door, a piece or an entity, as the fields in which it differs from what it was. */
export function writeRecord(writer: BitWriter, old: object | undefined, record: object | undefined): void {
  if (!writeFlag(writer, record)) return;
  const [was, now] = [old ?? {}, record] as Fields[];
  const changed = Object.keys(now).filter((key) => key !== 'id' && !sameJson(was[key], now[key]));
  const dropped = Object.keys(was).filter((key) => was[key] !== undefined && now[key] === undefined);
  const kept = changed.filter((key) => !dropped.includes(key));
  for (const key of MOVING) if (writeFlag(writer, kept.includes(key))) writeFloat(writer, now[key] as number);
  const others = kept.filter((key) => !MOVING.includes(key)).sort();
  writer.json(others.length > 0 ? Object.fromEntries(others.map((key) => [key, now[key]])) : undefined);
  writer.json(dropped.length > 0 ? dropped.sort() : undefined);
}

/** The result has yet to be checked. */
export function readRecord<T>(reader: BitReader, id: string, old: T | undefined): T | undefined {
  if (!reader.bits(1)) return undefined;
  const moved = MOVING.flatMap((key) => (reader.bits(1) ? [[key, readFloat(reader)]] : []));
  const record = { ...old, ...Object.fromEntries(moved), ...reader.json<Fields>(), id };
  for (const key of reader.json<string[]>() ?? []) delete record[key];
  return record;
}

/** Makes the corners of what an entity saw before known. */
function addCorners(known: KnownCorners, old: Sight | undefined): void {
  for (const { ring, light } of old?.zones ?? [])
    for (const each of [ring, ...(light?.bands.flat() ?? [])]) known.add(each);
}

/** `centre` is where the reader has the entity, in steps. */
export function writeSight(
  writer: BitWriter,
  old: Sight | undefined,
  sight: Sight,
  known: KnownCorners,
  centre: Point,
): void {
  addCorners(known, old);
  writer.json(sight.owner === old?.owner ? undefined : sight.owner);
  writeList(writer, sight.zones, (zone) => {
    const same = old?.zones.findIndex((each) => sameZone(each, zone)) ?? -1;
    writer.number(same + 1);
    if (same >= 0) return;
    writeRing(writer, zone.ring, known, centre);
    if (!writeFlag(writer, zone.light) || !zone.light) return;
    writer.json(zone.light.colour);
    writeList(writer, zone.light.bands, (band) =>
      writeList(writer, band, (ring) => writeRing(writer, ring, known, centre)),
    );
  });
}

export function readSight(
  reader: BitReader,
  id: string,
  old: Sight | undefined,
  known: KnownCorners,
  centre: Point,
): Sight {
  addCorners(known, old);
  const owner = checkName(reader.json() ?? old?.owner, 'The owner of a cone', 'bad-file');
  const zones = readList(reader, (): Zone => {
    const same = reader.number() - 1;
    expectSound(same < (old?.zones.length ?? 0));
    if (old && same >= 0) return old.zones[same];
    const ring = readRing(reader, known, centre);
    if (!reader.bits(1)) return { ring };
    const colour = reader.json<string | undefined>();
    if (colour !== undefined) checkName(colour, 'The colour of a light', 'bad-file');
    const bands = readList(reader, () => readList(reader, () => readRing(reader, known, centre)));
    expectSound(bands.length < LEVELS);
    return { ring, light: { colour, bands } };
  });
  return { id, owner, zones };
}

/** A player's walls end on whole steps, and mostly at corners of what they see. The overview's end anywhere. */
export function writeWall(writer: BitWriter, { a, b, mask }: Stretch, known: KnownCorners, rounding: Rounding): void {
  writer.number(mask ^ SOLID);
  for (const end of [a, b]) {
    const { x, y } = rounding.toSteps(end);
    const isOnStep = onMap(rounding.size, end) && samePoint(rounding.fromSteps({ x, y }), end);
    if (!writeFlag(writer, isOnStep)) for (const value of [end.x, end.y]) writeFloat(writer, value);
    else if (!known.write(writer, x, y)) {
      writer.bits(x, 24).bits(y, 24);
      known.add([x, y]);
    }
  }
}

export function readWall(reader: BitReader, known: KnownCorners, rounding: Rounding): Stretch {
  const mask = checkMask(reader.number() ^ SOLID);
  const readEnd = () => {
    if (!reader.bits(1))
      return checkPosition({ x: readFloat(reader), y: readFloat(reader) }, 'The end of a wall', 'bad-file');
    let at = known.read(reader);
    if (!at) {
      at = { x: reader.bits(24), y: reader.bits(24) };
      known.add([at.x, at.y]);
    }
    return rounding.fromSteps(at);
  };
  return stretch({ a: readEnd(), b: readEnd() }, mask);
}

const cornerOf = ({ box }: Quad) => ({ x: box[0], y: box[1] });

/** The nodes of a tree that differ from those of the tree that the reader has. */
export function writeUnseen(writer: BitWriter, old: Unseen, node: Unseen, quad: Quad): void {
  if (writeFlag(writer, sameUnseen(old, node))) return;
  if (writeFlag(writer, node.quarters)) {
    node.quarters?.forEach((each, quarter) => {
      writeUnseen(writer, old.quarters?.[quarter] ?? NOTHING, each, quarterOf(quad, quarter));
    });
    return;
  }
  const known = new KnownCorners();
  for (const ring of old.rings) known.add(ring);
  writeList(writer, node.rings, (ring) => writeRing(writer, ring, known, cornerOf(quad)));
}

export function readUnseen(reader: BitReader, old: Unseen, quad: Quad): Unseen {
  if (reader.bits(1)) return old;
  if (reader.bits(1)) {
    expectSound(quad.depth < MAX_DEPTH);
    return branch(
      [0, 1, 2, 3].map((quarter) => readUnseen(reader, old.quarters?.[quarter] ?? NOTHING, quarterOf(quad, quarter))),
    );
  }
  const known = new KnownCorners();
  for (const ring of old.rings) known.add(ring);
  return leaf(readList(reader, () => readRing(reader, known, cornerOf(quad))));
}
