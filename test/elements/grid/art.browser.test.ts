import { expect, test } from 'vitest';
import { ORIENTATIONS, PICTURES, png, showcase } from '../../support/art.js';
import { openLab } from '../../support/browser.js';

/** The showcase, with a hero who sees two cells far. `unlike` gives the share of two pictures' bytes that differ. */
async function openArt(map) {
  const page = await openLab({ reducedMotion: 'reduce', viewport: { width: 480, height: 600 } });
  const pictures = Object.entries(PICTURES).map(([name, bytes]) => [name, [...bytes]]);
  await page.evaluate(
    async ([json, pictures]) => {
      const files = [
        new File([json], 'map.tmj'),
        ...pictures.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name)),
      ];
      window.level = await fogline.loadLevel(files, { art: true, walls: 'Walls' });
      window.world = new fogline.GridWorld(level, { sightRadius: 2 });
      window.home = { x: level.width >> 1, y: level.height >> 1 };
      world.add({ id: 'hero', owner: 'ann', ...home });
      document.querySelector('main').innerHTML = '<fog-map follow="hero"></fog-map><fog-minimap></fog-minimap>';
      [window.map, window.minimap] = document.querySelectorAll('main > *');
      map.view = minimap.view = world.view('ann');
      await map.updateComplete;
      map.tilesets = minimap.tilesets = level.tilesets;
      window.chosen = [];
      addEventListener('fog-select', ({ detail }) => chosen.push(detail.at));
      window.pixels = async (element) => {
        await element.updateComplete;
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const canvas = element.shadowRoot.querySelector('canvas');
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        context.drawImage(canvas, 0, 0);
        return context.getImageData(0, 0, canvas.width, canvas.height);
      };
      window.colourAt = async (element, { x, y }) => {
        const { data, width } = await pixels(element);
        const byte = 4 * (Math.floor(y) * width + Math.floor(x));
        return [...data.slice(byte, byte + 3)];
      };
      window.unlike = (a, b) =>
        a.data.filter((byte, index) => Math.abs(byte - b.data[index]) > 4).length / a.data.length;
      await pixels(map);
    },
    [JSON.stringify(map), pictures],
  );
  return page;
}

test.each(['oblong', 'staggered rows', 'flat hexes'])(
  '%s: clicks, steps and pixels are those of the editor',
  async (name) => {
    const page = await openArt(showcase(ORIENTATIONS[name]));
    const neighbours = await page.evaluate(() => world.neighbours(home, { directions: level.hex ? undefined : 4 }));
    const points = await page.evaluate((cells) => cells.map((at) => map.pointOf(at)), neighbours);
    // Each is clicked just beyond the side that it shares with the hero's cell.
    for (const { x, y } of points) await page.mouse.click(240 + 0.56 * (x - 240), 200 + 0.56 * (y - 200));
    await page.mouse.click(85 + ((points[0].x - 240) / 32) * 10, 485 + ((points[0].y - 200) / 32) * 10);
    expect(await page.evaluate(() => chosen)).toEqual([...neighbours, neighbours[0]]);

    const { stale, unlikeSvg } = await page.evaluate(async () => {
      map.remove();
      const other = Object.assign(document.createElement('fog-map'), {
        view: world.view('ann'),
        tilesets: level.tilesets,
      });
      document.querySelector('main').prepend(other);
      await pixels(other);
      for (const change of [
        () => world.move('hero', { x: home.x + 1, y: home.y + 1 }),
        () => world.setTile({ x: home.x + 2, y: home.y + 1 }, 'water'),
        () => world.move('hero', { x: home.x - 2, y: home.y }),
        () => world.forget('ann', { ...home, width: 2, height: 2 }),
      ]) {
        change();
        await pixels(other);
      }
      const stepwise = await pixels(other);
      other.looks = {};
      const stale = unlike(stepwise, await pixels(other));

      // The SVG is tested against Tiled, and the canvas against the SVG.
      const view = new fogline.GridWorld(level).overview();
      const svg = fogline.gridToSvg(view, { tilesets: level.tilesets });
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      const { width, height } = image;
      const cell = level.isometric ?? level.tileSize;
      other.style.cssText = `width: ${width + 16}px; height: ${height + 16}px`;
      await pixels(other);
      Object.assign(other, { view, cellSize: Math.min(cell.width, cell.height) });
      const [ours, theirs] = [0, 1].map(() => new OffscreenCanvas(width, height).getContext('2d'));
      ours.putImageData(await pixels(other), -8, -8);
      theirs.drawImage(image, 0, 0);
      return { stale, unlikeSvg: unlike(...[ours, theirs].map((each) => each.getImageData(0, 0, width, height))) };
    });
    expect(stale).toBe(0);
    expect(unlikeSvg).toBeLessThan(0.001);
  },
);

