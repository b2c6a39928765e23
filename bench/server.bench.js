import { goal, table } from './measure.js';
import { forkServer, loadRun } from './server-play.js';

const MATCHES = 50;

export default async function () {
  const server = await forkServer();
  try {
    const { clients, turnsPlayed, outOfStep, seconds, bytes, cpuMs } = await loadRun([server], { matchCount: MATCHES });
    table(`Server: ${MATCHES} matches of Frontier in one process on loopback, with a reconnection in each`, [
      {
        clients,
        turns: turnsPlayed,
        seconds,
        'server ms a turn': cpuMs / turnsPlayed,
        'server kB a match': Math.round(bytes / MATCHES / 1000),
      },
    ]);
    goal('views out of step', outOfStep, { atMost: 0 });
  } finally {
    await server.stop();
  }
}
