import { FoglineError } from '../core/errors.js';
import type { GridLevel } from '../grid/level.js';
import type { Space } from './space.js';

export const grid: Space<GridLevel> = {
  inspect: () => ({}),
  formats: ['svg'],
  render() {
    throw new FoglineError('unsupported', 'This kind of level cannot be drawn yet.');
  },
};
