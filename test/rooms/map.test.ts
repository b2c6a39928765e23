import fc from 'fast-check';
import { loadWorld, saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { anyLevel, anyMoves, play, walk } from './support.js';

test('a map that is kept up to date is the one that a loaded view makes at once', () => {
  fc.assert(
    fc.property(anyLevel, anyMoves, (level, moves) => {
      const { world, view } = walk(level);
      for (const move of moves) {
        play(world, move);
        expect(view.map()).toEqual(loadWorld(saveWorld(world)).view('ada').map());
      }
    }),
    { numRuns: 40 },
  );
});
