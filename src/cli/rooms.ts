import { FoglineError } from '../core/errors.js';
import type { RoomLevel } from '../rooms/level.js';
import type { Space } from './space.js';

export const rooms: Space<RoomLevel> = {
  inspect: () => ({}),
  formats: ['svg'],
  render() {
    throw new FoglineError('unsupported', 'This kind of level cannot be drawn yet.');
  },
};
