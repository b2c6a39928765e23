// Copies of the sprites of three engines, told by their shape, so that no engine is imported.
import type { Point } from '../../core/point.js';
import { canClone, cloneAsStill, type FogObject3D, isObject3D, removeStill } from './three.js';

/** What stands in for a sprite under fog. */
export interface Still {
  x: number;
  y: number;
  destroy(): void;
}

interface Container {
  getIndex(child: unknown): number;
  addAt(child: Still, index: number): void;
}

interface PhaserSprite extends Still {
  readonly type: string;
  readonly texture: unknown;
  readonly frame: { readonly name: string };
  readonly originX: number;
  readonly originY: number;
  readonly parentContainer: Container | null;
  readonly displayList: Container | null;
  readonly scene: { add: { image(x: number, y: number, texture: unknown, frame: string): PhaserSprite } };
  setOrigin(x: number, y: number): void;
  removeFromDisplayList(): void;
}

interface PixiSprite extends Still {
  readonly renderPipeId: string;
  readonly parent: { getChildIndex(child: unknown): number; addChildAt(child: Still, index: number): void } | null;
}

const fields = (sprite: object, keys: string) =>
  Object.fromEntries(keys.split(' ').map((key) => [key, Reflect.get(sprite, key)]));

/** Phaser 3 has `tintFill`. Phaser 4 has `tintMode` in its place, and a second tint. */
const PHASER_TINTS = ['tintFill', 'tintMode'].concat(
  ['TopLeft', 'TopRight', 'BottomLeft', 'BottomRight'].flatMap((corner) => [`tint${corner}`, `tint2${corner}`]),
);

function phaserStill(sprite: PhaserSprite): Still {
  const still = sprite.scene.add.image(sprite.x, sprite.y, sprite.texture, sprite.frame.name);
  still.setOrigin(sprite.originX, sprite.originY);
  Object.assign(still, fields(sprite, 'scaleX scaleY rotation flipX flipY alpha blendMode depth cameraFilter'));
  for (const key of PHASER_TINTS) if (key in sprite) Reflect.set(still, key, Reflect.get(sprite, key));
  const parent = sprite.parentContainer ?? sprite.displayList;
  still.removeFromDisplayList();
  parent?.addAt(still, parent.getIndex(sprite));
  return still;
}

function pixiStill(sprite: PixiSprite): Still {
  // The plain Sprite class is the one that defines `anchor`. A subclass may animate, or take other arguments.
  let plain = Object.getPrototypeOf(sprite);
  while (!Object.hasOwn(plain, 'anchor')) plain = Object.getPrototypeOf(plain);
  const still = new plain.constructor(fields(sprite, 'x y texture anchor pivot scale skew rotation alpha tint zIndex'));
  still.eventMode = 'none';
  sprite.parent?.addChildAt(still, sprite.parent.getChildIndex(sprite));
  return still;
}

/** How to copy a Phaser image or sprite, a Pixi 8 sprite or a three.js object. Undefined for anything else. */
export function stillMaker(sprite: object): (() => Still | FogObject3D) | undefined {
  if (isObject3D(sprite)) return canClone(sprite) ? () => cloneAsStill(sprite) : undefined;
  if (['Image', 'Sprite'].includes((sprite as PhaserSprite).type) && 'scene' in sprite) {
    return () => phaserStill(sprite as PhaserSprite);
  }
  return (sprite as PixiSprite).renderPipeId === 'sprite' ? () => pixiStill(sprite as PixiSprite) : undefined;
}

export function destroyStill(still: Still | FogObject3D | undefined): void {
  if (isObject3D(still)) removeStill(still);
  else still?.destroy();
}

/** A place among a sprite's siblings. */
export interface Position extends Point {
  readonly z: number;
}

export function positionOf(sprite: Point | FogObject3D): Position {
  const { x, y, z } = isObject3D(sprite) ? sprite.position : { x: sprite.x, y: sprite.y, z: 0 };
  return { x, y, z };
}

/** Moves a still as far as from one position to another. */
export function shiftStill(still: Still | FogObject3D, from: Position, to: Position): void {
  const place = isObject3D(still) ? still.position : still;
  place.x += to.x - from.x;
  place.y += to.y - from.y;
  if (isObject3D(still)) still.position.z += to.z - from.z;
}
