import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, newPage, PHONE, ready } from '../support/browser.js';
import { ROOT } from '../support/scratch.js';

const PAGES = readdirSync(join(ROOT, 'playground')).filter((name) => name.endsWith('.html'));
const SIZES = { desktop: {}, phone: PHONE };
let server;
let site;

beforeAll(async () => {
  // A plain file server, which has nothing outside its path and no fallback page.
  server = await preview({
    configFile: false,
    root: ROOT,
    base: '/some/where/',
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: 'dist/playground' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  [site] = server.resolvedUrls.local;
});

afterAll(() => server?.close());

async function expectSound(page, theme) {
  await ready(page);
  expect(await page.getAttribute('html', 'data-theme')).toBe(theme);
  expect(await page.locator('.message').allTextContents(), theme).toEqual([]);
  expect(await axeViolations(page), theme).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), theme).toBe(page.viewportSize().width);
}

test.each(PAGES.flatMap((name) => Object.keys(SIZES).map((size) => [name, size])))(
  '%s, as static files under a path, fits a %s, passes axe and logs no error in either theme',
  { timeout: 120_000 },
  async (name, size) => {
    const page = await newPage({ ...SIZES[size], reducedMotion: 'reduce' });
    const strays = [];
    page.on('request', (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(site)) strays.push(request.url());
    });
    await page.goto(site + name);
    await expectSound(page, 'dark');
    await page.getByRole('button', { name: 'Light theme' }).click();
    await page.reload();
    await expectSound(page, 'light');
    const links = await page.$$eval('a[href], link[rel=icon]', (all) => all.map(({ href }) => href));
    expect(links.filter((href) => ![...PAGES, 'favicon.svg'].includes(href.replace(site, '')))).toEqual([]);
    expect(strays).toEqual([]);
  },
);

test('the front page leads to every demo, and shows its code', async () => {
  const page = await newPage();
  await page.goto(site);
  await ready(page);
  const cards = await page.$$eval('article:has(pre) a', (all) => all.map((link) => link.getAttribute('href')));
  expect(cards.sort()).toEqual(PAGES.filter((name) => name !== 'index.html').sort());
});
