import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { axeViolations, newPage, PHONE } from '../support/browser.js';

const MAIN = 'examples/colyseus/main.js';
const environment = (rest) => ({ ...process.env, NODE_ENV: 'production', HOST: '', PORT: '0', REDIS_URL: '', ...rest });

async function startExample() {
  const server = spawn(process.execPath, [MAIN], { env: environment() });
  onTestFinished(() => void server.kill());
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  return { url, server };
}

const sees = (page, text) => page.getByText(text).first().waitFor();
const orders = (page) => page.evaluate(() => document.querySelector('fog-units-panel').book.pending());

/** Clicks the hill east of the first explorer, and sends that explorer there. */
async function prospect(page) {
  const { unit, at, point } = await page.evaluate(() => {
    const map = document.querySelector('fog-map');
    const { id, x, y } = map.view.entities().find(({ kind }) => kind === 'explorer');
    return { unit: id, at: { x: x + 2, y }, point: map.pointOf({ x: x + 2, y }) };
  });
  await page.mouse.click(point.x, point.y);
  await page
    .locator('fog-tile-panel')
    .getByRole('button', { name: /prospect/i })
    .click();
  await page
    .locator('fog-units-panel')
    .getByRole('button', { name: /assign/i })
    .first()
    .click();
  return { unit, at };
}

test('two pages play a turn, and one that reloads gets its orders back', { timeout: 180_000 }, async () => {
  const { url, server } = await startExample();
  const [red, blue] = [await newPage({ colorScheme: 'dark' }), await newPage(PHONE)];
  await red.goto(url);
  await sees(red, 'Waiting for a rival.');
  await blue.goto(url);
  for (const page of [red, blue]) await sees(page, 'Pick a hill');

  const order = await prospect(red);
  await red.getByRole('button', { name: 'End turn' }).click();
  await sees(blue, 'Red: ready');
  await red.reload();
  await sees(red, 'Waiting for the others');
  expect(await orders(red)).toMatchObject([order]);
  expect(await orders(blue)).toEqual([]);

  await blue.getByRole('button', { name: 'End turn' }).click();
  for (const page of [red, blue]) await sees(page, 'Turn 2');
  await sees(red, `${order.unit} found`);
  const knows = (page) => page.evaluate((at) => document.querySelector('fog-map').view.discovered(at), order.at);
  expect([await knows(red), await knows(blue)]).toEqual([true, false]);
  for (const page of [red, blue]) expect(await axeViolations(page)).toEqual([]);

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
