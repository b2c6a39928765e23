import { checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { checkLimit, MAX_TILE_KINDS } from '../core/limits.js';

/** How a game defines a kind of ground. With no fields it is open ground. */
export interface TileOptions {
  readonly blocksSight?: boolean;
  readonly blocksMovement?: boolean;
  /** Makes it a door in this state. A shut door blocks sight and movement unless it says otherwise. */
  readonly door?: DoorState;
  /** The kind that it looks like until a player discovers it. Both must block alike. */
  readonly disguise?: string;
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
  checkLimit(defined.size, MAX_TILE_KINDS, 'tile kinds');
  const kinds = new Map([...defined].map(([name, options]) => [name, tileKind(name, options)]));

  for (const { name, disguise, door, blocksSight, blocksMovement } of kinds.values()) {
    if (disguise === undefined) continue;
    const looks = kinds.get(disguise);
    // Otherwise shadows and paths would give the secret away.
    if (!looks || looks.disguise || looks.blocksSight !== blocksSight || looks.blocksMovement !== blocksMovement) {
      const expected = 'an undisguised tile kind that blocks sight and movement as it does';
      refuse(`The disguise of "${name}"`, expected, disguise, 'bad-level');
    }
    if (looks.door && !door)
      refuse(`The disguise of "${name}"`, 'no door, as it is none itself', disguise, 'bad-level');
  }
  for (const state of DOOR_STATES) {
    checkOneOf(kinds.get(DOOR_TILES[state])?.door, [state], `"door" of the tile "${DOOR_TILES[state]}"`, 'bad-level');
  }
  return Object.freeze([...kinds.values()]);
}

function tileKind(name: string, options: TileOptions): TileKind {
  const what = `The tile "${checkName(name, 'A tile kind', 'bad-level')}"`;
  checkObject(options, what, ['blocksSight', 'blocksMovement', 'door', 'disguise'], 'bad-level');
  const { door = BUILT_IN[name]?.door, disguise } = options;
  if (door !== undefined) checkOneOf(door, DOOR_STATES, `${what}: door`, 'bad-level');
  const shut = door !== undefined && door !== 'open';
  const [blocksSight, blocksMovement] = (['blocksSight', 'blocksMovement'] as const).map((key) =>
    checkOneOf(options[key] ?? shut, [true, false], `${what}: ${key}`, 'bad-level'),
  );
  return snapshot({ name, blocksSight, blocksMovement, door, disguise });
}
