// Copies of the sprites of two engines, told by their shape, so that neither engine is imported.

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

function phaserStill(sprite: PhaserSprite): Still {
  const still = sprite.scene.add.image(sprite.x, sprite.y, sprite.texture, sprite.frame.name);
  still.setOrigin(sprite.originX, sprite.originY);
  Object.assign(still, fields(sprite, 'scaleX scaleY rotation flipX flipY alpha tint tintFill depth cameraFilter'));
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

/** How to copy a Phaser 3 image or sprite, or a Pixi 8 sprite. Undefined for anything else. */
export function stillMaker(sprite: object): (() => Still) | undefined {
  if (['Image', 'Sprite'].includes((sprite as PhaserSprite).type) && 'scene' in sprite) {
    return () => phaserStill(sprite as PhaserSprite);
  }
  return (sprite as PixiSprite).renderPipeId === 'sprite' ? () => pixiStill(sprite as PixiSprite) : undefined;
}
