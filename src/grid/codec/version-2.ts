// Reads version 2 of a saved grid, and upgrades version 1 to it. Once released, this file is never edited.
// docs/save-format.md describes the bytes.
import { BitReader, expectSound } from '../../core/bitstream.js';
import { type Json, readReaches } from '../../core/json.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { readTiles, type SavedGrid1 } from './version-1.js';

type Player1 = SavedGrid1['players'][0];
type DoorState = SavedGrid1['doors'][0]['state'];

/** What a disguise hid when it was last seen. With no kind, there was no disguise. */
export type Secret2 = readonly [cell: number, kind?: string, door?: { readonly id: string; readonly state: DoorState }];

type Kind2 = SavedGrid1['level']['tiles'][0] & {
  readonly cost?: number;
  readonly light?: number;
  readonly lightColour?: string;
  readonly elevation?: number;
  readonly height?: number;
};

interface Shown {
  readonly layer?: number;
  readonly size?: { readonly width: number; readonly height: number };
}

type Entity2 = SavedGrid1['entities'][0] &
  Shown & {
    readonly light?: number;
    readonly lightColour?: string;
    readonly darkvision?: number;
    readonly hidden?: boolean;
    readonly tags?: readonly string[];
    readonly senses?: readonly { readonly tag: string; readonly radius: number; readonly throughWalls?: boolean }[];
    readonly lastSeen?: boolean;
    readonly eyeHeight?: number;
  };

type CellData = readonly (readonly [cell: number, data: Json])[];

export interface Player2 extends Player1 {
  /** `lastSeen` marks a last-known position. */
  readonly ghosts: readonly (Player1['ghosts'][0] & Shown & { readonly lastSeen?: true })[];
  /** Only where the truth has changed since. */
  readonly secrets: readonly Secret2[];
  readonly data: CellData;
  /** A cell alone is a dead end for each of the player's entities. */
  readonly deadEnds: readonly (number | readonly [cell: number, entity: string])[];
}

export interface SavedGrid2 extends Omit<SavedGrid1, 'players'> {
  readonly level: SavedGrid1['level'] & {
    readonly tiles: readonly Kind2[];
    readonly hex?: 'odd-r' | 'even-r' | 'odd-q' | 'even-q';
    readonly wrap?: 'x' | 'y' | 'both';
    readonly hexSide?: number;
  };
  readonly options: SavedGrid1['options'] & { readonly dark: boolean };
  /** The kinds that were defined in play. Their indexes follow those of the level's. */
  readonly defined: readonly Kind2[];
  readonly data: CellData;
  readonly entities: readonly Entity2[];
  readonly players: readonly Player2[];
}

/** The part of the file that is JSON. */
export interface StoredGrid2 extends Omit<SavedGrid2, 'players' | 'initial' | 'present'> {
  readonly players: readonly Omit<Player2, 'runs'>[];
}

/** Checks nothing that building the world will check. */
export function readVersion2(bytes: Uint8Array): SavedGrid2 {
  const reader = new BitReader(bytes);
  const { players, options, entities, defined, ...world } = reader.json<StoredGrid2>();
  const cells = world.level.width * world.level.height;
  checkLimit(cells, MAX_CELLS, 'cells');
  const initial = readTiles(reader, cells);
  return {
    ...world,
    level: { ...world.level, tiles: world.level.tiles.map(withInfinity) },
    options: withInfinity(options),
    defined: defined.map(withInfinity),
    entities: entities.map((entity) => ({ ...withInfinity(entity), senses: entity.senses?.map(withInfinity) })),
    initial,
    present: readTiles(reader, cells).map((bits, cell) => bits ^ initial[cell]),
    players: players.map((player) => ({ ...player, runs: readRuns(reader, cells) })),
  };
}

const ENDLESS = ['sightRadius', 'scoutRadius', 'angle', 'light', 'darkvision', 'radius', 'cost', 'eyeHeight'];
const withInfinity = <T extends object>(record: T) => readReaches(record, ENDLESS);

function readRuns(reader: BitReader, cells: number): number[] {
  const runs: number[] = [];
  for (let left = reader.number(), end = 0; left > 0; left--) {
    const first = end + reader.number();
    const length = reader.number() + 1;
    end = first + length;
    expectSound(end <= cells);
    runs.push(first, length, reader.number() + 1);
  }
  return runs;
}

export function upgradeVersion1(saved: SavedGrid1): SavedGrid2 {
  const { level, doors, present } = saved;
  // Version 1 did not keep what a disguise hid. A secret door that stands open was shut when it looked like a wall.
  const openedSecrets = doors.flatMap(({ id, cells, tile }) => {
    const { name, door, disguise } = level.tiles[tile];
    const opened = cells.filter((cell) => disguise && present[cell] !== tile);
    return opened.map((cell): Secret2 => [cell, name, { id, state: door as DoorState }]);
  });
  const players = saved.players.map((player) => ({
    ...player,
    // Version 1 wrongly kept ghosts of a player's own lost units, which could then be given orders.
    ghosts: player.ghosts.filter(({ owner }) => owner !== player.name),
    secrets: openedSecrets,
    data: [],
    deadEnds: [],
  }));
  return { ...saved, options: { ...saved.options, dark: false }, defined: [], data: [], players };
}
