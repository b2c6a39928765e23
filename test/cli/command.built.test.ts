import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';
import { COMMAND, fogline, folderWith } from '../support/cli.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';

const CAVE = '#########\n#@....+.#\n#########\n';
const cave = () => folderWith({ 'cave.txt': CAVE })('cave.txt');

describe('inspect', () => {
  test('takes --kinds, whose kind may be new', () => {
    const yard = folderWith(TWO_WALL_LAYERS)('maps/yard.tmj');
    const flags = ['--no-walls', '--kinds', 'water=Hedges', '--kinds', 'marsh=Old fences'];
    expect(JSON.parse(fogline(['inspect', yard, '--json', ...flags]).stdout).tiles).toMatchObject({
      water: 1,
      marsh: 2,
    });
    expect(fogline(['inspect', yard, '--kinds', 'water']).status).toBe(2);
  });

  test('says what was read, as text and as JSON', () => {
    const file = cave();
    expect(fogline(['inspect', file]).stdout).toMatch(/width: +9\nheight: +3\nstart: +x 1, y 1\nwalls: +20\ndoors: +1/);
    const facts = JSON.parse(fogline(['inspect', file, '--json']).stdout);
    expect(facts).toMatchObject({
      kind: 'grid',
      width: 9,
      height: 3,
      tiles: { floor: 6, wall: 20, door: 1 },
      notes: [],
    });
  });

  test('prints no control code from a name', () => {
    const file = folderWith({ 'a\x1b[2J\x9bé.txt': CAVE })('a\x1b[2J\x9bé.txt');
    expect(fogline(['inspect', file]).stdout).not.toMatch(/[^\P{Cc}\n]/u);
    const { stdout } = fogline(['inspect', file, '--json', '--ascii']);
    expect(stdout).toMatch(/^[ -~\n]+$/);
    expect(JSON.parse(stdout).file).toBe(file);
  });
});

describe('render', () => {
  test('draws from the start, from --at, or all', () => {
    const file = cave();
    expect(fogline(['render', file, '--all'])).toEqual({ status: 0, stdout: CAVE, stderr: '' });
    expect(fogline(['render', file]).stdout).toContain('#@....+\n');
    expect(fogline(['render', file, '--at', '7,1']).stdout).toBe('###\n+@#\n###\n');
  });

  test('writes SVG when asked to, or for an .svg name, and never over the map', () => {
    const path = folderWith({ 'cave.txt': CAVE });
    const { stdout } = fogline(['render', path('cave.txt'), '--format', 'svg']);
    expect(parseXml(stdout).root.name).toBe('svg');
    expect(fogline(['render', path('cave.txt'), '--svg']).stdout).toBe(stdout);
    fogline(['render', path('cave.txt'), '-o', path('cave.svg')]);
    expect(readFileSync(path('cave.svg'), 'utf8')).toBe(stdout);
    expect(fogline(['render', 'cave.txt', '-o', path('cave.txt')], { cwd: path() }).status).toBe(2);
    expect(readFileSync(path('cave.txt'), 'utf8')).toBe(CAVE);
  });

  test('takes a legend, and prefers a file to a built-in level of its name', () => {
    const cwd = folderWith({ dungeon: '@^w' })();
    const { stdout } = fogline(['render', 'dungeon', '--legend', '^=hills', '--legend', 'w=water'], { cwd });
    expect(stdout).toBe('@n~\n');
  });

  test('ends quietly when its reader does', async () => {
    const file = folderWith({ 'wide.txt': `${'.'.repeat(1000)}\n`.repeat(1000) })('wide.txt');
    const child = spawn(process.execPath, [COMMAND, 'render', file, '--all']);
    child.stdout.once('data', () => child.stdout.destroy());
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([errors.join(''), status]).toEqual(['', 0]);
  });
});

