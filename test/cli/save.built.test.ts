import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { GridWorld, loadWorld, parseGrid, saveWorld } from 'fogline';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, fogline, folderWith } from '../support/cli.js';

test('a game played in two sittings ends as one played in one', () => {
  const path = folderWith();
  const play = (input) => fogline(['play', '--save', path('game')], { input });
  const lastScreen = ({ stdout }) => stdout.split('\n').slice(-8);
  play('llllll');
  expect(lastScreen(play('llllll'))).toEqual(lastScreen(fogline(['play'], { input: 'llllllllllll' })));
  expect(loadWorld(readFileSync(path('game'))).entity('hero').data.turn).toBe(12);
  expect(readdirSync(path())).toEqual(['game']);
});

test('a dungeon that Fogline 0.1.0 saved is resumed by its name, and exploring it is saved', () => {
  const path = folderWith({ game: readFileSync(new URL('fixtures/dungeon-0.1.0.fog', import.meta.url)) });
  const play = (input) => fogline(['play', 'dungeon', '--save', path('game')], { input }).stdout;
  expect(play('')).toContain('Turn 15   At 18,7   Seen by the guard');
  expect(play('x'.repeat(30))).toContain('left to map. You have the key.');
  expect(play('')).toContain('Keys 1');
});

test('an adventure is resumed without naming it again', () => {
  const path = folderWith();
  fogline(['play', 'manor', '--save', path('game')], { input: 'north\n' });
  expect(fogline(['play', 'manor', '--save', path('game')]).status).toBe(0);
  const resumed = fogline(['play', '--save', path('game')], { input: 'map\n' });
  const map = ({ stdout }) => stdout.split('\n').slice(-12);
  expect(map(resumed)).toEqual(map(fogline(['play', 'manor'], { input: 'north\nmap\n' })));
});

const played = saveWorld(new GridWorld(parseGrid('@.')));
test.each([
  ['a text', Buffer.from('my notes'), /not a Fogline save/],
  ['a cut save', played.subarray(0, 30), /cut short/],
  ['a newer save', played.with(4, 9), /version 9/],
  ["another program's save", played, /not a game of fogline play/],
])('%s is refused and left as it is', (_, bytes, message) => {
  const path = folderWith({ game: bytes });
  const { status, stderr } = fogline(['play', '--save', path('game')], { input: 'l' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect([...readFileSync(path('game'))]).toEqual([...bytes]);
});

test('a save of another map is not played in place of the one named', () => {
  const path = folderWith({ 'a.txt': '@..', 'b.txt': '@.#' });
  const play = (map) => fogline(['play', path(map), '--save', path('game')], { input: 'l' });
  expect([play('a.txt').status, play('a.txt').status]).toEqual([0, 0]);
  expect(play('b.txt')).toMatchObject({ status: 1, stderr: expect.stringMatching(/another map/) });
});

test.each([
  ['no/such/game', /Cannot save to no\/such\/game: There is no folder no\/such\./],
  ['', /Cannot save to "": A file needs a name/],
])('the place %j, which cannot be saved to, is named before the game begins', (place, message) => {
  const path = folderWith();
  const { status, stdout, stderr } = fogline(['play', '--save', place], { input: 'l', cwd: path() });
  expect([status, stdout, stderr, readdirSync(path())]).toEqual([1, '', expect.stringMatching(message), []]);
});

test.skipIf(process.platform === 'win32')('a link stays a link, whether its save is there or not', () => {
  const path = folderWith();
  const play = (name) => fogline(['play', '--save', path(name)], { input: 'l' });
  symlinkSync('game', path('link'));
  expect(play('link')).toMatchObject({ status: 1, stderr: expect.stringMatching(/link to a file that is not there/) });
  expect([play('game').status, play('link').status]).toEqual([0, 0]);
  expect([readlinkSync(path('link')), turnIn(path('game'))]).toEqual(['game', 2]);
});

test('the file is a whole save at every moment, and after a kill', async () => {
  const path = folderWith()('game');
  const turn = () => loadWorld(readFileSync(path)).entity('hero').data.turn;
  for (let kill = 0; kill < 3; kill++) {
    const before = existsSync(path) ? turn() : 0;
    const game = spawn(process.execPath, [COMMAND, 'play', '--save', path], { stdio: ['pipe', 'ignore', 'inherit'] });
    const closed = once(game, 'close');
    game.stdin.write('wait\n'.repeat(5000));
    try {
      await expect.poll(() => existsSync(path), { timeout: 30_000 }).toBe(true);
      // Each look at a half-written file would throw.
      while (turn() < before + 20) await new Promise(setImmediate);
    } finally {
      game.kill('SIGKILL');
    }
    await closed;
    expect(turn()).toBeGreaterThanOrEqual(before + 20);
  }
});

/** A game that goes on until its input is ended. `ended` gives its exit status and its errors. */
async function playing(path) {
  const game = spawn(process.execPath, [COMMAND, 'play', '--save', path]);
  onTestFinished(() => void game.kill());
  const ended = Promise.all([once(game, 'close'), game.stderr.toArray()]).then(([[status], errors]) => ({
    status,
    stderr: errors.join(''),
  }));
  game.stdin.write('wait map\n');
  await once(game.stdout, 'data');
  return { game, ended };
}
const turnIn = (path) => loadWorld(readFileSync(path)).entity('hero').data.turn;

test('a second game on a file that is in use is refused before it begins', async () => {
  const path = folderWith();
  const { game, ended } = await playing(path('game'));
  const second = fogline(['play', '--save', path('game')], { input: 'lll' });
  expect(second).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(`process ${game.pid}`) });
  game.stdin.end('wait\n');
  expect([(await ended).status, turnIn(path('game')), readdirSync(path())]).toEqual([0, 2, ['game']]);
});

test.skipIf(process.platform === 'win32')('a game that is ended by a signal leaves no lock', async () => {
  const path = folderWith();
  const { game, ended } = await playing(path('game'));
  game.kill('SIGINT');
  await ended;
  expect(readdirSync(path())).toEqual(['game']);
});

test.each([
  ['changed', (path) => writeFileSync(path, 'another game'), /Another program has changed it/],
  ['made read-only', (path) => chmodSync(path, 0o444), /read-only/],
])('a save that is %s during the game stays, and the game is saved beside it', async (_, meddle, message) => {
  const path = folderWith();
  const { game, ended } = await playing(path('game'));
  meddle(path('game'));
  const before = readFileSync(path('game'));
  game.stdin.end('wait\n');
  const { status, stderr } = await ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).toMatch(/saved as .*game\.2/);
  expect([readFileSync(path('game')), turnIn(path('game.2'))]).toEqual([before, 2]);
});

test('a read-only save is refused before the game begins', () => {
  const path = folderWith();
  fogline(['play', '--save', path('game')], { input: 'l' });
  chmodSync(path('game'), 0o444);
  const refused = fogline(['play', '--save', path('game')], { input: 'l' });
  expect(refused).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/read-only/) });
  expect([turnIn(path('game')), readdirSync(path())]).toEqual([1, ['game']]);
});
