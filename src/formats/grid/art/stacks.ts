import { checkOneOf } from '../../../core/check.js';
import { checkLimit } from '../../../core/limits.js';
import {
  checkPlacedTile,
  type GridArt,
  MAX_STACKED_TILES,
  type PlacedTile,
  type Stack,
  type Tileset,
} from '../../../grid/art.js';
import { cellInDoorId, checkGridLevel, type GridLevel } from '../../../grid/level.js';
import { listed } from '../editor/words.js';

/** The tiles in all the different stacks of a map, those on the way to a higher stack included. */
const MAX_TILES_IN_STACKS = 8_000_000;

export const wantsArt = ({ art = false }: { readonly art?: boolean }): boolean =>
  checkOneOf(art, [true, false], 'The option "art"');

/** Stands for the look of the cell's kind. */
export const plainTile = (layer: number): PlacedTile => ({
  tileset: -1,
  layer,
  source: [0, 0, 0, 0],
  matrix: [1, 0, 0, 1, 0, 0],
  opacity: 1,
  tint: 0xffffff,
});

/** Piles up the tiles of a level's cells, from the lowest layer. Cells with the same tiles share one stack. */
export class Stacker {
  /** The pictures that tiles needed and did not have. */
  readonly missing = new Set<string>();
  readonly #level: GridLevel;
  readonly #cells: Uint32Array;
  readonly #stacks: Stack[] = [[]];
  readonly #tiles = new Map<string, PlacedTile>();
  /** For each tile, what each stack becomes with that tile on top. */
  readonly #onTop = new Map<PlacedTile, Map<number, number>>();
  #count = 0;

  constructor(level: GridLevel) {
    this.#level = level;
    this.#cells = new Uint32Array(level.cells.length);
  }

  /** The one object for all tiles that are like this one. */
  shared(tile: PlacedTile): PlacedTile {
    const key = JSON.stringify(tile);
    let shared = this.#tiles.get(key);
    if (!shared) {
      shared = checkPlacedTile(tile);
      this.#tiles.set(key, shared);
      this.#onTop.set(shared, new Map());
    }
    return shared;
  }

  /** Takes a tile from `shared`. */
  put(cell: number, tile: PlacedTile): void {
    const onTop = this.#onTop.get(tile) as Map<number, number>;
    const under = this.#cells[cell];
    if (!onTop.has(under)) {
      const stack = [...this.#stacks[under], tile];
      this.#count += stack.length;
      checkLimit(stack.length, MAX_STACKED_TILES, 'tiles in one cell');
      checkLimit(this.#count, MAX_TILES_IN_STACKS, 'tiles in different stacks');
      onTop.set(under, this.#stacks.push(stack) - 1);
    }
    this.#cells[cell] = onTop.get(under) as number;
  }

  /** The level with its art. `layers` is how many there were. */
  finish(tilesets: readonly Tileset[], layers: number, more: Pick<GridArt, 'background' | 'order'>, told: string[]) {
    const level = this.#level;
    const notes = [...level.notes, ...told];
    if (this.missing.size > 0) {
      notes.push(`These pictures are missing or unreadable, so their tiles look plain: ${listed([...this.missing])}.`);
    }
    const hasPicture = [...this.#tiles.values()].some(({ tileset }) => tileset >= 0);
    if (!hasPicture) return checkGridLevel({ ...level, notes, tilesets });

    // Objects are not art, so a door that was placed as one would not show.
    const door = this.shared(plainTile(layers));
    for (const { id, cells } of level.doors) {
      if (!cellInDoorId(id)) for (const { x, y } of cells) this.put(y * level.width + x, door);
    }
    const art = { ...this.#inUse(), ...more };
    return checkGridLevel({ ...level, notes: [...notes, ...giveaways(level, art)], tilesets, art });
  }

  #inUse(): Pick<GridArt, 'stacks' | 'cells'> {
    const stacks: Stack[] = [];
    const renumbered = new Int32Array(this.#stacks.length).fill(-1);
    const cells = this.#cells.map((old) => {
      if (renumbered[old] < 0) renumbered[old] = stacks.push(this.#stacks[old]) - 1;
      return renumbered[old];
    });
    return { stacks, cells };
  }
}

/** What is drawn in a disguised cell is its disguise. This warns where no cell of the kind that it imitates is drawn so. */
function giveaways({ tiles, cells, width }: GridLevel, art: GridArt): string[] {
  return tiles.flatMap(({ name, disguise }, kind) => {
    if (!disguise) return [];
    const imitated = tiles.findIndex((other) => other.name === disguise);
    const usual = new Set(art.cells.filter((_, cell) => cells[cell] === imitated));
    const odd = cells.findIndex((own, cell) => own === kind && !usual.has(art.cells[cell]));
    const at = `${odd % width},${Math.floor(odd / width)}`;
    return odd < 0
      ? []
      : `Warning: no "${disguise}" has the tiles of the "${name}" at ${at}, so they may give it away.`;
  });
}
