import type { DoorState } from '../../core/fog.js';

const BASIC_WORDS = {
  map: 'Map',
  empty: 'There is no map yet.',
  floor: (floor: number): string =>
    floor === 0 ? 'Ground floor' : floor > 0 ? `Floor ${floor}` : `Basement ${-floor}`,
  unexplored: 'Unexplored',
  direction: (direction: string): string => direction,
  door: (state: DoorState): string => `${state} door`,
  exit: (direction: string, room: string): string => `${direction} to ${room}`,
  // The key under a text map.
  you: 'you',
  item: 'item',
  character: 'someone',
  loop: 'leads back',
  oneWay: 'one way',
  stubs: 'goes on at the same letter',
  cut: 'more off screen',
};

// Optional in `RoomWords`, so that a translation of the basic words alone is still a whole one.
const MORE_WORDS = {
  /** Given '' for the rooms that have no area. */
  area: (area: string): string => area || 'Elsewhere',
  /** The heading of an area that the picture chose by itself. */
  oneOfAreas: (area: string, count: number): string => `${area} (one of ${count} areas)`,
  kind: (kind: string): string => kind,
  unknown: 'somewhere unknown',
  unvisited: 'not visited',
  conditional: 'only at times',
  avoided: 'avoided',
  youAreHere: 'You are here',
};

export const WORDS = { ...BASIC_WORDS, ...MORE_WORDS };

export type Words = typeof WORDS;

/** The words on a map of rooms, for translation. */
export type RoomWords = typeof BASIC_WORDS & Partial<typeof MORE_WORDS>;
