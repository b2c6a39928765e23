// Builds a world from what the readers of saves give, and checks it on the way.
import { expectSound } from '../../core/bitstream.js';
import { checkName, checkOneOf } from '../../core/check.js';
import { DOOR_STATES } from '../../core/fog.js';
import { INTERNALS } from '../../core/internals.js';
import { checkSeenEntity } from '../../core/sightings.js';
import type { Body } from '../bodies.js';
import type { GridKnowledge } from '../knowledge.js';
import type { Observer } from '../observer.js';
import type { Ground, Terrain } from '../terrain.js';
import { cellOf } from '../topology/cells.js';
import { GridWorld } from '../world.js';
import type { Player2, SavedGrid2 } from './version-2.js';

export function restore(saved: SavedGrid2): GridWorld {
  const world = new GridWorld({ ...saved.level, cells: saved.initial }, saved.options);
  const { terrain, bodies, roster } = world[INTERNALS];

  const edits: [number, number][] = [];
  saved.present.forEach((tile, cell) => {
    if (tile !== saved.initial[cell]) edits.push([cell, tile]);
  });
  for (const { id, cells, state, tile } of saved.doors) {
    checkDoor(terrain, id, cells, state);
    expectSound(terrain.kinds[tile].door);
  }
  terrain.replace(edits, saved.doors);

  for (const player of saved.players) restoreMemory(roster.get(player.name), player, terrain);
  world.batch(() => {
    for (const [from, to] of saved.shares) roster.share(from, to);
    for (const { home, ...entity } of saved.entities) {
      world.add(entity);
      expectSound(cellOf(home, terrain) >= 0);
      (bodies.byId.get(entity.id) as Body).home = { x: home.x, y: home.y };
    }
  });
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
  for (const ghost of saved.ghosts.map((entity) => checkSeenEntity({ ...entity, fog: 'remembered' }))) {
    expectSound(cellOf(ghost, terrain) >= 0);
    knowledge.entities.set(ghost);
    knowledge.entities.leavesGhost.add(ghost.id);
    observer.addGhost(ghost.id, ghost);
  }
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
