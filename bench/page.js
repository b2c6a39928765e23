import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { getChrome } from '../scripts/chrome.js';

const BUNDLE = fileURLToPath(new URL('../dist/fogline.min.js', import.meta.url));

/** Gives `work` an empty page in Chromium, which can import '/fogline.js'. */
export async function withPage(work) {
  const browser = await chromium.launch({ executablePath: getChrome(), args: ['--disable-gpu'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.route('http://localhost/', (route) => route.fulfill({ contentType: 'text/html', body: '<body>' }));
    await page.route('http://localhost/fogline.js', (route) => route.fulfill({ path: BUNDLE }));
    await page.goto('http://localhost/');
    await work(page);
  } finally {
    await browser.close();
  }
}
