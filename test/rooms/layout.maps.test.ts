import { readFileSync } from 'node:fs';
import { layoutRooms } from 'fogline';
import { expect, test } from 'vitest';
import { measureLayout, totals } from '../../bench/room-levels.js';
import { realMaps } from '../support/real-maps.js';
import { expectSound } from './support.js';

test('real maps are laid out with few wrong exits and short corridors', () => {
  const results = realMaps('room-graphs').map((file) => {
    const level = JSON.parse(readFileSync(file, 'utf8'));
    const map = layoutRooms(level);
    expectSound(map);
    return measureLayout(level, map);
  });
  const sum = totals(results);
  expect(sum).toMatchObject({ rooms: 2111, exits: 4428, stacked: 0 });
  expect(sum.wrong).toBeLessThanOrEqual(430);
  expect(sum.length / sum.exits).toBeLessThanOrEqual(1.6);
});
