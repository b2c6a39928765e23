import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { exitOnSignals } from './play.js';

/** Marks a file as in use until this process ends. Throws if another process has done so, and still runs. */
export function lock(path: string): void {
  const mark = `${path}.lock`;
  if (!create(mark)) {
    const owner = Number(readFileSync(mark, 'utf8'));
    // A mark with no number is one that is being written just now.
    const abandoned = owner > 0 && (owner === process.pid || !isRunning(owner));
    if (abandoned) rmSync(mark, { force: true });
    if (!abandoned || !create(mark)) {
      const who = owner > 0 ? ` (process ${owner})` : '';
      throw new Error(
        `Another fogline play${who} is using it. End that one, or save to another file. If none is, delete ${mark}.`,
      );
    }
  }
  process.once('exit', () => rmSync(mark, { force: true }));
  exitOnSignals();
}

/** Returns false if the mark is there already. */
function create(mark: string): boolean {
  try {
    writeFileSync(mark, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
