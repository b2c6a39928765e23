import { checkFunction, checkList, checkName, checkObject } from '../../core/check.js';
import { checkPoint, type Point } from '../../core/point.js';
import { cellOf } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import { rgbFrom } from '../colour.js';
import { checkView } from '../grid/area.js';
import { ALONE, hueOfLight } from '../grid/veil.js';
import { palettes } from '../theme.js';
import { checkPixels, type GridPixels } from './pixels.js';
import { destroyStill, type Position, positionOf, type Still, shiftStill, stillMaker } from './stills.js';
import { type FogObject3D, pixelOf } from './three.js';

/** What Phaser's game objects and Pixi's containers have in common. `x` and `y` are in the map's pixels. */
export interface FogSprite extends Point {
  visible: boolean;
}

export interface FogSpriteOptions {
  /** The cells of something that stays put, such as a door. Any one in sight shows it. Defaults to the cell under it. */
  readonly cells?: readonly Point[];
  /** The id of the entity that it stands for. It then shows exactly while the view lists that as visible, wherever it is. */
  readonly entity?: string;
}

interface SpritePlacement {
  /** The pixel of the map that a sprite stands on, where that is not its x and y, or a three.js object's x and z. */
  pixelOf?(sprite: FogSprite | FogObject3D): Point;
}

type AnySprite = FogSprite | FogObject3D;

interface Watched extends FogSpriteOptions {
  readonly copy?: () => Still | FogObject3D;
  /** Whether the fog is what made it invisible. A sprite that the game has hidden stays hidden. */
  covered: boolean;
  /** Where it was when last in sight, until that place is seen without it. */
  seenAt?: readonly Point[];
  seenPosition: Position;
  still?: Still | FogObject3D;
}

// Pixi sets a flag, and Phaser clears the scene.
const isDestroyed = (sprite: AnySprite & { destroyed?: boolean; scene?: unknown }) =>
  sprite.destroyed === true || ('scene' in sprite && sprite.scene === undefined);

/** Keeps a game's own sprites from showing what a player cannot see. An invisible sprite takes no pointer, either. */
export class FogSprites {
  readonly #view: GridView;
  readonly #pixels: GridPixels;
  readonly #pixelOf: (sprite: AnySprite) => Point;
  readonly #watched = new Map<AnySprite, Watched>();
  readonly #unsubscribe: () => void;

