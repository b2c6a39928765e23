// A patch turns one grid knowledge into another. A delta is a patch; a snapshot is a patch to an empty knowledge.
//
// Nothing in it comes from the world's numbering or order: tile kinds and entities are numbered as they reach the
// reader, and those that arrive together are sorted by name.
import { BitReader, BitWriter, expectSound } from '../../core/bitstream.js';
import { checkName } from '../../core/check.js';
import { DOOR_STATES, type DoorState } from '../../core/fog.js';
import { frozenJson, type Json, readReaches, sameJson, writeReaches } from '../../core/json.js';
import { MAX_TILE_KINDS } from '../../core/limits.js';
import { checkSeenEntity, type SeenEntity, sortedIds } from '../../core/sightings.js';
import { type ArtLayout, checkArtLayout, noArtKnown } from '../art.js';
import { type DoorRecord, GridKnowledge } from '../knowledge.js';
import { checkHexSide, checkSize } from '../level.js';
import { checkMapRadius } from '../options.js';
import { type DeadEnd, inOrderOfCells } from '../path/frontier.js';
import { checkTileKind, type TileKind } from '../tiles.js';
import { CellList, inReadingOrder } from '../topology/cell-list.js';
import type { GridShape } from '../topology/cells.js';
import { checkShape } from '../topology/topology.js';
import { cellsWithOtherArt, readArt, writeArt } from './art.js';
import { readRuns, setState, stateChange, stateOf, writeRuns } from './cell-runs.js';
import { entityNumbers } from './entity-numbers.js';
import { lightChanges, readLight, writeLight } from './light.js';

/** What rarely changes goes as JSON. */
interface Extras {
  mapRadius?: number;
  kinds?: TileKind[];
  doors?: DoorRecord[];
  entities?: SeenEntity[];
  dark?: boolean;
  /** A cell alone has no data any more. */
  data?: [cell: number, data?: Json][];
  /** Those that became dead ends, or ceased to be. */
  deadEnds?: DeadEnd[];
}

/** Where two knowledges may differ. */
export interface Suspects {
  readonly cells: Int32Array;
  /** In the order to number those that are new. */
  readonly entities: Iterable<string>;
  readonly doors: Iterable<string>;
  readonly deadEnds: readonly DeadEnd[];
}

export function everything(...knowledges: GridKnowledge[]): Suspects {
  const list = new CellList();
  for (const knowledge of knowledges) {
    knowledge.eachKnown((cell) => list.push(cell));
    for (const cell of knowledge.discovered) list.push(cell);
  }
  return {
    cells: list.toArray(),
    entities: knowledges.flatMap(({ entities }) => [...entities.known.keys()]),
    doors: knowledges.flatMap(({ doors }) => [...doors.keys()]),
    deadEnds: knowledges.flatMap(({ deadEnds }) => deadEnds.list()),
  };
}

/** Those of these cells whose data in `to` is not as in `from`. */
export const cellsWithOtherData = (from: GridKnowledge, to: GridKnowledge, cells: Int32Array): number[] =>
  from.data.size + to.data.size === 0
    ? []
    : [...cells.filter((cell) => !sameJson(from.data.get(cell), to.data.get(cell)))];

/** Whether two sightings differ in no more than their place and their fog. */
const looksAlike = (a: SeenEntity, b: SeenEntity) =>
  a.kind === b.kind &&
  a.owner === b.owner &&
  a.facing === b.facing &&
  a.layer === b.layer &&
  sameJson(a.data, b.data) &&
  sameJson(a.size, b.size);

