import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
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
  own,
  usualSeat,
} from './looks.js';
import {
  ART_SIZE,
  BARREN,
  BURIED,
  CELL,
  capsule,
  circle,
  FAMILIES,
  type Shape,
  shade,
  WALL_FACE,
  WALL_SHADOW,
} from './shapes.js';

/** How much of the ground's colour covers a remembered cell, and how solid a ghost is. */
export const MEMORY_DIM = 0.56;
export const GHOST_OPACITY = 0.65;

/** A cell's picture. Cells that look alike share one. */
export interface TileArt {
  /** Its colour when it is too small for shapes. */
  readonly plain: string;
  /** Whether it is rock that touches no open ground. */
  readonly buried: boolean;
  readonly shapes: readonly Shape[];
  /** Whether the shapes are mirrored about the diagonal. */
  readonly turned: boolean;
}

type Setting = 'alone' | 'turned' | 'faced' | 'buried' | 'shadowed' | 'barren';

/** The land on which a search that found nothing leaves a mark. */
const PROSPECTABLE = new Set<Family>(['grass', 'forest', 'hills', 'mountains']);

/** A game whose data gives every cell another colour must not fill the memory. */
const MAX_VARIED = 1024;

/** Decides what each cell and entity of a view looks like. A cell's art depends on its eight neighbours at most. */
export class Artist {
  readonly view: GridView;
  readonly theme: Palette;
  readonly looks: GridLooks;
  /** By the kind itself, since its name may mean another kind in the next run or level. */
  readonly #kinds = new WeakMap<TileKind, { family: Family; arts: Partial<Record<Setting, TileArt>> }>();
  /** The art of cells whose data gives them a look. */
  readonly #varied = new Map<string, TileArt>();
  readonly #onError: ((error: unknown) => void) | undefined;

  /** With `onError`, a fault in `looks.data` is reported to it, and the cell has the look of its kind. */
  constructor(view: GridView, theme: Palette, looks: GridLooks | undefined, onError?: (error: unknown) => void) {
    this.view = view;
    this.theme = theme;
    this.looks = checkLooks(looks);
    this.#onError = onError;
  }

  colour(name: string): string {
    return colourIn(this.theme, name);
  }

  /** Undefined where nothing is known. If `plain`, the neighbours are not looked at. */
  tile(at: Point, plain = false): TileArt | undefined {
    const name = this.view.tile(at);
    if (name === undefined) return undefined;
    const { family, arts } = this.#kind(name);
    const setting = plain ? 'alone' : this.#settingOf(family, at);
    const look = this.#lookFromData(name, at);
    if (!look) {
      arts[setting] ??= this.#makeTile(name, family, setting, own(this.looks.tiles, name));
      return arts[setting];
    }
    const key = JSON.stringify([name, family, setting, look.colour, look.glyph, look.icon, look.ink]);
    if (this.#varied.size > MAX_VARIED) this.#varied.clear();
    if (!this.#varied.has(key)) this.#varied.set(key, this.#makeTile(name, family, setting, look));
    return this.#varied.get(key);
  }

  /** The game's own look for a cell. */
  lookAt(at: Point): Look<Point> | undefined {
    const name = this.view.tile(at);
    return name === undefined ? undefined : (this.#lookFromData(name, at) ?? own(this.looks.tiles, name));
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

  #kind(name: string) {
    const kind = this.view.tileKind(name) as TileKind;
    let known = this.#kinds.get(kind);
    if (!known) {
      known = { family: familyOf(kind), arts: {} };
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

  #settingOf(family: Family, at: Point): Setting {
    const near = (x: number, y: number) => {
      const name = this.view.tile({ x: at.x + x, y: at.y + y });
      return name === undefined ? undefined : this.#kind(name).family;
    };
    const isOpen = (x: number, y: number) => (near(x, y) ?? 'wall') !== 'wall';
    if (family === 'wall') return isOpen(0, 1) ? 'faced' : AROUND.some(({ x, y }) => isOpen(x, y)) ? 'alone' : 'buried';
    if (PROSPECTABLE.has(family) && this.view.discovered(at) && !this.#isFind(at)) return 'barren';
    if (!FAMILIES[family].inWall) return near(0, -1) === 'wall' ? 'shadowed' : 'alone';
    const solid = (other?: Family) => (!other ? 0 : other === 'wall' || FAMILIES[other].inWall ? 1 : -1);
    return solid(near(0, -1)) + solid(near(0, 1)) > solid(near(-1, 0)) + solid(near(1, 0)) ? 'turned' : 'alone';
  }

  /** Whether a cell has turned out to be more than it looked. */
  #isFind(at: Point): boolean {
    return this.view.tileKind(this.view.tile(at) ?? '')?.disguise !== undefined;
  }

  #makeTile(name: string, family: Family, setting: Setting, look: Look<Point> | undefined): TileArt {
    const usual = FAMILIES[family];
    const signed = look?.icon !== undefined || look?.glyph !== undefined;
    // A game's own open ground gets a hue from its name, so that it can be told from floor.
    const ground = look?.colour ?? (family === 'floor' && name !== 'floor' ? hueOf(name) : usual.ground);
    const sign = { colour: look?.ink ?? 'text', d: look?.icon, glyph: look?.icon ? undefined : look?.glyph };
    const extras = { faced: WALL_FACE, shadowed: WALL_SHADOW, buried: [BURIED], barren: BARREN, alone: [], turned: [] }[
      setting
    ];
    return {
      plain: this.colour(ground === usual.ground ? (usual.plain ?? ground) : ground),
      shapes: [{ d: CELL, colour: ground }, ...(signed ? [sign] : setting === 'buried' ? [] : usual.shapes), ...extras],
      buried: setting === 'buried',
      turned: setting === 'turned' && !signed,
    };
  }
}

const hueOf = (name: string) =>
  `hsl(${[...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7)} 24% 46%)`;

/** The rings around an entity that is sensed. */
const RIPPLES = [
  { radius: 12, opacity: 0.6 },
  { radius: 14.5, opacity: 0.28 },
];

/** Whether an entity is known to be there although none of its cells is in sight. */
export const isSensed = (view: GridView, entity: SeenEntity): boolean =>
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
