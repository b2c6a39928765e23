import type { DoorState } from '../core/fog.js';
import { type Json, sameJson } from '../core/json.js';
import { Listeners } from '../core/listeners.js';
import { type SeenEntity, Sightings, sortedIds } from '../core/sightings.js';
import type { KnownArt } from './art.js';
import { DescribedChange, type GridChange } from './change.js';
import { KnownLight } from './light/known-light.js';
import { DeadEnds } from './path/frontier.js';
import { Flips } from './sight/flips.js';
import type { TileKind } from './tiles.js';
import type { BitBox } from './topology/bit-box.js';
import type { BitGrid } from './topology/bit-grid.js';
import { type Bounds, GrowingBounds } from './topology/bounds.js';
import { CellList } from './topology/cell-list.js';
import type { GridShape } from './topology/cells.js';
import { CellIndex } from './topology/footprint.js';
import { Strips } from './topology/strips.js';
import { Topology } from './topology/topology.js';

/** A view's bits for one way of walking, set where the way is blocked. */
export interface Obstacles {
  readonly bits: BitGrid;
  readonly blocks: (kind: TileKind | undefined) => boolean;
}

/** A door as plain data. One with no cells is not known. */
export type DoorRecord = [id: string, cells: number[], state?: DoorState];

/** All that one player knows of a grid. A world or a receiver writes it, and a view reads it. */
export class GridKnowledge {
  readonly player: string | undefined;
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** -1 until it is known, so that the first patch to an empty knowledge always carries it. */
  mapRadius = -1;
  /** The kinds seen so far. The first place is empty, and stands for never seen. It is replaced when a kind is dropped. */
  kinds: (TileKind | undefined)[] = [undefined];
  readonly tileOf = new Map<string, number>();
  /** Each cell's index in `kinds`, as last seen. */
  readonly tiles: Uint16Array;
  readonly sight: Strips;
  /** Around the known cells. */
  readonly bounds = new GrowingBounds();
  /** Undefined by daylight. */
  light: KnownLight | undefined;
  /** Undefined if the level has no art. */
  art: KnownArt | undefined;
  /** The game's own facts about cells, as last seen. */
  readonly data = new Map<number, Json>();
  readonly deadEnds = new DeadEnds();
  readonly discovered = new Set<number>();
  readonly doors = new Map<string, { state: DoorState; readonly cells: Set<number> }>();
  readonly doorAt = new Map<number, string>();
  readonly entities = new Sightings();
  readonly listeners: Listeners<GridChange>;
  /** Made when a path first needs them, and kept up to date from then on. */
  readonly obstacles: Obstacles[] = [];
  #ownedByCell: CellIndex<string> | undefined;
  // What has changed since the last post. Changes of sight are listed only while someone listens.
  readonly changed = new CellList();
  readonly flips = new Flips();
  /** The doors that were touched, each as it was before. */
  readonly doorsBefore = new Map<string, DoorRecord>();
  /** Whether the map radius or the darkness has. */
  hasOtherSettings = false;

  constructor(player: string | undefined, shape: GridShape, listeners = new Listeners<GridChange>()) {
    const { width, height } = shape;
    this.topology = new Topology(shape);
    this.player = player;
    this.width = width;
    this.height = height;
    this.tiles = new Uint16Array(width * height);
    this.sight = new Strips(width, height);
    this.listeners = listeners;
  }

  sees(cell: number): boolean {
    return this.sight.has(cell % this.width, (cell / this.width) | 0);
  }

  /** The kind as last seen, or undefined if the cell never was. */
  kindAt(cell: number): TileKind | undefined {
    return this.kinds[this.tiles[cell]];
  }

  /** Returns the kind's index. */
  learn(kind: TileKind): number {
    if (!this.tileOf.has(kind.name)) this.tileOf.set(kind.name, this.kinds.push(kind) - 1);
    return this.tileOf.get(kind.name) as number;
  }

  /** Forgets the kinds that no known cell has, and numbers the others anew. */
  dropUnusedKinds(): void {
    const { tiles, kinds } = this;
    const used = new Set<number>();
    this.eachKnown((cell) => used.add(tiles[cell]));
    if (used.size === this.tileOf.size) return;
    this.kinds = [undefined];
    this.tileOf.clear();
    const renumbered = kinds.map((kind, tile) => (kind && used.has(tile) ? this.learn(kind) : 0));
    this.eachKnown((cell) => {
      tiles[cell] = renumbered[tiles[cell]];
    });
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
    if (tile !== 0) this.bounds.include(x, y);
    for (let way = 0; way < this.obstacles.length; way++) {
      this.obstacles[way]?.bits.set(x, y, this.obstacles[way].blocks(this.kinds[tile]));
    }
    return true;
  }

  /** Returns whether the cell changed, and leaves it to the caller to list it as `changed`. */
  setData(cell: number, data: Json | undefined): boolean {
    if (data === undefined) return this.data.size > 0 && this.data.delete(cell);
    if (sameJson(this.data.get(cell), data)) return false;
    this.data.set(cell, data);
    return true;
  }

  setMapRadius(radius: number): void {
    this.hasOtherSettings ||= radius !== this.mapRadius;
    this.mapRadius = radius;
  }

  /** Returns whether that changed. */
  setDark(dark: boolean): boolean {
    if (dark === (this.light !== undefined)) return false;
    this.light = dark ? new KnownLight(this) : undefined;
    this.hasOtherSettings = true;
    this.eachKnown((cell) => this.sees(cell) && this.changed.push(cell));
    return true;
  }

