// Each folder in fixtures/ is what one release promised: its API reports, its elements, its flags and the samples of its
// manual. A folder is added when a commit is released, and is never edited.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { compile, ROOT, run, scratchFolder } from '../support/scratch.js';
import { programUsing } from './program.js';

const FIXTURES = join(ROOT, 'test/release/fixtures');
const RELEASES = readdirSync(FIXTURES).filter((name) => existsSync(join(FIXTURES, name, 'fogline.md')));
const OPTIONS = { types: ['node'], skipLibCheck: true, moduleDetection: 'force' };

/** Ways in which a release could have had more than today's build. Each must be noticed. */
const LOSSES = {
  'a-method': ['    isSharing(', '    vanish(): void;\n    isSharing('],
  'an-argument': ['discover(player: string, at: Point)', 'discover(player: string | number, at: Point)'],
  'a-result': ['discovered(at: Point): boolean', 'discovered(at: Point): true'],
  'an-option': ['    readonly litRegions?', '    readonly vanish?: true;\n    readonly litRegions?'],
};

describe.each(RELEASES)('the release %s', (release) => {
  const read = (name) => readFileSync(join(FIXTURES, release, name), 'utf8').replaceAll('\r\n', '\n');
  const samples = readdirSync(join(FIXTURES, release, 'samples'));
  const folder = scratchFolder();
  let errors;

  beforeAll(async () => {
    const main = read('fogline.md');
    const reports = readdirSync(join(FIXTURES, release)).filter((name) => name.startsWith('fogline'));
    const entryOf = (report) => report.replace('.md', '').replace('-', '/');
    const files = [
      ...reports.map((name) => [`${name}.ts`, programUsing(entryOf(name), read(name), main)]),
      ...samples.map((name) => [name, read(`samples/${name}`)]),
      ...Object.entries(LOSSES).map(([name, [from, to]]) => {
        const richer = main.replace(from, to);
        return [`lost-${name}.ts`, programUsing('fogline', richer, richer)];
      }),
    ];
    errors = await compile(folder, Object.fromEntries(files), OPTIONS);
  }, 300_000);

  test('still compiles: all of its API, and the samples of its manual', () => {
    expect(errors.filter((error) => !error.startsWith('lost-'))).toEqual([]);
  });

  test.each(Object.keys(LOSSES))('would not compile without %s', (name) => {
    expect(errors.filter((error) => error.startsWith(`lost-${name}.ts`))).not.toEqual([]);
  });

  test('still runs the samples of its manual', async () => {
    const imports = samples.filter((name) => !name.includes('.browser.')).map((name) => name.replace(/ts$/, 'js'));
    writeFileSync(join(folder, 'all.js'), imports.map((name) => `await import('./${name}');`).join('\n'));
    const { ok, output } = await run(process.execPath, ['all.js'], { cwd: folder, timeout: 100_000 });
    expect(ok, output).toBe(true);
    expect(output).toContain('open-door');
  });

  test('keeps its elements, with their members, attributes, events, parts and colours', () => {
    const promisesIn = (manifest) =>
      JSON.parse(manifest).modules[0].declarations.flatMap((element) =>
        ['members', 'attributes', 'events', 'slots', 'cssParts', 'cssProperties'].flatMap((list) =>
          (element[list] ?? []).map(({ name, fieldName = '', type }) =>
            [element.tagName, list, name, fieldName, list === 'events' ? type?.text : ''].join(' '),
          ),
        ),
      );
    const today = new Set(promisesIn(readFileSync(join(ROOT, 'custom-elements.json'), 'utf8')));
    const released = promisesIn(read('custom-elements.json'));
    expect(released).toContain('fog-map attributes cell-size cellSize ');
    expect(released.filter((promise) => !today.has(promise))).toEqual([]);
  });

  test('keeps its commands, with their flags and choices', () => {
    const promisesIn = (report) =>
      report.split(/^## /m).flatMap((section) => {
        const command = section.slice(0, section.indexOf('\n'));
        return section.split(/^ {2}(?=-)/m).flatMap((option) => {
          const [, names, value = ''] = /^(-[\w, -]*?\w)(?: ([<[])\S*)? {2}/.exec(option) ?? [];
          const choices = /choices: (.*?)(?:default|\))/s.exec(option)?.[1].match(/"\w+"/g) ?? [];
          return (names?.split(', ') ?? []).flatMap((name) =>
            [value, ...choices].map((it) => `${command} ${name} ${it}`),
          );
        });
      });
    const today = new Set(promisesIn(readFileSync(join(ROOT, 'api/command.md'), 'utf8')));
    const released = promisesIn(read('command.md'));
    expect(released).toEqual(expect.arrayContaining(['fogline render -o <', 'fogline render --theme "light"']));
    expect(released.filter((promise) => !today.has(promise))).toEqual([]);
  });

  test('still runs its command lines', async () => {
    writeFileSync(join(folder, 'cave.txt'), '#####\n#@.+#\n#####\n');
    for (const line of read('command-lines.txt').trim().split('\n')) {
      const { ok, output } = await run(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...line.split(' ')], {
        cwd: folder,
      });
      expect(ok, `${line}\n${output}`).toBe(true);
    }
  });

  test('keeps its pages', () => {
    const pages = read('pages.txt').trim().split('\n');
    expect(readdirSync(join(ROOT, 'dist/playground'))).toEqual(expect.arrayContaining(pages));
  });
});
