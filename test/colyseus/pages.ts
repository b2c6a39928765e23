// The example's command and page, for the tests that drive them in a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';

export const MAIN = 'examples/colyseus/main.js';
export const environment = (rest) => ({
  ...process.env,
  NODE_ENV: 'production',
  HOST: '',
  PORT: '0',
  REDIS_URL: '',
  ...rest,
});

export async function startExample() {
  const server = spawn(process.execPath, [MAIN], { env: environment() });
  onTestFinished(() => void server.kill());
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  return { url, server };
}

export const sees = (page, text) => page.getByText(text).first().waitFor();
export const orders = (page) => page.evaluate(() => document.querySelector('fog-units-panel').book.pending());

/** Clicks the hill east of the first explorer, and sends that explorer there. */
export async function prospect(page) {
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
