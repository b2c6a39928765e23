import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { fogline } from '../support/cli.js';

const CELLAR = fileURLToPath(new URL('../formats/vector/fixtures/cellar.dd2vtt', import.meta.url));
const CRYPT = fileURLToPath(new URL('../formats/vector/fixtures/crypt.foundry.json', import.meta.url));

test('inspect counts what a Universal VTT map holds, by the choice for open portals', () => {
  const facts = (...flags) => JSON.parse(fogline(['inspect', CELLAR, '--json', ...flags]).stdout);
  expect(facts()).toMatchObject({ kind: 'vector', width: 10, walls: 5, windows: 1, doors: 1, picture: 'image/png' });
  expect(facts('--open-portals', 'doors')).toMatchObject({ windows: 0, doors: 2 });
});

test('render draws the whole map, or what is seen from a place', () => {
  const whole = fogline(['render', CELLAR]);
  expect(whole).toMatchObject({ status: 0, stderr: expect.stringContaining('Note: ') });
  expect(whole.stdout).toMatch(/^<svg.*<image.*data-door="door-5-4.5"/s);
  const westward = fogline(['render', CELLAR, '--at', '3,4', '--facing', '180', '--angle', '90', '--without-picture']);
  expect(westward.stdout).toContain('data-agent="you"');
  expect(westward.stdout).not.toMatch(/data-door|<image/);
});

test('render --dark shows what a torch or darkvision does, or else the lamps', () => {
  expect(fogline(['render', CRYPT, '--dark', '--all']).stdout).toMatch(/<radialGradient.*data-light=/s);
  const carried = fogline(['render', CELLAR, '--dark', '--at', '3,4', '--torch', '1', '--darkvision', '9']).stdout;
  expect(carried).toMatch(/stop-color="#ffa94d".*data-door/s);
});

test.each([
  [['play'], 1, /cannot be played in a terminal.*serve/],
  [['render', '--at', '30,4'], 1, /--at 30,4 is outside the 10 × 8 map/],
  [['render', '--angle', '90'], 2, /--at/],
  [['render', '--at', '3,4', '--torch', '2'], 2, /--dark/],
  [['render', '--format', 'text'], 2, /svg/],
  [['inspect', '--open-portals', 'gates'], 2, /"windows" or "doors"/],
])('%j exits with %i and says why', (args, status, message) => {
  expect(fogline([...args, CELLAR])).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
});
