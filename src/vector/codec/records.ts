// A view as the small keyed records that packets carry. Coordinates in lists are in the steps of its rounding; all
// others are in the map's units.
//   map                      { width, height, all }
//   area:QUAD               rings, each [x, y, x, y, ...]
//   cone:ID                  { owner, polygon: [x, y, x, y, ...] }
//   door:ID, piece:ID, entity:ID     as the view lists them, without the id
//   wall:AX,AY,BX,BY,MASK    true; in the mask, 1 blocks sight and 2 blocks movement
import { checkList, checkName, checkObject, checkOneOf, refuse } from '../../core/check.js';
import { snapshot } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import { type Json, sameJson } from '../../core/json.js';
import { checkSeenEntity, type SeenEntity } from '../../core/sightings.js';
import type { Size } from '../geometry/plane.js';
import { flatten, Rounding, unflatten } from '../geometry/rounding.js';
import { type Cone, Knowledge, type SeenPiece, type SeenVectorDoor } from '../knowledge.js';
import { checkPosition, createVectorLevel } from '../level.js';
import type { Quad } from '../memory/explored.js';
import { keyOf, stretch } from '../memory/stretches.js';
import type { Table } from '../memory/table.js';
import { VectorView } from '../view.js';
import { checkCone, checkRing, checkSeenDoor, checkSeenPiece, isQuadKey } from './check.js';

const BAD = 'bad-file';

// What a view holds is replaced, never changed, so a record lasts as long as the thing that it describes.
const encoded = new WeakMap<object, Json>();

function encode<T extends object>(item: T, toJson: (item: T) => unknown): Json {
  if (!encoded.has(item)) encoded.set(item, toJson(item) as Json);
  return encoded.get(item) as Json;
}

const withoutId = ({ id: _, ...rest }: { id: string }) => snapshot(rest);

export function viewRecords(view: VectorView): Map<string, Json> {
  const { rounding, seesAll, quads, cones, doors, pieces, walls, sightings } = view[INTERNALS];
  const records = new Map([['map', encode(rounding, ({ size }) => ({ ...size, all: seesAll }))]]);
  const add = <T extends object>(name: string, table: Table<T>, toJson: (item: T) => unknown) => {
    for (const id of table.ids()) records.set(`${name}:${id}`, encode(table.items.get(id) as T, toJson));
  };
  add('area', quads, (rings) => rings.map(flatten));
  add('cone', cones, ({ owner, polygon }) => ({ owner, polygon: flatten(polygon.map((at) => rounding.toSteps(at))) }));
  add('door', doors, withoutId);
  for (const { id } of sightings.list()) {
    records.set(`entity:${id}`, encode(sightings.known.get(id) as SeenEntity, withoutId));
  }
  add('piece', pieces, withoutId);
  for (const key of walls.ids()) records.set(`wall:${key}`, true);
  return records;
}

/** Its size comes with the first records. */
export const emptyView = (player: string | undefined): VectorView =>
  new VectorView(player, new Knowledge({ width: 1, height: 1 }, false));

/** Checks every record before it writes any. */
export function applyRecords(view: VectorView, changed: ReadonlyMap<string, Json>, removed: readonly string[]): void {
  const knowledge = view[INTERNALS];
  let { rounding, seesAll } = knowledge;
  if (changed.has('map')) {
    const { width, height, all } = checkObject(
      changed.get('map') as unknown as Size & { all: boolean },
      'The map',
      undefined,
      BAD,
    );
    createVectorLevel({ width, height });
    checkOneOf(all, [true, false], 'The flag "all" of the map', BAD);
    if (all !== seesAll || !sameJson({ width, height }, rounding.size)) rounding = new Rounding({ width, height });
    seesAll = all;
  }
  const writes = [
    ...removed.map((key) => readRecord(knowledge, rounding, key, undefined)),
    ...[...changed].map(([key, value]) => readRecord(knowledge, rounding, key, value)),
  ];
  const reshaped = rounding !== knowledge.rounding;
  if (reshaped) knowledge.reshape(rounding, seesAll);
  for (const write of writes) write();
  knowledge.commit(reshaped);
  knowledge.listeners.deliver();
}

/** Checks a record, and returns what writes it. Without a value, that removes it. */
function readRecord(knowledge: Knowledge, rounding: Rounding, key: string, value: Json | undefined): () => void {
  if (key === 'map') return () => {};
  const [, name, id] = /^(\w+):(.*)$/s.exec(checkName(key, 'The key of a record', BAD)) ?? [];
  const into = <T extends object>(table: Table<T>, read: (given: T) => T) => {
    const item = value === undefined ? undefined : read(value as unknown as T);
    return () => table.set(id, item);
  };
  const withId = <T>(given: T): T => ({ ...checkObject(given, `The record of a ${name}`, undefined, BAD), id });

  switch (name) {
    case 'area':
      if (!isQuadKey(id)) break;
      return into<Quad>(knowledge.quads, (rings) => checkList(rings, 'An area', BAD).map(readRing).map(checkRing));
    case 'cone':
      return into<Cone>(knowledge.cones, (cone) => checkCone(id, cone?.owner, readRing(cone?.polygon), rounding));
    case 'door':
      return into<SeenVectorDoor>(knowledge.doors, (door) => checkSeenDoor(withId(door)));
    case 'piece':
      return into<SeenPiece>(knowledge.pieces, (piece) => checkSeenPiece(withId(piece)));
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
      const seen = checkSeenEntity(withId(value as unknown as SeenEntity));
      return () => sameJson(seen, sightings.known.get(id)) || sightings.set(seen);
    }
  }
  return refuse('The key of a record', 'one that a wall map has', key, BAD);
}

const readRing = (given: unknown) => unflatten(checkList(given as number[], 'A ring', BAD));
