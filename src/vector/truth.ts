import type { Entity } from '../core/entity.js';
import { byId } from '../core/sightings.js';
import { snapOf } from './geometry/plane.js';
import type { VectorLevel } from './level.js';
import { type Door, Obstacles } from './mesh/obstacles.js';
import { type Piece, sameShape } from './pieces.js';

/** An entity, and where it was added. */
export interface Body {
  readonly entity: Entity;
  readonly home: { readonly x: number; readonly y: number };
}

export function put<T>(map: Map<string, T>, id: string, value: T | undefined): void {
  if (value) map.set(id, value);
  else map.delete(id);
}

/** What is really on the map. */
export class Truth {
  readonly level: VectorLevel;
  readonly sightRadius: number;
  readonly doors: Map<string, Door>;
  readonly pieces = new Map<string, Piece>();
  readonly bodies = new Map<string, Body>();
  /** The ids that changed since the players last observed. */
  readonly changed = { doors: new Set<string>(), pieces: new Set<string>(), bodies: new Set<string>() };
  #obstacles: Obstacles | undefined;

  constructor(level: VectorLevel, sightRadius: number) {
    this.level = level;
    this.sightRadius = sightRadius;
    this.doors = new Map(level.doors.map((door) => [door.id, door]));
  }

  /** Built when first needed, and again only after a piece has come, gone or changed its shape. */
  get obstacles(): Obstacles {
    return this.#obstacles ?? this.buildObstacles();
  }

  get hasObstacles(): boolean {
    return this.#obstacles !== undefined;
  }

  buildObstacles(): Obstacles {
    const { level } = this;
    this.#obstacles = new Obstacles(
      level,
      { walls: level.walls, doors: this.doors.values(), pieces: [...this.pieces.values()].sort(byId) },
      snapOf(level),
    );
    return this.#obstacles;
  }

  // Each setter returns its own undoing.

  setDoor(door: Door): () => void {
    const old = this.doors.get(door.id) as Door;
    if (old.state === door.state) return () => {};
    this.doors.set(door.id, door);
    this.#obstacles?.setDoor(door);
    this.changed.doors.add(door.id);
    return () => this.setDoor(old);
  }

  setPiece(id: string, piece: Piece | undefined): () => void {
    const old = this.pieces.get(id);
    put(this.pieces, id, piece);
    if (old && piece && sameShape(old, piece)) this.#obstacles?.setPiece(piece);
    else this.#obstacles = undefined;
    this.changed.pieces.add(id);
    return () => this.setPiece(id, old);
  }

  setBody(id: string, body: Body | undefined): () => void {
    const old = this.bodies.get(id);
    put(this.bodies, id, body);
    this.changed.bodies.add(id);
    return () => this.setBody(id, old);
  }
}
