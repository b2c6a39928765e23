import { expect, test } from 'vitest';
import { fogline, folderWith } from '../support/cli.js';

test('the manor plays through a pipe', () => {
  const { status, stdout, stderr } = fogline(['play', 'manor'], { input: 'look\ngo north\nmap\nhelp\nquit\nn\n' });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/Porch . turn 1/);
  expect(stdout).toMatch(/╔═@.*\n.*Porch/);
  expect(stdout).not.toMatch(/Entrance Hall|\p{Cc}(?<!\n)/u);
});

test('render shows the start alone, unless it is asked for all', () => {
  expect(fogline(['render', 'manor']).stdout).not.toContain('Porch');
  expect(fogline(['render', 'manor', '--all', '--floor', '-1']).stdout).toMatch(/^Basement 1[^@]*Crypt/);
  expect(fogline(['render', 'manor', '--all', '--format', 'svg']).stdout.match(/data-room/g)).toHaveLength(27);
  expect(fogline(['render', 'manor', '--layout', 'best']).status).toBe(2);
});

test('inspect lists misfits and unreachable rooms, and names stay text', () => {
  const rooms = [{ id: 'a', name: '\x1b[2J', exits: { n: 'b' } }, { id: 'b', exits: { n: 'a' } }, { id: 'c' }];
  const path = folderWith({ 'map.json': JSON.stringify({ title: '\x1b[2J', rooms }) })('map.json');
  const facts = JSON.parse(fogline(['inspect', path, '--json']).stdout);
  expect(facts).toMatchObject({ rooms: 3, unreachable: ['c'], misfits: [{ from: 'b', direction: 'north', to: 'a' }] });
  expect(fogline(['play', path], { input: 'm\n\x1b[2J\n' }).stdout).not.toContain('\x1b');
});
