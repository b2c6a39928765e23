// A patch turns one grid knowledge into another. A delta is a patch; a snapshot is a patch to an empty knowledge.
//
// Nothing in it comes from the world's numbering or order: tile kinds and entities are numbered as they reach the
// reader, and those that arrive together are sorted by name.

import { BitReader, BitWriter, expectSound } from '../../core/bitstream.js';
import { checkName } from '../../core/check.js';
import { DOOR_STATES, type DoorState } from '../../core/fog.js';
import { frozenJson, sameJson } from '../../core/json.js';
import { MAX_TILE_KINDS } from '../../core/limits.js';
import { checkSeenEntity, type SeenEntity, sortedIds } from '../../core/sightings.js';
import { type DoorRecord, GridKnowledge } from '../knowledge.js';
import { checkSize } from '../level.js';
import { checkMapRadius } from '../options.js';
import type { TileKind } from '../tiles.js';
import { CellList } from '../topology/cell-list.js';
import { readRuns, setState, stateChange, stateOf, writeRuns } from './cell-runs.js';

/** What rarely changes goes as JSON. */
interface Extras {
  mapRadius?: number;
  kinds?: TileKind[];
  doors?: DoorRecord[];
  entities?: SeenEntity[];
}

/** Where two knowledges may differ. */
export interface Suspects {
  readonly cells: Int32Array;
  readonly entities: readonly string[];
  readonly doors: Iterable<string>;
}

export function everything(...knowledges: GridKnowledge[]): Suspects {
  const list = new CellList();
  for (const knowledge of knowledges) {
    knowledge.eachKnown((cell) => list.push(cell));
    for (const cell of knowledge.discovered) list.push(cell);
  }
  return {
    cells: list.toArray(),
    entities: [...new Set(knowledges.flatMap(({ entities }) => [...entities.known.keys()]))],
    doors: knowledges.flatMap(({ doors }) => [...doors.keys()]),
  };
}

/** Undefined if the two are alike. `kinds` are the names that `to` has and `from` lacks, in the order to number them. */
export function writePatch(
  from: GridKnowledge,
  to: GridKnowledge,
  suspects: Suspects,
  kinds: readonly string[],
): Uint8Array | undefined {
  const added = new Map(kinds.map((name, index) => [name, from.kinds.length + index]));
  const tileFor = to.kinds.map((kind) => (kind ? (from.tileOf.get(kind.name) ?? added.get(kind.name)) : 0));
  const stateNow = (cell: number) => stateOf(to, cell, tileFor[to.tiles[cell]]);
  const cells = suspects.cells
    .sort()
    .filter((cell, index, all) => cell !== all[index - 1] && stateOf(from, cell) !== stateNow(cell));

  const numbers = new Map(suspects.entities.length ? [...from.entities.known.keys()].map((id, n) => [id, n]) : []);
  const pairs = suspects.entities
    .map((id) => ({ id, was: from.entities.known.get(id), now: to.entities.known.get(id) }))
    .filter(({ was, now }) => !sameJson(was, now));
  const isBrief = ({ was, now }: (typeof pairs)[0]) =>
    !now || sameJson({ ...was, x: now.x, y: now.y, fog: now.fog }, now);
  const brief = pairs.filter(isBrief);

  const some = <T>(list: T[]) => (list.length > 0 ? list : undefined);
  const extras: Extras = {
    mapRadius: to.mapRadius === from.mapRadius ? undefined : to.mapRadius,
    kinds: some(kinds.map((name) => to.kinds[to.tileOf.get(name) as number] as TileKind)),
    doors: some(
      sortedIds(suspects.doors)
        .map((id) => to.doorRecord(id))
        .filter((door) => !sameJson(door, from.doorRecord(door[0]))),
    ),
    entities: some(pairs.flatMap((pair) => (isBrief(pair) ? [] : (pair.now as SeenEntity)))),
  };
  const hasExtras = Object.values(extras).some((value) => value !== undefined);
  // New kinds alone are no news. They go with the next patch.
  if (!extras.doors && extras.mapRadius === undefined && cells.length + pairs.length === 0) return undefined;

  const writer = new BitWriter().json(hasExtras ? extras : undefined).number(brief.length);
  for (const { id, was, now } of brief) {
    writer.number(numbers.get(id) as number).number(now ? (now.fog === 'visible' ? 0 : 1) : 2);
    if (was && now) writer.signed(now.x - was.x).signed(now.y - was.y);
  }
  const changeAt = (cell: number) => stateChange(stateOf(from, cell), stateNow(cell));
  writeRuns(writer, cells, changeAt, to.width, from.kinds.length + kinds.length - 1);
  return writer.finish();
}

