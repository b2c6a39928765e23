import { checkDistance, checkFinite, checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { type Json, sameJson } from '../core/json.js';
import { checkLimit, MAX_TILE_KINDS, MAX_TOP_CELLS, MAX_TOPS } from '../core/limits.js';
import { inRange } from './topology/cells.js';
import type { Topology } from './topology/topology.js';

/** How a game defines a kind of ground. With no fields it is open ground. */
export interface TileOptions {
  readonly blocksSight?: boolean;
  readonly blocksMovement?: boolean;
  /** Makes it a door in this state. A shut door blocks sight and movement unless it says otherwise. */
  readonly door?: DoorState;
  /** The kind that it looks like until a player discovers it. Both must block, rise and shine alike. */
  readonly disguise?: string;
  /** What a step into it costs, where it can be entered. Defaults to 1. */
  readonly cost?: number;
  /** In a dark world it lights what is in sight of it within this radius. 0 lights its own cell. */
  readonly light?: number;
  /** Any CSS colour. */
  readonly lightColour?: string;
  /** How high its ground lies, and so the eye of whoever stands on it. Defaults to 0. */
  readonly elevation?: number;
  /** How high what stands on it rises above that ground, as trees do. Defaults to 0. */
  readonly height?: number;
}

export interface TileKind extends TileOptions {
  readonly name: string;
  readonly blocksSight: boolean;
  readonly blocksMovement: boolean;
}

/** The true tiles of a world. */
export interface Tiles {
  readonly topology: Topology;
  /** Each cell's index in `kinds`. */
  readonly cells: Uint16Array;
  readonly kinds: readonly TileKind[];
}

export const DOOR_TILES = { closed: 'door', open: 'open-door', locked: 'locked-door' } as const;

const BUILT_IN: Record<string, TileOptions> = {
  floor: {},
  wall: { blocksSight: true, blocksMovement: true },
  door: { door: 'closed' },
  'open-door': { door: 'open' },
  'locked-door': { door: 'locked' },
  window: { blocksMovement: true },
  water: { blocksMovement: true },
};

/** The built-in kinds followed by the game's own, which may also replace them. */
export function tileKinds(tiles: Readonly<Record<string, TileOptions>> = {}): readonly TileKind[] {
  const defined = new Map([BUILT_IN, checkObject(tiles, 'The tiles', undefined, 'bad-level')].flatMap(Object.entries));
  return checkDefinitions(defined);
}

/**
 * The kinds of a level, each in its place, since the cells refer to them by index. Built-in kinds that the list lacks come
 * after them, so a level that was saved before a kind was built in still opens.
 */
export function checkTileKinds(given: readonly TileKind[]): readonly TileKind[] {
  const defined = new Map<string, TileOptions>();
  for (const kind of checkList(given, 'The tiles', 'bad-level')) {
    const { name, ...options } = checkObject(kind, 'Each tile kind', undefined, 'bad-level');
    if (defined.has(name)) refuse('Each tile kind', 'listed once', name, 'bad-level');
    defined.set(name, options);
  }
  for (const [name, options] of Object.entries(BUILT_IN)) if (!defined.has(name)) defined.set(name, options);
  return checkDefinitions(defined);
}

function checkDefinitions(defined: ReadonlyMap<string, TileOptions>): readonly TileKind[] {
  checkLimit(defined.size, MAX_TILE_KINDS, 'tile kinds');
  const kinds = new Map([...defined].map(([name, options]) => [name, checkTileKind(name, options)]));

  for (const kind of kinds.values()) checkDisguise(kind, (name) => kinds.get(name));
  for (const state of DOOR_STATES) {
    checkOneOf(kinds.get(DOOR_TILES[state])?.door, [state], `"door" of the tile "${DOOR_TILES[state]}"`, 'bad-level');
  }
  return Object.freeze([...kinds.values()]);
}

export function checkDisguise(kind: TileKind, kindNamed: (name: string) => TileKind | undefined): void {
  const { name, disguise, door, blocksSight, blocksMovement } = kind;
  if (disguise === undefined) return;
  const looks = kindNamed(disguise);
  // Otherwise shadows, light and paths would give the secret away.
  if (!looks || looks.disguise || looks.blocksSight !== blocksSight || looks.blocksMovement !== blocksMovement) {
    const expected = 'an undisguised tile kind that blocks sight and movement as it does';
    refuse(`The disguise of "${name}"`, expected, disguise, 'bad-level');
  }
  const sameAs = (what: string, read: (kind: TileKind) => Json | undefined) =>
    sameJson(read(looks), read(kind)) ||
    refuse(`The disguise of "${name}"`, `a tile kind ${what}`, disguise, 'bad-level');
  sameAs('with the same elevation and height', ({ elevation = 0, height = 0 }) => [elevation, height]);
  sameAs('with the same light and lightColour', ({ light = null, lightColour = null }) => [light, lightColour]);
  sameAs('whose cost is Infinity only if its own is', ({ cost }) => cost === Infinity);
  if (looks.door && !door) refuse(`The disguise of "${name}"`, 'no door, as it is none itself', disguise, 'bad-level');
}

export function checkTileKind(name: string, options: TileOptions): TileKind {
  const what = `The tile "${checkName(name, 'A tile kind', 'bad-level')}"`;
  checkObject(
    options,
    what,
    ['blocksSight', 'blocksMovement', 'door', 'disguise', 'cost', 'light', 'lightColour', 'elevation', 'height'],
    'bad-level',
  );
  const { door = BUILT_IN[name]?.door, disguise } = options;
  if (door !== undefined) checkOneOf(door, DOOR_STATES, `${what}: door`, 'bad-level');
  const shut = door !== undefined && door !== 'open';
  const [blocksSight, blocksMovement] = (['blocksSight', 'blocksMovement'] as const).map((key) =>
    checkOneOf(options[key] ?? shut, [true, false], `${what}: ${key}`, 'bad-level'),
  );
  const [cost, light] = (['cost', 'light'] as const).map((key) =>
    options[key] === undefined ? undefined : checkDistance(options[key], `${what}: ${key}`, 'bad-level') + 0,
  );
  const { lightColour } = options;
  if (lightColour !== undefined) checkName(lightColour, `${what}: lightColour`, 'bad-level');
  const [elevation, height] = (['elevation', 'height'] as const).map((key) =>
    options[key] === undefined ? undefined : checkFinite(options[key], `${what}: ${key}`, 'bad-level') + 0,
  );
  if (height !== undefined) checkDistance(height, `${what}: height`, 'bad-level');
  return snapshot({ name, blocksSight, blocksMovement, door, disguise, cost, light, lightColour, elevation, height });
}

export const topOf = ({ elevation = 0, height = 0 }: TileOptions): number => elevation + height;

export const hasHeights = ({ elevation = 0, height = 0 }: TileOptions): boolean => elevation !== 0 || height !== 0;

/** Sight keeps a few bits for every cell at every top. */
export function checkTops(kinds: readonly TileKind[], cells: number): void {
  const most = Math.min(MAX_TOPS, Math.floor(MAX_TOP_CELLS / cells));
  checkLimit(new Set(kinds.map(topOf)).size, most, 'different tops (elevation plus height) for a map of this size');
}

/** A tile that lights only its own cell needs no lamp, so a whole map may be paved with such tiles. */
export const needsLamp = ({ light }: TileKind): boolean => light !== undefined && inRange(1, 0, light);
