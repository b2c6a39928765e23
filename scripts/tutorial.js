// Runs the code of docs/tutorial.md in a browser, for its test and for the README's picture.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const blocks = marked.lexer(readFileSync(path('docs/tutorial.md'), 'utf8')).filter(({ type }) => type === 'code');
const codeIn = (language) => blocks.filter(({ lang }) => lang === language).map(({ text }) => text);

/** The pieces of main.js, in the order in which the reader adds them. */
export const PIECES = codeIn('js');

/** Opens the game as it is after some of the pieces. `window.game` holds its `world`, `view` and `map`. */
export async function openTutorial(page, pieces = PIECES) {
  // In place of Vite, an import map leads to the build.
  const entries = ['fogline', 'fogline/elements', 'fogline/formats'];
  const imports = Object.fromEntries(entries.map((name) => [name, '/fogline.js']));
  const head = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  const answers = {
    '/': { contentType: 'text/html', body: codeIn('html')[0].replace('<title>', `${head}<title>`) },
    '/main.js': { contentType: 'text/javascript', body: [...pieces, 'window.game = { world, view, map };'].join('\n') },
    '/fogline.js': { path: path('dist/fogline.min.js') },
  };
  await page.route('http://localhost/**', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(answers[pathname] ?? { path: path(`examples/tutorial${pathname}`) });
  });
  await page.goto('http://localhost/');
  await page.waitForFunction(() => window.game?.map.updateComplete.then(() => true));
}
