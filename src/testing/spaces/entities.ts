// Hidden changes to the entities of a grid or a wall map.
import type { Entity } from '../../core/entity.js';
import { quote } from '../../core/errors.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { GridWorld } from '../../grid/world.js';
import type { VectorWorld } from '../../vector/world.js';
import { CERTAIN, entityMix, type HiddenChange, idMaker, LIKELY, oneOfEachSort, placeName } from '../change.js';
import type { Random } from '../random.js';

type World = GridWorld | VectorWorld;

/** Where entities can be put. */
export interface Places {
  /** A place that the player does not see, if one can be found. */
  outOfSight(): Point | undefined;
  /** Such a place, among the nearest to this one. */
  outOfSightNear(at: Point): Point | undefined;
  /** A place a step or two from this one, for someone who sees so far. */
  beside(at: Point, sightRadius: number): Point | undefined;
}

const seesFor = (world: World, player: string, owner: string | undefined) =>
  owner !== undefined && (owner === player || world.isSharing(owner, player));

/** The entities that see for a player. */
export const viewersOf = (world: World, player: string): Entity[] =>
  world.entities().filter(({ owner }) => seesFor(world, player, owner));

/** Moves, alters and removes the entities that the player does not perceive, and adds more like them. */
export function* entityChanges(
  world: World,
  player: string,
  seen: (id: string) => Pick<SeenEntity, 'fog'> | undefined,
  places: Places,
  random: Random,
): Iterable<HiddenChange<World>> {
  const viewers = viewersOf(world, player);
  const strangers = world.entities().filter(({ owner }) => !seesFor(world, player, owner));
  const sensed = new Set(viewers.flatMap(({ senses = [] }) => senses.map(({ tag }) => tag)));
  const shines = ({ light }: Entity) => light !== undefined && world.options.dark;
  const riskOfPlacing = (entity: Entity) => {
    const isLarge = !entity.hidden && (entity.size || entity.radius);
    return shines(entity) || isLarge || entity.tags?.some((tag) => sensed.has(tag)) ? LIKELY : CERTAIN;
  };
  const unknown = `and ${player} does not see it`;

  const { removed, adds, scattered } = entityMix(random);
  for (const entity of strangers.filter(({ id }) => seen(id)?.fog !== 'visible')) {
    const { id } = entity;
    const name = `the ${entity.kind ?? 'entity'} ${quote(id)}`;
    const to = random.chance(0.9) ? places.outOfSight() : undefined;
    if (to && (to.x !== entity.x || to.y !== entity.y)) {
      yield {
        risk: riskOfPlacing(entity),
        cause: () => `${name} is at ${placeName(to)} and not at ${placeName(entity)}, ${unknown}`,
        apply: (twin) => twin.move(id, to),
      };
    }
    const data = random.otherData(entity.data);
    yield {
      risk: CERTAIN,
      cause: () => `${name} has the data ${quote(data)}, ${unknown}`,
      apply: (twin) => twin.update(id, { data }),
    };
    const facing = random.next() * 2 * Math.PI;
    if (entity.facing !== undefined) {
      yield {
        risk: CERTAIN,
        cause: () => `${name} faces another way, ${unknown}`,
        apply: (twin) => twin.update(id, { facing }),
      };
    }
    if (random.chance(removed)) {
      yield {
        risk: shines(entity) ? LIKELY : CERTAIN,
        cause: () => `${name} at ${placeName(entity)} is gone, ${unknown}`,
        apply: (twin) => twin.remove(id),
      };
    }
  }
  if (!adds) return;

  // New entities are like the game's own, and belong to no new player, so that the game's code can read them.
  const rivals = world.players().filter((other) => !seesFor(world, player, other));
  const unitless = rivals.filter((rival) => !strangers.some(({ owner }) => owner === rival));
  const models: Partial<Entity>[] = [...oneOfEachSort(strangers), ...unitless.map((owner) => ({ owner }))];
  const newId = idMaker((id) => world.entity(id) ?? seen(id));
  const anyModel = () => random.pick(models) ?? {};
  function* add(at: Point | undefined, model: Partial<Entity>): Iterable<HiddenChange<World>> {
    if (!at) return;
    const entity: Entity = {
      ...model,
      data: model.data === undefined ? undefined : random.otherData(model.data),
      id: newId(),
      x: at.x,
      y: at.y,
    };
    const name = `${entity.hidden ? 'hidden ' : ''}${entity.kind ?? 'entity'}${entity.owner ? ` of ${entity.owner}` : ''}`;
    yield {
      risk: riskOfPlacing(entity),
      cause: () => `there is one more ${name} at ${placeName(at)}, ${unknown}`,
      apply: (twin) => twin.add(entity),
    };
  }
  for (let count = scattered * (2 + Math.min(strangers.length, 20)); count > 0; count--) {
    yield* add(places.outOfSight(), anyModel());
  }
  // Most of a game's code looks only a short way from the player's units.
  for (const viewer of random.shuffled(viewers).slice(0, 20)) {
    for (const model of [anyModel(), ...random.shuffled(models).slice(0, 4)]) {
      yield* add(places.beside(viewer, viewer.sightRadius ?? world.options.sightRadius), {
        ...model,
        hidden: true,
        light: undefined,
        tags: undefined,
      });
      yield* add(places.outOfSightNear(viewer), model);
    }
  }
}
