import { checkObject } from '../core/check.js';
import type { TileKind } from '../grid/tiles.js';
import { type Action, checkAction, checkNames } from './action.js';
import { byKindUntilDiscovered, kindAt } from './targets.js';

export interface ProspectOptions extends Partial<Pick<Action, 'units' | 'turns' | 'range' | 'reaches'>> {
  /** The kinds of land worth prospecting, as they look. Default: all that can be walked on. */
  readonly terrain?: readonly string[];
}

/** Water is what can be seen across but not walked on. */
export const isLand = (kind: TileKind): boolean => !kind.blocksMovement || kind.blocksSight;

/** The action that brings an explorer to a cell, and shows its player what the cell really is. */
export function prospect(options: ProspectOptions = {}): Action {
  checkObject(options, 'The options of prospect', ['terrain', 'units', 'turns', 'range', 'reaches']);
  const { terrain, units = ['explorer'], ...rest } = options;
  const listed = terrain === undefined ? undefined : checkNames(terrain, 'the terrain to prospect');
  // A secret is judged by its looks, so that it cannot change whether the work gets done.
  const eligible = (kind?: TileKind) =>
    !!kind && isLand(kind) && (listed?.includes(kind.disguise ?? kind.name) ?? !kind.blocksMovement);
  return checkAction({
    ...rest,
    id: 'prospect',
    units,
    qualifies: byKindUntilDiscovered(eligible),
    possible: (world, { at }) => eligible(kindAt(world, at)),
    effect(world, { player, unit, at }) {
      world.move(unit, at);
      world.discover(player, at);
      return { tile: world.tile(at) };
    },
  });
}
