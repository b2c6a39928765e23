// Gives the rooms of a player's map their places: from what the player knows, or from the atlas of the whole world.
import { snapshot } from '../core/entity.js';
import { drawAtlas, type RoomLayout } from './atlas.js';
import type { Knowledge } from './knowledge.js';
import type { Place } from './layout/graph.js';
import { GrowingLayout, type Survey } from './layout/grow.js';
import type { Truth } from './truth.js';

export interface Placing {
  /** Writes into the knowledge the place of each room that is new or has to move. */
  settle(surveys: readonly Survey[], gone: readonly number[]): void;
}

/** Every room's place, where the map is laid out for the whole world. */
export class Atlas {
  readonly #truth: Truth;
  readonly #layout: RoomLayout;
  #places: ReadonlyMap<string, Place>;

  /** The rooms in `kept` stay where they are. */
  constructor(truth: Truth, layout: RoomLayout, kept?: ReadonlyMap<string, Place>) {
    this.#truth = truth;
    this.#layout = layout;
    this.#places = drawAtlas(truth, layout, truth.start, kept);
  }

  get(id: string): Place | undefined {
    const place = this.#places.get(id);
    return place && snapshot({ ...place, area: this.#truth.room(id).area });
  }

  /** Takes in these rooms, which have been added, removed or rewritten. */
  update(edited: Iterable<string>): void {
    const truth = this.#truth;
    if ([...edited].every((id) => truth.has(id) === this.#places.has(id))) return;
    this.#places = drawAtlas(truth, this.#layout, truth.start, this.#places);
  }
}

/** Call it before the knowledge changes: it carries on from the places that are there. */
export function placingFor(known: Knowledge, atlas: Atlas | undefined, realId: (index: number) => string): Placing {
  return atlas ? fixedPlacing(known, atlas, realId) : exploredPlacing(known);
}

function exploredPlacing(known: Knowledge): Placing {
  const layout = new GrowingLayout(known.rooms.map((room) => (room.gone ? undefined : room)));
  return {
    settle(surveys, gone) {
      for (const index of layout.learn(surveys, gone)) known.moveRoom(index, layout.placeOf(index));
    },
  };
}

function fixedPlacing(known: Knowledge, atlas: Atlas, realId: (index: number) => string): Placing {
  /** A `?` room is drawn only if the exit to it comes from its own area. Otherwise that area would be given away. */
  const placeUnnamed = (index: number, from: string | undefined) => {
    const [room, place] = [known.rooms[index], atlas.get(realId(index))];
    if (!place) return;
    const { area } = place;
    const isBeside = (source: number) => !known.rooms[source].away && known.rooms[source].area === area;
    const isDrawn = area === from || [...known.roomsLeadingTo(index)].some(isBeside);
    const { x, y, floor } = isDrawn ? place : { x: 0, y: 0, floor: 0 };
    known.setRoom(
      index,
      snapshot({ ...room, x, y, floor, area: isDrawn ? area : undefined, away: isDrawn ? undefined : true }),
    );
  };
  return {
    settle(surveys) {
      for (const { room, area, ways } of surveys) {
        const place = atlas.get(realId(room));
        if (known.rooms[room].id === undefined) placeUnnamed(room, area);
        else if (place && place.area === area) known.moveRoom(room, place);
        for (const { to } of ways) if (known.rooms[to].id === undefined) placeUnnamed(to, area);
      }
    },
  };
}
