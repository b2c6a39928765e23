import { checkFunction, checkObject, refuse } from '../../core/check.js';
import type { Json } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { TileKind } from '../../grid/tiles.js';
import { ontoMap } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import type { Theme } from '../theme.js';
import { boxUnder } from './area.js';

/** One side of a cell, in the square that `paint` draws in. */
export interface CellSide {
  /** Its ends, clockwise. */
  readonly from: Point;
  readonly to: Point;
  readonly middle: Point;
  /** The cell beyond it, or undefined at the edge of the map. */
  readonly neighbour: Point | undefined;
}

/** How a kind of tile or entity is drawn. A colour is any CSS colour, or the name of one in the theme. */
export interface Look<Subject> {
  /** A tile's ground, or an entity's token. */
  readonly colour?: string;
  /** One character. It stands for the kind in text, and in pictures if there is no icon. */
  readonly glyph?: string;
  /** SVG path data in a 24 × 24 box. */
  readonly icon?: string;
  /** The colour of the glyph or icon. */
  readonly ink?: string;
  /**
   * On a canvas, draws it in place of all the above. The cell, or all the cells of a large entity, is the square from
   * (0, 0) to (1, 1). A hex is cut from the middle of that square. `data` is the cell's or the entity's, as last seen.
   * `sides` are a cell's four or six, clockwise; an entity has none.
   */
  paint?(context: CanvasRenderingContext2D, subject: Subject, data?: Json, sides?: readonly CellSide[]): void;
  /** Like `paint`, but draws over all the above, as a road or a border lies over terrain. */
  paintOver?(
    context: CanvasRenderingContext2D,
    subject: Subject,
    data: Json | undefined,
    sides: readonly CellSide[],
  ): void;
}

/** A game's own looks, by tile kind, entity kind and player. */
export interface GridLooks {
  readonly tiles?: Readonly<Record<string, Look<Point>>>;
  readonly entities?: Readonly<Record<string, Look<SeenEntity>>>;
  readonly owners?: Readonly<Record<string, string>>;
  /** Asked for each cell that has data. What it returns is laid over the look of the cell's kind, field by field. */
  data?(data: Json, tile: string, at: Point): Look<Point> | undefined;
}

const checkText = (value: unknown, what: string) =>
  value === undefined || typeof value === 'string' || refuse(what, 'a string', value);

function checkLook<Subject>(look: Look<Subject>, name: string): Look<Subject> {
  checkObject(look, `The look of ${name}`, ['colour', 'glyph', 'icon', 'ink', 'paint', 'paintOver']);
  for (const key of ['colour', 'glyph', 'icon', 'ink'] as const) checkText(look[key], `The ${key} of ${name}`);
  return look;
}

export function checkLooks(looks: GridLooks = {}): GridLooks {
  const keys = ['tiles', 'entities', 'owners', 'data'];
  const { tiles = {}, entities = {}, owners = {}, data } = checkObject(looks, 'The looks', keys);
  for (const [name, look] of [...Object.entries(tiles), ...Object.entries(entities)])
    checkLook<never>(look, `"${name}"`);
  if (data !== undefined) checkFunction(data, 'looks.data');
  for (const [name, colour] of Object.entries(owners)) checkText(colour, `The colour of "${name}"`);
  return looks;
}

/** A door that is opened on high ground becomes a kind such as `open-door@2`, and keeps the look of `open-door`. */
export const lookOfTile = ({ tiles }: GridLooks, name: string): Look<Point> | undefined =>
  tiles && (own(tiles, name) ?? (name.includes('door@') ? own(tiles, name.split('@')[0]) : undefined));

/** The look that a cell's data gives it, over that of its kind. Undefined if the data gives it none. */
export function lookFromData(view: GridView, looks: GridLooks, tile: string, at: Point): Look<Point> | undefined {
  const data = looks.data && view.data(at);
  const look = data === undefined ? undefined : looks.data?.(data, tile, ontoMap(at, view));
  if (!look) return undefined;
  const given = Object.entries(checkLook(look, `the cell ${at.x}, ${at.y}`)).filter(([, value]) => value !== undefined);
  return { ...lookOfTile(looks, tile), ...Object.fromEntries(given) };
}

