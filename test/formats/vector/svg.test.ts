import { inspectLevel, loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal, SAVED_AS } from '../support.js';
import { fixture, outlines, spans } from './support.js';

const svg = (inside, root = 'viewBox="0 0 100 100"') =>
  file(
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${root}>\n${inside}</svg>`,
    'a.svg',
  );
const load = (inside, walls = 'fill:red', root = undefined) =>
  loadLevel(svg(inside, root), { walls, expect: 'vector' });
const trace = async (...args) => spans((await load(...args)).walls);
const box = (left, top, right, bottom) => `${left},${top} ${right},${top} ${right},${bottom} ${left},${bottom}`;
const rect = (more = '', x = 10) => `<rect x="${x}" y="10" width="10" height="10" ${more}/>`;
const SQUARE = box(10, 10, 20, 20);
const HALLS = ['inkscape', 'illustrator', 'figma'].map((program) => `hall.${program}.svg`);

test.each(HALLS)('%s gives the same joined walls by colour and by the name of its layer', async (name) => {
  for (const walls of ['fill:#271406', 'fill:rgb(39, 20, 6)', 'id:Thick walls', 'thick WALLS']) {
    const { level, format } = await inspectLevel(file(fixture(name)), { walls });
    expect([format, level.width, level.height, level.picture.type, level.notes]).toEqual([
      'SVG',
      200,
      100,
      'image/svg+xml',
      [],
    ]);
    expect(spans(level.walls)).toEqual(outlines('20,20 120,20 120,75 110,75 110,30 20,30', box(140, 40, 160, 60)));
  }
});

test('with nothing named the choices are offered, and each of them loads', async () => {
  const map = svg(
    `<rect width="100" height="100" fill="tan"/><g id="Walls">${rect('class="stone" stroke="#00f"')}</g>`,
  );
  const { code, choices, message } = await refusal(loadLevel(map));
  expect(code).toBe('ambiguous');
  expect(choices.map(({ options }) => options.walls)).toEqual([
    'id:Walls',
    'fill:#d2b48c',
    'fill:#000000',
    'stroke:#0000ff',
    'class:stone',
    [],
  ]);
  expect(message).toContain('Id "Walls", 1 shape: { walls: "id:Walls" }');
  for (const { options } of choices)
    expect((await loadLevel(map, options)).walls).toHaveLength(options.walls.length ? 4 : 0);
  expect(await refusal(loadLevel(map, { walls: ['id:Walls', 'fill:pink'] }))).toMatchObject({
    message: expect.stringContaining('is named "fill:pink"'),
    choices,
  });
  expect((await inspectLevel(map, { walls: [], choices: true })).choices).toEqual(choices);
});

test.each([
  ['a group', `<g fill="red">${rect()}${rect('fill="blue"', 50)}</g>`],
  ['a style over an attribute', rect('fill="blue" style="FILL: /* ! */ #F00"')],
  ['a sheet over an attribute', `<style><![CDATA[ .a, .b { fill: red } ]]></style>${rect('class="x b" fill="blue"')}`],
  ['the most specific rule', `<style>#a{fill:red} rect.b{fill:blue} *{fill:blue}</style>${rect('id="a" class="b"')}`],
  ['the last rule', `<style>.b{fill:blue} .a{fill:red}</style>${rect('class="a b"')}`],
  ['!important', `<style>rect{fill:red!important}</style>${rect('style="fill:blue"')}`],
  ['nested selectors', `<style>.a > g rect{fill:red}</style><g class="a"><g><g>${rect()}</g></g>${rect('', 50)}</g>`],
  ['currentColor', `<g color="red">${rect('fill="currentColor"')}</g>`],
  ['a variable', `<style>:root{--rock:red}</style><g fill="var(--rock)">${rect('fill="inherit"')}</g>`],
  ['a use', `<defs>${rect('id="a"', 5)}</defs><use xlink:href="#a" x="5" fill="red"/>`],
  [
    'what is shown',
    `<g fill="red">${rect()}${rect('display="none"', 40)}<g visibility="hidden">${rect('', 60)}</g><mask>${rect('', 80)}</mask></g>`,
  ],
])('a fill is found through %s', async (_, inside) => {
  expect(await trace(inside)).toEqual(outlines(SQUARE));
});

