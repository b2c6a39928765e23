import type { SeenFog } from '../core/fog.js';
import { Listeners } from '../core/listeners.js';
import { type EntityChange, Sightings } from '../core/sightings.js';
import type { VectorDoor } from './doors.js';
import { doorExtent, pieceExtent } from './extents.js';
import type { Size } from './geometry/plane.js';
import { segmentExtent } from './geometry/rings.js';
import { Rounding } from './geometry/rounding.js';
import type { CheckedWall } from './level.js';
import { Table } from './memory/table.js';
import { allUnseen, type Quad, rootOf, sameUnseen, type Unseen } from './memory/unseen.js';
import type { Piece } from './pieces.js';
import { type Sight, sameSight, sightExtent } from './sight/zones.js';

/** A door, rotating door or drop wall as a player last saw it. */
export interface SeenVectorDoor extends Required<VectorDoor> {
  readonly fog: SeenFog;
}

/** A piece as a player last saw it. */
export type SeenPiece = Piece & { readonly fog: SeenFog };

/** What changed in a view. The lists hold sorted ids, of things that are gone too. */
export interface VectorChange extends EntityChange {
  /** The entities whose cones changed, or the light in them. */
  readonly sight: readonly string[];
  readonly explored: boolean;
  readonly walls: boolean;
  readonly doors: readonly string[];
  readonly pieces: readonly string[];
}

/** All that one player knows of a wall map. The world writes to it and the view reads it. */
export class Knowledge {
  rounding: Rounding;
  /** Where the root of `unseen` lies. */
  quad: Quad;
  unseen: Unseen;
  seesAll: boolean;
  dark = false;
  /** By entity id. */
  readonly sights: Table<Sight>;
  readonly walls: Table<CheckedWall>;
  readonly doors: Table<SeenVectorDoor>;
  readonly pieces: Table<SeenPiece>;
  readonly sightings = new Sightings();
  readonly listeners = new Listeners<VectorChange>();
  /** As of the last commit. */
  #before: Pick<Knowledge, 'rounding' | 'unseen' | 'dark'>;

  constructor({ width, height }: Size, seesAll: boolean) {
    const size = { width, height };
    this.rounding = new Rounding(size);
    this.quad = rootOf(this.rounding);
    this.unseen = allUnseen(this.quad);
    this.seesAll = seesAll;
    this.sights = new Table(size, (sight) => sightExtent(sight, this.rounding), sameSight);
    this.walls = new Table<CheckedWall>(size, segmentExtent);
    this.doors = new Table<SeenVectorDoor>(size, doorExtent);
    this.pieces = new Table<SeenPiece>(size, pieceExtent);
    this.#before = { rounding: this.rounding, unseen: this.unseen, dark: this.dark };
  }

  /** For a view that is filled from packets, and may be given those of another map. */
  reshape(rounding: Rounding, seesAll: boolean): void {
    this.rounding = rounding;
    this.quad = rootOf(rounding);
    this.seesAll = seesAll;
    for (const table of [this.sights, this.walls, this.doors, this.pieces]) table.resize(rounding.size);
  }

  /** Ends a round of changes, and posts it to the listeners if the view is not as it was. */
  commit(): void {
    const { rounding, dark } = this;
    const before = this.#before;
    const explored = rounding !== before.rounding || !sameUnseen(this.unseen, before.unseen);
    if (!explored) this.unseen = before.unseen;
    this.#before = { rounding, unseen: this.unseen, dark };
    const change: VectorChange = Object.freeze({
      sight: this.sights.commit(),
      explored,
      walls: this.walls.commit().length > 0,
      doors: this.doors.commit(),
      pieces: this.pieces.commit(),
      ...this.sightings.describeChange(),
    });
    this.sightings.endChange();
    const isNews = dark !== before.dark || Object.values(change).some((part) => part === true || part.length > 0);
    if (isNews) this.listeners.post(change);
  }
}
