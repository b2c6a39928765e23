import { loadLevel, writeLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { realMaps } from '../../support/real-maps.js';
import { essence } from './support.js';

test.each([...realMaps('trizbort'), ...realMaps('room-graphs')])('%s is the same in every format', async (path) => {
  const level = await loadLevel(path);
  for (const format of ['fogline', 'trizbort', 'mudlet']) {
    expect(essence(await loadLevel(new Blob([writeLevel(level, { format })])))).toEqual(essence(level));
  }
});
