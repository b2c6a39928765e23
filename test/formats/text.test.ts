import { inspectLevel, loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { file, refusal, rowsOf, SAVED_AS } from './support.js';

const DRAWN = "#####\n#@.+#\n#.'.#\n#####\n";
const MOVING_AI = 'type octile\nheight 3\nwidth 4\nmap\n@OT.\n.GSW\n....\n';

describe.each([
  ['drawn text', DRAWN, ['#####', '#@.+#', "#.'.#", '#####']],
  ['Moving AI', MOVING_AI, ['###.', '...~', '....']],
])('%s', (format, text, rows) => {
  test('is told by its content, whatever its name', async () => {
    const report = await inspectLevel(file(text, 'level.JSON'));
    expect(report).toMatchObject({ format, files: ['level.JSON'] });
    expect(rowsOf(report.level)).toEqual(rows);
  });

  test.each(Object.entries(SAVED_AS))('is the same with %s', async (_, save) => {
    expect(await loadLevel(save(text))).toEqual(await loadLevel(file(text)));
  });

  test('loads or is refused, however it is damaged', () => fuzz(text));
});

test('an unknown character is named with its file, line and column', async () => {
  const drawn = await refusal(loadLevel(file('\n###\n#.x', 'a.txt')));
  expect(drawn).toMatchObject({ file: 'a.txt', line: 3, column: 3 });
  expect(drawn.message).toMatch(/^a\.txt: Line 3, column 3: unknown character "x"/);
  const header = await refusal(loadLevel(file(MOVING_AI.replace('GS', 'Gé'), 'a.map')));
  expect(header).toMatchObject({ file: 'a.map', line: 6, column: 3 });
});

test('a legend may use any character, even one that JSON begins with', async () => {
  const level = await loadLevel(file('{.\n.{'), { legend: { '{': 'fountain' }, tiles: { fountain: {} } });
  expect(level.tiles[level.cells[3]].name).toBe('fountain');
});

test('a short Moving AI row is filled with wall, and a note says so', async () => {
  const level = await loadLevel(file(MOVING_AI.replace('....', '..')));
  expect(rowsOf(level)[2]).toBe('..##');
  expect(level.notes[0]).toContain('line 7');
});

test.each([
  ['....\n', '', /ends after 2/],
  ['....\n', '....\n....\n', /Line 8.*one more/],
  ['....\n', '.....\n', /Line 7, column 5.*width of 4/],
  ['height 3', 'height three', /Line 2.*whole number/],
  ['height 3\nwidth 4', 'height 99999\nwidth 99999', /limit is 16,777,216/],
])('a Moving AI map that disagrees with its header is refused: %j to %j', async (from, to, message) => {
  expect((await refusal(loadLevel(file(MOVING_AI.replace(from, to))))).message).toMatch(message);
});

const ROOMS = '{ "rooms": [{ "id": "hall" }] }';

test.each([
  ['JSON after a line comment', `\n// The keep\n${ROOMS}`, 2, /JSON has no comments/],
  ['JSON after a block comment', `/* The keep */ ${ROOMS}`, 1, /JSON has no comments/],
  ['JSON after a hash comment', `# The keep\n${ROOMS}`, 1, /JSON has no comments/],
  ['fenced JSON after prose', `Here it is:\n\`\`\`json\n${ROOMS}\n\`\`\``, 2, /code fence/],
  ['fenced YAML', '```yaml\nrooms:\n  hall: {}\n```', 1, /code fence/],
  ['a fenced drawing', `\`\`\`\n${DRAWN}\`\`\``, 1, /code fence/],
  ['a bare list of rooms', '[{ "id": "hall" }]', 1, /JSON list/],
  ['a faulty YAML level with a comment', '# The keep\nrooms:\n  hall: { "exits": { n: yard } }', 3, /no room/],
])('%s is refused with its cause', async (_, text, line, message) => {
  expect(await refusal(loadLevel(file(text)))).toMatchObject({ line, message: expect.stringMatching(message) });
});

test('a legend may give a meaning to what looks like a fence', async () => {
  expect(rowsOf(await loadLevel(file('```\n.@.'), { legend: { '`': 'water' } }))).toEqual(['~~~', '.@.']);
});
