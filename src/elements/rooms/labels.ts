import { type RoomWords, WORDS } from '../../draw/rooms/words.js';

const BASIC_LABELS = {
  floors: 'Floors',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  fit: 'Show the whole floor',
  here: (description: string): string => `You are here: ${description}`,
  noWay: 'You know of no open way there.',
};

// Optional in `RoomMapLabels`, so that a translation of the basic labels alone is still a whole one.
const MORE_LABELS = {
  areas: 'Area',
  /** The player's area in the list of areas. */
  areaHere: (area: string): string => `${area} (you are here)`,
  showArea: (exit: string): string => `Show that area: ${exit}`,
  findMe: 'Show where you are',
  kinds: 'Key',
  tapAgain: 'Tap again to go there.',
  /** Read out with the map's name while rooms are small squares. */
  squaresHelp: 'The arrow keys choose a room, and Enter picks it.',
};

export const LABELS = { ...WORDS, ...BASIC_LABELS, ...MORE_LABELS };

export type Labels = typeof LABELS;

/** The words of `<fog-room-map>`. */
export type RoomMapLabels = RoomWords & typeof BASIC_LABELS & Partial<typeof MORE_LABELS>;
