import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { newPage, painted, pixelAt } from '../support/browser.js';

// Large enough to hold the gate while the hero stands at the lever.
const viewport = { width: 1040, height: 840 };
const TILE = 48;
const GATE = { x: 10, y: 4 };
let origin = '';

beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'fogline-examples-'));
  const config = { configFile: 'examples/vite.config.js', logLevel: 'error', build: { outDir, minify: false } };
  await build(config);
  const server = await preview({ ...config, preview: { port: 0 } });
  [origin] = server.resolvedUrls.local;
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
});

async function start(engine) {
  const page = await newPage({ viewport, reducedMotion: 'reduce' });
  await page.goto(`${origin}${engine}/`);
  await page.waitForFunction(
    () => document.querySelector('fog-minimap').view && document.querySelector('#stage canvas'),
  );
  const onScreen = (cell) =>
    page.evaluate(
      ([{ x, y }, tile]) => ({
        x: innerWidth / 2 + (x + 0.5) * tile - game.hero.x,
        y: innerHeight / 2 + (y + 0.5) * tile - game.hero.y,
      }),
      [cell, TILE],
    );
  return {
    page,
    onScreen,
    news: () => page.textContent('#news'),
    known: (id) =>
      page.$eval(
        'fog-minimap',
        ({ view }, wanted) => [...view.doors(), ...view.entities()].find(({ id }) => id === wanted),
        id,
      ),
    /** Takes the guard off the patrol, so that a test does not depend on the time. */
    async postGuard({ x, y }) {
      await page.evaluate(
        (post) => {
          game.route.splice(0, Infinity, post);
          Object.assign(game.guard, post, { goal: post });
        },
        { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE },
      );
      await painted(page);
    },
    /** Presses the keys for legs such as "Up 2", and runs the game's clock on, since software rendering is slow. */
    async walk(...legs) {
      for (const leg of legs) {
        await page.evaluate(([way, steps]) => {
          for (let step = 0; step < steps; step++) {
            for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: `Arrow${way}` }));
            game.update(0);
            game.update(1000);
          }
        }, leg.split(' '));
      }
      await painted(page);
    },
    async picture(cell) {
      const { x, y } = await onScreen(cell);
      const clip = { x: x - TILE / 4, y: y - TILE / 4, width: TILE / 2, height: TILE / 2 };
      return (await page.screenshot({ clip })).toString('base64');
    },
  };
}

describe.each(['phaser', 'pixi'])('the %s example', (engine) => {
  test('needs at most 30 lines, and only the public entries', () => {
    const source = readFileSync(`examples/${engine}/fog.js`, 'utf8');
    expect(source.trim().split('\n').length).toBeLessThanOrEqual(30);
    expect(source.match(/'fogline.*'/g)).toEqual(["'fogline'", "'fogline/elements'", "'fogline/formats'"]);
    for (const other of [`${engine}/main.js`, 'keep/game.js']) {
      expect(readFileSync(`examples/${other}`, 'utf8')).not.toContain("'fogline");
    }
  });

  test('can be won, and a gate that opens out of sight looks as it did', { timeout: 180_000 }, async () => {
    const { page, walk, picture, known, news, postGuard, onScreen } = await start(engine);
    await postGuard({ x: 24, y: 2 });
    await page.keyboard.press('ArrowUp');
    await page.waitForFunction((y) => game.hero.y === y, 6.5 * TILE);
    // Walking into the door takes a step of its own.
    await walk('Right 12', 'Down 6');
    const shut = await picture(GATE);
    const lock = await onScreen(GATE);
    const [red, green] = await pixelAt(page, { x: lock.x, y: lock.y + 3 });
    expect(red).toBeGreaterThan(green + 30);

    await walk('Down 1');
    expect(await news()).toContain('rumbles');
    expect(await picture(GATE)).toBe(shut);
    expect(await known('gate')).toMatchObject({ state: 'locked', fog: 'remembered' });

    await walk('Up 6', 'Left 10');
    expect(await known('gate')).toMatchObject({ state: 'open', fog: 'visible' });
    await walk('Right 10', 'Down 6');
    expect(await picture(GATE)).not.toBe(shut);

    await walk('Up 6', 'Left 10', 'Up 4');
    expect(await news()).toContain('You win');
  });

  test('shows the guard, and lets the pointer find him, only in sight', { timeout: 180_000 }, async () => {
    const { page, walk, picture, known, news, postGuard, onScreen } = await start(engine);
    const post = { x: 8, y: 7 };
    const point = async () => {
      const { x, y } = await onScreen(post);
      await page.mouse.move(x, y, { steps: 2 });
      await painted(page);
    };
    await postGuard({ x: 24, y: 2 });
    await walk('Up 1', 'Left 8');
    const remembered = await picture(post);
    await postGuard(post);
    await point();
    expect(await picture(post)).toBe(remembered);
    expect(await known('guard')).toBeUndefined();
    expect(await news()).not.toContain('A guard');

    await walk('Right 4');
    const guarded = await picture(post);
    await point();
    await expect.poll(news).toContain('A guard');
    expect(await known('guard')).toMatchObject(post);
    await postGuard({ x: 24, y: 2 });
    expect(await picture(post)).not.toBe(guarded);
  });
});
