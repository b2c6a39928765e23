import { quote } from '../../core/errors.js';
import { DOOR_STATES } from '../../core/fog.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson } from '../../core/json.js';
import { restore, roomSaves } from '../../rooms/codec/save.js';
import { readVersion2, type SavedRooms2 } from '../../rooms/codec/version-2.js';
import { exitsOf, type RoomEntity } from '../../rooms/level.js';
import { doorById, doorOf } from '../../rooms/truth/doors.js';
import type { RoomChanges } from '../../rooms/truth/edits.js';
import type { Passage } from '../../rooms/truth/passages.js';
import type { RoomWorld } from '../../rooms/world.js';
import {
  CERTAIN,
  cannotKnow,
  contrast,
  entityMix,
  type HiddenChange,
  idMaker,
  LIKELY,
  oneOfEachSort,
  otherStates,
  type Risk,
  type Space,
} from '../change.js';
import type { Random } from '../random.js';

type Change = HiddenChange<RoomWorld>;

const WAYS = ['north', 'east', 'south', 'west', 'up', 'down'] as const;

/** What a twin must keep. */
export interface Known {
  /** The rooms whose looks, contents, exits and doors the player sees. */
  readonly inSight: readonly string[];
  /** Directions in which the player may not have searched for hidden exits. */
  readonly unsearched: readonly [string, ...string[]];
}

interface Survey extends Known {
  readonly world: RoomWorld;
  readonly player: string;
  /** All the other rooms. */
  readonly elsewhere: readonly string[];
  /** Why the player cannot know how a room is now. */
  unknown(room: string): string;
}

export const roomSpace: Space<RoomWorld, SavedRooms2> = {
  write: roomSaves.write,
  read: readVersion2,
  restore,
  changes(world, player, random) {
    const here = world.roomOf(player);
    return roomChanges(world, player, random, { inSight: here === undefined ? [] : [here], unsearched: WAYS });
  },
  // The rooms and exits of `world.level` are those of the present already.
  withOwnLevel(twin, original) {
    const [before, now] = [original, twin].map(({ entities }) => new Map(entities.map((each) => [each.id, each])));
    const entities = twin.level.entities.flatMap((entity) => {
      const present = now.get(entity.id);
      if (sameJson(before.get(entity.id), present)) return entity;
      return present ? { ...entity, room: present.room, data: present.data } : [];
    });
    return { ...twin, level: { ...twin.level, entities } };
  },
};

export function* roomChanges(world: RoomWorld, player: string, random: Random, known: Known): Iterable<Change> {
  const view = world.view(player);
  const elsewhere = world.level.rooms.map(({ id }) => id).filter((id) => !known.inSight.includes(id));
  const unknown = (room: string) =>
    `and ${player} ${view.fog(room) === 'unseen' ? 'has never been in' : 'cannot see into'} ${quote(room)}`;
  for (const changes of [doorChanges, lookChanges, entityChanges, playerChanges, exitChanges, planChanges]) {
    yield* changes({ ...known, world, player, elsewhere, unknown }, random);
  }
}

function* doorChanges({ world, player, inSight }: Survey, random: Random): Iterable<Change> {
  const { truth, observers } = world[INTERNALS];
  const doorsOn = (passages: readonly Passage[]) => new Set(passages.flatMap((each) => doorOf(truth, each)?.ids ?? []));
  const seen = doorsOn(inSight.flatMap((room) => observers.roster.get(player).passages(room)));
  const near = doorsOn(inSight.flatMap((room) => truth.passages(room)));
  const remembered = new Map(
    world
      .view(player)
      .doors()
      .map(({ id, state }) => [id, state]),
  );
  for (const { id, state } of world.doors()) {
    const { ids } = doorById(truth, id);
    if (ids.some((each) => seen.has(each))) continue;
    const lastSeen = ids.map((each) => remembered.get(each)).find(Boolean);
    for (const other of otherStates(DOOR_STATES, state, random)) {
      yield {
        risk: ids.some((each) => near.has(each)) ? LIKELY : CERTAIN,
        cause: () => `the door ${quote(id)} ${contrast(player, other, state, lastSeen)}`,
        apply: (twin) => twin.setState(id, other),
      };
    }
  }
}

