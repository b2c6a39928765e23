import type { Point } from '../core/point.js';
import type { GridKnowledge } from './knowledge.js';
import { findCheapestPath, findNearest, findReachable, type ReachableCell } from './path/cost-search.js';
import { Costs, costOfKind, type PathRules } from './path/costs.js';
import { touchesUnseen } from './path/frontier.js';
import { findPath } from './path/jump-search.js';
import type { TileKind } from './tiles.js';
import { BitGrid } from './topology/bit-grid.js';
import { cellOf } from './topology/cells.js';

// Each of these plans on what one player knows, and on nothing else.

export function planPath(known: GridKnowledge, from: Point, to: Point, rules: PathRules): readonly Point[] | undefined {
  const [start, goal] = [cellOf(from, known.topology), cellOf(to, known.topology)];
  if (start < 0 || goal < 0) return undefined;
  const costs = costsFor(known, rules, [start, goal]);
  // Jump point search is for squares with edges.
  if (!costs.isUniform || costs.directions !== 8 || known.topology.wrap) return findCheapestPath(costs, start, goal);

  const { obstacles, kinds, tiles, width, height, bounds } = known;
  const blocks = (kind?: TileKind) => costOfKind(kind, rules) === Infinity;
  const way = (rules.unseen === 'open' ? 2 : 0) + (rules.doors === 'open' ? 1 : 0);
  obstacles[way] ??= { blocks, bits: new BitGrid(width, height, tiles, kinds.map(blocks), bounds) };
  return findPath(obstacles[way].bits, from, to);
}

export function planRange(
  known: GridKnowledge,
  from: Point,
  budget: number,
  rules: PathRules,
): readonly ReachableCell[] {
  const start = cellOf(from, known.topology);
  return start < 0 ? Object.freeze([]) : findReachable(costsFor(known, rules, [start]), start, budget);
}

/** Where exploring starts, and who explores. Without the id of an own entity, that is the first of the player's entities there. */
export type Explorer = Point & { readonly id?: string };

export function planExploring(known: GridKnowledge, from: Explorer, rules: PathRules): readonly Point[] | undefined {
  const start = cellOf(from, known.topology);
  // The overview has nothing to explore.
  if (start < 0 || known.player === undefined) return undefined;
  const isOwn = (id: string) => known.entities.known.get(id)?.owner === known.player;
  // A game's own object may have an id that is no entity's.
  const explorer =
    from.id !== undefined && isOwn(from.id) ? from.id : (known.ownedByCell().at(start)?.filter(isOwn).sort()[0] ?? '');
  const isFrontier = (cell: number) =>
    cell !== start && touchesUnseen(known, cell) && !known.deadEnds.has([cell, explorer]);
  return findNearest(costsFor(known, { ...rules, unseen: 'blocked' }, [start]), start, isFrontier);
}

function costsFor(known: GridKnowledge, rules: PathRules, ends: readonly number[]): Costs {
  const owned = rules.entities === 'blocked' ? known.ownedByCell() : undefined;
  const atEnds = ends.flatMap((end) => owned?.at(end) ?? []);
  return new Costs(known, rules, (cell) => owned?.at(cell)?.some((id) => !atEnds.includes(id)) ?? false);
}
