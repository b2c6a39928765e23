import { parseXml } from '@rgrove/parse-xml';
import { VectorWorld, ViewReceiver, ViewSender, vectorToSvg } from 'fogline';
import { expect, test } from 'vitest';
import { glowsOf } from '../../../src/draw/vector/glows.js';
import { at, thrown } from '../../board/support.js';
import { DARK_TWINS, MOVES, SCOUT } from './twins.js';

const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
const having = (svg, key) => nodes(parseXml(svg)).flatMap(({ attributes }) => (attributes?.[key] ? attributes : []));
const PICTURE = { type: 'image/png', url: 'data:image/png;base64,AAAA' };
const LAMP = { id: 'lamp', x: 13, y: 6, radius: 6, colour: 'teal' };

/** The lamp is behind a wall with a gap in it. */
function slit(gap) {
  const walls = [
    { a: at(10, 0), b: at(10, 5) },
    { a: at(10, 5 + gap), b: at(10, 12) },
  ];
  return new VectorWorld({ width: 20, height: 12, walls, lights: [LAMP] }, { dark: true });
}

test('smooth light stays within about half a level of what the view says, however little of it is seen', () => {
  let tried = 0;
  for (let n = 0; n < 100; n++) {
    const world = slit([0.02, 0.3, 2][n % 3]);
    world.add({
      id: 'ash',
      owner: 'gold',
      x: 0.5 + ((n * 3.7) % 19),
      y: 0.5 + ((n * 2.3) % 11),
      facing: n,
      angle: n % 7,
    });
    const view = world.view('gold');
    const glows = glowsOf(view);
    const lowest = view.litAreas().filter(({ level }) => level === 1 / 8);
    expect(glows.flatMap(({ polygons }) => polygons)).toHaveLength(lowest.length);
    for (const { x, y, radius, polygons } of glows) {
      for (const corner of polygons.flat()) {
        const drawn = 1 - Math.hypot(corner.x - x, corner.y - y) / radius;
        expect(Math.abs(drawn + 1 / 16 - view.light(corner).level), `case ${n}`).toBeLessThan(0.6 / 8);
        tried++;
      }
    }
  }
  expect(tried).toBeGreaterThan(500);
});

test('a lamp that a whole party sees is drawn once, and two lamps twice', () => {
  const world = slit(1);
  for (const [n, place] of [at(15, 3), at(5, 5.5), at(9, 1), at(2, 11)].entries()) {
    world.add({ id: `scout-${n}`, owner: 'gold', ...place });
  }
  const [glow, ...others] = glowsOf(world.view('gold'));
  expect(glow).toMatchObject({ x: expect.closeTo(13, 1), y: expect.closeTo(6, 1), radius: expect.closeTo(6, 1) });
  expect([glow.polygons.length > 3, others]).toEqual([true, []]);
  world.setLight({ ...LAMP, id: 'other', x: 14 });
  expect(glowsOf(world.view('gold'))).toHaveLength(2);
});

test('dark twin worlds draw alike, on a client too, until the difference is seen', () => {
  const [left, right] = DARK_TWINS.map(({ level, entities }) => {
    const world = new VectorWorld(level, { dark: true });
    for (const entity of [...entities, { ...SCOUT, light: 2, darkvision: 3 }]) world.add(entity);
    const [sender, receiver] = [new ViewSender(world.view('gold')), new ViewReceiver()];
    return [...MOVES, at(15, 8)].map((to, index) => {
      world.move('ash', to);
      receiver.apply(sender.delta());
      const options = { lights: world.lights(), picture: index % 2 ? PICTURE : undefined };
      const svg = vectorToSvg(world.view('gold'), options);
      expect(vectorToSvg(receiver.view, options)).toBe(svg);
      return svg;
    });
  });
  expect(left.map((svg, index) => svg === right[index])).toEqual([true, true, true, true, false]);
  expect(left[0]).toContain('stop-color="blue"');
});

test('the overview shows the lamps that it is given, and one cone for each entity', () => {
  const world = slit(1);
  world.add({ id: 'ash', owner: 'gold', x: 5, y: 5.5, darkvision: 2 });
  const bare = vectorToSvg(world.overview(), { lights: world.lights() });
  const lit = vectorToSvg(world.overview(), { lights: [{ ...LAMP, polygon: world.sight({ ...LAMP, range: 6 }) }] });
  for (const svg of [bare, lit]) expect(having(svg, 'data-light')).toEqual([{ 'data-light': 'lamp', color: 'teal' }]);
  expect([bare, lit].map((svg) => having(svg, 'gradientUnits').length)).toEqual([0, 1]);
  expect([world.overview().sight().length, having(bare, 'data-cone').length]).toEqual([2, 1]);
  const refusal = (light) => thrown(() => vectorToSvg(world.overview(), { lights: [{ ...LAMP, ...light }] })).message;
  expect(refusal({ radius: -1 })).toMatch(/radius of the light "lamp"/);
  expect(refusal({ polygon: [{ x: 1 }] })).toMatch(/Light 1: a corner/);
});

test('pictures that differ only in the colour of their light share no ids', () => {
  const world = slit(1);
  world.add({ id: 'ash', owner: 'gold', x: 15, y: 5 });
  const ids = () => having(vectorToSvg(world.view('gold')), 'id').map(({ id }) => id);
  const before = ids();
  world.setLight({ ...LAMP, colour: '"><script/>' });
  expect(ids().filter((id) => before.includes(id))).toEqual([]);
  expect(new Set(before).size).toBe(before.length);
});
