import { checkDistance, checkList, checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { checkLimit, MAX_TILE_KINDS } from '../core/limits.js';
import { inRange } from './topology/cells.js';

/** How a game defines a kind of ground. With no fields it is open ground. */
export interface TileOptions {
  readonly blocksSight?: boolean;
  readonly blocksMovement?: boolean;
  /** Makes it a door in this state. A shut door blocks sight and movement unless it says otherwise. */
  readonly door?: DoorState;
  /** The kind that it looks like until a player discovers it. Both must block alike. */
  readonly disguise?: string;
  /** What a step into it costs, where it can be entered. Defaults to 1. */
  readonly cost?: number;
  /** In a dark world it lights what is in sight of it within this radius. 0 lights its own cell. */
  readonly light?: number;
  /** Any CSS colour. */
  readonly lightColour?: string;
}

export interface TileKind extends TileOptions {
  readonly name: string;
  readonly blocksSight: boolean;
  readonly blocksMovement: boolean;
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
  // Otherwise shadows and paths would give the secret away.
  if (!looks || looks.disguise || looks.blocksSight !== blocksSight || looks.blocksMovement !== blocksMovement) {
    const expected = 'an undisguised tile kind that blocks sight and movement as it does';
    refuse(`The disguise of "${name}"`, expected, disguise, 'bad-level');
  }
  if (looks.door && !door) refuse(`The disguise of "${name}"`, 'no door, as it is none itself', disguise, 'bad-level');
}

export function checkTileKind(name: string, options: TileOptions): TileKind {
  const what = `The tile "${checkName(name, 'A tile kind', 'bad-level')}"`;
  checkObject(
    options,
    what,
    ['blocksSight', 'blocksMovement', 'door', 'disguise', 'cost', 'light', 'lightColour'],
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
  return snapshot({ name, blocksSight, blocksMovement, door, disguise, cost, light, lightColour });
}

/** A tile that lights only its own cell needs no lamp, so a whole map may be paved with such tiles. */
export const needsLamp = ({ light }: TileKind): boolean => light !== undefined && inRange(1, 0, light);
