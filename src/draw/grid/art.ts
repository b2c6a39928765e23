import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { TileKind } from '../../grid/tiles.js';
import type { GridView } from '../../grid/view.js';
import type { Theme } from '../theme.js';
import { checkLooks, colourIn, type Family, familyOf, type GridLooks, initialOf, type Look, own } from './looks.js';
import { BARREN, BURIED, CELL, circle, FAMILIES, type Shape, shade, WALL_FACE, WALL_SHADOW } from './shapes.js';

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
  readonly look?: Look<Point>;
}

type Setting = 'alone' | 'turned' | 'faced' | 'buried' | 'shadowed' | 'barren';

/** The land on which a search that found nothing leaves a mark. */
const PROSPECTABLE = new Set<Family>(['grass', 'forest', 'hills', 'mountains']);

const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

/** Decides what each cell and entity of a view looks like. A cell's art depends on its eight neighbours at most. */
export class Artist {
  readonly view: GridView;
  readonly theme: Theme;
  readonly looks: GridLooks;
  readonly #kinds = new Map<string, { family: Family; arts: Partial<Record<Setting, TileArt>> }>();

  constructor(view: GridView, theme: Theme, looks: GridLooks | undefined) {
    this.view = view;
    this.theme = theme;
    this.looks = checkLooks(looks);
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
    arts[setting] ??= this.#makeTile(name, family, setting);
    return arts[setting];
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
    const ring: Shape[] = ghost ? [{ d: circle(12, 12, 10.5), colour, width: 1.2, dashed: true }] : [];
    if (ghost || (entity.owner === undefined && (icon || glyph))) {
      const marked = icon || glyph || initialOf(entity);
      const backing: Shape = { d: circle(12, 12, 10.5), colour: 'ground', opacity: 0.6 };
      return [backing, ...ring, marked ? sign(colour) : { d: circle(12, 12, 4), colour }];
    }
    const pointer = entity.facing === undefined ? [] : [{ d: pointerTo(entity.facing), colour }];
    const token = circle(12, 12, 9.5);
    return [shade(circle(12, 13.2, 10), 0.35), ...pointer, { d: token, colour }, shade(token, 0.4, 1), sign('ground')];
  }

  #kind(name: string) {
    const kind = this.#kinds.get(name) ?? { family: familyOf(this.view.tileKind(name) as TileKind), arts: {} };
    if (!this.#kinds.has(name)) this.#kinds.set(name, kind);
    return kind;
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

  #makeTile(name: string, family: Family, setting: Setting): TileArt {
    const look = own(this.looks.tiles, name);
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
      look,
    };
  }
}

const hueOf = (name: string) =>
  `hsl(${[...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 7)} 24% 46%)`;

function pointerTo(facing: number): string {
  const corner = (turn: number, reach: number) =>
    [Math.cos, Math.sin].map((part) => (12 + reach * part(facing + turn)).toFixed(2)).join(' ');
  return `M${corner(-0.5, 9)}L${corner(0, 13.5)}L${corner(0.5, 9)}z`;
}