/** Looks up a user's name, which may be `constructor` or `__proto__`. */
export const own = <T>(record: Readonly<Record<string, T>> | undefined, name: string | undefined): T | undefined =>
  record && name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;

export const colourIn = (theme: Theme, colour: string): string => own(theme, colour) ?? colour;

const TERRAINS = ['water', 'bush', 'sea', 'grass', 'forest', 'hills', 'mountains', 'gold', 'mine'] as const;

export type Family =
  (typeof TERRAINS)[number] | 'floor' | 'wall' | 'window' | 'gate' | `${'' | 'open-' | 'locked-'}door`;

/** The built-in look that suits a kind: by its name if there is one, and else by what it blocks. */
export function familyOf({ name, door, blocksSight, blocksMovement }: TileKind): Family {
  if (door === 'open') return 'open-door';
  if (door) return !blocksSight ? 'gate' : door === 'locked' ? 'locked-door' : 'door';
  const terrain = TERRAINS.find((known) => known === name);
  return terrain ?? (blocksSight ? (blocksMovement ? 'wall' : 'bush') : blocksMovement ? 'window' : 'floor');
}

/** The first letter of an entity's kind, which marks one that has no look. */
export const initialOf = ({ kind }: SeenEntity): string | undefined => /^[a-z]/i.exec(kind ?? '')?.[0].toUpperCase();

/**
 * Entities in the order to draw them: by layer, but with every ghost below what is really there. Within a layer, who
 * stands on a thing is above it, the player's own are on top, and the small are above the large.
 */
export function stacked(entities: readonly SeenEntity[], player: string | undefined): SeenEntity[] {
  const presence = ({ fog }: SeenEntity) => (fog === 'remembered' ? 0 : 1);
  const layer = (entity: SeenEntity) => entity.layer ?? (entity.owner === undefined ? 0 : 1);
  const side = ({ fog, owner }: SeenEntity) => (fog === 'remembered' || !owner ? 0 : owner === player ? 2 : 1);
  return [...entities].sort(
    (a, b) => presence(a) - presence(b) || layer(a) - layer(b) || side(a) - side(b) || cellCount(b) - cellCount(a),
  );
}

const cellCount = ({ size }: SeenEntity) => (size ? size.width * size.height : 1);

/** The square in which a token is drawn, in cells from the entity's own corner. */
export interface Seat extends Point {
  readonly size: number;
}

/** The largest square in the middle of an entity's cells. */
export function usualSeat(entity: SeenEntity): Seat {
  const { width, height } = boxUnder(entity);
  const size = Math.min(width, height);
  return { x: (width - size) / 2, y: (height - size) / 2, size };
}

const SHARED_SIZE = 0.66;

/** Where several players' tokens stand on one cell, each player gets a corner, so that none hides a rival. */
export function seatsOf(entities: readonly SeenEntity[]): Map<SeenEntity, Seat> {
  const tokens = entities.filter((each) => each.owner !== undefined && each.fog === 'visible' && cellCount(each) === 1);
  const ownersAt = new Map<string, Set<string | undefined>>();
  for (const { x, y, owner } of tokens) ownersAt.set(`${x},${y}`, (ownersAt.get(`${x},${y}`) ?? new Set()).add(owner));
  const seats = new Map<SeenEntity, Seat>();
  for (const token of tokens) {
    const owners = [...(ownersAt.get(`${token.x},${token.y}`) ?? [])].sort();
    if (owners.length < 2) continue;
    // Round the cell, from its top left corner.
    const angle = Math.PI * (1.25 + (2 * owners.indexOf(token.owner)) / owners.length);
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => (1 - SHARED_SIZE) / 2 + 0.26 * part);
    seats.set(token, { x, y, size: SHARED_SIZE });
  }
  return seats;
}
