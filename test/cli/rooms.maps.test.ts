import { expect, test } from 'vitest';
import { fogline } from '../support/cli.js';
import { realMap, realMaps } from '../support/real-maps.js';

test.each([...realMaps('trizbort'), ...realMaps('room-graphs')])('%s can be played and rendered', (file) => {
  const played = fogline(['play', file], { input: 'n\ne\ns\nw\nne\nsw\nnw\nse\nu\nd\nin\nout\nmap\nquit\n' });
  expect(played).toMatchObject({ status: 0, stdout: expect.stringMatching(/turn 1 [\s\S]*╔═@/) });
  for (const format of ['text', 'svg']) expect(fogline(['render', file, '--all', '--format', format]).status).toBe(0);
});

test.each([
  ['zork-1977.trizbort', 66],
  ['enchanter.trizbort', 73],
  ['gemstone-warrior.trizbort', 75],
  ['leadlight.trizbort', 48],
  ['slash-swamp.trizbort', 71],
  ['adventure.trizbortio.json', 85],
  ['humbug.trizbortio.json', 87],
])('%s has %i rooms', (name, rooms) => {
  expect(JSON.parse(fogline(['inspect', realMap(`trizbort/${name}`), '--json']).stdout).rooms).toBe(rooms);
});
