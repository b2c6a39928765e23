import { stripVTControlCharacters } from 'node:util';
import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { createGrid, GridWorld, gridToSvg, gridToText, parseGrid } from 'fogline';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';

function standingIn(drawing, options = {}) {
  const world = new GridWorld(parseGrid(drawing), options);
  world.add({ id: 'hero', owner: 'ann', ...world.level.start });
  return { world, view: world.view('ann') };
}

const HALL = '#########\n#@....+.#\n#########';

test('text tells the three fog states apart without colour', () => {
  const { world, view } = standingIn(HALL, { sightRadius: 1 });
  world.move('hero', { x: 4, y: 1 });
  const box = { x: 0, y: 0, width: 9, height: 3 };
  expect(gridToText(view, { box, unseen: '?' }).split('\n')).toEqual(['%%%###???', '%,,.@.???', '%%%###???']);
});

test('by default a picture shows what is known, and the overview gives a drawn map back', () => {
  const { world, view } = standingIn(HALL, { sightRadius: 1 });
  expect(gridToText(view)).toBe('###\n#@.\n###');
  expect(gridToText(world.overview())).toBe(HALL.replace('@', '*'));
  expect(gridToText(world.view('nobody'))).toBe('');
  expect(parseXml(gridToSvg(world.view('nobody'))).root.attributes.viewBox).toBe('0 0 1 1');
});

test('a minimap in a corner is square, with the player in the middle', () => {
  const { view } = standingIn('@..\n...\n...');
  const lines = gridToText(view, { centre: { x: 0, y: 0 }, radius: 2, outside: '/' }).split('\n');
  expect(lines).toEqual(['/////', '/////', '//@..', '//...', '//...']);
  expect(gridToText(view, { centre: { x: 0, y: 0 } }).split('\n')).toHaveLength(17);
});

test('a ghost is in lower case, and colour changes no column', () => {
  const { world, view } = standingIn(HALL, { sightRadius: 1 });
  world.add({ id: 't', kind: 'tower', owner: 'bob', x: 2, y: 1, ghost: true });
  expect(gridToText(view)).toContain('@T');
  world.move('hero', { x: 4, y: 1 });
  expect(gridToText(view)).toContain('t.@');
  expect(stripVTControlCharacters(gridToText(view, { colour: true }))).toBe('######\n#.t.@.\n######');
});

test('columns line up with wide glyphs, which ASCII leaves out', () => {
  const { world, view } = standingIn(HALL);
  world.add({ id: 'd', kind: 'dragon', x: 3, y: 1 });
  const looks = { entities: { dragon: { glyph: '🐉' } }, tiles: { door: { glyph: '門' } } };
  const text = gridToText(view, { looks });
  expect(text).toMatch(/🐉.*門/);
  expect(text.split('\n').map((line) => stringWidth(line))).toEqual([14, 14, 14]);
  expect(gridToText(view, { looks, ascii: true })).toContain('#@.D..+');
});

test("users' text stays text", () => {
  const { world, view } = standingIn(HALL);
  const nasty = '"><script>\x1b[2J\0';
  world.add({ id: 'a', kind: nasty, owner: '__proto__', x: 2, y: 1 });
  world.add({ id: 'b', kind: 'constructor', x: 3, y: 1 });
  const looks = {
    entities: { [nasty]: { glyph: nasty, colour: nasty } },
    tiles: { wall: { icon: nasty } },
    owners: {},
  };
  const svg = gridToSvg(view, { looks, title: nasty });
  expect(svg).not.toContain('<script');
  expect(parseXml(svg).root.name).toBe('svg');
  expect(gridToText(view, { looks })).toContain('#@*C..+');
});

test('an SVG veils exactly the remembered cells, and follows the theme', () => {
  const { world, view } = standingIn('@.....', { sightRadius: 1 });
  world.move('hero', { x: 4, y: 0 });
  expect(gridToSvg(view)).toContain('class="remembered" d="M0 0h2v1H0z"');
  expect(gridToSvg(view, { theme: { paving: 'tan' } })).toContain('fill="tan"');
  expect(gridToSvg(view, { theme: 'light' })).not.toContain('#0e1218');
});

test('bad options are refused by name', () => {
  const { world, view } = standingIn(HALL);
  expect(() => gridToText(world)).toThrow(/must be a grid view/);
  expect(() => gridToText(view, { color: true })).toThrow(/"color"/);
  expect(() => gridToText(view, { radius: 2 })).toThrow(/centre/);
  expect(() => gridToSvg(view, { cellSize: 0 })).toThrow(/cellSize/);
  expect(() => gridToSvg(view, { looks: { tiles: { wall: { color: 'red' } } } })).toThrow(/"color"/);
  expect(() => gridToSvg(view, { box: { x: 0, y: 0, width: 1e6, height: 1e6 } })).toThrow(/limit/);
});

test('twins: what was never seen, or changed unseen, shows in no picture', () => {
  const SIDE = 12;
  const kinds = fc.constantFrom('floor', 'floor', 'floor', 'floor', 'wall', 'wall', 'door', 'open-door', 'water');
  const maps = fc.array(kinds, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE });
  const cells = fc.record({ x: fc.nat(SIDE - 1), y: fc.nat(SIDE - 1) });
  const everyCell = Array.from({ length: SIDE * SIDE }, (_, cell) => ({ x: cell % SIDE, y: Math.floor(cell / SIDE) }));
  const walk = (tile, steps) => {
    const world = new GridWorld(createGrid({ width: SIDE, height: SIDE, tile }), { sightRadius: 3 });
    world.add({ id: 'hero', owner: 'ann', ...steps[0] });
    for (const at of steps) world.move('hero', at);
    return world;
  };
  const fogs = (world) => everyCell.map((at) => world.view('ann').fog(at)).join();
  fc.assert(
    fc.property(maps, maps, fc.array(cells, { minLength: 1, maxLength: 3 }), (one, other, steps) => {
      const first = walk(({ x, y }) => one[y * SIDE + x], steps);
      const view = first.view('ann');
      const twin = walk((at) => (view.fog(at) === 'unseen' ? other : one)[at.y * SIDE + at.x], steps);
      twin.batch(() => {
        for (const at of everyCell.filter((at) => view.fog(at) !== 'visible')) {
          // A change to one cell of a door would change its other cells, which may be in sight.
          if (!twin.doorAt(at)) twin.setTile(at, other[at.y * SIDE + at.x]);
          twin.add({ id: `${at.x},${at.y}`, kind: 'spy', ...at });
        }
      });
      // An unseen wall can still cast a shadow.
      fc.pre(fogs(twin) === fogs(first));
      for (const draw of [gridToText, gridToSvg]) {
        expect(draw(twin.view('ann'))).toBe(draw(view));
        expect(draw(twin.view('ann'), { centre: steps[0] })).toBe(draw(view, { centre: steps[0] }));
      }
      expect(gridToText(twin.overview())).not.toBe(gridToText(first.overview()));
    }),
    { numRuns: 25 },
  );
});

test('in an SVG, rivals on one cell stand apart, and one player’s tokens do not', () => {
  const { world, view } = standingIn('@.');
  const places = () => new Set(gridToSvg(view).match(/translate\([^)]+\)/g));
  world.add({ id: 'squire', owner: 'ann', x: 0, y: 0 });
  expect([...places()]).toEqual(['translate(0 0)']);
  world.add({ id: 'rat', owner: 'bob', x: 0, y: 0 });
  expect(places().size).toBe(2);
});
