import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { newPage } from '../support/browser.js';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Runs Vite as the example's npm script does, and returns the first address that it prints. */
async function start(example) {
  const args = scripts[`example:${example}`].split('vite ')[1].split(' ');
  const env = { ...process.env, BROWSER: 'none', NO_COLOR: '1', NODE_ENV: 'development' };
  const server = spawn(process.execPath, ['node_modules/vite/bin/vite.js', ...args], { env });
  onTestFinished(() => void server.kill());
  for await (const line of createInterface(server.stdout)) if (line.includes('http://')) return /http\S+/.exec(line)[0];
  throw new Error(`The ${example} example printed no address.`);
}

test('the Phaser and Pixi examples run at the same time, each at the address that it prints', async () => {
  const addresses = await Promise.all(['phaser', 'pixi'].map(start));
  const page = await newPage({ viewport: { width: 400, height: 300 } });
  const titles = [];
  for (const address of addresses) {
    await page.goto(address);
    await page.waitForSelector('#stage canvas');
    titles.push(await page.textContent('h1'));
  }
  expect(titles).toEqual([expect.stringContaining('Phaser'), expect.stringContaining('Pixi')]);
});
