import { INTERNALS } from '../core/internals.js';
import { sameJson } from '../core/json.js';
import type { VectorLevel } from '../vector/level.js';
import type { VectorView } from '../vector/view.js';
import { type Memory, memoryOf, setMemory } from './memory.js';
import type { Agent } from './page.js';
import type { Lesson, Plan } from './plan.js';
import { compare, Stage } from './stage.js';

/** A world in which the open page is played, so that each side sees and remembers it. */
export class Fog {
  readonly #stage: Stage;
  #played: Pick<Plan, 'page' | 'lessons'> | undefined;
  /** What a side remembered before each lesson, for undoing it. */
  readonly #before = new WeakMap<Lesson, Memory>();

  constructor(base: VectorLevel) {
    this.#stage = new Stage(base);
  }

  view(player: string): VectorView {
    return this.#stage.world.view(player);
  }

  /** Makes the world that of a plan. The sides see only the end result. */
  play(plan: Plan): void {
    const played = this.#played;
    if (plan === played) return;
    const { world } = this.#stage;
    world.batch(() => {
      this.#stage.build(plan.edits).set(plan.page);
      if (world.options.dark !== plan.dark) world.configure({ dark: plan.dark });
      const { gone, come, changed } = compare(played?.page.agents ?? [], plan.page.agents);
      for (const { id } of gone) world.remove(id);
      for (const agent of come) world.add({ id: agent.id, ...entityFields(agent) });
      for (const agent of changed) world.update(agent.id, entityFields(agent));
      if (plan.lessons !== played?.lessons) this.#teach(played?.lessons ?? [], plan.lessons);
      this.#share(plan);
      this.#played = plan;
    });
  }

  /** Every side forgets all that is not in sight. */
  reset(plan: Plan): void {
    const { world } = this.#stage;
    world.batch(() => {
      world[INTERNALS].roster.restart();
      this.#share(plan);
    });
  }

  memories(): Memory[] {
    const { roster } = this.#stage.world[INTERNALS];
    return roster.names().map((player) => memoryOf(roster.get(player)));
  }

  remember(memory: Memory): void {
    const { roster, truth } = this.#stage.world[INTERNALS];
    roster.teach(memory.id, (observer) => setMemory(observer, truth, memory));
  }

  /** Takes back the lessons that were undone, the last first, and gives those that are new. */
  #teach(had: readonly Lesson[], wanted: readonly Lesson[]): void {
    const { world } = this.#stage;
    let kept = 0;
    while (kept < had.length && had[kept] === wanted[kept]) kept++;
    for (const lesson of had.slice(kept).reverse()) this.remember(this.#before.get(lesson) as Memory);
    for (const lesson of wanted.slice(kept)) {
      this.#before.set(lesson, memoryOf(world[INTERNALS].roster.get(lesson.player)));
      lesson.teach(world);
    }
  }

  /** Only the sight. The memory that comes with a new share is a lesson. */
  #share({ shares }: Plan): void {
    const { roster } = this.#stage.world[INTERNALS];
    if (sameJson(shares, roster.shares)) return;
    for (const [from, to] of roster.shares) roster.unshare(from, to);
    for (const [from, to] of shares) roster.share(from, to);
  }
}

function entityFields(agent: Agent) {
  const { x, y, owner, angle, facing = angle === undefined ? undefined : 0, sightRadius, kind = 'agent' } = agent;
  const { light, lightColour, darkvision, hidden } = agent;
  return { x, y, owner, facing, angle, sightRadius, kind, light, lightColour, darkvision, hidden, data: dataOf(agent) };
}

/** An entity's label is its `data.name`. Data that is not an object has no room for one. */
function dataOf({ name, data }: Agent): Agent['data'] {
  if (name === undefined) return data;
  if (data === undefined) return { name };
  return typeof data === 'object' && data && !Array.isArray(data) ? { ...data, name } : data;
}
