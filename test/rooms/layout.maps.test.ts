import { readFileSync } from 'node:fs';
import { layoutRooms, RoomWorld } from 'fogline';
import { expect, test } from 'vitest';
import { measureLayout, totals, tour } from '../../bench/room-levels.js';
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

test.each(realMaps('room-graphs'))('walking %s leaves hardly more wrong exits than laying it out at once', (file) => {
  const level = JSON.parse(readFileSync(file, 'utf8'));
  const world = new RoomWorld(level);
  for (const id of tour(level)) {
    world.enter('ada', id);
    world.view('ada').map();
  }
  const map = world.view('ada').map();
  expectSound(map);
  expect(measureLayout(level, map).wrong).toBeLessThanOrEqual(1.25 * measureLayout(level, layoutRooms(level)).wrong);
});
