import type { SeenFog } from '../core/fog.js';
import { Listeners } from '../core/listeners.js';
import type { Point } from '../core/point.js';
import { type EntityChange, Sightings } from '../core/sightings.js';
import type { VectorDoor } from './doors.js';
import { mapCorners, type Size } from './geometry/plane.js';
import { Rounding } from './geometry/rounding.js';
import { joinQuads, type Quad } from './memory/explored.js';
import type { Stretch } from './memory/stretches.js';
import { Table } from './memory/table.js';
import type { Obstacles } from './mesh/obstacles.js';
import type { Piece } from './pieces.js';

/** What one entity sees. */
export interface Cone {
  /** The entity's id. */
  readonly id: string;
  readonly owner: string;
  readonly polygon: readonly Point[];
}

/** A door, rotating door or drop wall as a player last saw it. */
export interface SeenVectorDoor extends Required<VectorDoor> {
  readonly fog: SeenFog;
}

/** A piece as a player last saw it. */
export type SeenPiece = Piece & { readonly fog: SeenFog };

/** What changed in a view. The lists hold sorted ids, of things that are gone too. */
export interface VectorChange extends EntityChange {
  /** The entities whose cones changed. */
  readonly sight: readonly string[];
  readonly explored: boolean;
  readonly walls: boolean;
  readonly doors: readonly string[];
  readonly pieces: readonly string[];
}

/** All that one player knows of a wall map. The world writes to it and the view reads it. */
export class Knowledge {
  rounding: Rounding;
  seesAll: boolean;
  readonly cones = new Table<Cone>();
  readonly quads = new Table<Quad>();
  readonly walls = new Table<Stretch>();
  readonly doors = new Table<SeenVectorDoor>();
  readonly pieces = new Table<SeenPiece>();
  readonly sightings = new Sightings();
  readonly listeners = new Listeners<VectorChange>();
  /** The known obstacles, kept between searches for a path, by how the unseen is treated. */
  readonly obstacles = new Map<string, Obstacles>();
  #explored: readonly (readonly Point[])[] | undefined;

  constructor({ width, height }: Size, seesAll: boolean) {
    this.rounding = new Rounding({ width, height });
    this.seesAll = seesAll;
  }

  /** For a view that is filled from records, and may be given those of another map. */
  reshape(rounding: Rounding, seesAll: boolean): void {
    this.rounding = rounding;
    this.seesAll = seesAll;
    this.#explored = undefined;
    this.obstacles.clear();
  }

  explored(): readonly (readonly Point[])[] {
    this.#explored ??= this.seesAll
      ? Object.freeze([Object.freeze(mapCorners(this.rounding.size))])
      : joinQuads(this.quads.list(), this.rounding);
    return this.#explored;
  }

  /** Ends a round of changes, and posts it to the listeners if the view is not as it was. */
  commit(reshaped = false): void {
    const change: VectorChange = Object.freeze({
      sight: this.cones.commit(),
      explored: this.quads.commit().length > 0 || reshaped,
      walls: this.walls.commit().length > 0,
      doors: this.doors.commit(),
      pieces: this.pieces.commit(),
      ...this.sightings.describeChange(),
    });
    this.sightings.endChange();
    if (change.explored) {
      this.#explored = undefined;
      this.obstacles.delete('blocked');
    }
    if (change.walls || change.pieces.length > 0) this.obstacles.clear();
    for (const id of change.doors) {
      const door = this.doors.items.get(id);
      for (const [key, each] of this.obstacles) {
        if (door && each.hasDoor(door)) each.setDoor(door);
        else this.obstacles.delete(key);
      }
    }
    if (Object.values(change).some((part) => part === true || part.length > 0)) this.listeners.post(change);
  }
}
