import { expect, test } from 'vitest';

test('the elements can be imported where there is no DOM', async () => {
  expect(globalThis.document).toBeUndefined();
  expect((await import('fogline/elements')).FogMap).toBeTypeOf('function');
});
