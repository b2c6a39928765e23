// The example in a browser, behind a network that fails without a word.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { axeViolations, newPage, PHONE } from '../support/browser.js';
import { orders, prospect, sees, startExample } from './pages.js';
import { startProxy } from './proxy.js';

/** A browser logs each connection that fails. Any other error still fails the test. */
async function openWindow(url, options) {
  const page = await newPage(options);
  onTestFinished(() => {
    page.errors = page.errors.filter((text) => !/^(Failed to load resource|WebSocket)/.test(text));
  });
  await page.goto(url);
  return page;
}

const endTurn = (page) => page.getByRole('button', { name: 'End turn' });
const playerOf = (page) => page.locator('.frontier-status strong').textContent();

test('a match outlasts a closed window, silent drops and a reload', { timeout: 240_000 }, async () => {
  const { url, server } = await startExample();
  const proxy = await startProxy(url);
  onTestFinished(() => proxy.close());

  const closed = await openWindow(url);
  await sees(closed, 'Waiting for a rival.');
  await closed.close();
  const flaky = await openWindow(proxy.url, PHONE);
  await sees(flaky, 'Red: reconnecting');
  const steady = await openWindow(url);
  for (const page of [flaky, steady]) await sees(page, 'Pick a hill');

  // An order that has arrived is still there after a drop and a reload.
  const order = await prospect(flaky);
  await expect.poll(() => flaky.evaluate(() => JSON.parse(sessionStorage['fogline-session']).pending)).toEqual([]);
  proxy.swallow();
  await sleep(1000);
  proxy.restore();
  await flaky.reload();
  await sees(flaky, 'Pick a hill');
  expect([await playerOf(flaky), await orders(flaky)]).toMatchObject(['Blue', [order]]);

  // End turn, pressed during a drop, waits and arrives.
  await endTurn(steady).click();
  await sees(flaky, 'Red: ready');
  proxy.swallow();
  const notice = flaky.getByRole('alert').filter({ hasText: 'Reconnecting' });
  await Promise.all([notice.waitFor({ timeout: 10_000 }), endTurn(flaky).click()]);
  await sees(flaky, 'Waiting to be sent: End turn.');
  const { y, height } = await notice.boundingBox();
  expect([y > 0, y + height < PHONE.viewport.height]).toEqual([true, true]);
  expect(await axeViolations(flaky)).toEqual([]);
  proxy.restore();
  for (const page of [flaky, steady]) await sees(page, 'Turn 2');
  await sees(flaky, `${order.unit} found`);
  await notice.waitFor({ state: 'hidden' });

  // A double click ends one turn, even when its first half has brought the next.
  await endTurn(flaky).click();
  await sees(steady, 'Blue: ready');
  await endTurn(steady).dblclick({ delay: 200 });
  await sees(flaky, 'Turn 3');
  await endTurn(flaky).click();
  await sees(steady, 'Blue: ready');
  await sees(steady, 'Red: planning');

  server.kill();
  await sees(steady, 'The match is over.');
});

test('a player whose seat is gone is told so, and what never arrived', { timeout: 120_000 }, async () => {
  const { url } = await startExample();
  const page = await openWindow(url);
  await sees(page, 'Waiting for a rival.');
  // What a page has stored when it is reloaded during a drop, and its match has ended since.
  await page.evaluate(() => {
    const pending = [[1, { type: 'end-turn', turn: 0 }]];
    sessionStorage['fogline-session'] = JSON.stringify({ version: 1, sessionId: 'a', tokens: ['old:one'], pending });
  });
  await page.reload();
  await sees(page, 'Your last seat is gone, so this is a new one. The server never confirmed: End turn.');
  await page.getByRole('button', { name: 'OK', exact: true }).click();
  expect(await page.locator('#notice p').textContent()).toBe('');
});
