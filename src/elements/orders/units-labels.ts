import { capitalised, SHARED_LABELS } from './book-element.js';

export const LABELS = {
  ...SHARED_LABELS,
  units: 'Units',
  unitsAt: (place: string) => `Units at ${place}`,
  order: (action: string, place: string) => `${capitalised(action)} at ${place}`,
  replaces: (order: string) => `Replaces: ${order}`,
  idle: 'No order',
  empty: 'No units.',
  assign: 'Assign',
  cancel: 'Cancel',
  locate: 'Locate',
  close: 'Close',
  back: 'Back',
  menu: 'Orders',
  pickTarget: (action: string) => `${capitalised(action)}: pick a lit tile on the map.`,
  noTarget: (action: string) => `${capitalised(action)}: no known tile will do.`,
};

/** Apart from the others, so that a translation that lacks them is still complete. */
export const REFUSALS = {
  targetUnseen: 'You have not seen that tile.',
  targetUnlit: 'That tile is not lit: it is out of reach, or will not do.',
};

/** The words of `<fog-units-panel>`. */
export type UnitsPanelLabels = typeof LABELS & Partial<typeof REFUSALS>;
