import type { Entity } from '../core/entity.js';
import type { Point } from '../core/point.js';
import type { Coverage } from './sight/coverage.js';
import { Field } from './sight/field.js';
import { Strips } from './topology/strips.js';

/** An entity as the world keeps it. */
export class Body {
  readonly id: string;
  /** Where it was added, and where a new run puts it. */
  home: Point;
  /** Undefined once it is removed. */
  entity: Entity | undefined;
  cell = -1;
  /** The next body in its bucket. */
  next: Body | undefined;
  /** Whether it waits for the views to observe it, and whether its sight must be computed again for that. */
  queued = false;
  stale = false;
  /** A bit for each observer that has it in sight, which spares the others a search for its id. */
  seenBy = 0;
  /** What it saw when it last looked, who owned it then, and the players in whose coverage that is counted. */
  field = new Field();
  seesFor: string | undefined;
  audience: readonly { readonly coverage: Coverage }[] = [];

  constructor({ id, x, y }: Entity) {
    this.id = id;
    this.home = { x, y };
  }
}

/** The bodies of a world, by id and by cell. */
export class Bodies {
  readonly byId = new Map<string, Body>();
  readonly occupied: Strips;
  readonly #width: number;
  #buckets: (Body | undefined)[] = new Array(64).fill(undefined);
  #shift = 26;

  constructor(width: number, height: number) {
    this.occupied = new Strips(width, height);
    this.#width = width;
  }

  /** The head of a list, linked by `next`, that holds the bodies in this cell and perhaps others. */
  near(cell: number): Body | undefined {
    return this.#buckets[this.#bucket(cell)];
  }

  /** Adds, moves, changes or, with `undefined`, removes a body. */
  put(body: Body, entity: Entity | undefined): void {
    if (body.entity) this.#unlink(body, body.entity);
    else this.byId.set(body.id, body);
    body.entity = entity;
    if (!entity) {
      this.byId.delete(body.id);
      return;
    }
    body.cell = entity.y * this.#width + entity.x;
    this.occupied.set(entity.x, entity.y, true);
    if (this.byId.size * 4 <= this.#buckets.length) this.#link(body);
    else {
      this.#buckets = new Array(2 ** (32 - --this.#shift)).fill(undefined);
      for (const each of this.byId.values()) this.#link(each);
    }
  }

  #bucket(cell: number): number {
    return Math.imul(cell, 0x9e3779b1) >>> this.#shift;
  }

  #link(body: Body): void {
    body.next = this.near(body.cell);
    this.#buckets[this.#bucket(body.cell)] = body;
  }

  #unlink(body: Body, { x, y }: Point): void {
    let before = this.near(body.cell) as Body;
    if (before === body) this.#buckets[this.#bucket(body.cell)] = body.next;
    else {
      while (before.next !== body) before = before.next as Body;
      before.next = body.next;
    }
    let other = this.near(body.cell);
    while (other && other.cell !== body.cell) other = other.next;
    if (!other) this.occupied.set(x, y, false);
  }
}
