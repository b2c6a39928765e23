// Builds a world from what the readers of saves give, and checks it on the way.
import { expectSound } from '../../core/bitstream.js';
import { checkName, checkOneOf } from '../../core/check.js';
import { DOOR_STATES } from '../../core/fog.js';
import { INTERNALS } from '../../core/internals.js';
import { frozenJson } from '../../core/json.js';
import { checkSeenEntity } from '../../core/sightings.js';
import type { Body } from '../bodies.js';
import type { GridKnowledge } from '../knowledge.js';
import type { Observer } from '../observer.js';
import type { Ground, Terrain } from '../terrain.js';
import { cellOf } from '../topology/cells.js';
import { fitsOn } from '../topology/footprint.js';
import { GridWorld } from '../world.js';
import type { Player2, SavedGrid2 } from './version-2.js';
import type { SavedGrid3 } from './version-3.js';

export function restore(saved: SavedGrid3): GridWorld {
  const world = new GridWorld({ ...saved.level, cells: saved.initial }, saved.options);
  const { terrain, bodies, roster } = world[INTERNALS];

  for (const { name, ...options } of saved.defined) terrain.define(name, options);
  // By name, since kinds that have been built in since the save now lie between the level's and the defined ones.
  const tiles = [...saved.level.tiles, ...saved.defined].map(({ name }) => terrain.tileNamed(name));
  const edits: [number, number][] = [];
  saved.present.forEach((tile, cell) => {
    if (tile !== saved.initial[cell]) edits.push([cell, tiles[tile]]);
  });
  const doors = saved.doors.map(({ id, cells, state, tile }) => {
    checkDoor(terrain, id, cells, state);
    expectSound(terrain.kinds[tiles[tile]].door);
    return { id, cells, tile: tiles[tile], state };
  });
  terrain.replace(edits, doors);
  for (const [cell, data] of checkData(terrain, saved.data)) terrain.setData(cell, data);

  for (const player of saved.players) restoreMemory(roster.get(player.name), player, terrain);
  world.batch(() => {
    for (const [from, to] of saved.shares) roster.share(from, to);
    for (const { home, ...entity } of saved.entities) {
      world.add(entity);
      expectSound(cellOf(home, terrain) >= 0);
      (bodies.byId.get(entity.id) as Body).home = { x: home.x, y: home.y };
    }
  });
  for (const player of saved.players) restoreAfterLooking(roster.get(player.name), player, terrain);
  return world;
}

/** What a known cell's disguise hides, if the truth is still as the player saw it. A save lists only the exceptions. */
export function secretNow(terrain: Terrain, knowledge: GridKnowledge, cell: number): Ground | undefined {
  const { disguise } = terrain.kinds[terrain.cells[cell]];
  const hides = disguise && disguise === knowledge.kindAt(cell)?.name && !knowledge.discovered.has(cell);
  return hides ? terrain.groundAt(cell) : undefined;
}

function restoreMemory(observer: Observer, saved: Player2, terrain: Terrain): void {
  const { knowledge, memory } = observer;
  const tiles = saved.kinds.map((name) => knowledge.learn(terrain.kindNamed(name)));
  for (const cell of checkCells(terrain, saved.discovered)) knowledge.discovered.add(cell);
  for (let run = 0; run < saved.runs.length; run += 3) {
    const [first, length, kind] = saved.runs.slice(run, run + 3);
    expectSound(kind <= tiles.length);
    for (let cell = first; cell < first + length; cell++) {
      knowledge.setTile(cell, tiles[kind - 1]);
      if (knowledge.art) knowledge.art.stacks[cell] = terrain.stackAt(cell, knowledge.kindAt(cell));
      const secret = secretNow(terrain, knowledge, cell);
      if (secret) memory.secrets.set(cell, secret);
    }
  }
  for (const [cell, name, door] of saved.secrets) {
    const kind = name === undefined ? undefined : terrain.kindNamed(name);
    if (door) checkDoor(terrain, door.id, [cell], door.state);
    const fits = kind?.disguise && kind.disguise === knowledge.kindAt(cell)?.name && !knowledge.discovered.has(cell);
    if (fits) memory.secrets.set(cell, { kind, door });
    else memory.secrets.delete(cell);
  }
  for (const [id, cells, state] of saved.doors) {
    checkDoor(terrain, id, cells, state);
    for (const cell of cells) memory.doors.see(cell, id, state, false);
  }
  memory.doors.settle();
  for (const [cell, data] of checkData(terrain, saved.data)) knowledge.setData(cell, data);
}

/** For what the first look of the loaded entities would otherwise change. */
function restoreAfterLooking(observer: Observer, saved: Player2, terrain: Terrain): void {
  const { entities, deadEnds } = observer.knowledge;
  for (const { lastSeen, ...entity } of saved.ghosts) {
    const ghost = checkSeenEntity({ ...entity, fog: 'remembered' });
    expectSound(cellOf(ghost, terrain) >= 0 && fitsOn(ghost, terrain.topology));
    entities.addGhost(ghost, observer.sees(ghost));
    (lastSeen ? entities.leavesLastSeen : entities.leavesGhost).add(ghost.id);
  }
  deadEnds.clear();
  const own = [...entities.known.values()].filter(({ owner }) => owner === saved.name).map(({ id }) => id);
  for (const stored of saved.deadEnds) {
    const [cell, ids] = typeof stored === 'number' ? [stored, own] : [stored[0], [stored[1]]];
    for (const id of ids) deadEnds.set([checkCells(terrain, [cell])[0], checkName(id, 'The id of an entity')], true);
  }
  observer.knowledge.post();
}

function checkData(terrain: Terrain, data: SavedGrid2['data']): SavedGrid2['data'] {
  return data.map(([cell, json]) => [checkCells(terrain, [cell])[0], frozenJson(json, 'The data of a cell')]);
}

function checkCells(terrain: Terrain, cells: readonly number[]): readonly number[] {
  expectSound(cells.every((cell) => Number.isInteger(cell) && cell in terrain.cells));
  return cells;
}

function checkDoor(terrain: Terrain, id: string, cells: readonly number[], state: string): void {
  checkName(id, 'The id of a door');
  checkCells(terrain, cells);
  checkOneOf(state, DOOR_STATES, 'The state of a door');
}
