import { FoglineError } from '../core/errors.js';
import type { VectorLevel } from '../vector/level.js';
import type { Space } from './space.js';

export const vector: Space<VectorLevel> = {
  inspect: () => ({}),
  formats: ['svg'],
  render() {
    throw new FoglineError('unsupported', 'This kind of level cannot be drawn yet.');
  },
};