test('a tall tile is hidden over an unseen cell, and the minimap has the colours of the art', async () => {
  const layer = (name, data) => ({ type: 'tilelayer', name, width: 12, height: 10, data });
  const layers = [layer('Trees', Array(120).fill(7)), layer('Walls', [1, ...Array(119).fill(0)])];
  const page = await openArt({ ...showcase(ORIENTATIONS.orthogonal), layers });
  const [unseen, seen, small] = await page.evaluate(async () => {
    const colours = [];
    for (const up of [3, 1]) colours.push(await colourAt(map, map.pointOf({ x: home.x, y: home.y - up })));
    return [...colours, await colourAt(minimap, { x: 85, y: 75 })];
  });
  expect(unseen).toEqual([0x0e, 0x12, 0x18]);
  // All of that picture has this much blue.
  expect([seen[2], Math.abs(small[2] - 140) <= 3]).toEqual([140, true]);
});

test('on diamonds an arrow moves the cursor its way on the screen, and Shift aslant', async () => {
  const page = await openArt(showcase(ORIENTATIONS.isometric));
  await page.evaluate(() => map.focus());
  const keys = 'ArrowUp ArrowRight ArrowDown ArrowLeft Shift+ArrowUp Shift+ArrowDown Numpad7'.split(' ');
  for (const key of keys) for (const each of [key, 'Enter']) await page.keyboard.press(each);
  const points = await page.evaluate(() => [home, ...chosen].map((at) => map.pointOf(at)));
  const ways = points.slice(1).map(({ x, y }, index) => `${x - points[index].x},${y - points[index].y}`);
  expect(ways).toEqual(['0,-32', '64,0', '0,32', '-64,0', '32,-16', '-32,16', '-32,-16']);
});

test('ground with no tiles has one colour on the map and on the minimap', async () => {
  const layers = [{ type: 'tilelayer', name: 'Walls', width: 12, height: 10, data: [1, ...Array(119).fill(0)] }];
  const page = await openArt({ ...showcase(ORIENTATIONS.orthogonal), layers });
  const [large, small] = await page.evaluate(async () => [
    await colourAt(map, map.pointOf({ x: home.x, y: home.y - 1 })),
    await colourAt(minimap, { x: 85, y: 75 }),
  ]);
  expect(small).toEqual(large);
});

test("an SVG's fog is smooth inside what is known, in any colour, and its tiles leave no gaps at any size", async () => {
  const layer = (name, data) => ({ type: 'tilelayer', name, width: 12, height: 10, data });
  const layers = [layer('Ground', Array(120).fill(1)), layer('Walls', [1, ...Array(119).fill(0)])];
  const page = await openArt({ ...showcase(ORIENTATIONS.orthogonal), layers });
  const white = `data:image/png;base64,${png(54, 36, () => [255, 255, 255]).toString('base64')}`;
  const found = await page.evaluate(async (url) => {
    const tilesets = level.tilesets.map((tileset) => ({ ...tileset, url }));
    const theme = { ground: 'var(--none, black)', gloom: 'var(--none, black)' };
    /** Gives the red at a place, which is measured in cells. */
    async function draw(view, options) {
      const svg = fogline.gridToSvg(view, { theme, box: { x: 0, y: 0, width: 12, height: 10 }, ...options });
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data, width } = context.getImageData(0, 0, image.width, image.height);
      return (x, y) => data[4 * (Math.floor(y * options.cellSize) * width + Math.floor(x * options.cellSize))];
    }
    const view = world.view('ann');
    const fogs = [];
    for (const options of [{ tilesets }, { tilesets, edges: 'hard' }, { edges: 'smooth' }, {}]) {
      const redAt = await draw(view, { cellSize: 32, ...options });
      // The outer corner of a cell in sight, the never-seen cell beside it, and a cell well inside.
      fogs.push([redAt(5.1, 3.1), redAt(4.98, 3.5), redAt(5.5, 5.5)].map((red) => red > 20));
    }
    const darkest = [];
    for (const cellSize of [7.3, 21, 37.7]) {
      const redAt = await draw(new fogline.GridWorld(level).overview(), { tilesets, cellSize });
      darkest.push(Math.min(...Array.from({ length: 500 }, (_, step) => redAt(1 + step / 60, 1 + step / 70))));
    }
    return { fogs, darkest };
  }, white);
  const [smooth, hard] = [false, true].map((hasCorner) => [hasCorner, false, true]);
  expect(found).toEqual({ fogs: [smooth, hard, smooth, hard], darkest: [255, 255, 255] });
});
