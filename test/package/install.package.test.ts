import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../support/scratch.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const temporary = mkdtempSync(join(tmpdir(), 'fogline-package-'));
const PACKED = join(temporary, `fogline-${version}.tgz`);
const SOURCES = { 'a packed file': PACKED, 'a git URL': `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}` };
// A user's shell has neither the test runner's mode, nor what `npm run` says about this package.
const OURS = /^(NODE_ENV|NODE_PATH|npm_(package|lifecycle|config_local))/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
let packedFiles;

async function succeed(cwd, command, ...args) {
  const { ok, stdout, output } = await run(command, args, { cwd, env });
  expect(ok, `${command} ${args.join(' ')}\n${output}`).toBe(true);
  return stdout;
}

const tool = (name, ...args) => succeed(temporary, join(ROOT, 'node_modules/.bin', name), ...args);

beforeAll(async () => {
  const [{ files }] = JSON.parse(await succeed(ROOT, 'npm', 'pack', '--json', '--pack-destination', temporary));
  packedFiles = files.map(({ path }) => path);
});

afterAll(() => rmSync(temporary, { recursive: true, force: true }));

test('the packed file holds the build and the manual, and nothing else', () => {
  const expected = [
    /^(package\.json|README\.md|LICENSE|custom-elements\.json)$/,
    /^docs\/[\w-]+\.md$/,
    /^examples\/tutorial\/(crypt\.tmj|tiles\.png)$/,
    /^dist\/.*\.(js|d\.ts)$/,
    /^dist\/playground\/.*\.(html|css|svg|md)$/,
  ];
  expect(packedFiles.filter((path) => !expected.some((pattern) => pattern.test(path)))).toEqual([]);
  expect(packedFiles.filter((path) => readFileSync(join(ROOT, path), 'utf8').includes(ROOT))).toEqual([]);
  const needed = ['README.md', 'LICENSE', 'custom-elements.json', 'dist/playground/licenses.md'];
  expect(needed.filter((path) => !packedFiles.includes(path))).toEqual([]);
});

test('publint finds nothing', () => tool('publint', 'run', PACKED, '--strict'));

test('the types resolve for ES modules, in Node and in bundlers', () =>
  tool('attw', PACKED, '--profile', 'esm-only', '--no-definitely-typed'));

test.each(['test/colyseus/current', '.'])('it installs beside the Colyseus of %s/package.json', async (source) => {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, source, 'package.json'), 'utf8'));
  const colyseus = Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) => /colyseus/.test(name));
  expect(colyseus.map(([name]) => name)).toContain('@colyseus/core');
  const folder = mkdtempSync(join(temporary, 'beside-'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies: Object.fromEntries(colyseus) }));
  // A conflict shows when the versions are chosen, so nothing need be unpacked.
  await succeed(folder, 'npm', 'install', '--package-lock-only', '--no-audit', '--prefer-offline', PACKED);
});

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const folder = join(temporary, source);
  const command = join(folder, 'node_modules/.bin/fogline');
  const evaluate = (code) => succeed(folder, process.execPath, '--input-type=module', '--eval', code);

  beforeAll(async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
    writeFileSync(join(folder, 'cave.txt'), '#######\n#@.+..#\n#######\n');
    await succeed(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', SOURCES[source]);
  });

  test('the four entries work, without Colyseus', async () => {
    const printed = await evaluate(`
      import { GridWorld } from 'fogline';
      import { ViewClient } from 'fogline/colyseus';
      import { FogMap } from 'fogline/elements';
      import { loadLevel } from 'fogline/formats';

      const world = new GridWorld(await loadLevel('cave.txt'));
      world.add({ id: 'hero', owner: 'me', ...world.level.start });
      const fog = [3, 4].map((x) => world.view('me').fog({ x, y: 1 }));
      const peer = await import('@colyseus/core').then(() => 'installed', () => 'absent');
      console.log(...fog, new ViewClient().inStep, FogMap.observedAttributes.includes('follow'), peer);`);
    expect(printed).toBe('visible unseen false true absent\n');
  });

  test('the command draws and inspects a map', async () => {
    expect(await succeed(folder, command, '--version')).toBe(`${version}\n`);
    expect(await succeed(folder, command, 'render', 'cave.txt', '--all', '--ascii')).toMatch(/^#.\.\+\.\.#$/m);
    expect(JSON.parse(await succeed(folder, command, 'inspect', 'cave.txt', '--json'))).toMatchObject({ width: 7 });
  });

  test('the command serves a page, its script and the map', async () => {
    const server = spawn(command, ['serve', 'cave.txt', '--port', '0'], { cwd: folder, env });
    onTestFinished(() => void server.kill());
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const page = await fetch(url);
    const html = await page.text();
    expect(html).toContain('<fog-map');
    const script = await fetch(new URL(html.match(/<script[^>]* src="([^"]+)"/)[1], page.url));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
    expect(await (await fetch(`${url}served.json`)).json()).toMatchObject({ names: ['cave.txt'] });
  });

  /** What a bundler keeps of a program: its code, and the packages that the code came from. */
  async function bundle(program) {
    const input = join(folder, 'program.js');
    writeFileSync(input, program);
    const options = { write: false, modulePreload: false, rolldownOptions: { input } };
    const { output } = await build({ root: folder, configFile: false, logLevel: 'error', build: options });
    const [{ code, modules }] = output;
    const kept = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
    return { code, packages: [...new Set(kept.flatMap((id) => id.match(/.*node_modules\/([^/]+)/)?.[1] ?? []))] };
  }

  test('a program that uses only the grid bundles no dependency', async () => {
    const { packages } = await bundle(`
      import { GridWorld, parseGrid } from 'fogline';
      console.log(new GridWorld(parseGrid('@.')).view('me').findPath({ x: 0, y: 0 }, { x: 1, y: 0 }));`);
    expect(packages).toEqual(['fogline']);
  });

  test('a bare import bundles to nothing, but for the elements, which register themselves', async () => {
    expect((await bundle("import 'fogline';")).code.trim()).toBe('');
    const { code } = await bundle("import 'fogline/elements';");
    const manifest = JSON.parse(readFileSync(join(folder, 'node_modules/fogline/custom-elements.json'), 'utf8'));
    const tags = manifest.modules[0].declarations.map(({ tagName }) => tagName);
    expect(tags).toContain('fog-map');
    expect(tags.filter((tag) => !new RegExp(`\\(["'\`]${tag}["'\`],`).test(code))).toEqual([]);
  });

  test('importing the library prints nothing, starts nothing and adds no global', async () => {
    const printed = await evaluate(`
      const shared = [globalThis, Math, JSON, ...[Object, Array, String, Number, Map, Set].map((type) => type.prototype)];
      const state = () => shared.flatMap((object) => Reflect.ownKeys(object).map(String));
      const before = state();
      await import('fogline');
      const timers = process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate/.test(name));
      console.log(JSON.stringify([...state().filter((name) => !before.includes(name)), ...timers]));`);
    expect(printed).toBe('[]\n');
  });
});
