// The engines themselves, in a page that holds nothing but them and the library.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { tokensOf } from '../docs/pages.js';
import { newPage, pixelAt } from '../support/browser.js';

/** A page in which `import('sample')` gives the sample of a page of the manual. */
async function open(manual, engine) {
  const { text } = tokensOf(manual, 'code').find(({ lang }) => lang === 'ts browser');
  const { outputText } = ts.transpileModule(text, { compilerOptions: { module: 'esnext', target: 'es2022' } });
  const library = ['fogline', 'fogline/elements', 'fogline/formats'].map((name) => [name, '/dist/fogline.min.js']);
  const imports = { ...Object.fromEntries(library), ...engine, sample: '/sample.js' };
  const head = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`;
  const own = {
    '/page.html': `${head}<body style="margin: 0"><fog-minimap hidden></fog-minimap>`,
    '/sample.js': outputText,
  };
  own['/maps/dungeon.tmj'] = readFileSync('examples/keep/keep.tmj', 'utf8');
  const page = await newPage({ viewport: { width: 400, height: 200 }, reducedMotion: 'reduce' });
  await page.route('http://localhost/**', (route) => {
    const path = new URL(route.request().url()).pathname;
    const contentType = path.endsWith('.html') ? 'text/html' : 'text/javascript';
    return route.fulfill({ contentType, body: own[path] ?? readFileSync(`.${path}`) });
  });
  await page.goto('http://localhost/page.html');
  // As text, since the test runner would rewrite an `import` in a function.
  const names = { F: 'fogline', engine: Object.keys(engine)[0], sample: 'sample' };
  for (const [name, module] of Object.entries(names)) {
    await page.evaluate(`import('${module}').then((module) => { window.${name} = module; })`);
  }
  return page;
}

async function openPhaser(name) {
  const page = await open('docs/phaser.md', { phaser: `/node_modules/${name}/dist/phaser.esm.min.js` });
  await page.evaluate(async () => {
    window.scene = await new Promise((resolve) => {
      const scene = {
        create: function () {
          resolve(this);
        },
      };
      new engine.Game({
        width: 400,
        height: 200,
        scene,
        backgroundColor: '#00ff00',
        audio: { noAudio: true },
        banner: false,
      });
    });
  });
  return page;
}

test.each([
  ['phaser', '4'],
  ['phaser3', '3'],
])("the manual's lines work in %s, and a still keeps its tints", async (name, major) => {
  const page = await openPhaser(name);
  const door = { x: 200, y: 100 };
  const shown = await page.evaluate(async () => {
    const [hero, door, guard] = [360, 408, 1100].map((x) => scene.add.sprite(x, 360, '__WHITE').setDisplaySize(30, 30));
    if (door.setTintMode) door.setTint(0xff0000).setTint2(0x0000ff).setTintMode(engine.TintModes.FILL);
    else door.setTintFill(0xff0000);
    scene.cameras.main.centerOn(door.x, door.y);
    Object.assign(window, { hero, door, world: await sample.addFog(scene, hero, [guard], [door]) });
    return [engine.VERSION[0], door.visible, guard.visible];
  });
  expect(shown).toEqual([major, true, false]);
  expect(await pixelAt(page, door)).toEqual([255, 0, 0]);

  const [was, is] = await page.evaluate(() => {
    const tints = (sprite) => [sprite.tintMode, sprite.tintFill, sprite.tintBottomRight, sprite.tint2TopLeft];
    const was = tints(door);
    world.move('hero', { x: 24, y: 2 });
    hero.setPosition(24.5 * 48, 2.5 * 48);
    door.clearTint();
    return [was, tints(scene.children.list[scene.children.getIndex(door) - 1])];
  });
  expect(is).toEqual(was);
  const [red, green] = await pixelAt(page, door);
  expect([red > 90 && red < 130, green < 30]).toEqual([true, true]);
});

test("an isometric layer of Phaser's lies where `GridPixels` says", async () => {
  const page = await openPhaser('phaser');
  const [drawn, said] = await page.evaluate(() => {
    const isometric = { width: 64, height: 32, top: { x: 96, y: 0 }, bounds: { x: 0, y: 0, width: 256, height: 128 } };
    const pixels = new F.GridPixels(F.createGrid({ width: 5, height: 3, isometric }), { screen: true });
    const { MapData, Orientation, Tilemap } = engine.Tilemaps;
    const map = new Tilemap(
      scene,
      new MapData({ width: 5, height: 3, tileWidth: 64, tileHeight: 32, orientation: Orientation.ISOMETRIC }),
    );
    scene.textures.createCanvas('tile', 64, 32);
    const layer = map.createBlankLayer('ground', map.addTilesetImage('tile'), isometric.top.x - 32, 0).fill(0);
    const { pixelX, pixelY } = layer.getTileAt(4, 1);
    return [{ x: layer.x + pixelX, y: layer.y + pixelY, width: 64, height: 32 }, pixels.boxOf({ x: 4, y: 1 })];
  });
  expect(drawn).toEqual(said);
});

test("the manual's lines work in three.js", async () => {
  const page = await open('docs/three.md', { three: '/node_modules/three/build/three.module.js' });
  await page.evaluate(() => {
    const block = (color, x, z, size) => {
      const mesh = new engine.Mesh(
        new engine.BoxGeometry(size, size > 1 ? 0 : 1, size),
        new engine.MeshBasicMaterial({ color }),
      );
      mesh.position.set(x, 0, z);
      return mesh;
    };
    const [hero, chest, far] = [block('white', 2.5, 2.5, 1), block('red', 5.5, 2.5, 1), block('red', 20.5, 17.5, 1)];
    const scene = new engine.Scene().add(block('lime', 20, 10, 40), hero, chest, far);
    // From above, with ten pixels to a cell.
    const camera = new engine.OrthographicCamera(0, 40, 0, -20).rotateX(-Math.PI / 2);
    camera.position.y = 10;
    const renderer = new engine.WebGLRenderer({ preserveDrawingBuffer: true });
    renderer.setSize(400, 200);
    document.body.append(renderer.domElement);
    const update = sample.addFog(scene, F.createGrid({ width: 40, height: 20 }), hero, [chest, far]);
    window.go = (x) => {
      hero.position.x = x;
      update();
      chest.material.color.set(chest.visible ? 'red' : 'blue');
      renderer.render(scene, camera);
    };
    go(2.5);
  });
  const colours = async (...points) => {
    const found = [];
    for (const [x, y] of points) found.push(await pixelAt(page, { x, y }));
    return found;
  };
  const [RED, GREEN, FOG] = [
    [255, 0, 0],
    [0, 255, 0],
    [14, 18, 24],
  ];
  expect(await colours([55, 25], [25, 55], [205, 175], [325, 55])).toEqual([RED, GREEN, FOG, FOG]);
  await page.evaluate(() => go(32.5));
  expect(await colours([55, 25], [325, 55])).toEqual([RED, GREEN]);
});
