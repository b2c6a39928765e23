import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { Tileset } from '../../grid/art.js';
import type { TileKind } from '../../grid/tiles.js';
import { coversAny } from '../../grid/topology/footprint.js';
import type { GridView } from '../../grid/view.js';
import type { Palette } from '../theme.js';
import { AROUND } from './area.js';
import {
  checkLooks,
  colourIn,
  type Family,
  familyOf,
  type GridLooks,
  initialOf,
  type Look,
  lookFromData,
  lookOfTile,
  own,
  usualSeat,
} from './looks.js';
import { stepTo } from './relief.js';
import { checkTilesets, layoutOf } from './screen.js';
import { ART_SIZE, capsule, circle, FAMILIES, type Shape, shade } from './shapes.js';
import { makeTileArt, type Setting, type Tile, type TileArt } from './tile-art.js';
import { TileLayers } from './tile-layers.js';
import { Tiling } from './tiling.js';

/** How much of the ground's colour covers a remembered cell, and how solid a ghost is. */
export const MEMORY_DIM = 0.56;
export const GHOST_OPACITY = 0.65;

interface Kind extends Tile {
  /** By the key of the setting. */
  readonly arts: Map<string, TileArt>;
}

const ALONE: Setting = { place: 'alone' };

/** The land on which a search that found nothing leaves a mark. */
const PROSPECTABLE = new Set<Family>(['grass', 'forest', 'hills', 'mountains']);

/** A game whose data gives every cell another colour must not fill the memory. */
const MAX_VARIED = 1024;

/** Decides what each cell and entity of a view looks like. A cell's art depends on its eight neighbours at most. */
export class Artist {
  readonly view: GridView;
  readonly theme: Palette;
  readonly looks: GridLooks;
  readonly tiling: Tiling;
  /** Only if the view is drawn with its editor's tiles. */
  readonly layers: TileLayers | undefined;
  /** Where the cells lie in the picture. Without `layers`, it is `tiling`. */
  readonly screen: Tiling;
  /** By the kind itself, since its name may mean another kind in the next run or level. */
  readonly #kinds = new WeakMap<TileKind, Kind>();
  /** The art of cells whose data gives them a look. */
  readonly #varied = new Map<string, TileArt>();
  readonly #onError: ((error: unknown) => void) | undefined;

  /** With `onError`, a fault in `looks.data` is reported to it, and the cell has the look of its kind. */
  constructor(
    view: GridView,
    theme: Palette,
    looks: GridLooks | undefined,
    onError?: (error: unknown) => void,
    tilesets?: readonly Tileset[],
  ) {
    this.view = view;
    this.theme = theme;
    this.looks = checkLooks(looks);
    this.tiling = new Tiling(view);
    this.#onError = onError;
    const pictures = checkTilesets(tilesets);
    const layout = layoutOf(view, pictures);
    this.layers = layout && new TileLayers(view, this.tiling, layout, pictures, (at) => this.#hidesArt(at));
    this.screen = this.layers?.screen ?? this.tiling;
  }

  colour(name: string): string {
    return colourIn(this.theme, name === 'gloom' && !this.view.dark ? 'ground' : name);
  }

  /** Undefined where nothing is known. If `plain`, the neighbours are not looked at. */
  tile(at: Point, plain = false): TileArt | undefined {
    const name = this.view.tile(at);
    if (name === undefined) return undefined;
    const kind = this.#kind(name);
    const setting = plain ? ALONE : this.#settingOf(kind, at);
    const { place, open, hinge, steps } = setting;
    const settingKey = open || hinge || steps ? `${place} ${open} ${hinge} ${steps}` : place;
    const look = this.#lookFromData(name, at);
    const arts = look ? this.#varied : kind.arts;
    const key = look
      ? JSON.stringify([name, kind.family, kind.elevation, settingKey, look.colour, look.glyph, look.icon, look.ink])
      : settingKey;
    let art = arts.get(key);
    if (!art) {
      if (arts.size > MAX_VARIED) arts.clear();
      const made = makeTileArt(kind, setting, look ?? lookOfTile(this.looks, name), this.tiling);
      art = { ...made, plain: this.colour(made.plain) };
      arts.set(key, art);
    }
    return art;
  }

  /** The game's own look for a cell. */
  lookAt(at: Point): Look<Point> | undefined {
    const name = this.view.tile(at);
    return name === undefined ? undefined : (this.#lookFromData(name, at) ?? lookOfTile(this.looks, name));
  }

  entityColour({ kind, owner }: SeenEntity): string {
    const usual = owner === undefined ? 'accent' : owner === this.view.player ? 'player' : 'enemy';
    return this.colour(own(this.looks.owners, owner) ?? own(this.looks.entities, kind)?.colour ?? usual);
  }

  /** Someone's entity is a round token. One that has no owner and a sign of its own lies on the ground as it is. */
  entity(entity: SeenEntity): Shape[] {
    const { icon, glyph, ink } = own(this.looks.entities, entity.kind) ?? {};
    const colour = this.entityColour(entity);
    const ghost = entity.fog === 'remembered';
    const sign = (paint: string): Shape => ({
      colour: ink ?? paint,
      d: icon,
      glyph: icon ? undefined : (glyph ?? initialOf(entity)),
    });
    const round = (radius: number, y = 12) => capsule(y, radius, stretchOf(entity));
    const ring: Shape[] = ghost ? [{ d: round(10.5), colour, width: 1.2, dashed: true }] : [];
    const ripples = isSensed(this.view, entity)
      ? RIPPLES.map(({ radius, opacity }) => ({ d: round(radius), colour, width: 1, opacity }))
      : [];
    if (ghost || (entity.owner === undefined && (icon || glyph))) {
      const marked = icon || glyph || initialOf(entity);
      const backing: Shape = { d: round(10.5), colour: 'ground', opacity: 0.6 };
      return [...ripples, backing, ...ring, marked ? sign(colour) : { d: circle(12, 12, 4), colour }];
    }
    const pointer = entity.facing === undefined ? [] : [{ d: pointerTo(entity.facing, stretchOf(entity)), colour }];
    const token = round(9.5);
    return [
      ...ripples,
      shade(round(10, 13.2), 0.35),
      ...pointer,
      { d: token, colour },
      shade(token, 0.4, 1),
      sign('ground'),
    ];
  }

  #kind(name: string): Kind {
    const kind = this.view.tileKind(name) as TileKind;
    let known = this.#kinds.get(kind);
    if (!known) {
      known = { name, family: familyOf(kind), elevation: kind.elevation ?? 0, arts: new Map() };
      this.#kinds.set(kind, known);
    }
    return known;
  }

  #lookFromData(name: string, at: Point): Look<Point> | undefined {
    try {
      return lookFromData(this.view, this.looks, name, at);
    } catch (error) {
      if (!this.#onError) throw error;
      this.#onError(error);
      return undefined;
    }
  }

  /** Whether a cell's data gives it another ground than its kind has. What is only painted over leaves the art in place. */
  #hidesArt(at: Point): boolean {
    const name = this.view.tile(at) as string;
    const look = this.#lookFromData(name, at);
    const usual = look && lookOfTile(this.looks, name);
    return (
      look !== undefined && (['colour', 'glyph', 'icon', 'paint'] as const).some((key) => look[key] !== usual?.[key])
    );
  }