function* lookChanges({ world, player, elsewhere, unknown }: Survey, random: Random): Iterable<Change> {
  const { rooms } = world.level;
  const { truth, layout } = world[INTERNALS];
  // Few games rename a room, so a leak is better put down to one that the player has never seen.
  const isKnown = (id: string) => world.view(player).fog(id) !== 'unseen';
  for (const id of [...elsewhere.filter((room) => !isKnown(room)), ...elsewhere.filter(isKnown)]) {
    const [room, model] = [truth.room(id), random.pick(rooms) ?? truth.room(id)];
    const other = (key: 'kind' | 'area') => (model[key] === room[key] ? `other ${room[key] ?? key}` : model[key]);
    const looks: RoomChanges = {
      name: `Other ${room.name}`,
      description: `Other words. ${model.description ?? ''}`.trim(),
      kind: other('kind'),
      data: random.otherData(room.data),
      stubs: room.stubs ? undefined : [random.pick(WAYS)],
      ...(random.chance(0.5) && { area: other('area') }),
    };
    for (const [key, value] of Object.entries(looks)) {
      const what = () => (value === undefined ? `no ${key}` : `the ${key} ${quote(value)}`);
      yield {
        // A fixed layout shows where in its area an unentered room lies.
        risk: key === 'area' && layout !== 'explored' ? LIKELY : CERTAIN,
        cause: () => `the room ${quote(id)} has ${what()}, ${unknown(id)}`,
        apply: (twin) => twin.updateRoom(id, { [key]: value }),
      };
    }
  }
}

function* entityChanges({ world, player, inSight, elsewhere, unknown }: Survey, random: Random): Iterable<Change> {
  const entities = world.entities();
  const { removed, adds, scattered } = entityMix(random);
  const change = (room: string, words: string, apply: Change['apply']): Change => ({
    risk: CERTAIN,
    cause: () => `${words}, ${unknown(room)}`,
    apply,
  });
  for (const { id, room, kind = 'entity', data: real } of entities.filter(({ room }) => !inSight.includes(room))) {
    const name = `the ${kind} ${quote(id)}`;
    const [to = room, data] = [random.pick(elsewhere), random.otherData(real)];
    if (to !== room)
      yield change(to, `${name} is not in ${quote(room)} but in ${quote(to)}`, (twin) => twin.move(id, to));
    yield change(room, `${name} in ${quote(room)} has the data ${quote(data)}`, (twin) => twin.update(id, { data }));
    if (random.chance(removed)) yield change(room, `${name} is gone from ${quote(room)}`, (twin) => twin.remove(id));
  }
  if (!adds) return;
  const newId = idMaker((id) => world.entity(id) ?? world.view(player).entity(id));
  const models = oneOfEachSort(entities);
  const anywhere = Array.from({ length: scattered * (2 + Math.min(entities.length, 20)) }, () =>
    random.pick(elsewhere),
  );
  // Most of a game's code looks no farther than the next room.
  const beside = inSight.flatMap((room) => world[INTERNALS].truth.passages(room).map(({ to }) => to));
  for (const room of [...anywhere, ...beside, ...beside]) {
    if (room === undefined || inSight.includes(room)) continue;
    const model = random.pick(models);
    const data = model?.data === undefined ? undefined : random.otherData(model.data);
    const entity: RoomEntity = { ...model, data, id: newId(), room };
    yield change(room, `there is one more ${entity.kind ?? 'entity'} in ${quote(room)}`, (twin) => twin.add(entity));
  }
}

/** Whoever is in the player's room stays there, and nobody comes in, since most games show who is present. */
function* playerChanges({ world, player, inSight, elsewhere, unknown }: Survey, random: Random): Iterable<Change> {
  for (const other of world.players().filter((name) => name !== player)) {
    const [from, to] = [world.roomOf(other), random.pick(elsewhere)];
    if (to !== undefined && from !== undefined && !inSight.includes(from) && to !== from) {
      yield {
        risk: CERTAIN,
        cause: () => `${other} is in ${quote(to)}, ${unknown(to)}`,
        apply: (twin) => twin.enter(other, to),
      };
    }
    for (const { id } of random.shuffled(world.level.rooms).slice(0, 20)) {
      yield {
        risk: CERTAIN,
        cause: () => `${other} knows the room ${quote(id)} and its secrets, ${cannotKnow(player, other)}`,
        apply(twin) {
          twin.reveal(other, [id]);
          twin.discover(other, undefined, id);
        },
      };
    }
  }
}

