import type { Point } from '../../core/point.js';
import { Field } from '../sight/field.js';
import type { Eye, Sight } from '../sight/sight.js';
import { needsLamp, type TileKind, type Tiles } from '../tiles.js';
import { AreaIndex } from '../topology/area-index.js';
import { type Bounds, boundsAround, overlap, union } from '../topology/bounds.js';
import { Strips } from '../topology/strips.js';

/** What an entity or a tile kind says of its light. */
export interface Shine {
  readonly light?: number;
  readonly lightColour?: string;
}

/** A light that an entity carries, or that stands on a tile. */
export class Lamp {
  x = 0;
  y = 0;
  eyeHeight: number | undefined;
  /** Undefined once it is out. */
  radius: number | undefined;
  colour: string | undefined;
  /** The cells that it lights. */
  readonly field = new Field();
  isStale = false;
}

/** Every light of a dark world, and what each lights. A lamp's field is worked out again only when it is asked for. */
export class Lamps {
  readonly tiles: Tiles;
  readonly opaque: Strips;
  /** The cells whose own tile has a light. */
  readonly glowing: Strips;
  /** False for as long as no tile has had a light. */
  mayGlow = false;
  /** Where the light has changed. The reader empties it. */
  readonly changed: Bounds[] = [];
  readonly #sight: Sight;
  /** By an entity's id, or by a tile's cell. */
  readonly #lamps = new Map<string | number, Lamp>();
  readonly #index: AreaIndex<Lamp>;
  readonly #stale: Lamp[] = [];

  constructor(tiles: Tiles, sight: Sight) {
    const { topology, cells, kinds } = tiles;
    const { width, height } = topology;
    this.#index = new AreaIndex(topology);
    this.tiles = tiles;
    this.opaque = new Strips(width, height);
    this.glowing = new Strips(width, height);
    this.#sight = sight;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const kind = kinds[cells[y * width + x]];
        if (kind.blocksSight) this.opaque.set(x, y, true);
        if (kind.light !== undefined) this.#setTileLight({ x, y }, kind);
      }
    }
  }

  /** Takes note of an entity's light. `entity` is undefined once it is gone. */
  carry(id: string, entity: (Eye & Shine) | undefined): void {
    this.#put(id, entity, entity);
  }

  /** Takes note of a cell's new kind. `reshaped` are the cells that now block sight differently. */
  setTile(at: Point, kind: TileKind, reshaped: Bounds | undefined): void {
    const cell = boundsAround(at, 0);
    this.opaque.set(at.x, at.y, kind.blocksSight);
    if (reshaped) for (const lamp of this.#index.search(reshaped)) this.#touch(lamp);
    if (kind.light === undefined && !this.glowing.has(at.x, at.y)) return;
    this.#setTileLight(at, kind);
    this.changed.push(cell);
  }

  /** Brings every lamp's field, and `changed`, up to date. */
  refresh(): void {
    for (let lamp = this.#stale.pop(); lamp; lamp = this.#stale.pop()) {
      lamp.isStale = false;
      const old = this.#index.boundsOf(lamp);
      if (lamp.radius === undefined) {
        if (old) this.changed.push(old);
        this.#index.delete(lamp);
        continue;
      }
      this.#sight.look(lamp, lamp.radius, lamp.field);
      const bounds = this.#sight.boundsOf(lamp, lamp.radius, lamp.field);
      if (!old) this.changed.push(bounds);
      else if (overlap(old, bounds)) this.changed.push(union(old, bounds));
      // A copy, since `old` is the index's own and is about to change.
      else this.changed.push(bounds, { ...old });
      this.#index.set(lamp, bounds);
    }
  }

  /** The lamps that may light a cell of this rectangle. Their order, by colour, tells nothing of when they were lit. */
  shiningOn(bounds: Bounds): Lamp[] {
    this.refresh();
    const lamps = this.#index.search(bounds);
    return lamps.length > 1 ? lamps.sort(byColour) : lamps;
  }

  #setTileLight(at: Point, kind: TileKind): void {
    this.mayGlow = true;
    this.glowing.set(at.x, at.y, kind.light !== undefined);
    this.#put(at.y * this.tiles.topology.width + at.x, at, needsLamp(kind) ? kind : undefined);
  }

  #put(key: string | number, at: Eye | undefined, shine: Shine | undefined): void {
    let lamp = this.#lamps.get(key);
    if (!at || shine?.light === undefined) {
      if (!lamp) return;
      lamp.radius = undefined;
      this.#lamps.delete(key);
    } else {
      if (!lamp) {
        lamp = new Lamp();
        this.#lamps.set(key, lamp);
      }
      const isInPlace = lamp.x === at.x && lamp.y === at.y && lamp.eyeHeight === at.eyeHeight;
      if (isInPlace && lamp.radius === shine.light && lamp.colour === shine.lightColour) return;
      lamp.eyeHeight = at.eyeHeight;
      lamp.x = at.x;
      lamp.y = at.y;
      lamp.radius = shine.light;
      lamp.colour = shine.lightColour;
    }
    this.#touch(lamp);
  }

  #touch(lamp: Lamp): void {
    if (!lamp.isStale) this.#stale.push(lamp);
    lamp.isStale = true;
  }
}

const byColour = ({ colour: a = '' }: Lamp, { colour: b = '' }: Lamp) => (a < b ? -1 : a > b ? 1 : 0);
