// A view as small keyed records. Coordinates in lists are lattice steps; all others are in the map's units.
//   map                      { width, height, all }
//   area:PATCH               rings, each [x, y, x, y, ...]
//   cone:ID                  { owner, polygon: [x, y, x, y, ...] }
//   door:ID, piece:ID, entity:ID     as the view lists them, without the id
//   wall:AX,AY,BX,BY,MASK    true; in the mask, 1 blocks sight and 2 blocks movement
import { checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { checkEntity, snapshot } from '../core/entity.js';
import { type Json, sameJson } from '../core/json.js';
import type { SeenEntity } from '../core/sightings.js';
import { MAX_DEPTH, type Patch } from './explored.js';
import type { Size } from './geometry.js';
import type { Cone, Knowledge, SeenPiece, SeenVectorDoor } from './knowledge.js';
import { flatten, Lattice, unflatten } from './lattice.js';
import { checkDoor, checkPosition, createVectorLevel } from './level.js';
import { checkPiece } from './pieces.js';
import { keyOf, stretch } from './stretches.js';
import type { Table } from './table.js';

const BAD = 'bad-file';
const MAX_STEPS = 2 ** 24;

// What a view holds is replaced, never changed, so a record lasts as long as the thing that it describes.
const encoded = new WeakMap<object, Json>();

function encode<T extends object>(item: T, toJson: (item: T) => unknown): Json {
  if (!encoded.has(item)) encoded.set(item, toJson(item) as Json);
  return encoded.get(item) as Json;
}

const withoutId = ({ id: _, ...rest }: { id: string }) => snapshot(rest);

export function toRecords(knowledge: Knowledge): Map<string, Json> {
  const { lattice, seesAll, patches, cones, doors, pieces, walls, sightings } = knowledge;
  const records = new Map([['map', encode(lattice, ({ size }) => ({ ...size, all: seesAll }))]]);
  const add = <T extends object>(name: string, table: Table<T>, toJson: (item: T) => unknown) => {
    for (const id of table.ids()) records.set(`${name}:${id}`, encode(table.items.get(id) as T, toJson));
  };
  add('area', patches, (rings) => rings.map(flatten));
  add('cone', cones, ({ owner, polygon }) => ({ owner, polygon: flatten(polygon.map((at) => lattice.toSteps(at))) }));
  add('door', doors, withoutId);
  for (const { id } of sightings.list()) {
    records.set(`entity:${id}`, encode(sightings.known.get(id) as SeenEntity, withoutId));
  }
  add('piece', pieces, withoutId);
  for (const key of walls.ids()) records.set(`wall:${key}`, true);
  return records;
}

/** Checks every record before it writes any. Returns whether the map itself is another. */
export function readRecords(
  knowledge: Knowledge,
  changed: ReadonlyMap<string, Json>,
  removed: readonly string[],
): boolean {
  let { lattice, seesAll } = knowledge;
  if (changed.has('map')) {
    const { width, height, all } = checkObject(
      changed.get('map') as unknown as Size & { all: boolean },
      'The map',
      undefined,
      BAD,
    );
    createVectorLevel({ width, height });
    checkOneOf(all, [true, false], 'The flag "all" of the map', BAD);
    if (all !== seesAll || !sameJson({ width, height }, lattice.size)) lattice = new Lattice({ width, height });
    seesAll = all;
  }
  const writes = [
    ...removed.map((key) => readRecord(knowledge, lattice, key, undefined)),
    ...[...changed].map(([key, value]) => readRecord(knowledge, lattice, key, value)),
  ];
  const reshaped = lattice !== knowledge.lattice;
  if (reshaped) knowledge.reshape(lattice, seesAll);
  for (const write of writes) write();
  return reshaped;
}

/** Checks a record, and returns what writes it. Without a value, that removes it. */
function readRecord(knowledge: Knowledge, lattice: Lattice, key: string, value: Json | undefined): () => void {
  if (key === 'map') return () => {};
  const [, name, id] = /^(\w+):(.*)$/s.exec(checkName(key, 'The key of a record', BAD)) ?? [];
  const into = <T extends object>(table: Table<T>, read: (given: T) => T) => {
    const item = value === undefined ? undefined : read(value as unknown as T);
    return () => table.set(id, item);
  };
  const fields = <T extends { fog: string }>(given: T) => {
    const { fog, ...rest } = checkObject(given, `The record of a ${name}`, undefined, BAD);
    return [{ ...rest, id }, checkOneOf(fog, ['visible', 'remembered'] as const, `The fog of a ${name}`, BAD)] as const;
  };

  switch (name) {
    case 'area':
      if (!/^[0-3]*$/.test(id) || id.length > MAX_DEPTH) break;
      return into<Patch>(knowledge.patches, (rings) => checkList(rings, 'An area', BAD).map(readRing));
    case 'cone':
      return into<Cone>(knowledge.cones, (cone) => ({
        id,
        owner: checkName(cone?.owner, 'The owner of a cone', BAD),
        polygon: Object.freeze(readRing(cone.polygon).map((at) => lattice.fromSteps(at))),
      }));
    case 'door':
      return into<SeenVectorDoor>(knowledge.doors, (given) => {
        const [door, fog] = fields(given);
        return { ...checkDoor(door, 0), fog };
      });
    case 'piece':
      return into<SeenPiece>(knowledge.pieces, (given) => {
        const [piece, fog] = fields(given);
        return { ...checkPiece(piece as SeenPiece), fog };
      });
    case 'wall': {
      const [ax, ay, bx, by, mask] = id.split(',').map(Number);
      const [a, b] = unflatten([ax, ay, bx, by]).map((end) => checkPosition(end, 'The end of a wall', BAD));
      const wall = stretch({ a, b }, mask);
      if (keyOf(wall) !== id) break;
      return into(knowledge.walls, () => wall);
    }
    case 'entity': {
      const { sightings } = knowledge;
      if (value === undefined) return () => sightings.forget(id);
      const [entity, fog] = fields(value as unknown as SeenEntity);
      const { kind, owner, x, y, facing, data } = checkEntity(entity);
      const seen = { id, kind, owner, x, y, facing, data, fog };
      return () => sameJson(seen, sightings.known.get(id)) || sightings.set(seen);
    }
  }
  return refuse('The key of a record', 'one that a wall map has', key, BAD);
}

function readRing(given: unknown) {
  const numbers = checkList(given as number[], 'A ring', BAD);
  if (numbers.length % 2 || !numbers.every((each) => Number.isInteger(each) && Math.abs(each) <= MAX_STEPS)) {
    refuse('A ring', 'pairs of whole numbers', numbers, BAD);
  }
  return unflatten(numbers);
}
