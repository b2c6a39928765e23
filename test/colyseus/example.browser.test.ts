import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { axeViolations, newPage, PHONE } from '../support/browser.js';
import { environment, MAIN, orders, prospect, sees, startExample } from './pages.js';

test('two pages play a turn, and one that reloads gets its orders back', { timeout: 180_000 }, async () => {
  const { url, server } = await startExample();
  const [red, blue] = [await newPage({ colorScheme: 'dark' }), await newPage(PHONE)];
  await red.goto(url);
  await sees(red, 'Waiting for a rival.');
  await blue.goto(url);
  for (const page of [red, blue]) await sees(page, 'Pick a hill');

  const order = await prospect(red);
  // Ending the turn ends the picking of a target, whose order the server would no longer take.
  await red.getByRole('button', { name: 'Units' }).click();
  await red.getByRole('button', { name: 'Assign' }).last().click();
  await red.getByRole('button', { name: 'Move' }).click();
  await sees(red, 'pick a lit tile');
  await red.getByRole('button', { name: 'End turn' }).click();
  await sees(blue, 'Red: ready');
  expect(await red.$eval('fog-map', (map) => map.highlights)).toEqual([]);
  await red.reload();
  await sees(red, 'Waiting for the others');
  expect(await orders(red)).toMatchObject([order]);
  expect(await orders(blue)).toEqual([]);

  // Enter, held down into the next turn, ends only this one.
  await blue.getByRole('button', { name: 'End turn' }).focus();
  await blue.keyboard.down('Enter');
  for (const page of [red, blue]) await sees(page, 'Turn 2');
  await sees(blue, 'Blue: planning');
  await blue.keyboard.down('Enter');
  expect(await blue.textContent('#news')).toMatch(/^Pick a hill/);
  await sees(red, `${order.unit} found`);
  const knows = (page) => page.evaluate((at) => document.querySelector('fog-map').view.discovered(at), order.at);
  expect([await knows(red), await knows(blue)]).toEqual([true, false]);
  for (const page of [red, blue]) expect(await axeViolations(page)).toEqual([]);

  blue.once('dialog', (dialog) => dialog.accept());
  await blue.getByRole('button', { name: 'New match' }).click();
  await sees(red, 'Blue: left');
  await sees(blue, 'Waiting for a rival.');
  server.kill();
  await sees(red, 'The match is over.');
});

test('the command says why it cannot start, and serves nothing but the page', { timeout: 180_000 }, async () => {
  const { url } = await startExample();
  expect((await fetch(`${url}/room.js`)).status).toBe(404);
  const run = (rest) => spawnSync(process.execPath, [MAIN], { env: environment(rest), encoding: 'utf8' });
  expect(run({ PORT: new URL(url).port })).toMatchObject({ status: 1, stderr: expect.stringMatching(/is taken/) });
  expect(run({ REDIS_URL: 'yes' })).toMatchObject({ status: 1, stderr: expect.stringMatching(/must look like/) });
});

test('the built entry and its types import no package', () => {
  const sources = readdirSync('dist/colyseus').map((name) => readFileSync(`dist/colyseus/${name}`, 'utf8'));
  const imports = sources.flatMap((source) => [...source.matchAll(/(?:from |import\(?) ?['"](.*?)['"]/g)]);
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.map(([, name]) => name).filter((name) => !name.startsWith('.'))).toEqual([]);
});
