import type { DoorState } from '../../core/fog.js';

export const WORDS = {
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

/** The words on a map of rooms, for translation. */
export type RoomWords = typeof WORDS;
