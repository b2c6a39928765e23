// Gives the rooms of a player's map their places: from what the player knows, or from the atlas of the whole world.
import { snapshot } from '../core/entity.js';
import type { Atlas } from './atlas.js';
import type { Knowledge } from './knowledge.js';
import { FixedLayout } from './layout/fill.js';
import type { Place } from './layout/graph.js';
import { GrowingLayout, type Survey } from './layout/grow.js';

export interface Placing {
  /** Writes into the knowledge the place of each room that is new or has to move. */
  settle(surveys: readonly Survey[], gone: readonly number[]): void;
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
  // A player may remember a room that has since left the atlas. It gives way if they learn of another in its cell.
  const cells = new FixedLayout();
  const claim = (index: number, place: Place) => {
    const displaced = cells.claim(index, place);
    if (displaced !== undefined) known.moveRoom(displaced, cells.placeOf(displaced) as Place);
  };
  for (const [index, room] of known.rooms.entries()) if (!room.gone && !room.away) claim(index, room);

  /** A `?` room is drawn only if the exit to it comes from its own area. Otherwise that area would be given away. */
  const placeUnnamed = (index: number, from: string | undefined) => {
    const [room, place] = [known.rooms[index], atlas.get(realId(index))];
    if (!place) return;
    const { area } = place;
    const isBeside = (source: number) => !known.rooms[source].away && known.rooms[source].area === area;
    const isDrawn = area === from || [...known.roomsLeadingTo(index)].some(isBeside);
    if (isDrawn) claim(index, place);
    else cells.remove(index);
    const { x, y, floor } = isDrawn ? place : { x: 0, y: 0, floor: 0 };
    known.setRoom(
      index,
      snapshot({ ...room, x, y, floor, area: isDrawn ? area : undefined, away: isDrawn ? undefined : true }),
    );
  };
  return {
    settle(surveys, gone) {
      for (const index of gone) cells.remove(index);
      for (const { room, area, ways } of surveys) {
        const place = atlas.get(realId(room));
        if (known.rooms[room].id === undefined) placeUnnamed(room, area);
        else if (place && place.area === area) {
          claim(room, place);
          known.moveRoom(room, place);
        }
        for (const { to } of ways) if (known.rooms[to].id === undefined) placeUnnamed(to, area);
      }
    },
  };
}