test.each([
  [`<g transform="translate(50\n-5)scale(2,3)">${rect('fill="red"')}</g>`, box(70, 25, 90, 55)],
  [rect('fill="red" transform="translate(30-5)"'), box(40, 5, 50, 15)],
  [rect('fill="red" transform="rotate(90, 20, 20)"'), box(20, 10, 30, 20)],
  [rect('style="fill:red; transform: translate(50px, 0) rotate(90deg)"'), box(30, 10, 40, 20)],
  [rect('fill="red" transform="skewX(45)"'), '20,10 30,10 40,20 30,20'],
  ['<rect x="10%" y="7.5pt" width="0.5in" height="25%" fill="red"/>', box(10, 10, 58, 35)],
  [
    '<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol><use href="#s" x="10" y="10" width="40" height="20" fill="red"/>',
    box(20, 10, 40, 30),
  ],
  ['<svg x="10" y="10" width="10" height="10"><rect width="50" height="50" fill="red"/></svg>', SQUARE],
  [`<clipPath id="c">${rect()}</clipPath><circle cx="15" cy="15" r="12" fill="red" clip-path="url(#c)"/>`, SQUARE],
  [`<g id="a" fill="red">${rect()}<use href="#a" x="30"/></g>`, SQUARE],
])('%s is put in its place', async (inside, ring) => {
  expect(await trace(inside)).toEqual(outlines(ring));
});

test('the map is the viewBox, or else the size in pixels', async () => {
  const level = await load(rect('fill="red"'), 'fill:red', 'viewBox="-5,5,50,40" width="10cm" height="10cm"');
  expect([level.width, level.height, spans(level.walls)]).toEqual([50, 40, outlines(box(15, 5, 25, 15))]);
  expect(atob(level.picture.url.split(',')[1])).toMatch(/^<svg viewBox="-5 5 50 40" width="50" height="40"/);
  expect(await load('', [], 'width="2in" height="50"')).toMatchObject({ width: 192, height: 50, notes: [] });
});

test.each([
  ['<circle cx="50" cy="50" r="30"/>', 30, 30],
  ['<ellipse cx="50" cy="50" rx="40" ry="10"/>', 40, 10],
  ['<rect x="20" y="30" width="60" height="40" rx="99"/>', 30, 20],
  ['<circle r=".01" transform="matrix(4000 0 0 2000 50 50)"/>', 40, 20],
  ['<path d="M20 50a30 30 0 1160 0 30 30 0 01-60 0"/>', 30, 30],
])('the walls of %s keep close to the curve, and are few', async (inside, rx, ry) => {
  const { walls } = await load(inside, 'fill:black');
  const length = walls.reduce((sum, { a, b }) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);
  expect(length).toBeGreaterThan(0.99 * Math.PI * (rx + ry));
  expect(walls.length).toBeLessThan(100);
  for (const { a, b } of walls) {
    const reach = Math.hypot(((a.x + b.x) / 2 - 50) / rx, ((a.y + b.y) / 2 - 50) / ry);
    expect(Math.abs(reach - 1) * Math.min(rx, ry)).toBeLessThan(0.06);
  }
});

test('smooth and quadratic curves pass through their points', async () => {
  const { walls } = await load('<path d="M10 50Q30 10 50 50T90 50" stroke="red"/>', 'stroke:red');
  const parabolas = (x) => (x < 50 ? 30 + (x - 30) ** 2 / 20 : 70 - (x - 70) ** 2 / 20);
  expect(walls.length).toBeGreaterThan(20);
  for (const { a } of walls) expect(a.y).toBeCloseTo(parabolas(a.x), 3);
});

test.each([
  ['that touch', rect() + rect('', 20), [box(10, 10, 30, 20)]],
  ['that overlap and wind both ways', `${rect()}<path d="M15 10v10h15v-10z"/>`, [box(10, 10, 30, 20)]],
  ['with a hairline between', `${rect()}<rect x="20.01" y="10" width="9.99" height="10"/>`, [box(10, 10, 30, 20)]],
  ['that are apart', rect() + rect('', 20.5), [SQUARE, box(20.5, 10, 30.5, 20)]],
  ['with a hole', '<path fill-rule="evenodd" d="M5 5h20v20H5zM10 10h10v10H10z"/>', [box(5, 5, 25, 25), SQUARE]],
  ['with no hole', '<path d="M5 5h20v20H5zM10 10h10v10H10z"/>', [box(5, 5, 25, 25)]],
])('areas %s', async (_, inside, rings) => {
  expect(await trace(inside, 'fill:black')).toEqual(outlines(...rings));
});

test('a stroke is a wall along its middle: an open one stays open, and a shared one stays', async () => {
  const lines = '<g class="w" stroke="red"><polyline points="1,1 5,1 5,5"/><line x1="7" y1="1" x2="7" y2="5"/></g>';
  for (const name of ['stroke:red', 'class:w'])
    expect(await trace(lines, name)).toEqual(['1,1 5,1', '5,1 5,5', '7,1 7,5']);
  expect(await trace(`<g stroke="red">${rect()}${rect('', 20)}</g>`, 'stroke:red')).toContain('20,10 20,20');
  const clipped = `<clipPath id="c">${rect()}</clipPath><path d="M0 15H90" stroke="red" clip-path="url(#c)"/>`;
  const [{ a, b }] = (await load(clipped, 'stroke:red')).walls;
  expect(Math.abs(a.x - b.x)).toBeCloseTo(10, 3);
});