/** A door with no id is named after an exit's place among those that go its way, which may be counted on its far side. */
function mayRenameDoor({ world, inSight }: Survey, { from, direction }: Pick<Passage, 'from' | 'direction'>): boolean {
  const { truth } = world[INTERNALS];
  return inSight.some((room) =>
    truth.between(from, room).some((back) => back.direction === direction && doorOf(truth, back)?.sides),
  );
}

function* exitChanges(survey: Survey, random: Random): Iterable<Change> {
  const { world, player, inSight, elsewhere, unknown } = survey;
  const { truth, observers } = world[INTERNALS];
  for (const from of elsewhere) {
    for (const { direction, to } of exitsOf(truth.room(from)).filter(() => random.chance(0.3))) {
      yield {
        // An exit back shares its door with the exit that the player sees.
        risk: inSight.includes(to) || mayRenameDoor(survey, { from, direction }) ? LIKELY : CERTAIN,
        cause: () => `the room ${quote(from)} has no exit ${quote(direction)} to ${quote(to)}, ${unknown(from)}`,
        apply: (twin) => twin.removeExit(from, direction, to),
      };
    }
    const [direction, to = from] = [random.pick(WAYS), random.pick(elsewhere)];
    const exit = { to, door: random.pick([undefined, undefined, 'closed']), hidden: random.chance(0.2) };
    yield {
      risk: mayRenameDoor(survey, { from, direction }) ? LIKELY : CERTAIN,
      cause: () => `the room ${quote(from)} has a new exit ${quote(direction)} to ${quote(to)}, ${unknown(from)}`,
      apply: (twin) => twin.addExit(from, direction, exit),
    };
  }
  const found = new Set(inSight.flatMap((room) => observers.roster.get(player).passages(room)));
  for (const passage of inSight.flatMap((room) => truth.passages(room))) {
    if (found.has(passage) || random.chance(0.5)) continue;
    const { from, direction, to } = passage;
    yield {
      risk: LIKELY,
      cause: () => `the room ${quote(from)} has no hidden exit ${quote(direction)}, and ${player} has not found it`,
      apply: (twin) => twin.removeExit(from, direction, to),
    };
  }
}

/** New rooms behind hidden exits, fewer rooms, and other ids for the rooms that were never entered. */
function* planChanges(survey: Survey, random: Random): Iterable<Change> {
  const { world, player, inSight, unsearched, elsewhere, unknown } = survey;
  const { truth, layout, observers } = world[INTERNALS];
  const heardOf = new Set(observers.roster.get(player).surveyor.ids.ids);
  const newId = idMaker((id) => truth.has(truth.resolve(id)) || heardOf.has(id));
  for (const from of [...inSight, random.pick(elsewhere)].filter((room) => room !== undefined)) {
    const [id, direction] = [newId(), random.pick(unsearched)];
    yield {
      risk: CERTAIN,
      cause: () =>
        `the room ${quote(from)} has a hidden exit ${quote(direction)} to a new room, and ${player} has not found it`,
      apply(twin) {
        twin.addRoom({ id });
        twin.addExit(from, direction, { to: id, hidden: true, door: 'locked' });
      },
    };
  }

  const beside = new Set(inSight.flatMap((room) => truth.passages(room).map(({ to }) => to)));
  // A fixed layout gives a room with a new id a new place, and a merge makes one of two exits that are alike.
  const hasDoubles = (id: string) =>
    inSight.some((room) => [...truth.between(room, id), ...truth.between(id, room)].some(({ twin }) => twin > 0));
  const exitsInto = (id: string) => [...truth.roomsLeadingTo(id)].flatMap((from) => truth.between(from, id));
  const risk = (id: string): Risk => {
    const showsItself = beside.has(id) && (layout !== 'explored' || hasDoubles(id));
    return showsItself || exitsInto(id).some((exit) => mayRenameDoor(survey, exit)) ? LIKELY : CERTAIN;
  };
  for (const id of elsewhere.filter((room) => room !== truth.start)) {
    if (!beside.has(id) && random.chance(0.15)) {
      yield {
        risk: risk(id),
        cause: () => `there is no room ${quote(id)}, ${unknown(id)}`,
        apply: (twin) => twin.removeRoom(id),
      };
    } else if (world.view(player).fog(id) === 'unseen' && random.chance(0.7)) {
      const other = newId();
      yield {
        risk: risk(id),
        cause: () => `the room ${quote(id)} has the id ${quote(other)}, ${unknown(id)}`,
        apply: (twin) =>
          twin.batch(() => {
            twin.addRoom({ id: other });
            twin.mergeRooms(other, id);
          }),
      };
    }
  }
}
