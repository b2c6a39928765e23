import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import { replaceWalls } from '../vector/edits.js';
import type { VectorLevel } from '../vector/level.js';
import type { Mesh } from '../vector/mesh/mesh.js';
import { VectorWorld } from '../vector/world.js';
import { type LevelEdits, NO_EDITS, stepBetween } from './level-edits.js';
import { type Agent, type Page, stateOn } from './page.js';

/** A world that is set as one page at a time. Going to another page, or to other walls, changes only what differs. */
export class Stage {
  readonly world: VectorWorld;
  /** Goes up whenever what blocks sight or movement may have changed. */
  version = 0;
  #edits = NO_EDITS;
  #states: Page['states'] | undefined;
  #pieces: Page['pieces'] = [];
  // An edit replaces only the agent or lamp that it changes, so all the others find their polygons here.
  #cones = new WeakMap<Agent, readonly Point[]>();
  #glows = new WeakMap<Point, readonly Point[]>();

  constructor(base: VectorLevel) {
    this.world = new VectorWorld(base);
  }

  /** Sets the walls, doors and lights. */
  build(edits: LevelEdits): this {
    const [world, old] = [this.world, this.#edits];
    if (edits === old) return this;
    const { truth, batches } = world[INTERNALS];
    const [walls, doors] = [stepBetween(old.walls, edits.walls), stepBetween(old.doors, edits.doors)];
    const lights = stepBetween(old.lights, edits.lights);
    world.batch(() => {
      replaceWalls(truth, batches, walls.gone, walls.come);
      for (const { id } of doors.gone) world.removeDoor(id);
      for (const door of doors.come) world.addDoor(door);
      for (const { id } of lights.gone) world.removeLight(id);
      for (const light of lights.come) world.setLight(light);
    });
    this.#edits = edits;
    if (edits.doors !== old.doors) this.#states = undefined;
    if (edits.walls !== old.walls) this.#dropPolygons();
    return this;
  }

  /** Sets the states of the doors, and the pieces. */
  set(page: Page): VectorWorld {
    const { world } = this;
    if (page.states === this.#states && page.pieces === this.#pieces) return world;
    world.batch(() => {
      if (page.states !== this.#states) this.#setStates(page);
      const { gone, come, changed } = compare(this.#pieces, page.pieces);
      for (const { id } of gone) world.removePiece(id);
      for (const piece of come) world.addPiece(piece);
      for (const piece of changed) {
        const { id, kind, ...fields } = piece;
        // Updating in place spares the world a rebuild when only a state differs.
        if (world.piece(id)?.kind === kind) world.updatePiece(id, { data: undefined, ...fields });
        else {
          world.removePiece(id);
          world.addPiece(piece);
        }
      }
    });
    [this.#states, this.#pieces] = [page.states, page.pieces];
    this.#dropPolygons();
    return world;
  }

  mesh(page: Page): Mesh {
    return this.set(page)[INTERNALS].truth.obstacles.mesh;
  }

  cone(page: Page, agent: Agent): readonly Point[] {
    const world = this.set(page);
    const { x, y, facing, angle, sightRadius: range } = agent;
    const cone = this.#cones.get(agent) ?? world.sight({ x, y, range, facing: facing ?? 0, angle });
    this.#cones.set(agent, cone);
    return cone;
  }

  /** The polygon that a lamp, or an agent's own light, lights. */
  glow(page: Page, source: Point, range: number): readonly Point[] {
    const world = this.set(page);
    const glow = this.#glows.get(source) ?? world.sight({ x: source.x, y: source.y, range });
    this.#glows.set(source, glow);
    return glow;
  }

  #setStates(page: Page): void {
    const { removed, added } = this.#edits.doors;
    const gone = new Set(removed);
    for (const door of [...this.world.level.doors.filter((each) => !gone.has(each)), ...added]) {
      const state = stateOn(page, door);
      if (state !== this.world.state(door.id)) this.world.setState(door.id, state);
    }
  }

  #dropPolygons(): void {
    this.version++;
    [this.#cones, this.#glows] = [new WeakMap(), new WeakMap()];
  }
}

export function compare<T extends { id: string }>(before: readonly T[], after: readonly T[]) {
  const old = new Map(before.map((item) => [item.id, item]));
  const kept = new Set(after.map(({ id }) => id));
  return {
    gone: before.filter(({ id }) => !kept.has(id)),
    come: after.filter(({ id }) => !old.has(id)),
    changed: after.filter((item) => (old.get(item.id) ?? item) !== item),
  };
}
