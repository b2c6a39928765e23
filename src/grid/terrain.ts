import { checkOneOf, duplicateId } from '../core/check.js';
import type { DoorState } from '../core/fog.js';
import { type Json, sameJson } from '../core/json.js';
import { checkLimit, MAX_CELLS_WITH_DATA, MAX_TILE_KINDS, MAX_TILE_LIGHTS } from '../core/limits.js';
import type { Point } from '../core/point.js';
import type { ArtLayout, GridArt, Stack } from './art.js';
import { cellInDoorId, doorId, type GridLevel } from './level.js';
import {
  checkDisguise,
  checkTileKind,
  checkTops,
  DOOR_TILES,
  hasHeights,
  needsLamp,
  type TileKind,
  type TileOptions,
} from './tiles.js';
import { cellOf, pointOf } from './topology/cells.js';
import { Topology } from './topology/topology.js';

export interface Door {
  readonly id: string;
  readonly cells: readonly number[];
  readonly state: DoorState;
  /** The tile that it was made of, and returns to: a gate that is locked again is a gate again. */
  readonly tile: number;
}

/** What is really in a cell at one moment. */
export interface Ground {
  readonly kind: TileKind;
  readonly door?: { readonly id: string; readonly state: DoorState };
}

type Undo = () => void;

/** The true tiles and doors. A cell is the number y × width + x, and a tile is an index in `kinds`. */
export class Terrain {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** Those of the level, and then those that were defined in play. */
  readonly kinds: TileKind[];
  readonly tileOf: Map<string, number>;
  /** Counts the times that a kind was defined, or that this was taken back. */
  definitions = 0;
  readonly cells: Uint16Array;
  /** A copy, because a typed array cannot be frozen and the level's owner may write to it. */
  readonly initial: Uint16Array;
  readonly doors = new Map<string, Door>();
  readonly doorAt = new Map<number, Door>();
  /** The game's own facts about cells. */
  readonly data = new Map<number, Json>();
  /** The cells edited since the views last looked. */
  changed: number[] = [];
  /** Undefined if the level has no art. */
  readonly artLayout: ArtLayout | undefined;
  readonly #art: GridArt | undefined;
  readonly #initialDoors: readonly Door[];
  /** The ids that the level's author chose. Every other door is named after a cell. */
  readonly #chosenIds: ReadonlySet<string>;
  readonly #onTile: (at: Point, kind: TileKind) => void;
  #lamps = 0;

