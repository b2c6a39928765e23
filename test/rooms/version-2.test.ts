import { readFileSync } from 'node:fs';
import { loadWorld } from 'fogline';
import { expect, test } from 'vitest';

// This file is never made again: every later version must open it. In it, Ada has walked Gate, Lane, Pier, Twin and back to
// Gate, has seen Shed removed, and was handed Ship. Behind her back, Twin was merged into Pier.
const open = () =>
  loadWorld(readFileSync(new URL('../sync/fixtures/rooms-v2.fog', import.meta.url)), { expect: 'rooms' });

test('a save of version 2 has the level as it was edited', () => {
  const world = open();
  const magic = { to: 'ship', cost: 3, avoid: true, command: 'say Plover', conditional: true };
  expect(world.level.rooms.map(({ id }) => id)).toEqual(['gate', 'lane', 'pier', 'ship', 'reef']);
  expect(world.room('pier')).toMatchObject({ area: 'Docks', kind: 'water', data: { fish: 3 }, stubs: ['south'] });
  expect([world.room('pier').exits['say plover'], world.level.colours]).toEqual([magic, { water: '#0000ff' }]);
  expect(world.doors()).toEqual([{ id: 'gate:east', name: 'Wicket', state: 'open' }]);
  expect(world.entities()).toEqual([{ id: 'gull', room: 'pier' }]);
});

test('a save of version 2 has what its player knew, and what they had yet to learn', () => {
  const world = open();
  const view = world.view('ada');
  expect([view.visited(), view.areas()]).toEqual([
    ['gate', 'lane', 'pier', 'twin'],
    ['Docks', 'Town'],
  ]);
  expect(view.map({ area: 'Town' }).rooms).toMatchObject([
    { id: 'gate', x: 0, y: 0, state: 'current' },
    { id: 'lane', x: 1, y: 0 },
  ]);
  expect(view.room('pier')).toMatchObject({ colour: '#0000ff', data: { fish: 3 }, description: 'Wet.' });
  expect([view.room('ship').name, view.entity('gull').room]).toEqual(['Ship', 'twin']);
  expect(view.map({ area: 'Docks' }).stubs).toContainEqual(
    expect.objectContaining({ from: 'ship', direction: 'east' }),
  );
  for (const way of view.findPath('pier')) world.go('ada', way);
  expect([view.visited(), view.entity('gull').room]).toEqual([['gate', 'lane', 'pier'], 'pier']);
});
