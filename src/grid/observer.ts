import { perceives, type Witness } from '../core/perception.js';
import type { Point } from '../core/point.js';
import type { Bodies, Body } from './bodies.js';
import type { GridKnowledge } from './knowledge.js';
import { GroundMemory } from './memory/ground.js';
import { Coverage } from './sight/coverage.js';
import type { Terrain } from './terrain.js';
import { GridView } from './view.js';

/** The world's side of one player: it copies what they observe from the truth into their knowledge. */
export class Observer implements Witness<Point> {
  readonly player: string | undefined;
  readonly knowledge: GridKnowledge;
  readonly view: GridView;
  readonly coverage: Coverage;
  readonly memory: GroundMemory;
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  /** The ghosts by cell. An id may linger after its ghost has gone. */
  readonly #ghosts = new Map<number, string[]>();
  /** This observer's bit in each body's `seenBy`, or 0 if there was none left. */
  readonly #mark: number;

  constructor(knowledge: GridKnowledge, terrain: Terrain, bodies: Bodies, mark: number) {
    this.player = knowledge.player;
    this.knowledge = knowledge;
    this.view = new GridView(knowledge);
    this.coverage = new Coverage(knowledge, bodies.occupied);
    this.memory = new GroundMemory(knowledge, terrain, this.coverage);
    this.#terrain = terrain;
    this.#bodies = bodies;
    this.#mark = mark;
  }

  sees({ x, y }: Point): boolean {
    return this.knowledge.sight.has(x, y);
  }

  /** Takes in what the coverage now shows, and the tiles and bodies that changed. */
  observe(changedBodies: readonly Body[]): void {
    const { coverage, memory } = this;
    const { stale, suspects } = coverage;
    memory.lookAtAll(stale);
    if (this.#ghosts.size > 0) for (const cell of stale.toArray()) if (this.#ghosts.has(cell)) suspects.push(cell);
    stale.clear();
    coverage.takeFlipped(this.knowledge.changed);
    if (this.#terrain.changed.length > 0) memory.review(this.#terrain.changed);
    memory.doors.settle();

    for (const body of changedBodies) this.#notice(body);
    for (let index = 0; index < suspects.length; index++) this.#search(suspects.cells[index]);
    suspects.clear();
  }

  /** For a new run. */
  forgetAll(): void {
    this.memory.forgetAll();
    this.memory.doors.settle();
    this.knowledge.entities.forgetGhosts();
    this.#ghosts.clear();
  }

  addGhost(id: string, { x, y }: Point): void {
    const cell = y * this.knowledge.width + x;
    this.#ghosts.set(cell, [...(this.#ghosts.get(cell) ?? []), id]);
    this.coverage.expire(cell);
  }

  /** Goes through the bodies and ghosts in a cell whose fog has changed. */
  #search(cell: number): void {
    for (let body = this.#bodies.near(cell); body; body = body.next) {
      if (body.cell === cell && !body.queued) this.#notice(body);
    }
    const ids = this.#ghosts.get(cell);
    if (!ids || !this.knowledge.sees(cell)) return;
    this.#ghosts.delete(cell);
    for (const id of ids) this.#update(id);
  }

  #notice(body: Body): void {
    const { entity } = body;
    if (entity && perceives(this, entity)) {
      body.seenBy |= this.#mark;
      this.knowledge.entities.see(entity);
    } else if ((body.seenBy & this.#mark) === this.#mark) {
      body.seenBy ^= this.#mark;
      this.#update(body.id);
    }
  }

  /** Goes by the id, because one that was removed may have been added again, as another body. */
  #update(id: string): void {
    const { entities } = this.knowledge;
    const before = entities.known.get(id);
    const fog = entities.update(id, this.#bodies.byId.get(id)?.entity, this);
    if (fog === 'remembered' && before?.fog === 'visible') this.addGhost(id, before);
  }
}
