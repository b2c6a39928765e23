// Reads version 2 of a saved grid, and upgrades version 1 to it. Once released, this file is never edited.
// docs/save-format.md describes the bytes.
import { BitReader, expectSound } from '../../core/bitstream.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import { readTiles, type SavedGrid1, withInfinity } from './version-1.js';

type Player1 = SavedGrid1['players'][0];
type DoorState = SavedGrid1['doors'][0]['state'];

/** What a disguise hid when it was last seen. With no kind, there was no disguise. */
export type Secret2 = readonly [cell: number, kind?: string, door?: { readonly id: string; readonly state: DoorState }];

export interface Player2 extends Player1 {
  /** Only where the truth has changed since. */
  readonly secrets: readonly Secret2[];
}

export interface SavedGrid2 extends Omit<SavedGrid1, 'players'> {
  readonly players: readonly Player2[];
}

/** The part of the file that is JSON. */
export interface StoredGrid2 extends Omit<SavedGrid2, 'players' | 'initial' | 'present'> {
  readonly players: readonly Omit<Player2, 'runs'>[];
}

/** Checks nothing that building the world will check. */
export function readVersion2(bytes: Uint8Array): SavedGrid2 {
  const reader = new BitReader(bytes);
  const { players, options, entities, ...world } = reader.json<StoredGrid2>();
  const cells = world.level.width * world.level.height;
  checkLimit(cells, MAX_CELLS, 'cells');
  const initial = readTiles(reader, cells);
  return {
    ...world,
    options: withInfinity(options),
    entities: entities.map(withInfinity),
    initial,
    present: readTiles(reader, cells).map((bits, cell) => bits ^ initial[cell]),
    players: players.map((player) => ({ ...player, runs: readRuns(reader, cells) })),
  };
}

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
  }));
  return { ...saved, players };
}
