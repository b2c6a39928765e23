import { GridWorld, gridToText, parseGrid } from 'fogline';
import { test } from 'vitest';
import { expectRefusal } from '../support/errors.js';

const world = new GridWorld(parseGrid('...'));
const add = (fields) => () => world.add({ id: 'hero', x: 0, y: 0, ...fields });

test.each([
  ['American spelling', add({ lightColor: 'red' }), /Did you mean "lightColour"\?$/],
  ['the wrong case', add({ darkVision: 3 }), /Did you mean "darkvision"\?$/],
  ["a game's own field", add({ hp: 3 }), /"hp"\. Put your own fields in "data"\.$/],
  ['a world for a view', () => gridToText(world), /but got an instance of GridWorld\.$/],
])('a common mistake is told its mend: %s', (_, call, message) => {
  expectRefusal(call, 'bad-argument', message);
});
