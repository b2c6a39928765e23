import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, fogline, folderWith } from '../support/cli.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';

// Makes the pipes pass for a terminal of 60 × 15, and reports each change of mode.
const AS_TERMINAL = `data:text/javascript,
  Object.assign(process.stdout, { isTTY: true, columns: 60, rows: 15 });
  Object.assign(process.stdin, { isTTY: true, setRawMode: (on) => process.stderr.write(on + ' ') });`;

async function playUntil(end, { args = [], env = {} } = {}) {
  const options = { env: { ...process.env, NO_COLOR: '', TERM: 'xterm', ...env } };
  const child = spawn(process.execPath, ['--import', AS_TERMINAL, COMMAND, 'play', ...args], options);
  onTestFinished(() => void child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    screen += chunk;
  });
  child.stdin.write('\x1b[C');
  while (!screen.includes('At 5,7')) await once(child.stdout, 'data');
  end(child);
  const [modes, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  return { screen, status, modes: modes.join('') };
}

const quit = (child) => child.stdin.write('q');
const hasColour = (screen) => screen.split('\x1b').some((code) => /^\[[\d;]+m/.test(code));

test.each([
  ['q', quit, 0],
  ['Ctrl+C', (child) => child.stdin.write('\x03'), 0],
  ['the end of input', (child) => child.stdin.end(), 0],
  ...(process.platform === 'win32' ? [] : [['SIGTERM', (child) => child.kill(), 143]]),
])('the terminal is given back after %s', async (_, end, expected) => {
  const { screen, status, modes } = await playUntil(end);
  expect([status, modes]).toEqual([expected, 'true false ']);
  expect(screen.endsWith('\x1b[?25h\x1b[?1049l')).toBe(true);
  expect(hasColour(screen)).toBe(true);
});

test('with NO_COLOR and --ascii, the screen is plain and fits', async () => {
  const { screen } = await playUntil(quit, { args: ['--ascii'], env: { NO_COLOR: '1' } });
  const lines = screen.split('\x1b[H').at(-1).split('\x1b[J')[0].replaceAll('\x1b[2K', '').split('\n');
  expect(lines).toHaveLength(15);
  for (const line of lines) expect(line).toMatch(/^[ -~]{0,60}$/);
});

test('N, which may be n under Caps Lock, ends a run only once Enter confirms it', async () => {
  const lastScreen = async (keys) =>
    (await playUntil((child) => child.stdin.write(keys))).screen.split('\x1b[H').at(-1);
  expect(await lastScreen('Nq')).toMatch(/Turn 1.*start anew\?/s);
  expect(await lastScreen('NN.\rq')).toContain('Turn 2');
  expect(await lastScreen('N\rq')).toContain('Turn 0');
  expect(fogline(['play'], { input: 'lN' }).stdout).toContain('Turn 0');
});

test('x explores turn by turn until something shows, and another key stops it', async () => {
  const { screen } = await playUntil((child) => {
    child.stdin.write('x');
    child.stdout.on('data', (chunk) => chunk.includes('You see a torch.') && quit(child));
  });
  expect(screen).toMatch(/Turn 2 .*Turn 3 .*You see a torch/s);
  const stopped = await playUntil((child) => {
    child.stdin.write('x?');
    setTimeout(quit, 200, child);
  });
  expect(stopped.screen.split('\x1b[H').at(-1)).toMatch(/Turn 1 .*\$ crown.*& brazier.*N new run/s);
});

test.each([
  ['linux', "--walls 'layer:Old fences'"],
  ['win32', '--walls "layer:Old fences"'],
])('on %s a choice is suggested as %s', (platform, suggestion) => {
  const env = {
    NODE_OPTIONS: `--import=data:text/javascript,Object.defineProperty(process,'platform',{value:'${platform}'})`,
  };
  expect(fogline(['inspect', folderWith(TWO_WALL_LAYERS)('maps/yard.tmj')], { env }).stderr).toContain(suggestion);
});