  #kindAt(at: Point): Kind | undefined {
    const name = this.view.tile(at);
    return name === undefined ? undefined : this.#kind(name);
  }

  #settingOf({ family, elevation }: Kind, at: Point): Setting {
    const isBarren = PROSPECTABLE.has(family) && this.view.discovered(at) && !this.#isFind(at);
    const setting: Setting = isBarren
      ? { place: 'barren' }
      : this.tiling.hex
        ? this.#settingOfHex(family, at)
        : { place: this.#placeOfSquare(family, at) };
    if (elevation === 0) return setting;
    return {
      ...setting,
      steps: this.tiling.around(at).map((near) => stepTo(elevation, this.#kindAt(near)?.elevation)),
    };
  }

  #settingOfHex(family: Family, at: Point): Setting {
    if (family !== 'wall' && !FAMILIES[family].inWall) return ALONE;
    const around = this.tiling.around(at).map((near) => this.#kindAt(near)?.family);
    if (family === 'wall') {
      const open = around.map((other) => (other ?? 'wall') !== 'wall');
      return open.includes(true) ? { place: 'alone', open } : { place: 'buried' };
    }
    const walls = [0, 1, 2].map((side) => solid(around[side]) + solid(around[side + 3]));
    return { place: 'alone', hinge: walls.indexOf(Math.max(...walls)) };
  }

  #placeOfSquare(family: Family, at: Point): Setting['place'] {
    const near = (x: number, y: number) => this.#kindAt({ x: at.x + x, y: at.y + y })?.family;
    const isOpen = (x: number, y: number) => (near(x, y) ?? 'wall') !== 'wall';
    if (family === 'wall') return isOpen(0, 1) ? 'faced' : AROUND.some(({ x, y }) => isOpen(x, y)) ? 'alone' : 'buried';
    if (!FAMILIES[family].inWall) return near(0, -1) === 'wall' ? 'shadowed' : 'alone';
    return solid(near(0, -1)) + solid(near(0, 1)) > solid(near(-1, 0)) + solid(near(1, 0)) ? 'turned' : 'alone';
  }

  /** Whether a cell has turned out to be more than it looked. */
  #isFind(at: Point): boolean {
    return this.view.tileKind(this.view.tile(at) ?? '')?.disguise !== undefined;
  }
}

/** How much a neighbour speaks for a door's wall running its way. */
const solid = (other?: Family) => (!other ? 0 : other === 'wall' || FAMILIES[other].inWall ? 1 : -1);

/** The rings around an entity that is sensed. */
const RIPPLES = [
  { radius: 12, opacity: 0.6 },
  { radius: 14.5, opacity: 0.28 },
];

/** Whether an entity is known to be there although none of its cells is in sight. */
const isSensed = (view: GridView, entity: SeenEntity): boolean =>
  entity.fog === 'visible' && !coversAny(entity, view, (x, y) => view.fog({ x, y }) === 'visible');

/** How far an oblong entity's token reaches beyond its seat, to each side, in the units of the art. */
export function stretchOf(entity: SeenEntity): Point {
  const { x, y, size } = usualSeat(entity);
  return { x: (x * ART_SIZE) / size, y: (y * ART_SIZE) / size };
}

function pointerTo(facing: number, stretch: Point): string {
  // On an oblong token it sits at the end that it points to.
  const end = (part: number, length: number) => 12 + Math.sign(Math.round(part * 1000)) * length;
  const middle = [end(Math.cos(facing), stretch.x), end(Math.sin(facing), stretch.y)];
  const corner = (turn: number, reach: number) =>
    [Math.cos, Math.sin].map((part, axis) => (middle[axis] + reach * part(facing + turn)).toFixed(2)).join(' ');
  return `M${corner(-0.5, 9)}L${corner(0, 13.5)}L${corner(0.5, 9)}z`;
}
