import { readFileSync } from 'node:fs';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';

// A page that declares no charset reads a classic script as Windows-1252, and bundlers do not escape patterns. A range
// such as [─-╿] is then out of order, which is a syntax error for the whole script.
test('no regular expression has a range that starts at an unescaped character beyond ASCII', () => {
  const patterns = [];
  (function collect(node) {
    if (node?.regex) patterns.push(node.regex.pattern);
    else if (node && typeof node === 'object') Object.values(node).forEach(collect);
  })(parseAst(readFileSync('dist/fogline.min.js', 'utf8')));

  expect(patterns.length).toBeGreaterThan(100);
  expect(patterns.filter((pattern) => /\P{ASCII}-[^\]]/u.test(pattern))).toEqual([]);
});
