import { execFileSync } from 'node:child_process';
import { getChrome } from '../../scripts/chrome.js';

/** Tests of the command and the browser run what users get: the build. NO_BUILD=1 reuses the last one. */
export default function build() {
  // Here, so that the workers do not each try to install one.
  process.env.CHROME_PATH = getChrome();
  if (process.env.NO_BUILD) return;
  execFileSync(process.execPath, ['scripts/build.js'], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
