import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { ROOT } from '../support/scratch.js';

const markdownIn = (folder) => readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.md'));

/** The README and the manual, as paths from the root. */
export const PAGES = [...markdownIn('.'), ...markdownIn('docs').map((name) => `docs/${name}`)];

export const read = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');

/** A page's Markdown tokens of these types, at any depth. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}
