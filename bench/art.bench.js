import { goal, median, table } from './measure.js';
import { withPage } from './page.js';

const SIDES = [64, 512];

export default async function art() {
  await withPage(async (page) => {
    const rows = [];
    for (const orientation of ['orthogonal', 'isometric']) {
      const [small, large] = await page.evaluate(walk, { orientation, sides: SIDES });
      const [smallMs, largeMs] = [small, large].map(({ times }) => median(times));
      rows.push({
        map: orientation,
        '64 × 64, ms': smallMs,
        '512 × 512, ms': largeMs,
        ratio: largeMs / smallMs,
        'tiles drawn, 64': small.tiles,
        'tiles drawn, 512': large.tiles,
      });
    }
    table('A step and its frame in <fog-map> and <fog-minimap>, with art, on a map that is all known', rows);
    goal('512 × 512 against 64 × 64, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 1.5 });
  });
}

/** Runs in the page. A hero paces in the middle of each map, and the maps take turns. */
async function walk({ orientation, sides }) {
  const { GridWorld, loadLevel } = await import('/fogline.js');
  const picture = new OffscreenCanvas(256, 256);
  const pen = picture.getContext('2d');
  for (let block = 0; block < 1024; block++) {
    pen.fillStyle = `hsl(${block * 37} 40% 50%)`;
    pen.fillRect((block % 32) * 8, (block >> 5) * 8, 8, 8);
  }
  const png = new File([await picture.convertToBlob()], 'tiles.png');

  async function gameOf(side) {
    const layer = (name, gidAt) => {
      // Counted from the middle, so that both heroes have the same surroundings.
      const data = Array.from({ length: side ** 2 }, (_, cell) =>
        gidAt((cell % side) + 256 - side / 2, Math.floor(cell / side) + 256 - side / 2),
      );
      return { type: 'tilelayer', name, width: side, height: side, data };
    };
    const tilewidth = orientation === 'isometric' ? 32 : 16;
    const json = JSON.stringify({
      ...{ type: 'map', orientation, width: side, height: side, tilewidth, tileheight: 16 },
      tilesets: [{ firstgid: 1, image: 'tiles.png', tilewidth, tileheight: tilewidth }],
      layers: [
        layer('Ground', (x, y) => 1 + ((x * 7 + y * 13) % 48)),
        layer('Walls', (x, y) => (y !== 256 && (x * 5 + y * 3) % 17 === 0 ? 50 : 0)),
      ],
    });
    const level = await loadLevel([new File([json], 'map.tmj'), png], { art: true });
    const world = new GridWorld(level, { sightRadius: 8 });
    const home = { x: side / 2, y: side / 2 };
    world.add({ id: 'hero', owner: 'ann', ...home });
    world.reveal('ann', home, Infinity);
    const shown = { view: world.view('ann'), tilesets: level.tilesets, follow: 'hero' };
    const elements = ['fog-map', 'fog-minimap'].map((name) => Object.assign(document.createElement(name), shown));
    document.body.append(...elements);
    await Promise.all(elements.map((element) => element.updateComplete));
    return { world, home, elements, times: [], tiles: 0 };
  }

  document.body.replaceChildren();
  const games = [];
  for (const side of sides) games.push(await gameOf(side));
  let tiles = 0;
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...rest) {
    if (source instanceof HTMLImageElement) tiles++;
    drawImage.call(this, source, ...rest);
  };
  for (let step = -8; step < 16; step++) {
    for (const game of games) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      tiles = 0;
      game.world.move('hero', { ...game.home, x: game.home.x + Math.abs(((step + 8) % 8) - 3) });
      for (const element of game.elements) {
        element.paintNow();
        // A canvas puts off its work until its pixels are needed.
        pen.drawImage(element.shadowRoot.querySelector('canvas'), 0, 0);
        pen.getImageData(0, 0, 1, 1);
      }
      if (step < 0) continue;
      game.times.push(performance.now() - start);
      game.tiles += tiles / 16;
    }
  }
  CanvasRenderingContext2D.prototype.drawImage = drawImage;
  return games.map(({ times, tiles }) => ({ times, tiles }));
}
