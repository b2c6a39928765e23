import { stripVTControlCharacters } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { compile, run, scratchFolder } from '../support/scratch.js';
import { PAGES, read, tokensOf } from './pages.js';

const FRONT_PAGE = 'playground/index.html';

/** What the few lines on the front page take for granted. */
const ASSUMED = [
  "import { GridWorld, OrderBook, RoomWorld, VectorWorld, parseGrid, prospect, resolveOrders, roomsToText } from 'fogline';",
  "import type { Point, Room } from 'fogline';",
  "import type { FogMap } from 'fogline/elements';",
  "import { loadLevel } from 'fogline/formats';",
  'declare const drawing: string, map: FogMap, rooms: Room[], file: File, agent: Point, goal: Point, world: GridWorld;',
].join(' ');

/** Blank lines keep the code where it is on its page, so that an error names the right line. */
function sample(page, index, code, runs) {
  const line = read(page).slice(0, index).split('\n').length;
  const name = `${page.replace(/\W/g, '-')}-${line}`;
  return { page, line, name, runs, source: `${'\n'.repeat(line - 1)}${code}\n` };
}

function samplesOf(page) {
  let from = 0;
  return tokensOf(page, 'code').flatMap(({ lang = '', text }) => {
    if (!/^(ts|typescript)\b/.test(lang)) return [];
    from = read(page).indexOf('\n', read(page).indexOf(`\`\`\`${lang}\n`, from)) + 1;
    return sample(page, from, text, lang !== 'ts browser');
  });
}

const textOf = (html) =>
  html.replace(/<[^>]*>/g, '').replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: '<', gt: '>', amp: '&' })[name]);

const onFrontPage = [...read(FRONT_PAGE).matchAll(/<pre[^>]*>(.*?)<\/pre>/gs)].map((match) =>
  sample(FRONT_PAGE, match.index, `${ASSUMED} { ${textOf(match[1])}\n}`, false),
);
const samples = [...PAGES.flatMap(samplesOf), ...onFrontPage];
const folder = scratchFolder();
let errors;

beforeAll(async () => {
  const files = Object.fromEntries(samples.map(({ name, source }) => [`${name}.ts`, source]));
  const options = { types: ['node'], skipLibCheck: true, verbatimModuleSyntax: true, moduleDetection: 'force' };
  errors = await compile(folder, files, options);
}, 300_000);

test('the samples of the README, the manual and the front page have no type errors', () => {
  expect(errors).toEqual([]);
  expect(samples.map(({ page }) => page)).toEqual(expect.arrayContaining(['README.md', FRONT_PAGE]));
});

test.each(samples.filter(({ runs }) => runs).map(({ page, line, name }) => [`${page}:${line}`, name]))(
  'the sample at %s runs',
  async (_, name) => {
    const { ok, output } = await run(process.execPath, [`${name}.js`], { cwd: folder, timeout: 50_000 });
    expect(ok, output).toBe(true);
  },
);

test.each(samples.filter(({ page }) => page === 'docs/recipes.md'))(
  'the recipe at line $line prints what its comments say',
  async ({ name, source }) => {
    const promised = [...source.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(([, text]) => text);
    const { output } = await run(process.execPath, [`${name}.js`], { cwd: folder, timeout: 50_000 });
    expect(stripVTControlCharacters(output).trim().split(/\r?\n/)).toEqual(promised);
  },
);
