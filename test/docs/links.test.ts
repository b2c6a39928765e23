import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/scratch.js';
import { PAGES, tokensOf } from './pages.js';

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  const slugs = tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const before = slugs.slice(0, index).filter((other) => other === slug).length;
    return before ? `${slug}-${before}` : slug;
  });
}

function linksOf(page) {
  const inHtml = tokensOf(page, 'html').flatMap(({ raw }) => [...raw.matchAll(/\b(?:href|src)="([^"]*)"/g)]);
  const links = [...tokensOf(page, 'link', 'image').map(({ href }) => href), ...inHtml.map(([, href]) => href)];
  return links
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [path, anchor] = decodeURI(href).split('#');
      return { href, anchor, target: path ? posix.join(posix.dirname(page), path) : page };
    });
}

const leadsSomewhere = ({ target, anchor }) =>
  existsSync(join(ROOT, target)) && (!anchor || !target.endsWith('.md') || anchorsOf(target).includes(anchor));

test.each(PAGES)('every link in %s leads to a file and a heading', (page) => {
  const broken = linksOf(page).filter((link) => !leadsSomewhere(link));
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ target }) => target)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
