import type { DoorState } from '../core/fog.js';
import { sameJson } from '../core/json.js';
import { Listeners } from '../core/listeners.js';
import type { Point } from '../core/point.js';
import { Sightings, sortedIds } from '../core/sightings.js';
import { type BitGrid, type Box, Strips } from './bits.js';
import { CellList } from './cell-list.js';
import { pointOf } from './level.js';
import type { TileKind } from './tiles.js';

/** What changed in a view. With all three empty, it was `mapRadius`. */
export interface GridChange {
  /** The cells whose fog, tile or discovery changed, in reading order. */
  readonly cells: readonly Point[];
  /** @internal At least the length of `cells`, without making them. */
  readonly count: number;
  readonly entities: readonly string[];
  readonly doors: readonly string[];
}

/** A view's bits for one way of walking, set where the way is blocked. */
export interface Obstacles {
  readonly bits: BitGrid;
  readonly blocks: (kind: TileKind | undefined) => boolean;
}

/** All that one player knows of a grid. A world or a receiver writes it, and a view reads it. */
export class GridKnowledge {
  readonly player: string | undefined;
  readonly width: number;
  readonly height: number;
  mapRadius: number;
  /** The kinds seen so far. The first place is empty, and stands for never seen. */
  readonly kinds: (TileKind | undefined)[] = [undefined];
  readonly tileOf = new Map<string, number>();
  /** Each cell's index in `kinds`, as last seen. */
  readonly tiles: Uint16Array;
  readonly sight: Strips;
  readonly discovered = new Set<number>();
  readonly doors = new Map<string, { state: DoorState; readonly cells: Set<number> }>();
  readonly doorAt = new Map<number, string>();
  readonly entities = new Sightings();
  readonly listeners = new Listeners<GridChange>();
  /** Made when a path first needs them, and kept up to date from then on. */
  readonly obstacles: Obstacles[] = [];
  /** The box of the known cells. */
  left = 2 ** 24;
  top = 2 ** 24;
  right = -1;
  bottom = -1;
  // What has changed since the last post. Changes of sight are listed only while someone listens.
  readonly changed = new CellList();
  changedDoors: string[] = [];
  #postedRadius: number;

  constructor(player: string | undefined, width: number, height: number, mapRadius: number) {
    this.player = player;
    this.width = width;
    this.height = height;
    this.mapRadius = this.#postedRadius = mapRadius;
    this.tiles = new Uint16Array(width * height);
    this.sight = new Strips(width, height);
  }

  sees(cell: number): boolean {
    return this.sight.has(cell % this.width, (cell / this.width) | 0);
  }

  learn(kind: TileKind): number {
    if (!this.tileOf.has(kind.name)) this.tileOf.set(kind.name, this.kinds.push(kind) - 1);
    return this.tileOf.get(kind.name) as number;
  }

  /** The overview knows what every cell really is. */
  isDiscovered(cell: number): boolean {
    return this.player === undefined || this.discovered.has(cell);
  }

  /** Returns whether the cell changed, and leaves it to the caller to list it as `changed`. */
  setTile(cell: number, tile: number): boolean {
    const old = this.tiles[cell];
    if (old === tile) return false;
    this.tiles[cell] = tile;
    if (old !== 0 && this.kinds[old]?.door && !this.kinds[tile]?.door) this.setDoor(cell);
    const y = (cell / this.width) | 0;
    const x = cell - y * this.width;
    if (tile !== 0) this.include(x, y);
    for (let way = 0; way < this.obstacles.length; way++) {
      this.obstacles[way]?.bits.set(x, y, this.obstacles[way].blocks(this.kinds[tile]));
    }
    return true;
  }

  /** Makes the cell part of a door in a state, or of none. */
  setDoor(cell: number, id?: string, state?: DoorState): void {
    const oldId = this.doorAt.get(cell);
    if (oldId !== undefined && oldId !== id) {
      const cells = this.doors.get(oldId)?.cells;
      cells?.delete(cell);
      if (!cells?.size) this.doors.delete(oldId);
      this.doorAt.delete(cell);
      this.changedDoors.push(oldId);
    }
    if (id === undefined || !state || (oldId === id && this.doors.get(id)?.state === state)) return;
    this.doors.set(id, { state, cells: (this.doors.get(id)?.cells ?? new Set<number>()).add(cell) });
    this.doorAt.set(cell, id);
    this.changedDoors.push(id);
  }

  /** Visits the known cells in reading order. */
  eachKnown(visit: (cell: number) => void, { left, top, right, bottom }: Box = this): void {
    const { tiles, width } = this;
    for (let y = top; y <= bottom; y++) {
      for (let cell = y * width + left; cell <= y * width + right; cell++) if (tiles[cell]) visit(cell);
    }
  }

  /** Shrinks the box after cells were forgotten. */
  fitBounds(): void {
    const { width, left, top, right, bottom } = this;
    this.left = this.top = 2 ** 24;
    this.right = this.bottom = -1;
    this.eachKnown((cell) => this.include(cell % width, (cell / width) | 0), { left, top, right, bottom });
  }

  /** Grows the box to hold a cell, or a row of cells up to `lastX`. */
  include(x: number, y: number, lastX = x): void {
    if (x < this.left) this.left = x;
    if (lastX > this.right) this.right = lastX;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
  }

  /** Returns a function that strikes from the change whatever is by then back as it is now. */
  checkpoint(): () => void {
    const { width, height } = this;
    const [tiles, sight, discovered] = [this.tiles.slice(), new Strips(width, height), new Set(this.discovered)];
    sight.words.set(this.sight.words);
    const doorsNow = () => [...this.doorAt].map(([cell, id]) => [cell, id, this.doors.get(id)?.state]).sort();
    const doors = doorsNow();
    return () => {
      const { changed } = this;
      const differs = (cell: number) =>
        tiles[cell] !== this.tiles[cell] ||
        sight.has(cell % width, (cell / width) | 0) !== this.sees(cell) ||
        discovered.has(cell) !== this.discovered.has(cell);
      changed.cells = changed.cells.subarray(0, changed.length).filter(differs);
      changed.length = changed.cells.length;
      if (sameJson(doors, doorsNow())) this.changedDoors = [];
    };
  }

  /** Ends a change, and queues its description for the listeners. */
  post(): void {
    const { entities, changed, changedDoors, mapRadius } = this;
    if (!changed.length && !entities.changed.length && !changedDoors.length && mapRadius === this.#postedRadius) return;
    if (this.listeners.active) this.listeners.post(this.#describe());
    this.#postedRadius = mapRadius;
    changed.clear();
    if (entities.changed.length) entities.changed = [];
    if (changedDoors.length) this.changedDoors = [];
  }

  #describe(): GridChange {
    const { width, doorAt, changedDoors } = this;
    const changed = this.changed.cells.slice(0, this.changed.length);
    if (doorAt.size) for (const cell of changed) if (doorAt.has(cell)) changedDoors.push(doorAt.get(cell) as string);
    let cells: readonly Point[] | undefined;
    const change = {
      // Most listeners only redraw, so the points are made on demand.
      get cells() {
        cells ??= Object.freeze(
          Array.from(
            changed.sort().filter((cell, index) => cell !== changed[index - 1]),
            (cell) => pointOf(cell, width),
          ),
        );
        return cells;
      },
      entities: sortedIds(this.entities.changed),
      doors: sortedIds(changedDoors),
    };
    return Object.freeze(Object.defineProperty(change as GridChange, 'count', { value: changed.length }));
  }
}
