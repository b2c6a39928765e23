import type { GridSelection } from './grid-element.js';

export const LABELS = {
  map: 'Map',
  help: 'The arrow keys move the cursor, and Enter chooses its cell. Plus and minus zoom.',
  hexHelp:
    'With Shift, an arrow key takes the other of the two hexes that lie that way. The number pad moves in all six directions.',
  isometricHelp: 'With Shift, an arrow key moves aslant. The number pad moves in all eight directions.',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  recentre: 'Centre the map',
  /** What a screen reader is told of the cell under the cursor. `markers` are the labels of those on it. */
  cell({ at, fog, tile, entities, light }: GridSelection, markers: readonly string[]): string {
    const state = { unseen: 'never seen', visible: 'in sight', remembered: 'remembered' }[fog];
    const lighting = light && (light.level === 0 ? 'unlit' : light.level < 0.5 ? 'dimly lit' : 'brightly lit');
    // The state of the cell is not always that of what stands on it.
    const names = entities.map((entity) => {
      const note = entity.fog === fog ? '' : entity.fog === 'remembered' ? ' (last seen here)' : ' (there now)';
      return (entity.kind ?? entity.id) + note;
    });
    const things = [...names, ...markers, tile, state, lighting];
    return `${at.x}, ${at.y}: ${things.filter(Boolean).join(', ')}`;
  },
};

/** The words of `<fog-map>`. `hexHelp` follows `help` on hexes, and `isometricHelp` on diamonds. */
export type GridMapLabels = Omit<typeof LABELS, 'hexHelp' | 'isometricHelp'> & {
  hexHelp?: string;
  isometricHelp?: string;
};
