// What a save holds of a grid world. This is a stored format.
import { checkOneOf } from '../core/check.js';
import type { Entity } from '../core/entity.js';
import { DOOR_STATES } from '../core/fog.js';
import { type Reach, readReach, writeReach } from '../core/json.js';
import type { Point } from '../core/point.js';
import { byId } from '../core/sightings.js';
import { checkSize, type GridLevel } from '../grid/level.js';
import { cellOf, type GridWorldOptions } from '../grid/options.js';
import type { Door } from '../grid/terrain.js';
import { GridWorld, partsOf } from '../grid/world.js';
import { type BitReader, type BitWriter, expectSound } from './bitstream.js';
import { readKnowledge, writeKnowledge } from './grid-patch.js';

interface State {
  readonly level: Omit<GridLevel, 'cells'>;
  readonly options: GridWorldOptions;
  readonly doors: readonly Door[];
  readonly entities: readonly (Entity & { readonly home: Point })[];
  readonly shares: readonly (readonly [from: string, to: string])[];
  readonly players: readonly string[];
}

const REACHES = ['sightRadius', 'scoutRadius', 'angle'];
const mapReaches = <T extends object>(record: T, convert: (value: Reach) => unknown): T =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, REACHES.includes(key) ? convert(value) : value]),
  ) as T;
const toJson = <T extends object>(record: T) => mapReaches(record, writeReach);
const fromJson = <T extends object>(record: T) => mapReaches(record, readReach);

export function writeGrid(writer: BitWriter, world: GridWorld): void {
  const { terrain, bodies, players, batches } = partsOf(world);
  batches.refuseInside('A world cannot be saved');
  const { cells: _, ...level } = world.level;
  const state: State = {
    level,
    options: toJson(world.options),
    doors: [...terrain.doors.values()].sort(byId),
    entities: [...bodies.byId.values()].sort(byId).map(({ entity, home }) => ({ ...toJson(entity as Entity), home })),
    shares: players.shares,
    players: world.players(),
  };
  writer.json(state);
  writeCells(writer, terrain.initial);
  writeCells(
    writer,
    terrain.cells.map((tile, cell) => tile ^ terrain.initial[cell]),
  );
  for (const player of state.players) writer.bytes(writeKnowledge(players.get(player).knowledge));
}

export function readGrid(reader: BitReader): GridWorld {
  const state = reader.json<State>();
  const { width, height } = state.level;
  checkSize(width, height);
  const cells = readCells(reader, width * height);
  const world = new GridWorld({ ...state.level, cells }, fromJson(state.options));
  const { terrain, bodies, players } = partsOf(world);

  const edits: [number, number][] = [];
  readCells(reader, cells.length).forEach((bits, cell) => {
    if (bits !== 0) edits.push([cell, cells[cell] ^ bits]);
  });
  for (const door of state.doors) {
    checkOneOf(door.state, DOOR_STATES, 'The state of a door');
    expectSound(terrain.kinds[door.tile].door && door.cells.every((cell) => Number.isInteger(cell) && cell in cells));
  }
  terrain.replace(edits, state.doors);

  // Memory is put back as it was. Sight is not stored with it, but follows from the entities.
  for (const player of state.players) {
    const observer = players.get(player);
    const knowledge = readKnowledge(reader.bytes(), (...size) => {
      expectSound(size[0] === width && size[1] === height);
      return observer.knowledge;
    });
    knowledge.sight.words.fill(0);
    for (const [id, entity] of knowledge.entities.known) {
      if (entity.fog === 'visible') continue;
      knowledge.entities.leavesGhost.add(id);
      observer.haunt(id, entity);
    }
  }
  world.batch(() => {
    expectSound(state.shares.flat().every((player) => typeof player === 'string'));
    players.shares = state.shares;
    for (const { home, ...entity } of state.entities) {
      world.add(fromJson(entity));
      expectSound(cellOf(home, world.level) >= 0);
      Object.assign(bodies.byId.get(entity.id) as object, { home });
    }
  });
  return world;
}

/** The low bytes and then the high bytes, each without the zeros at its end. */
function writeCells(writer: BitWriter, cells: Uint16Array): void {
  for (const shift of [0, 8]) {
    const plane = new Uint8Array(cells.length);
    let end = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      plane[cell] = cells[cell] >> shift;
      if (plane[cell] !== 0) end = cell + 1;
    }
    writer.bytes(plane.subarray(0, end));
  }
}

function readCells(reader: BitReader, count: number): Uint16Array {
  const cells = new Uint16Array(count);
  cells.set(reader.bytes());
  reader.bytes().forEach((high, cell) => {
    cells[cell] |= high << 8;
  });
  return cells;
}