/** Checks all of the patch before it changes anything. */
export function applyPatch(knowledge: GridKnowledge, patch: Uint8Array): void {
  const reader = new BitReader(patch);
  const { mapRadius = knowledge.mapRadius, kinds = [], doors = [], entities = [] } = reader.json<Extras>() ?? {};
  const count = reader.number();
  const known = count > 0 ? [...knowledge.entities.known.values()] : [];
  const gone: string[] = [];
  const seen = entities.map(checkSeenEntity);
  for (let index = 0; index < count; index++) {
    const was = known[reader.number()];
    const fog = (['visible', 'remembered'] as const)[reader.number()];
    expectSound(was);
    if (fog) seen.push({ ...was, x: was.x + reader.signed(), y: was.y + reader.signed(), fog });
    else gone.push(was.id);
  }
  const newKinds = kinds.map((kind) => frozenJson<TileKind>(kind, 'A tile kind'));
  const names = new Set([...knowledge.tileOf.keys(), ...kinds.map(({ name }) => checkName(name, 'A tile kind'))]);
  expectSound(names.size === knowledge.tileOf.size + kinds.length && names.size <= MAX_TILE_KINDS);
  const eachCell = readRuns(reader, knowledge, names.size);
  checkMapRadius(mapRadius);
  for (const [id, cells, state] of doors) {
    checkName(id, 'A door');
    expectSound(
      cells.every(
        (cell) => Number.isInteger(cell) && cell in knowledge.tiles && DOOR_STATES.includes(state as DoorState),
      ),
    );
  }

  knowledge.mapRadius = mapRadius;
  for (const kind of newKinds) knowledge.learn(kind);
  let forgot = false;
  eachCell((cell, change) => {
    setState(knowledge, cell, change);
    forgot ||= knowledge.tiles[cell] === 0;
  });
  if (forgot) knowledge.fitBounds();
  for (const [id] of doors) for (const cell of knowledge.doors.get(id)?.cells ?? []) knowledge.setDoor(cell);
  for (const [id, cells, state] of doors) for (const cell of cells) knowledge.setDoor(cell, id, state);
  for (const id of gone) knowledge.entities.forget(id);
  for (const entity of seen) knowledge.entities.set(entity);
}

/** All of a knowledge, numbered as it is. */
export function writeKnowledge(knowledge: GridKnowledge): Uint8Array {
  const { player, width, height, tileOf } = knowledge;
  const patch = writePatch(new GridKnowledge(player, knowledge), knowledge, everything(knowledge), [...tileOf.keys()]);
  return new BitWriter()
    .number(width)
    .number(height)
    .bytes(patch as Uint8Array)
    .finish();
}

/** A new knowledge for the player and the listeners of `old`. */
export function readKnowledge(bytes: Uint8Array, old: GridKnowledge): GridKnowledge {
  const reader = new BitReader(bytes);
  const [width, height] = [reader.number(), reader.number()];
  checkSize(width, height);
  const knowledge = new GridKnowledge(old.player, { width, height }, old.listeners);
  applyPatch(knowledge, reader.bytes());
  return knowledge;
}
