import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const { env } = process;

function findFirefox() {
  if (env.FIREFOX_PATH && !existsSync(env.FIREFOX_PATH))
    throw new Error(`FIREFOX_PATH is no file: ${env.FIREFOX_PATH}`);
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return [
    env.FIREFOX_PATH,
    ...['firefox-esr', 'firefox'].flatMap((name) => folders.map((folder) => join(folder, name))),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    env.PROGRAMFILES && join(env.PROGRAMFILES, 'Mozilla Firefox/firefox.exe'),
  ].find((path) => path && existsSync(path));
}

/** The path of a Firefox, or undefined. For root on Debian, as in CI, one is installed if the machine has none. */
export function getFirefox() {
  if (!findFirefox() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    const options = { stdio: ['ignore', 2, 2], env: { ...env, DEBIAN_FRONTEND: 'noninteractive' } };
    try {
      execFileSync('apt-get', ['update', '-qq'], options);
      execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'firefox-esr'], options);
    } catch {
      console.error('firefox-esr could not be installed.');
    }
  }
  return findFirefox();
}
