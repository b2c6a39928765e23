import type { Entity } from '../core/entity.js';
import type { Point } from '../core/point.js';
import type { Coverage } from './sight/coverage.js';
import { Field } from './sight/field.js';
import type { GridSize } from './topology/cells.js';
import { CellIndex, cellsUnder, type Footprint } from './topology/footprint.js';
import { Strips } from './topology/strips.js';

/**
 * An entity as the world keeps it. What a move reads comes first, to share a line of the processor's cache. Every field is
 * set from the start, even to `undefined`, so that all bodies have one shape for the compiler.
 */
export class Body {
  /** Undefined once it is removed. A move writes over its x and y, and any other change replaces it. */
  entity: Entity | undefined = undefined;
  cell = -1;
  /** The next body in its bucket. */
  next: Body | undefined = undefined;
  /** Whether it waits for the views to observe it, and whether its sight must be computed again for that. */
  queued = false;
  stale = false;
  /** Whether more than its place has changed in the meantime. */
  edited = false;
  /** A small number of its own, under which observers file it. Once it is removed and observed, another may get it. */
  index = -1;
  /** What it saw when it last looked, from which cell, as which entity, and the players in whose coverage that is counted. */
  field = new Field();
  lookedFrom = -1;
  viewer: Entity | undefined = undefined;
  audience: readonly { readonly coverage: Coverage }[] = [];
  /** Whether it was then sure to see the cells next to it. */
  seesAround = false;
  readonly id: string;
  /** Where it was added, and where a new run puts it. */
  home: Point;
  /** How it was when it was removed. */
  final: Entity | undefined = undefined;

  constructor({ id, x, y }: Entity) {
    this.id = id;
    this.home = { x, y };
  }
}

/** The bodies of a world, by id and by cell. */
export class Bodies {
  readonly byId = new Map<string, Body>();
  /** The cells that hold a body, or a ghost of any player. Only there can a change of sight show or hide an entity. */
  readonly occupied: Strips;
  readonly #width: number;
  readonly #grid: GridSize;
  /** A hash table of the bodies by their first cell, each bucket a list linked by `next`. */
  #buckets: (Body | undefined)[] = new Array(64).fill(undefined);
  #shift = 26;
  readonly #large: CellIndex<Body>;
  /** For each cell, how many ghosts and large bodies cover it. */
  readonly #holds = new Map<number, number>();

  constructor(grid: GridSize) {
    this.occupied = new Strips(grid.width, grid.height);
    this.#width = grid.width;
    this.#grid = grid;
    this.#large = new CellIndex(grid);
  }

  /** Visits the bodies that cover a cell. */
  eachAt(cell: number, visit: (body: Body) => void): void {
    for (let body = this.#first(cell); body; body = body.next) if (body.cell === cell) visit(body);
    const large = this.#large.at(cell);
    if (large) for (const body of large) if (body.cell !== cell) visit(body);
  }

  at(cell: number): Body[] {
    const bodies: Body[] = [];
    this.eachAt(cell, (body) => bodies.push(body));
    return bodies;
  }

  /** Adds, moves, changes or, with `undefined`, removes a body. */
  put(body: Body, entity: Entity | undefined): void {
    const old = body.entity;
    if (old) this.#unlink(body, old);
    else this.byId.set(body.id, body);
    body.entity = entity;
    if (!entity) {
      body.final = old;
      this.byId.delete(body.id);
      return;
    }
    if (this.byId.size * 4 > this.#buckets.length) this.#growBuckets(body);
    this.#link(body, entity);
  }

  /** A quicker `put`, for when nothing but the place differs. */
  move(body: Body, x: number, y: number): void {
    const entity = body.entity as Entity & { x: number; y: number };
    this.#unlink(body, entity);
    entity.x = x;
    entity.y = y;
    this.#link(body, entity);
  }

  /** Counts one more, or one fewer, of the things that keep these cells occupied. */
  hold(footprint: Footprint, change: 1 | -1): void {
    for (const cell of cellsUnder(footprint, this.#grid)) {
      const count = (this.#holds.get(cell) ?? 0) + change;
      if (count > 0) this.#holds.set(cell, count);
      else this.#holds.delete(cell);
      this.occupied.set(cell % this.#width, (cell / this.#width) | 0, this.#isOccupied(cell));
    }
  }

  #isOccupied(cell: number): boolean {
    let body = this.#first(cell);
    while (body && body.cell !== cell) body = body.next;
    return body !== undefined || (this.#holds.size > 0 && this.#holds.has(cell));
  }

  #first(cell: number): Body | undefined {
    return this.#buckets[this.#bucket(cell)];
  }

  /** Eight cells in a row get buckets side by side, so a step east or west seldom waits for memory twice. */
  #bucket(cell: number): number {
    return (Math.imul(cell >> 3, 0x9e3779b1) >>> this.#shift) ^ (cell & 7);
  }

  #growBuckets(unlinked: Body): void {
    this.#buckets = new Array(2 ** (32 - --this.#shift)).fill(undefined);
    for (const body of this.byId.values()) if (body !== unlinked) this.#putInBucket(body);
  }

  #putInBucket(body: Body): void {
    body.next = this.#first(body.cell);
    this.#buckets[this.#bucket(body.cell)] = body;
  }

  #link(body: Body, entity: Entity): void {
    body.cell = entity.y * this.#width + entity.x;
    this.#putInBucket(body);
    this.occupied.set(entity.x, entity.y, true);
    if (entity.size) {
      this.#large.add(body, entity);
      this.hold(entity, 1);
    }
  }

  #unlink(body: Body, entity: Entity): void {
    let before = this.#first(body.cell) as Body;
    if (before === body) this.#buckets[this.#bucket(body.cell)] = body.next;
    else {
      while (before.next !== body) before = before.next as Body;
      before.next = body.next;
    }
    if (entity.size) {
      this.#large.remove(body, entity);
      this.hold(entity, -1);
    } else if (!this.#isOccupied(body.cell)) this.occupied.set(entity.x, entity.y, false);
  }
}
