// The light on one cell is one number, a *light value*: its brightness from 0 to FULL, plus 64 times the index of its colour.
import type { Light } from '../../core/light.js';
import type { TileKind } from '../tiles.js';
import type { CellList } from '../topology/cell-list.js';
import type { GridSize } from '../topology/cells.js';
import type { Strips } from '../topology/strips.js';
import type { Topology } from '../topology/topology.js';

export type { Light };

export const FULL = 32;
export const BRIGHTNESS_BITS = 6;

export const brightnessOf = (value: number): number => value & 63;

/** What a player knows of the ground. */
interface Seen extends GridSize {
  readonly topology: Topology;
  readonly sight: Strips;
  readonly tiles: Uint16Array;
  readonly kinds: readonly (TileKind | undefined)[];
  sees(cell: number): boolean;
  kindAt(cell: number): TileKind | undefined;
}

/** The light on the cells that a player has in sight in a dark world. It holds no lamp. */
export class KnownLight {
  /** For the open cells. Those out of sight hold whatever they last did. */
  readonly open: Int32Array;
  /**
   * A wall takes its light from the open cells in sight beside it. This has the few that are lit in another way: by a cell
   * beyond the viewer's range or cone, by the bush that the viewer stands in, or by their own glow.
   */
  readonly walls = new Map<number, number>();
  readonly #seen: Seen;
  readonly #colours: (string | undefined)[] = [undefined];
  readonly #colourIndexes = new Map<string | undefined, number>([[undefined, 0]]);

  constructor(seen: Seen) {
    this.open = new Int32Array(seen.width * seen.height);
    this.#seen = seen;
  }

  /** The part of a light value that stands for this colour. */
  colourPart(colour: string | undefined): number {
    if (!this.#colourIndexes.has(colour)) this.#colourIndexes.set(colour, this.#colours.push(colour) - 1);
    return (this.#colourIndexes.get(colour) as number) << BRIGHTNESS_BITS;
  }

  colourOf(value: number): string | undefined {
    return this.#colours[value >> BRIGHTNESS_BITS];
  }

  /** The value that a packet carries for a cell: none out of sight, and for a wall none that its neighbours give it. */
  stored(cell: number): number {
    const { width, sight } = this.#seen;
    if (!sight.has(cell % width, (cell / width) | 0)) return 0;
    return this.#seen.kindAt(cell)?.blocksSight ? (this.walls.get(cell) ?? 0) : this.open[cell];
  }

  /** For a receiver. The value holds whichever kind the cell becomes. */
  store(cell: number, value: number): void {
    this.open[cell] = value;
    if (value !== 0) this.walls.set(cell, value);
    else this.walls.delete(cell);
  }

  /** For a cell in sight. */
  at(cell: number): Light {
    const seen = this.#seen;
    let value = this.stored(cell);
    if (seen.kindAt(cell)?.blocksSight) {
      for (const other of seen.topology.around(cell)) {
        const isBrighter = brightnessOf(this.open[other]) > brightnessOf(value);
        if (isBrighter && seen.kindAt(other)?.blocksSight === false && seen.sees(other)) value = this.open[other];
      }
    }
    const [level, colour] = [brightnessOf(value) / FULL, this.colourOf(value)];
    return Object.freeze(colour === undefined ? { level } : { level, colour });
  }

  /** A wall takes its light from the cells beside it. So this adds, to changed cells, the walls in sight that touch them. */
  addWallsBeside(changed: CellList): void {
    const seen = this.#seen;
    const { width, height, topology, tiles, kinds } = seen;
    const { directions, offsets } = topology;
    const walls = new Set<number>();
    for (let index = 0; index < changed.length; index++) {
      const cell = changed.cells[index];
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const isAtEdge = x === 0 || y === 0 || x === width - 1 || y === height - 1;
      const steps = topology.stepsFrom(x, y);
      for (let direction = 0; direction < directions; direction++) {
        const other = isAtEdge ? topology.step(x, y, direction) : cell + offsets[steps + direction];
        if (other >= 0 && kinds[tiles[other]]?.blocksSight) walls.add(other);
      }
    }
    for (const wall of walls) if (seen.sees(wall)) changed.push(wall);
  }
}
