import { FogSprites, GridPixels, gridToSvg, gridToText } from 'fogline';
import { describe, expect, test, vi } from 'vitest';
import { game } from '../../grid/pictures.js';

const TELEPATHY = { senses: [{ tag: 'mind', radius: 9, throughWalls: true }] };
const namesIn = (svg) => [...svg.matchAll(/<g [^>]*><title>(.*?)</g)].map(([, name]) => name);

describe('a large entity', () => {
  test('fills its cells, also in a picture that leaves out its corner', () => {
    const { world, view } = game('@....\n.....\n.....');
    world.add({ id: 'ogre', kind: 'ogre', owner: 'bob', x: 2, y: 1, size: { width: 2, height: 2 } });
    expect(gridToText(view)).toBe('@....\n..OO.\n..OO.');
    const box = { x: 3, y: 2, width: 2, height: 1 };
    expect(gridToText(view, { box })).toBe('O.');
    expect(gridToSvg(view, { box })).toContain('translate(2 1) scale(0.08333)');
    expect(namesIn(gridToSvg(view, { box: { ...box, x: 4 } }))).toEqual([]);
  });

  test('is drawn out along its longer side, and lies below a small one of its layer', () => {
    const { world, view } = game('@....');
    world.add({ id: 'worm', kind: 'worm', owner: 'bob', x: 1, y: 0, size: { width: 3, height: 1 } });
    world.add({ id: 'imp', kind: 'imp', owner: 'cat', x: 1, y: 0 });
    expect(gridToText(view)).toBe('@IWW.');
    expect(gridToSvg(view)).toMatch(/translate\(2 0\) scale\(0.04167\)"><title>worm.*\n.*\n<path d="M-12 2.5h48a/);
  });
});

test('layers decide what is on top, whatever the ids, and a ghost hides nothing', () => {
  const { world, view } = game('@...');
  const add = (id, x, more = {}) => world.add({ id, kind: id, x, y: 0, ...more });
  add('bat', 1, { layer: 1 });
  add('sword', 1);
  add('goblin', 2, { owner: 'bob' });
  add('potion', 2);
  add('cloud', 0, { layer: 2 });
  add('thief', 3, { layer: 5, lastSeen: true });
  add('key', 3);
  expect(gridToText(view)).toBe('CBGT');
  world.update('thief', { hidden: true });
  expect(gridToText(view)).toBe('CBGK');
  expect(namesIn(gridToSvg(view))).toEqual(['thief', 'key', 'potion', 'sword', 'bat', 'goblin', 'hero', 'cloud']);
  world.remove('key');
  expect(gridToText(view)).toBe('CBGt');
  expect(gridToSvg(view)).toMatch(/opacity="0.65"><title>thief.*\n.*\n.*stroke-dasharray/);
});

test('a sensed entity is in the picture, and the ground under it is not', () => {
  const pictures = ['@#...', '@#^"^'].map((drawing) => {
    const { world, view } = game(drawing);
    world.update('hero', TELEPATHY);
    world.add({ id: 'mage', kind: 'mage', x: 4, y: 0, tags: ['mind'] });
    return [gridToText(view, { unseen: '?' }), gridToSvg(view)];
  });
  expect(pictures[0][0]).toBe('@#??M');
  expect(pictures[0][1]).toContain('viewBox="0 0 5 1"');
  expect(namesIn(pictures[0][1])).toContain('mage');
  expect(pictures[1]).toEqual(pictures[0]);
});

describe("a cell's data", () => {
  function stained() {
    const { world, view } = game('@.....', { sightRadius: 1 });
    world.setData({ x: 1, y: 0 }, { sign: '1' });
    return { world, view };
  }

  test('gives it a look, as last seen, over that of its kind', () => {
    const { world, view } = stained();
    const data = vi.fn(({ sign }) => ({ glyph: sign, colour: undefined }));
    const looks = { data, tiles: { floor: { colour: 'tan' } } };
    world.move('hero', { x: 4, y: 0 });
    world.setData({ x: 1, y: 0 }, { sign: '2' });
    expect(gridToText(view, { looks })).toBe(',1 .@.');
    expect(data.mock.calls).toEqual([[{ sign: '1' }, 'floor', { x: 1, y: 0 }]]);
    expect(gridToSvg(view, { looks })).toMatch(/fill="tan"\/>\n<text[^>]*>1</);
  });

  test('keeps the columns in line with a wide glyph', () => {
    expect(gridToText(stained().view, { looks: { data: () => ({ glyph: '血' }) } })).toBe('@ 血');
  });

  test('is refused by place if its look is bad', () => {
    const { view } = stained();
    expect(() => gridToSvg(view, { looks: { data: () => ({ colour: 3 }) } })).toThrow(/colour of the cell 1, 0/);
    expect(() => gridToText(view, { looks: { data: {} } })).toThrow(/looks.data must be a function/);
  });
});

describe('the sprite of an entity', () => {
  function scene() {
    const { world, view } = game('@..#..');
    const sprites = new FogSprites(view, new GridPixels({ width: 6, height: 1, tileSize: { width: 1, height: 1 } }));
    return { world, sprites };
  }

  test('is hidden in plain sight while the entity is, and shows through a wall while it is sensed', () => {
    const { world, sprites } = scene();
    const [thief, mage] = [2, 5].map((x) => ({ x, y: 0, visible: true }));
    world.add({ id: 'thief', x: 2, y: 0, hidden: true });
    world.add({ id: 'mage', x: 5, y: 0, tags: ['mind'] });
    sprites.hide(thief, { entity: 'thief' });
    sprites.hide(mage, { entity: 'mage' });
    expect([thief.visible, mage.visible]).toEqual([false, false]);
    world.update('thief', { hidden: false });
    world.update('hero', TELEPATHY);
    expect([thief.visible, mage.visible]).toEqual([true, true]);
    expect(() => sprites.hide(thief, { entity: 3 })).toThrow(/The entity/);
  });

  test('leaves a still for as long as the entity has a ghost', () => {
    const { world, sprites } = scene();
    const [thief, still] = [
      { x: 2, y: 0, visible: true },
      { x: 2, y: 0, destroy: vi.fn() },
    ];
    const copy = vi.fn(() => still);
    world.add({ id: 'thief', x: 2, y: 0, lastSeen: true });
    sprites.freeze(thief, { entity: 'thief', copy });
    world.move('thief', { x: 5, y: 0 });
    thief.x = 5;
    sprites.update();
    expect([thief.visible, still.x, copy.mock.calls.length, still.destroy.mock.calls.length]).toEqual([false, 2, 1, 0]);
    world.forget('me');
    expect(still.destroy).toHaveBeenCalledOnce();
  });
});
