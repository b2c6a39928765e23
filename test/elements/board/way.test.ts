import { afterEach, expect, test, vi } from 'vitest';
import { INTERNALS } from '../../../src/core/internals.js';
import { PathPreview } from '../../../src/elements/board/preview.js';
import { at, halls } from '../../board/support.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function finished(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

test.each([at(3, 2), at(9.9, 4)])('a way found in steps is the one that the board finds, from %o', (from) => {
  const board = halls();
  expect(finished(board[INTERNALS].wayInSteps(from, at(15, 2), 0.4))).toEqual(
    board.findPath(from, at(15, 2), { radius: 0.4 }),
  );
});

test('a door that opens between two steps is taken', () => {
  const board = halls();
  const steps = board[INTERNALS].wayInSteps(at(3, 2), at(15, 2));
  expect(steps.next().done).toBe(false);
  board.toggle('door');
  expect(finished(steps)).toEqual([at(3, 2), at(15, 2)]);
});

test('a long search is spread over frames, and is followed by one for the newest goal', () => {
  let [now, endFrame, due] = [0, () => {}, false];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  vi.stubGlobal('requestAnimationFrame', (callback) => (endFrame = callback));
  const preview = new PathPreview({ requestUpdate: () => (due = true) });
  function* search({ from, to }) {
    for (let step = 0; step < 5; step++) yield now++;
    return [from, to];
  }
  const frame = (x) => {
    const start = now;
    const shown = preview.getInSteps({ from: at(0, 0), to: at(x, 0), radius: 0 }, search);
    due = false;
    endFrame();
    return `${now - start} ms, ${shown?.to.x}${due ? ', again' : ''}`;
  };
  expect([1, 2, 3, 3, 3, 3].map(frame)).toEqual([
    '2 ms, undefined, again',
    '2 ms, undefined, again',
    '1 ms, 1, again',
    '2 ms, 1, again',
    '2 ms, 1, again',
    '1 ms, 3',
  ]);
});
