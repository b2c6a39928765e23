import fc from 'fast-check';
import { FoglineError, loadWorld, saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { town } from '../../bench/room-levels.js';
import { applyRecords, emptyView, viewRecords } from '../../src/rooms/codec/records.js';
import { anyLevel, anyMoves, outputs, play, walk } from './support.js';

const wire = (json) => JSON.parse(JSON.stringify(json));

test('a restored world plays on like the original', () => {
  const layouts = fc.constantFrom('explored', 'explored', 'world', 'author');
  fc.assert(
    fc.property(anyLevel, anyMoves, anyMoves, layouts, (level, before, after, layout) => {
      const { world, view } = walk(level, '', { layout });
      for (const move of before) play(world, move);
      world.addRoom({ id: 'annex', exits: { north: 'r0' } });
      world.addExit('r0', 'south', 'annex');
      world.move('cat', 'r0');
      const copy = loadWorld(saveWorld(world));
      for (const each of [world, copy]) for (const move of after) play(each, move);
      expect(outputs(copy.view('ada'))).toEqual(outputs(view));
      for (const each of [world, copy]) each.restart();
      expect(saveWorld(copy)).toEqual(saveWorld(world));
    }),
  );
});

test('records carry a view, a step at a time', () => {
  fc.assert(
    fc.property(anyLevel, anyMoves, (level, moves) => {
      const { world, view } = walk(level);
      const mirror = emptyView('ada');
      let sent = new Map();
      for (const move of [...moves, 'restart']) {
        if (move === 'restart') world.restart();
        else play(world, move);
        const records = viewRecords(view);
        const changed = [...records].filter(([key, record]) => sent.get(key) !== record);
        applyRecords(
          mirror,
          new Map(wire(changed)),
          [...sent.keys()].filter((key) => !records.has(key)),
        );
        sent = records;
        expect(outputs(mirror)).toEqual(outputs(view));
      }
    }),
    { numRuns: 40 },
  );
});

test('a step changes few records', () => {
  const { world, view } = walk(town(100), 'e e e');
  const before = viewRecords(view);
  world.go('ada', 'w');
  expect([...viewRecords(view)].filter(([key, record]) => before.get(key) !== record).map(([key]) => key)).toEqual([
    'here',
  ]);
});

test('records that do not hold together change nothing', () => {
  const { view } = walk('A e B');
  const before = outputs(view);
  expect(() => applyRecords(view, new Map(), ['room:1'])).toThrow(FoglineError);
  expect(outputs(view)).toEqual(before);
});
