import { fileURLToPath } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { afterAll, expect, onTestFinished } from 'vitest';
import { getChrome } from '../../scripts/chrome.js';
import { serve } from './cli.js';

// Functions given to `page.evaluate` run in the browser: they cannot use the test's imports or variables.

/** Options for a page: `openPlayground('dungeon.html', PHONE)`. */
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const LAB = `<!doctype html><html lang="en"><title>Lab</title><link rel="icon" href="data:,">
  <body style="margin: 0; background: #0e1218"><header><h1 style="position: fixed; top: -9em">Lab</h1></header><main></main>`;

const DISABLED_FEATURES = [
  // Chromium would load its address bar's popups for every test, which costs more than the page under test.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Playwright's own list, which this one replaces.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,OptimizationHints,NetworkTimeServiceQuerying',
  'AimEnabled,PreconnectToSearch,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion',
];
const FLAGS = ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES}`];

let browser = null;
let labScript = null;
let demos = null;
let stopDemos = null;

afterAll(async () => {
  stopDemos?.();
  await (await browser)?.close();
});

/**
 * A blank page that lasts for this test, which fails if the page throws or logs an error. A test that expects one takes
 * it out of `page.errors`. The options are those of Playwright's `newContext`.
 */
export async function newPage(options = {}) {
  browser ??= chromium.launch({ executablePath: getChrome(), args: FLAGS });
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(40_000);
  const page = Object.assign(await context.newPage(), { errors: [] });
  page.on('pageerror', (error) => page.errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(page.errors, 'errors in the page').toEqual([]);
  });
  return page;
}

/** Waits until a playground page shows its map, as after a reload. */
export const ready = (page) => page.waitForSelector('body[data-ready]', { state: 'attached' });

/** One server for all the tests of a file that name no map. Each still has a storage of its own. */
function serveDemos() {
  demos ??= serve(['--port', '0'], (stop) => {
    stopDemos = stop;
  });
  return demos;
}

/** A page from the real `fogline serve`: `openPlayground('manor.html')`, or `openPlayground('', { args: [file] })`. */
export async function openPlayground(path = '', { args = [], ...options } = {}) {
  const server = args.length > 0 ? serve([...args, '--port', '0']) : serveDemos();
  const [url, page] = await Promise.all([server, newPage(options)]);
  await page.goto(url + path);
  await ready(page);
  return page;
}

async function bundleLab() {
  const entry = fileURLToPath(new URL('lab.js', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['browser', 'production'] },
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'lab' } },
  });
  return output[0].code;
}

/** An empty page with a `<main>`, and with the built library, formats and elements on `window.fogline`. */
export async function openLab(options = {}) {
  labScript ??= bundleLab();
  const page = await newPage(options);
  await page.route('http://localhost/lab', (route) => route.fulfill({ contentType: 'text/html', body: LAB }));
  await page.goto('http://localhost/lab');
  await page.addScriptTag({ content: await labScript });
  return page;
}

/** Waits until what has been changed is painted. */
export const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(null)))));

/** What axe finds wrong, one line each: `expect(await axeViolations(page)).toEqual([])`. */
export async function axeViolations(page) {
  // The other mode differs only for frames from other origins, and opens a second page for each check.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}

/** The colour on screen at a point of the viewport, as `[red, green, blue]`. */
export async function pixelAt(page, { x, y }) {
  await painted(page);
  const png = await page.screenshot({ clip: { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [...png],
  );
}

/** Drops files on the page: `dropFiles(page, { 'cave.txt': '#@.#' })`. Contents are text or bytes. */
export function dropFiles(page, files) {
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of entries) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}
