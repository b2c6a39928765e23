import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FoglineError } from '../core/errors.js';
import type { Level } from '../formats/index.js';
import { levelFiles } from '../formats/load.js';
import { builtInNamed, loadOptions, openLevel } from './open.js';
import { explain, print, tell, withFlags } from './output.js';
import type { Flags } from './space.js';
import { numberFlag } from './usage.js';

export const DEFAULT_PORT = 4173;
const PORTS_TRIED = 50;
const PLAYGROUND = fileURLToPath(new URL('../playground', import.meta.url));
const PAGES: Record<Level['kind'], string> = { grid: 'dungeon.html', rooms: 'manor.html', vector: 'board.html' };
// Any other name was pointed at this machine by someone else's page.
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};
const BYTES = 'application/octet-stream';

interface Answer {
  readonly status?: number;
  readonly type?: string;
  readonly location?: string;
  readonly body: string | Uint8Array;
}

/** Everything that is given out. A request's path is only ever looked up here, and never reaches the file system. */
type Routes = Map<string, () => Answer | Promise<Answer>>;

export async function serve(file: string | undefined, flags: Flags): Promise<void> {
  const port = numberFlag(flags.port, '--port', { least: 0, most: 65535, whole: true });
  const routes = playgroundRoutes();
  const withoutFile = flags.demos ? 'index.html' : PAGES.grid;
  const location = file === undefined ? withoutFile : await addMap(routes, file, flags);
  routes.set('/', () => ({ status: 302, location, body: '' }));

  const server = createServer(async (request, response) => {
    const { status = 200, type = 'text/plain; charset=utf-8', location, body } = await answer(routes, request);
    response.writeHead(status, {
      'content-type': type,
      'content-length': Buffer.byteLength(body),
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      'cross-origin-resource-policy': 'same-origin',
      ...(location && { location }),
      ...(status === 405 && { allow: 'GET, HEAD' }),
    });
    response.end(body);
  });
  const url = `http://127.0.0.1:${await listen(server, port)}/`;
  print(url);
  tell('Open that address in a browser. Ctrl+C stops the server.');
  if (flags.open && process.stdout.isTTY) openBrowser(url);
}

async function answer(routes: Routes, { headers, method, url = '' }: IncomingMessage): Promise<Answer> {
  if (!LOCAL_HOST.test(headers.host ?? '')) return { status: 403, body: 'Use 127.0.0.1 or localhost.' };
  if (method !== 'GET' && method !== 'HEAD') return { status: 405, body: 'Only GET and HEAD are answered.' };
  try {
    return (await routes.get(url.split('?')[0])?.()) ?? { status: 404, body: 'Not found.' };
  } catch (error) {
    return { status: 500, body: error instanceof FoglineError ? error.message : 'The file could not be read.' };
  }
}

function playgroundRoutes(): Routes {
  if (!existsSync(PLAYGROUND))
    throw new FoglineError('missing-file', 'The playground is not built: run npm run build.');
  const routes: Routes = new Map();
  for (const name of readdirSync(PLAYGROUND, { recursive: true, encoding: 'utf8' })) {
    const path = join(PLAYGROUND, name);
    if (!statSync(path).isFile()) continue;
    const type = TYPES[extname(name)] ?? BYTES;
    routes.set(`/${name.replaceAll(sep, '/')}`, async () => ({ type, body: await readFile(path) }));
  }
  return routes;
}

/** Serves a map and the files that it refers to, and returns the page that shows it. */
async function addMap(routes: Routes, file: string, flags: Flags): Promise<string> {
  const builtIn = builtInNamed(file);
  if (builtIn) return PAGES[builtIn().kind];
  let page = PAGES.grid;
  try {
    const { level } = await openLevel(file, flags);
    for (const note of level.notes) tell(`Note: ${withFlags(note)}`);
    page = PAGES[level.kind];
  } catch (error) {
    if (!(error instanceof FoglineError && error.choices?.length)) throw error;
    tell(`${explain(error)}\nThe page offers these choices.`);
  }
  const options = loadOptions(flags);
  // Read for each visit, so that a map that is being edited needs only a reload.
  routes.set('/served.json', async () => {
    const files = await levelFiles(file, options);
    for (const path of routes.keys()) if (path.startsWith('/served/')) routes.delete(path);
    for (const [index, part] of files.entries()) {
      routes.set(`/served/${index}`, async () => ({ type: BYTES, body: new Uint8Array(await part.arrayBuffer()) }));
    }
    return { type: TYPES['.json'], body: JSON.stringify({ names: files.map(({ name }) => name), options }) };
  });
  return `${page}?open=served`;
}

async function listen(server: Server, asked: number | undefined): Promise<number> {
  for (let port = asked ?? DEFAULT_PORT; ; port++) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (asked === undefined && port < DEFAULT_PORT + PORTS_TRIED) continue;
      const problem = code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${code})`;
      throw new FoglineError('bad-argument', `Port ${port} ${problem}. Choose another with --port; 0 picks any.`);
    }
  }
}

function openBrowser(url: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  // The address has been printed, so nothing is lost where there is no browser.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
