import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeXml, svgDocument, tag } from '../../src/draw/svg.js';
import { ink, safeLines, safeText } from '../../src/draw/terminal.js';
import { resolveTheme, themes } from '../../src/draw/theme.js';

const anyText = fc.string({ unit: fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)) });
const nastyText = fc.oneof(
  anyText,
  fc.string({ unit: fc.constantFrom(...'<>&"\'\0\x1b\x9b\n]a', '\ud800', '\uffff') }),
);

test('any text leaves an SVG well formed, and adds no element', () => {
  fc.assert(
    fc.property(nastyText, (text) => {
      const box = { x: 0, y: 0, width: 1, height: 1 };
      const { root } = parseXml(svgDocument({ box, title: text }, [tag('text', { id: text }, escapeXml(text))]));
      expect(root.children.flatMap(({ name }) => name ?? [])).toEqual(['title', 'text']);
    }),
  );
  expect(escapeXml('<a href="x">\0😀')).toBe('&lt;a href=&quot;x&quot;&gt;\ufffd😀');
});

test('text for a terminal holds no control code, and only ASCII on request', () => {
  fc.assert(
    fc.property(nastyText, (text) => {
      expect(safeText(text)).not.toMatch(/\p{Cc}/u);
      expect(safeText(text, { ascii: true })).toMatch(/^[ -~]*$/);
    }),
  );
  expect(safeText('Café “東” 3 × 4', { ascii: true })).toBe('Cafe "?" 3 x 4');
  expect(safeLines('a\x1b[2J\r\nb')).toBe('a\ufffd[2J\nb');
});

test('ink colours only when asked to', () => {
  expect(ink('@', ['bold', 'yellow'], { colour: true })).toBe('\x1b[1;33m@\x1b[0m');
  expect(ink('@', 'red', {})).toBe('@');
});

function luminance(hex) {
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => linear(Number.parseInt(pair, 16) / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

test.each(['dark', 'light'])('words keep WCAG AA contrast in the %s theme', (name) => {
  for (const word of ['text', 'muted', 'player', 'enemy', 'accent']) {
    for (const behind of ['ground', 'panel']) {
      const ratio = luminance(themes[name][word]) / luminance(themes[name][behind]);
      expect(Math.max(ratio, 1 / ratio), `${word} on ${behind}`).toBeGreaterThanOrEqual(4.5);
    }
  }
});

test('a theme is a name or some colours, and a misspelt one is refused', () => {
  expect(resolveTheme({ wall: 'red' })).toEqual({ ...themes.dark, wall: 'red' });
  expect(() => resolveTheme('sepia')).toThrow(/"dark", "light"/);
  expect(() => resolveTheme({ walls: 'red' })).toThrow(/"walls"/);
});
