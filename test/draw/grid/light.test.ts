import { stripVTControlCharacters } from 'node:util';
import { inflateSync } from 'node:zlib';
import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { FogOverlay, FogSprites, GridPixels, gridToSvg, gridToText, ViewReceiver, ViewSender } from 'fogline';
import { describe, expect, test } from 'vitest';
import { parseColour } from '../../../src/draw/colour.js';
import { cellsOf, game } from '../../grid/pictures.js';
import { newWorld, randomLevel, randomMoves } from '../../grid/play.js';
import { expectTwinsAlike } from '../../grid/twins.js';

const ROOMS = `
  ###############
  #........#....#
  #........#....#
  #.@......#....#
  #........#....#
  #........#....#
  ###############`;

/** The hero has a torch. Behind the wall, an elf sees by darkvision alone. */
function torchlit(torch = {}) {
  const { world, view } = game(ROOMS, { dark: true });
  world.update('hero', { light: 4, ...torch });
  world.move('hero', { x: 7, y: 3 });
  world.add({ id: 'elf', owner: 'me', x: 11, y: 3, darkvision: 2 });
  return { world, view };
}

/** The RGBA of a pixel of a picture that has 8 pixels to a cell. */
const pixel = ({ data, width }, x, y) => [...data.slice(4 * (y * width + x), 4 * (y * width + x + 1))];
const middle = (picture, x, y) => pixel(picture, 8 * x + 4, 8 * y + 4);
const pixelsOf = (picture, { x, y }) =>
  cellsOf({ width: 8, height: 8 }).map((at) => pixel(picture, 8 * x + at.x, 8 * y + at.y));
/** A pixel of a veil as it looks over mid-grey. */
const overGrey = ([red, green, blue, alpha]) => [red, green, blue].map((part) => 128 + ((part - 128) * alpha) / 255);
const brightness = (rgba) => overGrey(rgba).reduce((sum, part) => sum + part) / 3;

describe('an overlay in the dark', () => {
  test('is warm at the torch, fades with distance, and keeps darkvision clearer than memory', () => {
    const overlay = new FogOverlay(torchlit().view);
    const [red, , blue] = overGrey(middle(overlay, 7, 3));
    expect(red - blue).toBeGreaterThan(40);
    const steps = [7, 5, 4, 12, 1].map((x) => brightness(middle(overlay, x, 3)));
    for (let index = 1; index < steps.length; index++) expect(steps[index]).toBeLessThan(steps[index - 1] - 8);
  });

  test('has no steps on the floor', () => {
    const overlay = new FogOverlay(torchlit().view);
    const row = Array.from({ length: 40 }, (_, x) => brightness(pixel(overlay, 32 + x, 28)));
    expect(Math.max(...row) - Math.min(...row)).toBeGreaterThan(40);
    for (let x = 1; x < row.length; x++) expect(Math.abs(row[x] - row[x - 1])).toBeLessThan(4);
  });

  test('lets no light through a wall, nor between two that touch at a corner', () => {
    const [red, blue] = ['red', 'blue'].map((lightColour) => new FogOverlay(torchlit({ lightColour }).view));
    expect(middle(red, 9, 3)).not.toEqual(middle(blue, 9, 3));
    expect(pixelsOf(red, { x: 10, y: 3 })).toEqual(pixelsOf(blue, { x: 10, y: 3 }));

    const { world, view } = game('@#\n#.', { dark: true });
    world.update('hero', { light: 0 });
    world.add({ id: 'elf', owner: 'me', x: 1, y: 1, darkvision: 1 });
    expect(new Set(pixelsOf(new FogOverlay(view), { x: 1, y: 1 }).map(String))).toEqual(new Set(['14,18,24,140']));
  });

  test('takes its covers from the options, and white light is clear', () => {
    const { view } = torchlit({ lightColour: 'white' });
    const overlay = new FogOverlay(view, { resolution: 1, memory: 1, darkness: 0.2 });
    expect([7, 12, 1].map((x) => pixel(overlay, x, 3)[3])).toEqual([0, 51, 255]);
    expect(pixel(new FogOverlay(view, { resolution: 1, memory: 0.3 }), 12, 3)[3]).toBeLessThan(0.25 * 255);
    expect(pixel(new FogOverlay(torchlit().view, { resolution: 1, glow: 0 }), 7, 3)[3]).toBe(0);
    expect(() => new FogOverlay(view, { glow: 2 })).toThrow(/glow must be a number from 0 to 1/);
    expect(() => new FogOverlay(view, { darkness: '1' })).toThrow(/darkness/);
  });

  test('repaints only the cells whose light changes, and the walls beside them', () => {
    const { world, view } = torchlit({ light: 1 });
    const boxes = [];
    new FogOverlay(view, { resolution: 1 }).subscribe((box) => boxes.push(box));
    world.update('hero', { lightColour: 'red' });
    expect(boxes).toEqual([{ x: 6, y: 1, width: 4, height: 5 }]);
  });

  test('shows a lone cell in sight as a round spot, and in the colour that the game chose around it', () => {
    const { world, view } = torchlit();
    world.update('hero', { light: 0 });
    world.add({ id: 'candle', x: 4, y: 3, light: 0, lightColour: 'white' });
    const overlay = new FogOverlay(view, { resolution: 16, colour: '#102030' });
    const cover = (x, y) => pixel(overlay, 16 * 4 + x, 16 * 3 + y)[3];
    expect(cover(8, 8)).toBeLessThan(cover(0, 8) / 8);
    // These are 4.5, 5 and 5.5 pixels from the middle. In an X, the one on the diagonal would be the clearest.
    expect(cover(4, 4)).toBeGreaterThan(cover(3, 8));
    expect(cover(4, 4)).toBeLessThan(cover(2, 8));
    expect(pixel(overlay, 16 * 2 + 8, 16 * 3 + 8).slice(0, 3)).toEqual([16, 32, 48]);
  });

  test('equals a new one after any play, on a received view too, and shows nothing of light out of sight', () => {
    for (const seed of fc.sample(fc.nat(), 4)) {
      const world = newWorld(randomLevel(seed));
      const view = world.view('me');
      const [sender, receiver] = [new ViewSender(view), new ViewReceiver()];
      receiver.apply(sender.snapshot());
      const overlays = [view, receiver.view].map((each) => new FogOverlay(each, { resolution: 4 }));
      const switches = [() => world.configure({ dark: !view.dark }), () => world.forget('me'), () => world.restart()];
      for (const [turn, move] of randomMoves(seed, 24).entries()) {
        move(world);
        if (turn % 6 === 5) switches[((turn - 5) / 6) % 3]();
        const packet = turn % 5 ? sender.delta() : sender.snapshot();
        if (packet) receiver.apply(packet);
        const fresh = new FogOverlay(view, { resolution: 4 });
        fresh.destroy();
        const isFresh = overlays.map(({ data }) => Buffer.from(data).equals(Buffer.from(fresh.data)));
        expect(isFresh, `seed ${seed}, turn ${turn}`).toEqual([true, true]);
        const leaks = cellsOf(fresh).filter(({ x, y }) => {
          const least = { unseen: 255, remembered: 153 }[view.fog({ x: x >> 2, y: y >> 2 })];
          const byte = 4 * (y * fresh.width + x);
          return least && (fresh.data[byte + 3] < least || fresh.data[byte] !== 14);
        });
        expect(leaks).toEqual([]);
      }
    }
  });
});

