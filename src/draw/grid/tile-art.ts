// What a cell looks like follows from its kind and its *setting*: all that its neighbours and its history add to it.
import type { Point } from '../../core/point.js';
import { fitted, hexGridOf, hexShapesOf, hexWallFaces } from './hex-shapes.js';
import type { Family, Look } from './looks.js';
import { edgesOf, tintOfElevation } from './relief.js';
import { BARREN, BURIED, CELL, FAMILIES, type Shape, WALL_FACE, WALL_SHADOW } from './shapes.js';
import type { Tiling } from './tiling.js';

export interface Setting {
  readonly place: 'alone' | 'turned' | 'faced' | 'buried' | 'shadowed' | 'barren';
  /** For a wall on hexes, the sides that have open ground beyond them. */
  readonly open?: readonly boolean[];
  /** For a door on hexes, the side at which it meets the wall. */
  readonly hinge?: number;
  /** For ground above or below elevation 0, the step at each side. */
  readonly steps?: readonly number[];
}

/** A cell's picture. Cells that look alike share one. */
export interface TileArt {
  /** Its colour when it is too small for shapes. */
  readonly plain: string;
  /** What its elevation lays over that colour. */
  readonly tint: readonly Shape[];
  /** Whether it is rock that touches no open ground. */
  readonly buried: boolean;
  readonly shapes: readonly Shape[];
  /** Whether the shapes are mirrored about the diagonal. */
  readonly turned: boolean;
  /** What shows its elevation. It lies over the shapes, or over what a game paints in their place, and is never turned. */
  readonly relief: readonly Shape[];
}

export interface Tile {
  readonly name: string;
  readonly family: Family;
  readonly elevation: number;
}

const ON_SQUARES = { faced: WALL_FACE, shadowed: WALL_SHADOW, buried: [BURIED], barren: BARREN, alone: [], turned: [] };

/** The colours are still those of the look, or names in the theme. */
export function makeTileArt(tile: Tile, setting: Setting, look: Look<Point> | undefined, tiling: Tiling): TileArt {
  const { name, family, elevation } = tile;
  const { place, open = [], hinge = 0, steps = [] } = setting;
  const usual = FAMILIES[family];
  const signed = look?.icon !== undefined || look?.glyph !== undefined;
  // A game's own open ground gets a hue from its name, so that it can be told from floor.
  const ground = look?.colour ?? (family === 'floor' && name !== 'floor' ? hueOf(name) : usual.ground);
  const sign = [{ colour: look?.ink ?? 'text', d: look?.icon, glyph: look?.icon ? undefined : look?.glyph }];
  const buried = place === 'buried';
  const shapes = tiling.hex
    ? [
        ...(signed ? fitted(sign) : buried ? [] : hexShapesOf(family, tiling, hinge)),
        ...hexWallFaces(tiling, open),
        ...hexGridOf(tiling),
        ...fitted(ON_SQUARES[place]),
      ]
    : [...(signed ? sign : buried ? [] : usual.shapes), ...ON_SQUARES[place]];
  const tint = buried ? [] : tintOfElevation(elevation);
  return {
    plain: ground === usual.ground ? (usual.plain ?? ground) : ground,
    tint,
    shapes: [{ d: CELL, colour: ground }, ...shapes],
    buried,
    turned: place === 'turned' && !signed,
    relief: buried ? [] : [...tint, ...edgesOf(tiling, steps)],
  };
}

const hueOf = (name: string) =>
  `hsl(${[...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7)} 24% 46%)`;
