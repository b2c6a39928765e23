import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A Redis of the test's own, on a free loopback port, which keeps nothing on disk. */
export async function startRedis() {
  const port = await freePort();
  const options = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dbfilename', `fogline-${port}.rdb`];
  const redis = spawn('redis-server', options, { cwd: tmpdir(), stdio: ['ignore', 'pipe', 'inherit'] });
  await once(redis, 'spawn').catch(({ code }) => {
    throw new Error(
      `The cluster tests need redis-server on the PATH (${code}). On Debian: apt-get install redis-server`,
    );
  });
  const exited = once(redis, 'exit');
  const log = [];
  for await (const line of createInterface(redis.stdout)) {
    log.push(line);
    if (!/ready to accept connections/i.test(line)) continue;
    return { url: `redis://127.0.0.1:${port}`, stop: () => redis.kill() && exited };
  }
  throw new Error(`redis-server did not start:\n${log.join('\n')}`);
}