  constructor(view: GridView, pixels: GridPixels, options: SpritePlacement = {}) {
    checkView(view);
    checkPixels(pixels, view);
    this.#pixelOf = checkObject(options, 'The options', ['pixelOf']).pixelOf ?? pixelOf;
    checkFunction(this.#pixelOf, 'pixelOf');
    this.#view = view;
    this.#pixels = pixels;
    // At once, and not at the next frame: by then the game may have changed what has just gone out of sight.
    this.#unsubscribe = view.subscribe(() => this.update());
  }

  /** Shows the sprite only while it is in sight. */
  hide(sprite: FogSprite | FogObject3D, options: FogSpriteOptions = {}): void {
    this.#watch(sprite, checkObject(options, 'The options', ['cells', 'entity']));
  }

  /**
   * Like `hide`, but as the sprite goes under fog, a still takes its place until that is seen again. Anything but a
   * plain sprite of Phaser or Pixi, or a three.js object without a skeleton, needs `copy`, which makes the still and adds it to the scene.
   */
  freeze<Sprite extends FogSprite | FogObject3D>(
    sprite: Sprite,
    options: FogSpriteOptions & { readonly copy?: (sprite: Sprite) => Still | FogObject3D } = {},
  ): void {
    const { cells, entity, copy } = checkObject(options, 'The options', ['cells', 'entity', 'copy']);
    const own = copy ? undefined : stillMaker(checkObject(sprite, 'A sprite'));
    if (!own)
      checkFunction(
        copy,
        'For anything but a sprite of Phaser or Pixi, or a three.js object without a skeleton, "copy"',
      );
    this.#watch(sprite, { cells, entity, copy: own ?? (() => copy?.(sprite) as Still) });
  }

  /** Gives a sprite back to the game, and destroys its still. */
  release(sprite: FogSprite | FogObject3D): void {
    const watched = this.#watched.get(sprite);
    this.#watched.delete(sprite);
    destroyStill(watched?.still);
    if (watched?.covered && !isDestroyed(sprite)) sprite.visible = true;
  }

  /** Whether a pixel is in sight. Ask it before a pointer acts on anything that is not one of these sprites. */
  inSight(pixel: Point | FogObject3D): boolean {
    return this.#view.fog(this.#pixels.cellAt(pixel)) === 'visible';
  }

  /**
   * The light at a pixel as `0xrrggbb`, to tint a sprite that is drawn above the overlay. By daylight it is white, which
   * changes nothing. In a dark world, what is out of sight counts as unlit.
   */
  tintAt(pixel: Point | FogObject3D): number {
    const at = this.#pixels.cellAt(pixel);
    if (!this.#view.dark) return 0xffffff;
    const { level, colour } = this.#view.light(at) ?? { level: 0 };
    const hue = hueOfLight(colour, palettes.dark);
    const { darkness, glow } = ALONE;
    const brightness = 1 - darkness * (1 - level);
    const [red, green, blue] = rgbFrom((channel) => brightness * (255 + (hue[channel] - 255) * glow * level));
    return (red << 16) | (green << 8) | blue;
  }

  /** Call it once a frame, after the sprites have moved. */
  update(): void {
    for (const [sprite, watched] of this.#watched) this.#update(sprite, watched);
  }

  /** Releases every sprite, and stops following the view. */
  destroy(): void {
    this.#unsubscribe();
    for (const sprite of this.#watched.keys()) this.release(sprite);
  }

  #watch(sprite: AnySprite, { cells, entity, copy }: Pick<Watched, 'cells' | 'entity' | 'copy'>): void {
    const pixel = sprite && this.#pixelOf(sprite);
    checkPoint({ x: pixel?.x, y: pixel?.y }, 'A sprite');
    if (cells) for (const at of checkList(cells, 'cells')) cellOf(at, this.#view);
    if (entity !== undefined) checkName(entity, 'The entity');
    this.release(sprite);
    const watched = { copy, cells, entity, covered: false, seenPosition: positionOf(sprite) };
    this.#watched.set(sprite, watched);
    this.#update(sprite, watched);
  }

  #update(sprite: AnySprite, watched: Watched): void {
    const any = (cells: readonly Point[], fog: string) => cells.some((at) => this.#view.fog(at) === fog);
    const gone = isDestroyed(sprite);
    const cells = gone ? [] : (watched.cells ?? [this.#pixels.cellAt(this.#pixelOf(sprite))]);
    // The ground says nothing of an entity that is hidden, sensed, or has left a ghost in plain sight.
    const listed = watched.entity === undefined ? undefined : this.#view.entity(watched.entity)?.fog;
    const inSight = !gone && (watched.entity === undefined ? any(cells, 'visible') : listed === 'visible');
    const { seenAt = [] } = watched;
    const isOutOfSight = !any(seenAt, 'visible') && any(seenAt, 'remembered');

    if (inSight || !(isOutOfSight || (listed === 'remembered' && watched.seenAt))) {
      destroyStill(watched.still);
      watched.still = watched.seenAt = undefined;
    } else if (!gone && sprite.visible && watched.copy && !watched.still) {
      watched.still = watched.copy();
      // It may have moved in the very frame in which it was lost from sight.
      shiftStill(watched.still, positionOf(sprite), watched.seenPosition);
    }

    if (gone) {
      // What is destroyed unseen leaves its still behind.
      if (!watched.still) this.#watched.delete(sprite);
    } else if (inSight) {
      if (watched.covered) sprite.visible = true;
      watched.covered = false;
      if (sprite.visible) watched.seenAt = cells;
      watched.seenPosition = positionOf(sprite);
    } else if (sprite.visible) {
      sprite.visible = false;
      watched.covered = true;
    }
  }
}
