/** What a player knows of a place: never seen, in sight now, or seen before. */
export type Fog = 'unseen' | 'visible' | 'remembered';

/** The fog of something that is listed, and so has been seen. */
export type SeenFog = 'visible' | 'remembered';

export type DoorState = 'closed' | 'open' | 'locked';

export const DOOR_STATES: readonly DoorState[] = ['closed', 'open', 'locked'];

export const SEEN_FOGS: readonly SeenFog[] = ['visible', 'remembered'];
