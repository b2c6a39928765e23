// Turns knowledge into maps. What it keeps only saves work: a map follows from the knowledge alone, however often
// and whenever maps were asked for, so a loaded or a received view has the same one as the original.
import type { Knowledge, Tracked } from '../knowledge.js';
import { entry } from '../layout/graph.js';
import { Areas } from './areas.js';
import { Edition } from './edition.js';
import type { RoomMap } from './map.js';
import { isOnMap, Router } from './router.js';

export class Mapmaker {
  readonly #known: Knowledge;
  readonly #changes: Tracked;
  readonly #router = new Router();
  readonly #areas = new Areas();
  /** By area. The map of all areas is under `undefined`. */
  readonly #editions = new Map<string | undefined, Edition>();
  #here: number | undefined;
  #version: number | undefined;

  constructor(known: Knowledge) {
    this.#known = known;
    this.#changes = known.track();
    for (const index of known.rooms.keys()) this.#changes.rooms.add(index);
  }

  map(area?: string): RoomMap {
    if (this.#version !== this.#known.version) this.#catchUp();
    return entry(this.#editions, area, () => new Edition(this.#known, this.#router, this.#areas, area)).map();
  }

  #catchUp(): void {
    const [known, { rooms, doors, entities }] = [this.#known, this.#changes];
    const stale = new Set(rooms);
    this.#router.update(known.rooms, rooms, stale);
    for (const index of rooms) {
      this.#editions.get(this.#areas.of(index))?.stale.add(index);
      this.#areas.set(index, isOnMap(known.rooms[index]) ? known.rooms[index] : undefined);
    }

    // A move changes the fog of the doors of both rooms, and of what is in them.
    for (const index of this.#here === known.here ? [] : [this.#here, known.here]) {
      if (index !== undefined) stale.add(index);
      for (const { door } of known.rooms[index ?? -1]?.exits ?? []) if (door !== undefined) doors.add(door);
    }
    for (const id of doors) {
      for (const index of known.roomsWithDoor(id)) {
        stale.add(index);
        for (const { to, door } of known.rooms[index].exits ?? []) if (door === id) stale.add(to);
      }
    }

    for (const index of stale) {
      this.#editions.get(undefined)?.stale.add(index);
      this.#editions.get(this.#areas.of(index))?.stale.add(index);
    }
    for (const changed of [rooms, doors, entities]) changed.clear();
    this.#here = known.here;
    this.#version = known.version;
  }
}