const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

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
  const suspectCells = inReadingOrder(suspects.cells);
  const cells = suspectCells.filter((cell) => stateOf(from, cell) !== stateNow(cell));
  const light = lightChanges(from, to, suspectCells);
  const art = cellsWithOtherArt(from.art, to.art, suspectCells);

  const pairs = [...new Set(suspects.entities)]
    .map((id) => ({ id, was: from.entities.known.get(id), now: to.entities.known.get(id) }))
    .filter(({ was, now }) => !sameJson(was, now));
  // An entity that only moved, became a ghost or went takes a few bits. Any other change sends all of it.
  const isBrief = ({ was, now }: (typeof pairs)[0]) => !now || (was !== undefined && looksAlike(was, now));
  const brief = pairs.filter(isBrief);

  const extras: Extras = {
    mapRadius: to.mapRadius === from.mapRadius ? undefined : to.mapRadius,
    kinds: unlessEmpty(kinds.map((name) => writeReaches(to.kinds[to.tileOf.get(name) as number] as TileKind))),
    doors: unlessEmpty(
      sortedIds(suspects.doors)
        .map((id) => to.doorRecord(id))
        .filter((door) => !sameJson(door, from.doorRecord(door[0]))),
    ),
    entities: unlessEmpty(pairs.flatMap((pair) => (isBrief(pair) ? [] : (pair.now as SeenEntity)))),
    dark: !to.light === !from.light ? undefined : to.light !== undefined,
    data: unlessEmpty(
      cellsWithOtherData(from, to, suspectCells).map((cell) =>
        to.data.has(cell) ? [cell, to.data.get(cell)] : [cell],
      ),
    ),
    deadEnds: unlessEmpty(
      inOrderOfCells(suspects.deadEnds.filter((each) => from.deadEnds.has(each) !== to.deadEnds.has(each))).filter(
        (each, index, all) => !sameJson(each, all[index - 1]),
      ),
    ),
  };
  // New kinds alone are no news. They go with the next patch.
  const hasNews = Object.values(extras).some((value) => value !== undefined && value !== extras.kinds);
  if (!hasNews && cells.length + brief.length + light.length + art.length === 0) return undefined;

  const writer = new BitWriter().json(hasNews || extras.kinds ? extras : undefined).number(brief.length);
  for (const { id, was, now } of brief) {
    writer.number(entityNumbers(from.entities).numberOf(id)).number(now ? (now.fog === 'visible' ? 0 : 1) : 2);
    if (was && now) writer.signed(now.x - was.x).signed(now.y - was.y);
  }
  const changeAt = (cell: number) => stateChange(stateOf(from, cell), stateNow(cell));
  writeRuns(writer, cells, changeAt, to.width, from.kinds.length + kinds.length - 1);
  if (to.light) writeLight(writer, light);
  if (from.art && to.art) writeArt(writer, from.art, to.art, art);
  return writer.finish();
}

/** Checks all of the patch before it changes anything. */
export function applyPatch(knowledge: GridKnowledge, patch: Uint8Array): void {
  const reader = new BitReader(patch);
  const { mapRadius, kinds, doors, entities, dark, data, deadEnds } = checkExtras(knowledge, reader.json() ?? {});
  const { moved, gone } = readBriefChanges(reader, knowledge);
  const eachCell = readRuns(reader, knowledge, knowledge.tileOf.size + kinds.length);
  const lights = dark ? readLight(reader, knowledge.tiles.length) : [];
  const { art } = knowledge;
  const stacks = art ? readArt(reader, art) : [];

  knowledge.setMapRadius(mapRadius);
  knowledge.setDark(dark);
  for (const kind of kinds) knowledge.learn(kind);
  let forgot = false;
  eachCell((cell, change) => {
    setState(knowledge, cell, change);
    forgot ||= knowledge.tiles[cell] === 0;
  });
  if (forgot) knowledge.fitBounds();
  for (const { cell, brightness, colour } of lights) {
    knowledge.light?.store(cell, brightness + knowledge.light.colourPart(colour));
    knowledge.changed.push(cell);
  }
  for (const [cell, stack] of stacks) {
    if (art) art.stacks[cell] = stack;
    knowledge.changed.push(cell);
  }
  for (const [cell, json] of data) if (knowledge.setData(cell, json)) knowledge.changed.push(cell);
  for (const deadEnd of deadEnds) knowledge.deadEnds.set(deadEnd, !knowledge.deadEnds.has(deadEnd));
  for (const [id] of doors) for (const cell of knowledge.doors.get(id)?.cells ?? []) knowledge.setDoor(cell);
  for (const [id, cells, state] of doors) for (const cell of cells) knowledge.setDoor(cell, id, state);
  for (const id of gone) knowledge.entities.forget(id);
  for (const entity of [...entities, ...moved]) knowledge.entities.set(entity);
}

