import { snapshot } from '../core/entity.js';
import { opposite } from './directions.js';
import { type Connections, FixedLayout, type Newcomer } from './layout/fill.js';
import { entry, type Place, type Way } from './layout/graph.js';
import type { Truth } from './truth/truth.js';

/**
 * Where a player's map puts rooms. 'explored' works it out from what that player knows. 'world' lays out the whole
 * level once and 'author' takes each room's x, y and floor: these never move, but their gaps hint at unseen rooms.
 */
export type RoomLayout = 'explored' | 'world' | 'author';

export const LAYOUTS: readonly RoomLayout[] = ['explored', 'world', 'author'];

/** Every room's place in its area, where the map is laid out for the whole world. */
export class Atlas {
  readonly #truth: Truth;
  readonly #byAuthor: boolean;
  /** The layout knows rooms by number. */
  readonly #ids: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #layout = new FixedLayout();
  readonly #ways: Connections = {
    exits: (room) => this.#exits(room),
    bothWays: (room) => [...this.#exits(room), ...this.#entrances(room)],
  };

  /** The rooms in `kept` stay where they are. */
  constructor(truth: Truth, layout: RoomLayout, kept?: ReadonlyMap<string, Place>) {
    this.#truth = truth;
    this.#byAuthor = layout === 'author';
    this.update(truth.rooms.keys(), kept);
  }

  get(id: string): Place | undefined {
    const place = this.#layout.placeOf(this.#numbers.get(id) ?? -1);
    return place && snapshot(place);
  }

  /** Takes in these rooms, which have been added, removed or rewritten. The others stay where they are. */
  update(edited: Iterable<string>, kept?: ReadonlyMap<string, Place>): void {
    const truth = this.#truth;
    const byArea = new Map<string | undefined, Newcomer[]>();
    for (const id of edited) {
      const room = this.#number(id);
      const [old, now] = [this.#layout.placeOf(room), truth.has(id) ? truth.room(id) : undefined];
      if (old && now && old.area === now.area) continue;
      this.#layout.remove(room);
      if (!now) continue;
      const { area, x, y = 0, floor = 0 } = now;
      const wanted = kept?.get(id) ?? (this.#byAuthor && x !== undefined ? { x, y, floor } : undefined);
      entry(byArea, area, () => []).push({ room, wanted });
    }
    const start = this.#numbers.get(truth.start ?? '');
    for (const [area, newcomers] of byArea) this.#layout.add(area, newcomers, this.#ways, start);
  }

  #number(id: string): number {
    return entry(this.#numbers, id, () => this.#ids.push(id) - 1);
  }

  #exits(room: number): Way[] {
    return this.#truth.passages(this.#ids[room]).map(({ direction, to }) => ({ direction, to: this.#number(to) }));
  }

  /** The exits into a room, turned round. They go by id, so that a loaded world places new rooms as the saved one would. */
  #entrances(room: number): Way[] {
    const id = this.#ids[room];
    return [...this.#truth.roomsLeadingTo(id)].sort().flatMap((from) =>
      this.#truth
        .passages(from)
        .filter(({ to }) => to === id)
        .map(({ direction }) => ({ direction: opposite(direction) ?? direction, to: this.#number(from) })),
    );
  }
}