test('a hidden layer can be named, but not what is hidden inside a layer', async () => {
  const layer = `<g id="walls" style="display:none">${rect()}${rect('display="none"', 50)}</g>`;
  expect(await trace(layer, 'id:walls')).toEqual(outlines(SQUARE));
});

test('an SVG with a prefix on every tag is read', async () => {
  const text = '<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 50 50"><s:path d="M10 10h10v10H10"/></s:svg>';
  expect(spans((await loadLevel(file(text), { walls: 'black' })).walls)).toEqual(outlines(SQUARE));
});

test.each([
  [`<text fill="red">A</text>`, /1 element with no outline.*no walls/s],
  [rect('fill="red" mask="url(#m)"'), /1 shape without its mask/],
  [`${rect('fill="red"')}<use href="other.svg#a"/>`, /no shape in this file for 1 "use"/],
  [`<style>rect:first-child{fill:blue} @media print{}</style>${rect('fill="red"')}`, /1 CSS selector.*1 block of CSS/s],
])('what is not followed in %s is noted', async (inside, note) => {
  expect((await load(inside)).notes.join('\n')).toMatch(note);
});

const doubling = Array.from({ length: 40 }, (_, n) => `<g id="g${n + 1}"><use href="#g${n}"/><use href="#g${n}"/></g>`);

test('a drawing with too many shapes to trace opens as a picture, with no choices', async () => {
  const map = svg(`<defs><g id="g0"/>${doubling.join('')}</defs><use href="#g40"/>`);
  expect((await inspectLevel(map, { walls: [], choices: true })).choices).toEqual([]);
});

test.each([
  [svg('<path d="M1 1L5 x"/>'), 'bad-file', 'a.svg: Line 2, column 1: This shape cannot be read'],
  [svg('<path d="M1 1L1e30 5 5 5"/>'), 'bad-file', 'too far outside'],
  [svg(`<polygon points="${Array.from({ length: 4000 }, (_, n) => 50 + 50 * Math.sin(n * n))}"/>`), 'limit', '50,000'],
  [svg('<g>'), 'bad-file', 'not valid XML'],
  [svg('', 'width="100%" height="100%"'), 'bad-file', 'give it a viewBox'],
  [svg(`<defs><g id="g0"/>${doubling.join('')}</defs><use href="#g40"/>`), 'limit', '500,000'],
  [svg(`<path d="M0 0${'C9e5 0 0 9e5 0 0'.repeat(300)}"/>`), 'limit', '1,000,000'],
  [file(`<!DOCTYPE svg [<!ENTITY a "${'a'.repeat(1e5)}">]><svg>${'&a;'.repeat(200)}</svg>`), 'limit', 'entities'],
  [file('<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]><svg viewBox="0 0 1 1">&a;</svg>'), 'bad-file', '&a;'],
])('a fault is refused with its cause (%#)', async (map, code, message) => {
  expect(await refusal(loadLevel(map, { walls: 'fill:black' }))).toMatchObject({
    code,
    message: expect.stringContaining(message),
  });
});

test.each(Object.entries(SAVED_AS))('the walls are the same with %s', async (_, save) => {
  const text = `${fixture('hall.illustrator.svg')}`;
  const [saved, plain] = await Promise.all(
    [save(text), text].map((bytes) => loadLevel(file(bytes), { walls: '#271406' })),
  );
  expect(saved.walls).toEqual(plain.walls);
});

test.each(HALLS)('a mutated %s loads or is refused cleanly', (name) =>
  fuzz(`${fixture(name)}`, { runs: 150, options: { walls: 'id:Thick walls' } }),
);

test('the picture keeps what is inside the file, and no trace of a script or of what is outside', async () => {
  const textOf = async (map) => atob((await loadLevel(map, { walls: [], expect: 'vector' })).picture.url.split(',')[1]);
  const inert = await textOf(file(fixture('hostile.svg')));
  expect(inert).not.toMatch(/<script|javascript|onload|foreignObject|<set|@import|image-set|(url\(|href=)\W*http/);
  expect(inert).toContain(`fill="url('#g')"`);
  const pixels = `data:image/png;base64,${fixture('hall.png').toString('base64')}`;
  expect(await textOf(svg(`<image href="${pixels}"/>`))).toContain(pixels);
  // Undoing one escape must not spell another.
  expect(await textOf(svg(String.raw`<style>a{b:u\\72l(x);c:ur\6\63(x)}</style>`))).toContain(
    String.raw`u\\72l(x);c:ur\6 c(x)`,
  );
});