describe('text in the dark', () => {
  const inksAt = (view, x, y) =>
    /\[([\d;]+)m/.exec(gridToText(view, { colour: true, box: { x, y, width: 1, height: 1 } }))?.[1];

  test('is tinted and dimmed in colour, and has the same signs without', () => {
    const { view } = torchlit();
    expect([6, 4, 12, 1].map((x) => inksAt(view, x, 3))).toEqual(['1;38;5;172', '38;5;130', '38;5;103', '2;90']);
    expect(inksAt(torchlit({ lightColour: 'hsl(120 100% 25%)' }).view, 6, 3)).toBe('1;38;5;40');
    expect(gridToText(view).split('\n')[3]).toBe('%,,....@.#.@..');
    expect(stripVTControlCharacters(gridToText(view, { colour: true })).split('\n')[3]).toBe('#......@.#.@..');
  });

  test('leaves ground that has a colour its own', () => {
    const { world, view } = torchlit();
    for (const x of [6, 3]) world.setTile({ x, y: 3 }, 'open-door');
    expect([6, 3].map((x) => inksAt(view, x, 3))).toEqual(['1;33', '2;33']);
  });
});

describe('an SVG in the dark', () => {
  /** The picture that fills the path of this class. */
  function layerOf(svg, name) {
    const id = new RegExp(`class="${name}" d="[^"]*" fill="url\\(#(.*?)\\)`).exec(svg)[1];
    const [, left, top, base64] = new RegExp(`id="${id}" x="(.*?)" y="(.*?)".*?base64,(.*?)"`).exec(svg);
    return pictureIn(base64, left, top);
  }

  function pictureIn(base64, left, top) {
    const png = Buffer.from(base64, 'base64');
    const [width, rows] = [png.readUint32BE(16), inflateSync(png.subarray(41, -16))];
    const data = rows.filter((_, index) => index % (4 * width + 1) > 0);
    for (let byte = 4 * width; byte < data.length; byte++) data[byte] += data[byte - 4 * width];
    return (x, y) => middle({ data, width }, x - Number(left), y - Number(top));
  }

  test('lays the light on exactly the cells in sight', () => {
    const { view } = torchlit({ lightColour: '#00f' });
    const svg = gridToSvg(view, { box: { x: 0, y: 3, width: 15, height: 1 } });
    for (const name of ['glow', 'shade']) expect(svg).toContain(`class="${name}" d="M3 3h11v1H3z"`);
    const [glow, shade] = ['glow', 'shade'].map((name) => layerOf(svg, name));
    expect(glow(7, 3)[2]).toBe(255);
    expect(glow(7, 3)[3]).toBeGreaterThan(glow(5, 3)[3] + 30);
    expect([glow(10, 3)[3], shade(10, 3)]).toEqual([0, [14, 24, 51, 140]]);
  });

  test('leaves to the page the colours that only the page knows', () => {
    const theme = { ground: 'var(--ground)', night: 'var(--night)', torch: 'var(--torch)' };
    const svg = gridToSvg(torchlit().view, { theme });
    const shade = svg.slice(svg.indexOf('class="shade"'));
    const covers = [...shade.matchAll(/<image x="(.*?)" y="(.*?)".*?base64,(.*?)".*?fill="(.*?)"/g)].map(
      ([, left, top, base64, colour]) => {
        const at = pictureIn(base64, left, top);
        return [colour, at(7, 3)[3] > 20, at(11, 3)[3] > 100];
      },
    );
    expect(covers).toEqual([
      ['var(--torch)', true, false],
      ['var(--night)', false, true],
      ['var(--ground)', false, false],
    ]);
  });

  test("follows the theme's night and torch, and is as by day once the world is no longer dark", () => {
    const { world, view } = torchlit();
    const svg = gridToSvg(view, { theme: { night: 'navy', torch: 'lime' } });
    expect(layerOf(svg, 'shade')(11, 3)).toEqual([0, 0, 128, 140]);
    expect(layerOf(svg, 'glow')(5, 3)[1]).toBe(255);
    world.configure({ dark: false });
    expect(gridToSvg(view)).not.toContain('<image');
  });
});

test('a light whose colour cannot be read is a torch, and none of its text is written', () => {
  const [odd, usual] = [torchlit({ lightColour: '"><script>\x1b[2J' }).view, torchlit().view];
  expect(gridToSvg(odd)).toBe(gridToSvg(usual));
  expect(parseXml(gridToSvg(odd)).root.name).toBe('svg');
  expect(gridToText(odd, { colour: true })).toBe(gridToText(usual, { colour: true }));
});

test.each([
  [
    [255, 136, 0],
    ['#f80', '#F80c', ' #ff8800 ', '#ff880080', 'rgb(255, 136, 0)', 'rgba(300 136 -2 / 50%)'],
  ],
  [
    [0, 128, 128],
    ['Teal', 'rgb(0% 50.2% 50.2%)', 'hsl(180, 100%, 25%)', 'hsl(-180deg 100% 25.1%)', 'hsl(.5turn 100 25)'],
  ],
  [undefined, ['', '#ff888', 'constructor', 'rgb(1, 2)', 'rgb(a b c)', 'var(--x)']],
])('colours are read as %j', (rgb, colours) => {
  expect(colours.map(parseColour)).toEqual(colours.map(() => rgb));
});

test('a sprite is tinted by the light on it, and by daylight not at all', () => {
  const { world, view } = torchlit({ lightColour: 'red' });
  const sprites = new FogSprites(view, new GridPixels({ width: 15, height: 7, tileSize: { width: 1, height: 1 } }));
  const tints = () => [7, 12, 1].map((x) => sprites.tintAt({ x, y: 3 }).toString(16));
  expect(tints()).toEqual(['ff9999', '737373', '737373']);
  world.configure({ dark: false });
  expect(tints()).toEqual(['ffffff', 'ffffff', 'ffffff']);
});

test('twins: unseen lamps, hidden entities and unseen data show in no text, SVG, overlay or sprite', () => {
  const looks = { data: ({ health }) => ({ glyph: `${health % 10}`, colour: `hsl(${40 * health} 50% 50%)` }) };
  let darkTurns = 0;
  expectTwinsAlike((view) => {
    const overlay = new FogOverlay(view, { resolution: 4 });
    const sprites = new FogSprites(view, new GridPixels({ ...overlay, tileSize: { width: 1, height: 1 } }));
    // The twin has a hidden thief for each turn.
    const thieves = Array.from({ length: 26 }, () => ({ x: 29, y: 3, visible: true }));
    for (const [turn, thief] of thieves.entries()) sprites.hide(thief, { entity: `thief ${turn}` });
    view.subscribe(() => (darkTurns += Number(view.dark)));
    return () => [
      gridToText(view, { looks }),
      gridToText(view, { looks, colour: true }),
      gridToSvg(view, { looks, cellSize: 6, centre: { x: 30, y: 4 }, radius: 4 }),
      Buffer.from(overlay.data).toString('base64'),
      thieves.map(({ visible }) => visible),
    ];
  }, 6);
  expect(darkTurns).toBeGreaterThan(10);
});
