import { checkOneOf } from '../core/check.js';
import type { DoorState } from '../core/fog.js';
import { cellInDoorId, doorId, type GridLevel } from './level.js';
import type { Sight } from './sight/sight.js';
import { DOOR_TILES, type TileKind } from './tiles.js';
import { cellOf, pointOf } from './topology/cells.js';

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
  readonly kinds: readonly TileKind[];
  readonly tileOf: ReadonlyMap<string, number>;
  readonly cells: Uint16Array;
  /** A copy, because a typed array cannot be frozen and the level's owner may write to it. */
  readonly initial: Uint16Array;
  readonly doors = new Map<string, Door>();
  readonly doorAt = new Map<number, Door>();
  /** The cells edited since the views last looked, and those of them that now block differently. */
  changed: number[] = [];
  reshaped: number[] = [];
  readonly #initialDoors: readonly Door[];
  /** The ids that the level's author chose. Every other door is named after a cell. */
  readonly #chosenIds: ReadonlySet<string>;
  readonly #sight: Sight;

  /** `sight` is told of each tile that changes. */
  constructor({ width, height, tiles, cells, doors }: GridLevel, sight: Sight) {
    this.width = width;
    this.height = height;
    this.kinds = tiles;
    this.tileOf = new Map(tiles.map(({ name }, index) => [name, index]));
    this.cells = cells.slice();
    this.initial = cells.slice();
    this.#sight = sight;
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
    return this.#fill({ ...door, state }, keepsTile ? door.tile : this.tileNamed(DOOR_TILES[state]));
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
      if (this.#sight.block(cell % this.width, (cell / this.width) | 0, this.kinds[tile])) this.reshaped.push(cell);
    }
    return () => this.edit(oldTiles, oldDoors);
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
