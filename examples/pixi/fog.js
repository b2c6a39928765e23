import { FogOverlay, FogSprites, GridPixels, GridWorld } from 'fogline';
import 'fogline/elements';
import { loadLevel } from 'fogline/formats';
import { Sprite, Texture } from 'pixi.js';

export async function addFog(scene, ticker, mapUrl, { things, hero, guard }, sprites) {
  const level = await loadLevel(mapUrl, { expect: 'grid' });
  const [world, pixels] = [new GridWorld(level, { sightRadius: 6 }), new GridPixels(level)];
  const view = world.view('me');
  world.add({ id: 'hero', owner: 'me', ...pixels.cellAt(hero) });
  world.add({ id: 'guard', owner: 'keep', ...pixels.cellAt(guard) });
  document.querySelector('fog-minimap').view = view;

  const overlay = new FogOverlay(view, { pixels, edges: 'smooth' });
  const texture = Texture.from(overlay.canvas);
  scene.addChild(new Sprite({ texture, ...pixels.bounds, zIndex: 9, eventMode: 'none' }));
  overlay.subscribe(() => texture.source.update());

  const fogged = new FogSprites(view, pixels);
  for (const [thing, sprite] of sprites) thing === guard ? fogged.hide(sprite) : fogged.freeze(sprite);

  ticker.add(() => {
    for (const walker of [hero, guard]) world.move(walker.name, pixels.nearestCell(walker));
    for (const { type, name, state } of things) if (type === 'door' && state) world.setState(name, state);
    fogged.update();
  });
}
