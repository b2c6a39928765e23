import { FogOverlay, FogSprites, GridPixels, GridWorld } from 'fogline';
import 'fogline/elements';
import { loadLevel } from 'fogline/formats';

export async function addFog(scene, mapUrl, { things, hero, guard }, sprites) {
  const level = await loadLevel(mapUrl, { expect: 'grid' });
  const [world, pixels] = [new GridWorld(level, { sightRadius: 6 }), new GridPixels(level)];
  const view = world.view('me');
  world.add({ id: 'hero', owner: 'me', ...pixels.cellAt(hero) });
  world.add({ id: 'guard', owner: 'keep', ...pixels.cellAt(guard) });
  document.querySelector('fog-minimap').view = view;

  const overlay = new FogOverlay(view, { pixels, edges: 'smooth' });
  const texture = scene.textures.addCanvas('fog', overlay.canvas);
  const { x, y, width, height } = pixels.bounds;
  scene.add.image(x, y, texture).setOrigin(0).setDisplaySize(width, height).setDepth(9);
  overlay.subscribe(() => texture.refresh());

  const fogged = new FogSprites(view, pixels);
  for (const [thing, sprite] of sprites) thing === guard ? fogged.hide(sprite) : fogged.freeze(sprite);

  scene.events.on('postupdate', () => {
    for (const walker of [hero, guard]) world.move(walker.name, pixels.nearestCell(walker));
    for (const { type, name, state } of things) if (type === 'door' && state) world.setState(name, state);
    fogged.update();
  });
}
