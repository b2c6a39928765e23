import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { VectorLevel } from '../vector/level.js';
import type { Mesh } from '../vector/mesh/mesh.js';
import { VectorWorld } from '../vector/world.js';
import { type Agent, type Page, stateOn } from './page.js';

/** A world that is set as one page at a time. Going to another page changes only what differs. */
export class Stage {
  readonly world: VectorWorld;
  #states: Page['states'] | undefined;
  #pieces: Page['pieces'] = [];
  #agents: Page['agents'] = [];
  // An edit replaces only the agent that it changes, so all the others find their cones here.
  #cones = new WeakMap<Agent, readonly Point[]>();

  constructor(level: VectorLevel) {
    this.world = new VectorWorld(level);
  }

  /** Sets the doors and pieces. */
  set(page: Page): VectorWorld {
    const { world } = this;
    if (page.states === this.#states && page.pieces === this.#pieces) return world;
    for (const door of world.level.doors) {
      const state = stateOn(page, door);
      if (state !== world.state(door.id)) world.setState(door.id, state);
    }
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
    [this.#states, this.#pieces] = [page.states, page.pieces];
    this.#cones = new WeakMap();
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

  /** Sets the agents too, as entities, so that players' views see the page. */
  play(page: Page): void {
    const { world } = this;
    world.batch(() => {
      this.set(page);
      const { gone, come, changed } = compare(this.#agents, page.agents);
      for (const { id } of gone) world.remove(id);
      for (const agent of come) world.add({ id: agent.id, ...entityFields(agent) });
      for (const agent of changed) world.update(agent.id, entityFields(agent));
      this.#agents = page.agents;
    });
  }

  /** Clears what the players remember. */
  replay(page: Page): void {
    this.world.batch(() => {
      for (const { id } of this.#agents) this.world.remove(id);
      this.world.restart();
      [this.#states, this.#pieces, this.#agents] = [undefined, [], []];
      this.play(page);
    });
  }
}

function entityFields(agent: Agent) {
  const { x, y, owner, angle, facing = angle === undefined ? undefined : 0, sightRadius, name } = agent;
  return { x, y, owner, facing, angle, sightRadius, kind: 'agent', data: name === undefined ? undefined : { name } };
}

function compare<T extends { id: string }>(before: readonly T[], after: readonly T[]) {
  const old = new Map(before.map((item) => [item.id, item]));
  const kept = new Set(after.map(({ id }) => id));
  return {
    gone: before.filter(({ id }) => !kept.has(id)),
    come: after.filter(({ id }) => !old.has(id)),
    changed: after.filter((item) => (old.get(item.id) ?? item) !== item),
  };
}
