import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

const { env } = process;
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const MAC_APPS = ['Google Chrome', 'Chromium'].map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'];

const within = (folders, names) => folders.filter(Boolean).flatMap((folder) => names.map((name) => join(folder, name)));

function findChrome() {
  if (env.CHROME_PATH && !existsSync(env.CHROME_PATH)) throw new Error(`CHROME_PATH is no file: ${env.CHROME_PATH}`);
  return [
    env.CHROME_PATH,
    ...within([...(env.PATH ?? '').split(delimiter), '/usr/bin', '/snap/bin', '/opt/google/chrome'], NAMES),
    ...within(['/', homedir()], MAC_APPS),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_APPS),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

function install(how, commands) {
  console.error(`The browser tests need Chrome or Chromium, and found neither. Installing Chromium with ${how}...`);
  const options = { stdio: ['ignore', 2, 2], env: { ...env, DEBIAN_FRONTEND: 'noninteractive' } };
  try {
    for (const [command, ...args] of commands) execFileSync(command, args, options);
  } catch {
    console.error(`That did not work with ${how}.`);
  }
  return findChrome();
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  return install('apt-get', [
    ['apt-get', 'update', '-qq'],
    ['apt-get', 'install', '-y', '-qq', 'chromium'],
  ]);
}

function installWithPlaywright() {
  const folder = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  return install('Playwright', [[process.execPath, join(folder, 'cli.js'), 'install', '--no-shell', 'chromium']]);
}

/** The path of a Chrome or Chromium, which is installed if the machine has none. */
export function getChrome() {
  const path = findChrome() ?? installWithApt() ?? installWithPlaywright();
  if (!path) throw new Error('No browser for the tests. Install Chrome or Chromium, or set CHROME_PATH to one.');
  return path;
}
