import { Application, Assets, Container, Rectangle, Sprite, Texture } from 'pixi.js';
import { MAP_URL, startGame, TILE, TILES_URL } from '../keep/game.js';
import { addFog } from './fog.js';

// Not a top-level await: in a bundle, Pixi's lazily loaded parts would wait for this module for ever.
async function main() {
  const [game, app, stage] = [await startGame(), new Application(), document.querySelector('#stage')];
  const resolution = Math.ceil(devicePixelRatio);
  await app.init({ resizeTo: stage, background: '#0e1218', resolution, autoDensity: true, roundPixels: true });
  const { source } = await Assets.load({ src: TILES_URL, data: { resolution } });
  const frames = Array.from(
    { length: game.map.tilesets[0].tilecount },
    (_, index) => new Texture({ source, frame: new Rectangle(index * TILE, 0, TILE, TILE) }),
  );

  const scene = app.stage.addChild(new Container({ sortableChildren: true }));
  for (const { data = [], width } of game.map.layers) {
    data.forEach((gid, cell) => {
      const [x, y] = [(cell % width) * TILE, Math.floor(cell / width) * TILE];
      if (gid) scene.addChild(new Sprite({ texture: frames[gid - 1], x, y }));
    });
  }

  const sprites = new Map();
  for (const thing of game.things) {
    const sprite = new Sprite({ anchor: 0.5, zIndex: thing.goal ? 2 : 1, eventMode: 'static', cursor: 'help' });
    sprites.set(thing, scene.addChild(sprite.on('pointerover', () => game.describe(thing))));
  }
  const draw = () => {
    for (const [{ x, y, frame }, sprite] of sprites) Object.assign(sprite, { x, y, texture: frames[frame] });
    scene.position.set(Math.round(app.screen.width / 2 - game.hero.x), Math.round(app.screen.height / 2 - game.hero.y));
  };
  draw();
  app.ticker.add(({ deltaMS }) => game.update(deltaMS)).add(draw);

  await addFog(scene, app.ticker, MAP_URL, game, sprites);
  // Nothing is shown until the fog is over it.
  stage.append(app.canvas);
}

main();
