import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/scratch.js';
import { tokensOf } from './pages.js';

const folder = scratchFolder();
const blocks = Object.fromEntries(tokensOf('docs/testing.md', 'code').map(({ lang, text }) => [lang, text]));

async function testGame(game) {
  writeFileSync(join(folder, 'game.js'), game);
  writeFileSync(join(folder, 'game.test.js'), blocks['js game.test.js']);
  const { ok, output } = await run(process.execPath, ['--test', '--test-reporter=spec'], { cwd: folder });
  return { ok, output: stripVTControlCharacters(output) };
}

test("the manual's test fails as it says, and passes once the game is mended", async () => {
  const leaky = await testGame(blocks['js game.js']);
  expect(leaky.ok).toBe(false);
  expect(leaky.output).toContain(blocks.text.split('\n')[0]);
  const [before, after] = blocks.diff.split('\n').map((line) => line.slice(1));
  expect(await testGame(blocks['js game.js'].replace(before, after))).toMatchObject({ ok: true });
});
