import { expect, test } from 'vitest';
import { PORT } from '../draw/rooms/port.js';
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

test('render, inspect and play take an area, in any case or by a part of its name', () => {
  const path = folderWith({ 'port.json': JSON.stringify(PORT) })('port.json');
  expect(fogline(['render', path, '--all'])).toMatchObject({
    stdout: expect.stringMatching(/^Docks \(one of 3 areas\)/),
    stderr: expect.stringContaining('--area draws another'),
  });
  expect(fogline(['render', path, '--all', '--area', 'town', '--compact']).stdout).toMatch(/^Old Town\n1■─■\n/);
  expect(fogline(['render', path, '--area', 'old town']).stdout).toMatch(/^Old Town[^D]*Gate[^S]*$/);
  expect(fogline(['render', path, '--area', 'Moon'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('names no area. Choose from "Docks", "Old Town", "Roofs".'),
  });
  expect(fogline(['inspect', path]).stdout).toMatch(/areas: +Docks 4, Old Town 2, Roofs 1/);
  const facts = JSON.parse(fogline(['inspect', path, '--json', '--area', 'Old Town']).stdout);
  expect(facts).toMatchObject({ area: 'Old Town', rooms: 2, exits: 3, doors: 0 });
  const { stdout } = fogline(['play', path, '--area', 'roofs'], {
    input: 'map docks\nreveal\nareas\nmap o\nmap small town\ngo to square\nmap\n',
  });
  expect(stdout).toMatch(/Roof . turn 0.*no such area.*Docks, Old Town, Roofs\..*Which one\?.*1□─□.*╢ +Square/s);
});
