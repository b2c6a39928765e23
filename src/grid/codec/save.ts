import { BitWriter } from '../../core/bitstream.js';
import type { SaveFormat } from '../../core/codec.js';
import type { Entity } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import { type Json, sameJson, writeReaches } from '../../core/json.js';
import { byId } from '../../core/sightings.js';
import type { GridArt, PlacedTile } from '../art.js';
import type { GridKnowledge } from '../knowledge.js';
import type { Observer } from '../observer.js';
import { inOrderOfCells } from '../path/frontier.js';
import type { Terrain } from '../terrain.js';
import type { GridWorld } from '../world.js';
import { restore, secretNow } from './restore.js';
import { readVersion1 } from './version-1.js';
import { readVersion2, type Secret2, type StoredGrid2, upgradeVersion1 } from './version-2.js';
import { readVersion3, type StoredArt3 } from './version-3.js';

export const gridSaves: SaveFormat<GridWorld> = {
  readers: [
    (bytes) => restore(upgradeVersion1(readVersion1(bytes))),
    (bytes) => restore(readVersion2(bytes)),
    (bytes) => restore(readVersion3(bytes)),
  ],
  write,
};

const inOrder = (cells: Iterable<number>) => [...cells].sort((a, b) => a - b);

const storedData = (data: ReadonlyMap<number, Json>) => [...data].sort(([a], [b]) => a - b);

function write(world: GridWorld): Uint8Array {
  const { terrain, bodies, roster } = world[INTERNALS];
  const { cells: _, art, ...level } = world.level;
  const observers = roster.names().map((name) => roster.get(name));
  const stored: StoredGrid2 = {
    level: { ...level, tiles: level.tiles.map(writeReaches) },
    options: writeReaches(world.options),
    defined: terrain.kinds.slice(level.tiles.length).map(writeReaches),
    data: storedData(terrain.data),
    doors: [...terrain.doors.values()].sort(byId),
    entities: [...bodies.byId.values()].sort(byId).map(({ entity, home }) => ({
      ...writeReaches(entity as Entity),
      senses: entity?.senses?.map(writeReaches),
      home,
    })),
    shares: roster.shares,
    players: observers.map((observer) => storedPlayer(observer, terrain)),
  };
  const writer = new BitWriter().json(stored);
  writeTiles(writer, terrain.initial);
  writeTiles(
    writer,
    terrain.cells.map((tile, cell) => tile ^ terrain.initial[cell]),
  );
  for (const { knowledge } of observers) writeRuns(writer, knowledge);
  return writeArt(new BitWriter().bytes(writer.finish()), art).finish();
}

/** What each player knows of the art follows from the kinds that they know. */
function writeArt(writer: BitWriter, art: GridArt | undefined): BitWriter {
  if (!art) return writer.json(undefined);
  // By their text, since the stacks of a loaded level do not share their tiles.
  const numberOf = new Map<string, number>();
  const tiles: PlacedTile[] = [];
  const numbered = (tile: PlacedTile) => {
    const text = JSON.stringify(tile);
    if (!numberOf.has(text)) numberOf.set(text, tiles.push(tile) - 1);
    return numberOf.get(text) as number;
  };
  const { cells, background, order } = art;
  const stacks = art.stacks.map((stack) => stack.map(numbered));
  writer.json({ tiles, stacks, background, order } satisfies StoredArt3);
  for (const shift of [0, 16]) writeTiles(writer, new Uint16Array(cells.map((stack) => stack >>> shift)));
  return writer;
}

/** What is in sight is not stored as such. It follows from the entities. */
function storedPlayer({ knowledge, memory }: Observer, terrain: Terrain): StoredGrid2['players'][0] {
  const { entities } = knowledge;
  const secrets: Secret2[] = [];
  knowledge.eachKnown((cell) => {
    const seen = memory.secrets.get(cell);
    const secret: Secret2 = seen ? (seen.door ? [cell, seen.kind.name, seen.door] : [cell, seen.kind.name]) : [cell];
    if (!sameJson(seen, secretNow(terrain, knowledge, cell))) secrets.push(secret);
  });
  const doors = [...knowledge.doors.values()].map(({ cells, state }) => ({ cells: inOrder(cells), state }));
  return {
    name: knowledge.player as string,
    kinds: [...knowledge.tileOf.keys()],
    discovered: inOrder(knowledge.discovered),
    doors: doors
      .sort((a, b) => a.cells[0] - b.cells[0])
      .map(({ cells, state }) => [memory.doors.worldIdAt(cells[0]) as string, cells, state]),
    ghosts: entities
      .list()
      .filter(({ fog }) => fog === 'remembered')
      .map(({ fog: _, ...ghost }) => ({ ...ghost, lastSeen: entities.leavesLastSeen.has(ghost.id) || undefined })),
    secrets,
    data: storedData(knowledge.data),
    deadEnds: inOrderOfCells(knowledge.deadEnds.list()),
  };
}

/** The low bytes and then the high bytes, each without the zeros at its end. */
function writeTiles(writer: BitWriter, tiles: Uint16Array): void {
  for (const shift of [0, 8]) {
    const plane = new Uint8Array(tiles.length);
    let end = 0;
    for (let cell = 0; cell < tiles.length; cell++) {
      plane[cell] = tiles[cell] >> shift;
      if (plane[cell] !== 0) end = cell + 1;
    }
    writer.bytes(plane.subarray(0, end));
  }
}

/** The known cells, as runs of neighbours with the same tile. */
function writeRuns(writer: BitWriter, knowledge: GridKnowledge): void {
  const { tiles } = knowledge;
  const firsts: number[] = [];
  knowledge.eachKnown((cell) => tiles[cell - 1] !== tiles[cell] && firsts.push(cell));
  writer.number(firsts.length);
  let end = 0;
  for (const first of firsts) {
    writer.number(first - end);
    for (end = first; tiles[end] === tiles[first]; ) end++;
    writer.number(end - first - 1).number(tiles[first] - 1);
  }
}