  /** The ids of the entities that have an owner. It is made when a path first needs it, and kept up to date from then on. */
  ownedByCell(): CellIndex<string> {
    if (!this.#ownedByCell) {
      const index = new CellIndex<string>(this);
      const replace = (old: SeenEntity | undefined, entity: SeenEntity | undefined) => {
        if (old?.owner !== undefined) index.remove(old.id, old);
        if (entity?.owner !== undefined) index.add(entity.id, entity);
      };
      for (const entity of this.entities.known.values()) replace(undefined, entity);
      this.entities.watchers.push(replace);
      this.#ownedByCell = index;
    }
    return this.#ownedByCell;
  }

  /** Makes the cell part of a door in a state, or of none. */
  setDoor(cell: number, id?: string, state?: DoorState): void {
    const oldId = this.doorAt.get(cell);
    if (oldId !== undefined && oldId !== id) {
      this.#touchDoor(oldId);
      const cells = this.doors.get(oldId)?.cells;
      cells?.delete(cell);
      if (!cells?.size) this.doors.delete(oldId);
      this.doorAt.delete(cell);
    }
    if (id === undefined || !state || (oldId === id && this.doors.get(id)?.state === state)) return;
    this.#touchDoor(id);
    this.doors.set(id, { state, cells: (this.doors.get(id)?.cells ?? new Set<number>()).add(cell) });
    this.doorAt.set(cell, id);
  }

  doorRecord(id: string): DoorRecord {
    const door = this.doors.get(id);
    return door ? [id, [...door.cells].sort((a, b) => a - b), door.state] : [id, []];
  }

  /** The state, as last seen, of the door in this cell. */
  doorStateAt(cell: number): DoorState | undefined {
    return this.doors.get(this.doorAt.get(cell) ?? '')?.state;
  }

  /** Visits the known cells in reading order. */
  eachKnown(visit: (cell: number) => void, { left, top, right, bottom }: Bounds = this.bounds): void {
    const { tiles, width } = this;
    for (let y = top; y <= bottom; y++) {
      for (let cell = y * width + left; cell <= y * width + right; cell++) if (tiles[cell]) visit(cell);
    }
  }

  /** Shrinks the bounds after cells were forgotten. */
  fitBounds(): void {
    const { tiles, width, bounds } = this;
    const isEmpty = (left: number, top: number, right: number, bottom: number) => {
      for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) if (tiles[y * width + x]) return false;
      return true;
    };
    while (bounds.top <= bounds.bottom && isEmpty(bounds.left, bounds.top, bounds.right, bounds.top)) bounds.top++;
    if (bounds.top > bounds.bottom) {
      bounds.clear();
      return;
    }
    while (isEmpty(bounds.left, bounds.bottom, bounds.right, bounds.bottom)) bounds.bottom--;
    while (isEmpty(bounds.left, bounds.top, bounds.left, bounds.bottom)) bounds.left++;
    while (isEmpty(bounds.right, bounds.top, bounds.right, bounds.bottom)) bounds.right--;
  }

  /**
   * Remembers the view as it is. Call the result later to drop, from the pending change, each cell that has ended up as it
   * was.
   */
  checkpoint(): () => void {
    const { width, height } = this;
    const [tiles, sight, discovered] = [this.tiles.slice(), new Strips(width, height), new Set(this.discovered)];
    sight.copyFrom(this.sight);
    const [data, wasDark] = [new Map(this.data), this.light !== undefined];
    return () => {
      this.flips.moveTo(this.changed, width);
      this.changed.keep(
        (cell) =>
          tiles[cell] !== this.tiles[cell] ||
          sight.has(cell % width, (cell / width) | 0) !== this.sees(cell) ||
          discovered.has(cell) !== this.discovered.has(cell) ||
          !sameJson(data.get(cell), this.data.get(cell)) ||
          // It may be listed for its light.
          ((wasDark || this.light !== undefined) && this.sees(cell)),
      );
    };
  }

  /** Ends a change, and queues its description for the listeners. */
  post(): void {
    const { entities, changed, flips, doorsBefore } = this;
    if (doorsBefore.size > 0) this.#dropUnchangedDoors();
    // Most changes are one step by daylight. Its cells are in order as they are, and need not be listed.
    const step = changed.length === 0 && !this.light ? flips.takeOnly() : undefined;
    flips.moveTo(changed, this.width);
    if (!step && !changed.length && !entities.hasChanged && !doorsBefore.size && !this.hasOtherSettings) return;
    if (this.listeners.active) this.listeners.post(this.#describe(step));
    this.hasOtherSettings = false;
    changed.clear();
    entities.endChange();
    if (doorsBefore.size) doorsBefore.clear();
  }

  #dropUnchangedDoors(): void {
    for (const [id, before] of this.doorsBefore) if (sameJson(before, this.doorRecord(id))) this.doorsBefore.delete(id);
  }

  #touchDoor(id: string): void {
    if (!this.doorsBefore.has(id)) this.doorsBefore.set(id, this.doorRecord(id));
  }

  #describe(step: BitBox | undefined): GridChange {
    const { changed, width } = this;
    const doors = this.doorAt.size + this.doorsBefore.size > 0 ? this.#changedDoors(step) : [];
    this.light?.addWallsBeside(changed);
    return new DescribedChange(step ?? changed.toReadingOrder(width), this.entities.describeChange(), doors);
  }

  #changedDoors(step: BitBox | undefined): string[] {
    step?.addTo(this.changed, this.width);
    const { cells, length } = this.changed;
    const ids = this.doorsBefore.size > 0 ? [...this.doorsBefore.keys()] : [];
    // A door whose cell came into sight or left it has another fog.
    for (let index = 0; index < length; index++) {
      const id = this.kindAt(cells[index])?.door && this.doorAt.get(cells[index]);
      if (id) ids.push(id);
    }
    return ids.length > 1 ? [...sortedIds(ids)] : ids;
  }
}
