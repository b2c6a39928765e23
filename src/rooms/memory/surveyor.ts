import { snapshot } from '../../core/entity.js';
import type { DoorState } from '../../core/fog.js';
import { sameJson } from '../../core/json.js';
import { fogOf } from '../../core/perception.js';
import type { Atlas } from '../atlas.js';
import { byDirection } from '../directions.js';
import { traitsOf } from '../exits.js';
import type { Knowledge, KnownExit, KnownRoom } from '../knowledge.js';
import type { RoomEntity } from '../level.js';
import { type Placing, placingFor } from '../placing.js';
import { doorOf } from '../truth/doors.js';
import type { Passage } from '../truth/passages.js';
import type { Truth } from '../truth/truth.js';
import { type Doorway, freeDoorName, nameDoor, rememberedExit, rememberedIds, renameDoors } from './door-names.js';
import { Forgetting } from './forgetting.js';
import { KnownIds } from './known-ids.js';

/** Pushes what one player observes into their knowledge. End each observation with `settle`. */
export class Surveyor {
  readonly knowledge: Knowledge;
  readonly ids: KnownIds;
  /** The number for the next room that is visited. */
  visits: number;
  readonly #truth: Truth;
  readonly #placing: Placing;
  readonly #forgetting: Forgetting;

  /** To carry on from what is known already, give the real id of each known room and the count of visits. */
  constructor(truth: Truth, knowledge: Knowledge, atlas: Atlas | undefined, ids: readonly string[] = [], visits = 0) {
    this.#truth = truth;
    this.knowledge = knowledge;
    this.ids = new KnownIds(truth, knowledge, ids);
    this.visits = visits;
    this.#placing = placingFor(knowledge, atlas, (index) => truth.resolve(this.ids.ids[index]));
    this.#forgetting = new Forgetting(knowledge);
  }

  /** The known room for a real one. One that is new becomes a `?` in this area, which `settle` gives a place. */
  indexOf(id: string, area?: string): number {
    const found = this.ids.find(id);
    if (found !== undefined) return found;
    const index = this.ids.claim(id);
    this.knowledge.setRoom(index, snapshot({ x: 0, y: 0, floor: 0, area }));
    return index;
  }

  /** Sees a room, these of its exits, their doors and all that is in it. Returns its index. */
  see(id: string, passages: readonly Passage[]): number {
    const index = this.#unite(id);
    const { description, data } = this.#truth.room(id);
    const visit = this.knowledge.rooms[index].visit ?? this.visits++;
    this.#chart(index, id, passages, true, { description, data, visit });
    this.#seeEntities(id);
    return index;
  }

  /** Learns what a map shows of a room. */
  read(id: string, passages: readonly Passage[]): void {
    const index = this.#unite(id);
    const { description, data, visit } = this.knowledge.rooms[index];
    this.#chart(index, id, passages, false, { description, data, visit });
  }

  /** Learns from a map that a room was removed. */
  strikeOut(id: string): void {
    const index = this.ids.onMap(id);
    if (index !== undefined) this.#forgetting.forget(index);
  }

  /** Whether the player knows this real room by name. */
  knowsByName(id: string): boolean {
    return this.knowledge.rooms[this.ids.find(id) ?? -1]?.id !== undefined;
  }

  /** Has gone through an exit without seeing its room, and so knows that it is the one that way, or one of those. */
  pass(passage: Passage): void {
    const index = this.indexOf(passage.from);
    const { exits = [] } = this.knowledge.rooms[index];
    const alike = this.#truth.passages(passage.from).filter(({ direction }) => direction === passage.direction);
    const left = exits.filter(
      ({ direction, to }) => direction !== passage.direction || alike.some((each) => this.ids.find(each.to) === to),
    );
    if (left.length < exits.length) this.#forgetting.setExits(index, left);
    this.hear(passage, 'open');
  }