  /** `onTile` is told of each tile that is set. */
  constructor(level: GridLevel, onTile: (at: Point, kind: TileKind) => void) {
    const { width, height, tiles, cells, doors, art, tileSize, hexSide, isometric } = level;
    this.topology = new Topology(level);
    this.width = width;
    this.height = height;
    this.kinds = [...tiles];
    this.tileOf = new Map(tiles.map(({ name }, index) => [name, index]));
    this.cells = cells.slice();
    this.initial = cells.slice();
    this.#art = art && { ...art, cells: art.cells.slice() };
    this.artLayout = art && { tileSize, hexSide, isometric, background: art.background, order: art.order };
    this.#onTile = onTile;
    if (tiles.some(needsLamp)) this.#countLamps(cells.reduce((count, tile) => count + +needsLamp(tiles[tile]), 0));
    this.#chosenIds = new Set(
      doors.filter(({ id, cells }) => !cells.some((at) => id === doorId(at))).map(({ id }) => id),
    );
    this.#initialDoors = doors.map((door) => {
      const covered = door.cells.map(({ x, y }) => y * width + x);
      return this.#door(door.id, covered, cells[covered[0]]);
    });
    this.edit([], this.#initialDoors);
  }

  kindNamed(name: string): TileKind {
    return this.kinds[this.tileNamed(name)];
  }

  tileNamed(name: string): number {
    return this.tileOf.get(name) ?? checkOneOf<never>(name, [...this.tileOf.keys()] as never, 'A tile kind');
  }

  groundAt(cell: number): Ground {
    const kind = this.kinds[this.cells[cell]];
    const door = kind.door && this.doorAt.get(cell);
    return { kind, door: door && { id: door.id, state: door.state } };
  }

  /**
   * The art of a cell that looks like this kind. It was drawn for the kind that the cell had at first, or for that kind's
   * disguise. So a secret looks as it was drawn until it is discovered, and so does one that a game hides there later.
   */
  stackAt(cell: number, looks: TileKind | undefined): Stack | undefined {
    const { name, disguise = name } = this.kinds[this.initial[cell]];
    return looks?.name === disguise ? this.#art?.stacks[this.#art.cells[cell]] : undefined;
  }

  isChosenId(id: string): boolean {
    return this.#chosenIds.has(id);
  }

  /** By its id or, unless its id was chosen, by the name of any of its cells. */
  doorNamed(name: string): Door | undefined {
    const exact = this.doors.get(name);
    const at = exact || this.isChosenId(name) ? undefined : cellInDoorId(name);
    const there = at && this.doorAt.get(cellOf(at, this));
    return there && !this.isChosenId(there.id) ? there : exact;
  }

  /** Defining a kind again as it is changes nothing, so a game may define its kinds anew after loading. */
  define(name: string, options: TileOptions): Undo {
    const kind = checkTileKind(name, options);
    if (this.tileOf.has(name)) return sameJson(kind, this.kindNamed(name)) ? () => {} : duplicateId('tile kind', name);
    checkDisguise(kind, (other) => this.kinds[this.tileOf.get(other) ?? -1]);
    checkLimit(this.kinds.length + 1, MAX_TILE_KINDS, 'tile kinds');
    if (hasHeights(kind)) checkTops([...this.kinds, kind], this.cells.length);
    this.tileOf.set(name, this.kinds.push(kind) - 1);
    this.definitions++;
    return () => {
      this.kinds.pop();
      this.tileOf.delete(name);
      this.definitions++;
    };
  }

  setData(cell: number, data: Json | undefined): Undo {
    const old = this.data.get(cell);
    if (data === undefined) this.data.delete(cell);
    else {
      if (old === undefined) checkLimit(this.data.size + 1, MAX_CELLS_WITH_DATA, 'cells with data');
      this.data.set(cell, data);
    }
    this.changed.push(cell);
    return () => this.setData(cell, old);
  }

  setTile(cell: number, tile: number): Undo {
    const old = this.doorAt.get(cell);
    if (!this.kinds[tile].door) {
      return this.edit([[cell, tile]], old ? [{ ...old, cells: old.cells.filter((other) => other !== cell) }] : []);
    }
    const id = old?.id ?? doorId(pointOf(cell, this.width));
    const door = this.#door(id, old?.cells ?? [...(this.doors.get(id)?.cells ?? []), cell], tile);
    return this.#fill(door, tile);
  }

  setState(door: Door, state: DoorState): Undo {
    const own = this.kinds[door.tile];
    // A secret door stays disguised for as long as it is shut.
    const keepsTile = own.door === state || (own.disguise && own.door !== 'open' && state !== 'open');
    if (keepsTile) return this.#fill({ ...door, state }, door.tile);
    const { elevation } = own;
    if (!elevation) return this.#fill({ ...door, state }, this.tileNamed(DOOR_TILES[state]));
    // The built-in door would be a pit in high ground, so each elevation gets one of its own.
    const name = `${DOOR_TILES[state]}@${elevation}`;
    const isDefined = this.kinds[this.tileOf.get(name) ?? -1]?.door === state;
    const undefine = isDefined ? undefined : this.define(name, { door: state, elevation });
    const unfill = this.#fill({ ...door, state }, this.tileNamed(name));
    return () => {
      unfill();
      undefine?.();
    };
  }

  restart(): Undo {
    const { cells, initial } = this;
    const tiles: [number, number][] = [];
    for (let cell = 0; cell < cells.length; cell++)
      if (cells[cell] !== initial[cell]) tiles.push([cell, initial[cell]]);
    return this.replace(tiles, this.#initialDoors);
  }

  /** Sets tiles, and replaces all the doors. */
  replace(tiles: readonly (readonly [cell: number, tile: number])[], doors: readonly Door[]): Undo {
    const removed = [...this.doors.values()].map((door) => ({ ...door, cells: [] }));
    return this.edit(tiles, [...removed, ...doors]);
  }

  /** Sets tiles, and replaces doors by their id. A door with no cells is removed. */
  edit(tiles: readonly (readonly [cell: number, tile: number])[], doors: readonly Door[]): Undo {
    const isLamp = (tile: number) => +needsLamp(this.kinds[tile]);
    this.#countLamps(tiles.reduce((more, [cell, tile]) => more + isLamp(tile) - isLamp(this.cells[cell]), 0));
    const oldTiles = tiles.map(([cell]) => [cell, this.cells[cell]] as const);
    const oldDoors = doors.map((door) => this.doors.get(door.id) ?? { ...door, cells: [] });
    for (const { id, cells } of oldDoors) {
      this.doors.delete(id);
      for (const cell of cells) this.doorAt.delete(cell);
    }
    for (const door of doors) {
      for (const cell of door.cells) {
        this.doors.set(door.id, door);
        this.doorAt.set(cell, door);
        this.changed.push(cell);
      }
    }
    for (const [cell, tile] of tiles) {
      this.cells[cell] = tile;
      this.changed.push(cell);
      this.#onTile({ x: cell % this.width, y: (cell / this.width) | 0 }, this.kinds[tile]);
    }
    return () => this.edit(oldTiles, oldDoors);
  }

  #countLamps(more: number): void {
    checkLimit(this.#lamps + more, MAX_TILE_LIGHTS, 'tiles that light the cells around them');
    this.#lamps += more;
  }

  #door(id: string, cells: readonly number[], tile: number): Door {
    return { id, cells, tile, state: this.kinds[tile].door as DoorState };
  }

  #fill(door: Door, tile: number): Undo {
    return this.edit(
      door.cells.map((cell) => [cell, tile]),
      [door],
    );
  }
}