describe('play', () => {
  test('takes words and keys from a pipe, without colour', () => {
    const byWords = fogline(['play', cave()], { input: 'east east\ngo right\r\neast\neast\nquit\nwest\n' });
    expect(byWords.stdout).toBe("You open the door.\n#########\n#....@'.#\n#########\nTurn 5   At 5,1\n");
    expect(fogline(['play', cave()], { input: 'llldd' })).toEqual(byWords);
  });

  test('plays the dungeon by default', () => {
    expect(fogline(['play'], { input: 'north north north' }).stdout).toMatch(/You need a key[\s\S]*H/);
  });

  test("explores a map of one's own to its end", () => {
    const { stdout } = fogline(['play', cave(), '--radius', '1'], { input: 'explore' });
    expect(stdout).toMatch(/^You open the door.\nNothing that you can reach is left to map.\n.*At 7,1\n$/s);
  });

  test('ends at quit though the pipe stays open', async () => {
    const child = spawn(process.execPath, [COMMAND, 'play']);
    child.stdin.write('quit\n');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

test.each([
  [1, ['inspect', 'absent.txt'], /absent\.txt/],
  [1, ['inspect', '.'], /folder|directory/i],
  [1, ['render', 'bad.txt'], /line 2, column 2/i],
  [1, ['render', 'cave.txt', '--at', '9,9'], /inside the 9 × 3 grid/],
  [1, ['render', 'cave.txt', '-o', 'absent/out.txt'], /Cannot write/],
  [1, ['play', 'cave.txt', '--at', '0,0'], /open ground/],
  [1, ['play', 'cave.txt'], /Unknown move "frobnicate"/],
  [1, ['serve', 'bad.txt', '--port', '0'], /line 2/i],
  [2, [], /Usage/],
  [2, ['draw'], /unknown command/],
  [2, ['render'], /missing required argument/],
  [2, ['render', 'cave.txt', '--at', '1'], /--at must be two whole numbers/],
  [2, ['render', 'cave.txt', '--at', '1,1', '--all'], /--all cannot/],
  [2, ['render', 'cave.txt', '--format', 'gif'], /text, svg/],
  [2, ['play', '--radius', '-1'], /--radius must be a number, 0 or more/],
  [2, ['serve', '--port', 'http'], /--port must be/],
])('exits with %i for %j, with a message and no stack trace', (status, args, message) => {
  const cwd = folderWith({ 'cave.txt': CAVE, 'bad.txt': '###\n#Z#\n###' })();
  const result = fogline(args, { cwd, input: 'frobnicate' });
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/\n +at /);
});

test('help and the version are results', () => {
  expect(fogline(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('inspect') });
  expect(fogline(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('an ambiguous map is refused with flags that pick each choice', () => {
  const file = folderWith(TWO_WALL_LAYERS)('maps/yard.tmj');
  const { status, stderr } = fogline(['inspect', file]);
  const [, walls] = /2 cells: --walls '(.*)'/.exec(stderr);
  expect(status).toBe(1);
  expect(JSON.parse(fogline(['inspect', file, '--json', '--walls', walls]).stdout).walls).toBe(2);
});

test('a map with nothing marked can be read with no walls, and messages name flags and not options', () => {
  const layer = (name, data) => ({ name, width: 2, height: 1, data });
  const map = (...layers) => JSON.stringify({ width: 2, height: 1, tilewidth: 8, tileheight: 8, layers });
  const path = folderWith({ plain: map(layer('Rock', [1, 0])), wet: map(layer('water_blocking', [1, 0])), odd: '@^' });
  const stderrOf = (name) => fogline(['inspect', path(name)]).stderr;
  expect(stderrOf('plain')).toMatch(/Choose with --walls:.*No walls, 0 cells: --no-walls/s);
  expect(JSON.parse(fogline(['inspect', path('plain'), '--json', '--no-walls']).stdout).walls).toBe(0);
  expect(stderrOf('wet')).toContain('with --see-through, or choose the walls with --walls.');
  expect(stderrOf('odd')).toContain('or --legend.');
});

test('a flag for another kind of level is bad usage', () => {
  const result = fogline(['play', 'manor', '--scout-radius', '3']);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('--scout-radius does not apply') });
});