function checkExtras(knowledge: GridKnowledge, extras: Extras): Required<Extras> {
  const { mapRadius = knowledge.mapRadius, dark = knowledge.light !== undefined, doors = [], deadEnds = [] } = extras;
  const isCell = (cell: number) => Number.isInteger(cell) && cell in knowledge.tiles;
  checkMapRadius(mapRadius);
  const kinds = (extras.kinds ?? []).map(({ name, ...options }) =>
    checkTileKind(name, readReaches(options, ['cost', 'light'])),
  );
  const names = new Set([...knowledge.tileOf.keys(), ...kinds.map(({ name }) => name)]);
  expectSound(names.size === knowledge.tileOf.size + kinds.length && names.size <= MAX_TILE_KINDS);
  for (const [id, cells, state] of doors) {
    checkName(id, 'A door');
    expectSound(cells.every((cell) => isCell(cell) && DOOR_STATES.includes(state as DoorState)));
  }
  const data = (extras.data ?? []).map(([cell, json]): [number, Json?] => {
    expectSound(isCell(cell));
    return json === undefined ? [cell] : [cell, frozenJson(json, 'The data of a cell')];
  });
  expectSound(typeof dark === 'boolean' && deadEnds.every(([cell, id]) => isCell(cell) && typeof id === 'string'));
  return { mapRadius, kinds, doors, entities: (extras.entities ?? []).map(checkSeenEntity), dark, data, deadEnds };
}

function readBriefChanges(reader: BitReader, knowledge: GridKnowledge): { moved: SeenEntity[]; gone: string[] } {
  const count = reader.number();
  const { entities } = knowledge;
  const changes = { moved: [] as SeenEntity[], gone: [] as string[] };
  for (let index = 0; index < count; index++) {
    const was = entities.known.get(entityNumbers(entities).idOf(reader.number()) ?? '');
    const fog = (['visible', 'remembered'] as const)[reader.number()];
    expectSound(was);
    if (fog) changes.moved.push({ ...was, x: was.x + reader.signed(), y: was.y + reader.signed(), fog });
    else changes.gone.push(was.id);
  }
  return changes;
}

/** A knowledge of nothing, on a map like this one's. */
export function emptyLike({ player, topology, art, tiles }: GridKnowledge): GridKnowledge {
  return Object.assign(new GridKnowledge(player, topology), { art: noArtKnown(art?.layout, tiles.length) });
}

/** All of a knowledge, numbered as it is. */
export function writeKnowledge(knowledge: GridKnowledge): Uint8Array {
  const { topology, tileOf } = knowledge;
  const { width, height, hex, wrap } = topology;
  const art = knowledge.art?.layout;
  const patch = writePatch(emptyLike(knowledge), knowledge, everything(knowledge), [...tileOf.keys()]);
  const writer = new BitWriter();
  // No map is 0 wide, so plain squares with edges pay no bit for this.
  if (hex || wrap || art) writer.number(0).json({ hex, wrap, art });
  return writer
    .number(width)
    .number(height)
    .bytes(patch as Uint8Array)
    .finish();
}

/** A new knowledge for the player and the listeners of `old`. */
export function readKnowledge(bytes: Uint8Array, old: GridKnowledge): GridKnowledge {
  const reader = new BitReader(bytes);
  const first = reader.number();
  const { hex, wrap, art }: Partial<GridShape> & { art?: ArtLayout } = first === 0 ? reader.json() : {};
  const shape = { width: first || reader.number(), height: reader.number(), hex, wrap };
  checkSize(shape.width, shape.height);
  checkShape(shape);
  const knowledge = new GridKnowledge(old.player, shape, old.listeners);
  if (art) {
    checkArtLayout(art);
    checkHexSide({ ...art, hex });
    knowledge.art = noArtKnown(frozenJson<ArtLayout>(art, 'The art'), knowledge.tiles.length);
  }
  applyPatch(knowledge, reader.bytes());
  return knowledge;
}