  /** Learns of one exit from afar, and of nothing else that may have changed in its room. */
  hear(passage: Passage, doorState?: DoorState): void {
    const { knowledge } = this;
    const index = this.indexOf(passage.from);
    const { id, area, exits: old = [], stubs } = knowledge.rooms[index];
    let exit = this.#exit(passage, area);
    if (rememberedExit(knowledge, index, exit.to, passage)) return;
    // The id of a door would give away the id of a `?` room.
    const door = id === undefined ? undefined : doorOf(this.#truth, passage);
    if (door) {
      let name = nameDoor(knowledge, index, { passage, exit, door });
      const isShared = knowledge.rooms[exit.to].exits?.some((back) => back.door === name && back.to === index);
      if (door.sides && knowledge.doors.has(name) && !isShared) name = freeDoorName(knowledge, index, exit.direction);
      if (!knowledge.doors.has(name)) knowledge.setDoor(name, { name: door.name, state: doorState ?? door.initial });
      exit = { ...exit, door: name };
    }
    // In the world's order, so that "north 2" means the same to both.
    const passages = this.#truth.passages(passage.from);
    const place = ({ direction, to }: KnownExit) =>
      passages.findIndex((each) => each.direction === direction && this.ids.find(each.to) === to);
    const exits = [...old, exit].sort((a, b) => byDirection(a.direction, b.direction) || place(a) - place(b));
    this.#forgetting.setExits(index, exits);
    if (!passage.hidden && stubs?.includes(exit.direction)) {
      const left = stubs.filter((way) => way !== exit.direction);
      knowledge.setRoom(
        index,
        snapshot({ ...knowledge.rooms[index], stubs: left[0] ? Object.freeze(left) : undefined }),
      );
    }
  }

  /** Clears away what nothing leads to any more, and gives a place to each room that is new. */
  settle(): void {
    const { reshaped, gone } = this.#forgetting;
    if (reshaped.size + gone.size === 0) return;
    this.#forgetting.sweep((index) => this.ids.successor(index));
    const surveys = Array.from(reshaped, (room) => {
      const { area, exits = [] } = this.knowledge.rooms[room];
      return { room, area, ways: exits };
    });
    this.#placing.settle(surveys, [...gone]);
    reshaped.clear();
    gone.clear();
  }

  /** Makes one known room of all that were merged into this real one, and returns its index. */
  #unite(id: string): number {
    const { knowledge } = this;
    const index = this.indexOf(id);
    if (this.#truth.mergedInto(id).size === 0) return index;
    const others = this.ids.allOf(id).filter((other) => other !== index);
    const rooms = [index, ...others].map((each) => knowledge.rooms[each]);
    const [first] = rooms.filter(({ visit }) => visit !== undefined).sort((a, b) => Number(a.visit) - Number(b.visit));
    for (const other of others) this.#forgetting.forget(other, index);
    if (first) {
      const { description, data } = rooms[0].visit === undefined ? first : rooms[0];
      knowledge.setRoom(index, snapshot({ ...knowledge.rooms[index], description, data, visit: first.visit }));
    }
    this.ids.rename(index, id);
    return index;
  }

  #chart(index: number, id: string, passages: readonly Passage[], inSight: boolean, seen: Partial<KnownRoom>): void {
    const { knowledge } = this;
    const { name, area, kind, stubs } = this.#truth.room(id);
    const doorways: Doorway[] = [];
    const exits = passages.map((passage) => {
      const [bare, door] = [this.#exit(passage, area), doorOf(this.#truth, passage)];
      if (!door) return bare;
      const exit = { ...bare, door: nameDoor(knowledge, index, { passage, exit: bare, door }) };
      doorways.push({ passage, exit, door });
      return exit;
    });
    // A map shows a door as it was built. Only one that the player has seen is known better.
    const states = doorways.map((doorway) => (inSight ? doorway.door.state : this.#remembered(index, doorway)));

    const old = knowledge.rooms[index];
    const isSame = sameJson(old.exits, exits);
    if (!isSame || old.area !== area || old.id === undefined) {
      for (const loose of renameDoors(knowledge, index, doorways)) this.#forgetting.releaseDoor(loose);
      this.#forgetting.release(index, exits);
      this.#forgetting.reshaped.add(index);
    }
    doorways.forEach(({ exit, door }, each) => {
      knowledge.setDoor(exit.door as string, { name: door.name, state: states[each] });
    });
    const colour = kind === undefined ? undefined : this.#truth.colours.get(kind);
    const { x, y, floor } = old;
    const { description, data, visit } = seen;
    const room = {
      x,
      y,
      floor,
      area,
      id,
      name,
      kind,
      colour,
      description,
      data,
      visit,
      exits: isSame ? old.exits : exits,
      stubs,
    };
    if (!sameJson(old, room)) knowledge.setRoom(index, snapshot(room));
    if (old.id !== undefined && old.id !== id) this.#forgetting.moveEntities(old.id, id);
  }

  #remembered(index: number, doorway: Doorway) {
    const { exit, door } = doorway;
    const id = door.sides ? rememberedIds(this.knowledge, index, doorway).find(Boolean) : exit.door;
    return this.knowledge.doors.get(id ?? '')?.state ?? door.initial;
  }

  #exit(passage: Passage, area: string | undefined): KnownExit {
    const exit = { direction: passage.direction, to: this.indexOf(passage.to, area) };
    const { cost, avoid, command, conditional } = passage;
    const isPlain = cost === undefined && !avoid && !command && !conditional;
    return isPlain ? exit : snapshot({ ...exit, ...traitsOf(passage) });
  }

  /** Every entity of a room leaves a ghost. */
  #seeEntities(room: string): void {
    const { knowledge } = this;
    const witness = { player: undefined, sees: (entity: RoomEntity) => entity.room === room };
    for (const { id } of [...knowledge.entitiesIn(room), ...this.#truth.contents(room)]) {
      const entity = this.#truth.entities.get(id);
      const fog = fogOf(witness, entity, knowledge.entities.get(id));
      if (fog !== 'remembered') knowledge.setEntity(id, fog && entity);
    }
  }
}
