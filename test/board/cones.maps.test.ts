import { Board, boardToSvg, VectorWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect, test, vi } from 'vitest';
import { realMap } from '../support/real-maps.js';

test("dragging one of ten agents on da-cave recomputes only that agent's cone", async () => {
  const board = new Board(await loadLevel(realMap('uvtt/da-cave.dd2vtt'), { expect: 'vector' }));
  for (let index = 0; index < 10; index++) {
    board.addAgent({ id: `agent-${index}`, owner: 'gold', x: 6 + 6 * index, y: 28, facing: index, angle: 2 });
  }
  const view = board.view('gold');
  const seenAgain = new Set();
  view.subscribe(({ sight }) => sight.map((id) => seenAgain.add(id)));
  // Drawing the whole page after each move asks for all ten cones, as the element does.
  boardToSvg(board);
  board.subscribe(() => boardToSvg(board));
  const sight = vi.spyOn(VectorWorld.prototype, 'sight');

  const places = Array.from({ length: 30 }, (_, index) => ({ x: 36.1 + index / 10, y: 29 }));
  const step = board.beginStep();
  for (const place of places) board.updateAgent('agent-5', place);
  step.end();
  expect(sight.mock.calls.map(([{ x, y }]) => ({ x, y }))).toEqual(places);
  expect([...seenAgain]).toEqual(['agent-5']);
});
