import { FogSprites, GridPixels, GridWorld, parseGrid } from 'fogline';
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, Raycaster, Scene, SkinnedMesh, Texture, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';

function play(options) {
  const level = parseGrid('........\n@.......', { tileSize: { width: 2, height: 2 } });
  const world = new GridWorld(level, { sightRadius: 2 });
  world.add({ id: 'hero', owner: 'me', ...level.start });
  const pixels = new GridPixels(level);
  const chest = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: 'red', map: new Texture() }));
  const scene = new Scene().add(chest);
  chest.position.set(3, 50, 3);
  const go = (x) => world.move('hero', { x, y: 1 });
  return { scene, chest, pixels, go, sprites: new FogSprites(world.view('me'), pixels, options) };
}

test('an object stands at the x and z of its world position', () => {
  const { scene, chest, pixels, sprites } = play();
  const cart = new Group().add(chest);
  scene.add(cart);
  sprites.hide(chest);
  expect([pixels.cellAt(chest), chest.visible]).toEqual([{ x: 1, y: 1 }, true]);
  cart.position.x = 100;
  sprites.update();
  expect([pixels.nearestCell(chest), chest.visible, sprites.inSight(chest)]).toEqual([{ x: 7, y: 1 }, false, false]);
});

test('`pixelOf` places it otherwise', () => {
  const { chest, sprites } = play({ pixelOf: ({ position }) => ({ x: position.x, y: -position.y }) });
  sprites.hide(chest);
  expect(chest.visible).toBe(false);
  chest.position.y = -1;
  sprites.update();
  expect(chest.visible).toBe(true);
  expect(() => play({ pixelOf: 'xy' })).toThrow(/pixelOf/);
});

test('a still shows nothing of what happens to the object, takes no ray, and goes when its place is seen', () => {
  const { scene, chest, sprites, go } = play();
  chest.userData = { chest };
  chest.userData.loop = chest.userData;
  sprites.freeze(chest);
  chest.position.z = 1;
  go(7);
  const [, still] = scene.children;
  chest.material.color.set('blue');
  chest.material.map.offset.x = 0.5;
  chest.removeFromParent();
  sprites.update();
  expect(scene.children).toEqual([still]);
  expect([still.visible, chest.visible, still.position.toArray()]).toEqual([true, false, [3, 50, 3]]);
  expect([still.material.color.getHex(), still.material.map.offset.x]).toEqual([0xff0000, 0]);
  expect(chest.userData.chest).toBe(chest);
  scene.updateMatrixWorld();
  expect(new Raycaster(new Vector3(3, 99, 3), new Vector3(0, -1, 0)).intersectObject(scene)).toEqual([]);

  const freed = vi.spyOn(still.material, 'dispose');
  go(1);
  expect([scene.children, freed.mock.calls.length]).toEqual([[], 1]);
});

test('a model with a skeleton needs `copy`, which may return an object', () => {
  const { scene, sprites, go } = play();
  const [knight, statue] = [new Group().add(new SkinnedMesh()), new Group()];
  expect(() => sprites.freeze(knight)).toThrow(/without a skeleton, "copy"/);
  sprites.freeze(knight, { copy: () => scene.add(statue) && statue });
  go(7);
  expect(statue.parent).toBe(scene);
  go(0);
  expect(statue.parent).toBeNull();
});
