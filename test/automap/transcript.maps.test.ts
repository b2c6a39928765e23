import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { realMap } from '../support/real-maps.js';
import { mapped } from './support.js';

test('each compass exit from the Zork I transcript is one of the true map', () => {
  const { rooms } = JSON.parse(readFileSync(realMap('room-graphs/zork1.json'), 'utf8'));
  const truth = new Map(rooms.map((room) => [room.id, room]));
  const { level } = mapped(readFileSync(realMap('transcripts/zork1.txt'), 'utf8')).world;
  const same = new Map([[level.start, 'WEST-OF-HOUSE']]);
  const unlisted = [];
  for (const [id, trueId] of same) {
    const { name, exits } = level.rooms.find((room) => room.id === id);
    expect(name).toBe(truth.get(trueId).name);
    for (const [direction, to] of Object.entries(exits)) {
      const trueTo = truth.get(trueId).exits[direction];
      if (!trueTo) unlisted.push(`${name} ${direction}`);
      else if (same.has(to)) expect(same.get(to)).toBe(trueTo);
      else same.set(to, trueTo);
    }
    if (name === 'Living Room') same.set(exits.down, 'CELLAR');
  }
  // The game works these three out in code, so its table of exits lacks them.
  expect(unlisted.sort()).toEqual(['Behind House enter window', 'Forest Path climb tree', 'Living Room down']);
  expect([level.rooms.length, new Set(same.values()).size]).toEqual([20, 20]);
});
