import { expect, test } from 'vitest';
import { ORIENTATIONS, PICTURES, showcase } from '../support/art.js';
import { fogline, folderWith } from '../support/cli.js';

test('render --art writes SVG at the size of the map, and notes a missing picture', () => {
  const { 'rock.png': _, ...pictures } = PICTURES;
  const path = folderWith({ ...pictures, 'map.tmj': JSON.stringify(showcase(ORIENTATIONS.isometric)) });
  const render = (...flags) => fogline(['render', path('map.tmj'), '--all', '--no-walls', '--art', ...flags]);
  const { stdout, stderr } = render();
  expect(stdout).toMatch(/^<svg [^>]*width="352" height="176"/);
  expect(stdout).toContain(PICTURES['ground.png'].toString('base64'));
  expect(stderr).toMatch(/Note: .*missing.*rock\.png/);
  expect(render('--format', 'text')).toMatchObject({ status: 2, stdout: '' });
  expect(render('-o', path('ground.png')).status).not.toBe(0);
});
