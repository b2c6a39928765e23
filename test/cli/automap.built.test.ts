import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { fixture } from '../automap/support.js';
import { COMMAND, fogline, folderWith } from '../support/cli.js';

test('it draws every floor of a transcript, however that was saved', () => {
  const text = fixture('infocom');
  const path = folderWith({ 'a.txt': text, 'b.txt': Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le') });
  const drawn = fogline(['automap', path('a.txt')]);
  expect(drawn).toMatchObject({ status: 0, stderr: '' });
  for (const name of ['Pithead', 'Shaft', 'Weir']) expect(drawn.stdout).toContain(name);
  expect(fogline(['automap', path('b.txt')])).toEqual(drawn);
});

test('it writes a picture or a map file, by the name of the output', () => {
  const path = folderWith({ 'a.txt': fixture('inform') });
  for (const name of ['a.svg', 'a.trizbort', 'a.json']) fogline(['automap', path('a.txt'), '-o', path(name)]);
  expect(readFileSync(path('a.svg'), 'utf8')).toMatch(/^<svg[\s\S]*Workshop/);
  const facts = (name) => JSON.parse(fogline(['inspect', path(name), '--json']).stdout);
  expect(facts('a.trizbort')).toMatchObject({ format: 'Trizbort', rooms: 5, exits: 4 });
  expect(facts('a.json')).toMatchObject({ format: 'rooms JSON', rooms: 5, exits: 4 });
});

test('text in another encoding is mapped, with a note that names the flag', () => {
  const path = folderWith({ 'a.txt': Buffer.from('Caf\u00e9\nA small place.\n\n>', 'latin1') });
  expect(fogline(['automap', path('a.txt')])).toMatchObject({ status: 0, stderr: expect.stringMatching(/--encoding/) });
  expect(fogline(['automap', path('a.txt'), '--encoding', 'latin1']).stdout).toContain('Caf\u00e9');
});

test.each([
  [['gone.txt'], 1, /Cannot read gone.txt. There is no such file/],
  [['notes.txt'], 1, /No room was found in notes.txt/],
  [['a.txt', '-o', 'a.txt'], 2, /Choose another name/],
  [['a.txt', '--encoding', 'morse'], 2, /--encoding must be/],
])('%j is refused', (args, status, message) => {
  const path = folderWith({ 'a.txt': fixture('tads'), 'notes.txt': 'buy milk.\n' });
  const result = fogline(['automap', ...args], { cwd: path() });
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
});

test('--follow keeps up with the transcript, and with one that takes its place', async () => {
  const path = folderWith({ 'a.txt': '' });
  const child = spawn(process.execPath, [COMMAND, 'automap', path('a.txt'), '--follow']);
  onTestFinished(() => void child.kill());
  let written = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (written += chunk));
  const shows = (text) => expect.poll(() => written, { timeout: 30_000 }).toContain(text);

  await shows('No room was found');
  const bytes = Buffer.from('Hall\nA hall.\n\n>north\nCaf\u00e9\nA small place.\n\n>');
  const middle = bytes.indexOf(0xa9);
  appendFileSync(path('a.txt'), bytes.subarray(0, middle));
  await shows('Hall');
  appendFileSync(path('a.txt'), bytes.subarray(middle));
  await shows('Caf\u00e9');
  written = '';
  writeFileSync(path('a.txt'), fixture('tads'));
  await shows('Stairwell');
  expect(written).not.toContain('Hall');
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([0, null]);
});
