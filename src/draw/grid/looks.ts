import { checkObject, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { TileKind } from '../../grid/tiles.js';
import type { Theme } from '../theme.js';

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
  /** On a canvas, draws it in place of all the above. The cell is the square from (0, 0) to (1, 1). */
  paint?(context: CanvasRenderingContext2D, subject: Subject): void;
}

/** A game's own looks, by tile kind, entity kind and player. */
export interface GridLooks {
  readonly tiles?: Readonly<Record<string, Look<Point>>>;
  readonly entities?: Readonly<Record<string, Look<SeenEntity>>>;
  readonly owners?: Readonly<Record<string, string>>;
}

export function checkLooks(looks: GridLooks = {}): GridLooks {
  const { tiles = {}, entities = {}, owners = {} } = checkObject(looks, 'The looks', ['tiles', 'entities', 'owners']);
  const checkText = (value: unknown, what: string) =>
    value === undefined || typeof value === 'string' || refuse(what, 'a string', value);
  for (const [name, look] of [...Object.entries(tiles), ...Object.entries(entities)]) {
    checkObject(look, `The look of "${name}"`, ['colour', 'glyph', 'icon', 'ink', 'paint']);
    for (const key of ['colour', 'glyph', 'icon', 'ink'] as const) checkText(look[key], `The ${key} of "${name}"`);
  }
  for (const [name, colour] of Object.entries(owners)) checkText(colour, `The colour of "${name}"`);
  return looks;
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

/** Entities in the order to draw them: who stands on a thing is above it, and the player's own are on top. */
export function stacked(entities: readonly SeenEntity[], player: string | undefined): SeenEntity[] {
  const height = ({ fog, owner }: SeenEntity) => (fog === 'remembered' ? 0 : !owner ? 1 : owner === player ? 3 : 2);
  return [...entities].sort((a, b) => height(a) - height(b));
}

/** Where a token is drawn within its cell, whose side is 1. */
export interface Seat extends Point {
  readonly size: number;
}

const SHARED_SIZE = 0.66;

/** Where several players' tokens stand on one cell, each player gets a corner, so that none hides a rival. */
export function seatsOf(entities: readonly SeenEntity[]): Map<SeenEntity, Seat> {
  const tokens = entities.filter(({ owner, fog }) => owner !== undefined && fog === 'visible');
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
