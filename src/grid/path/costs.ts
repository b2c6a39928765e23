// The one rule of movement, which paths, move ranges, exploring and `canStep` all keep. A step costs what the entered cell
// costs, times √2 on a diagonal. A diagonal also needs both cells beside it to have a finite cost.
import { checkDistance, checkObject, checkOneOf, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { TileKind } from '../tiles.js';
import { cellOf, pointOf } from '../topology/cells.js';
import type { Topology } from '../topology/topology.js';

export interface GridPathOptions {
  /** Whether the path may cross never-seen cells, at a cost of 1. Default 'blocked'. */
  readonly unseen?: 'blocked' | 'open';
  /** Whether the path may cross closed doors. Locked ones always block. Default 'blocked'. */
  readonly doors?: 'blocked' | 'open';
  /** On squares. Default 8. Hexes always have six. */
  readonly directions?: 4 | 8;
  /** Whether entities with an owner block the way, except for those at its two ends. Default 'open'. */
  readonly entities?: 'blocked' | 'open';
  /** What it costs to enter a cell, in place of what its kind says. `Infinity` blocks, and undefined leaves it to the kind. */
  readonly costs?: Readonly<Record<string, number | undefined>> | ((tile: string, at: Point) => number | undefined);
}

export type PathRules = Required<Omit<GridPathOptions, 'costs'>> & Pick<GridPathOptions, 'costs'>;

const CHOICES = ['blocked', 'open'] as const;

export function checkPathOptions(options: GridPathOptions): PathRules {
  const { costs } = checkObject(options, 'The options', ['unseen', 'doors', 'directions', 'entities', 'costs']);
  if (costs !== undefined && typeof costs !== 'function') {
    if (costs instanceof Map) refuse('The costs', 'an object or a function', 'a Map');
    for (const [name, cost] of Object.entries(checkObject(costs, 'The costs'))) checkCost(cost, name);
  }
  return {
    unseen: checkOneOf(options.unseen ?? 'blocked', CHOICES, 'unseen'),
    doors: checkOneOf(options.doors ?? 'blocked', CHOICES, 'doors'),
    directions: checkOneOf(options.directions ?? 8, [4, 8] as const, 'directions'),
    entities: checkOneOf(options.entities ?? 'open', CHOICES, 'entities'),
    costs,
  };
}

const checkCost = (cost: number | undefined, name: string) =>
  cost === undefined || (typeof cost === 'number' && cost >= 0) ? cost : checkDistance(cost, `The cost of "${name}"`);

/** What a kind costs unless a function of the game's says otherwise. No kind stands for never seen. */
export function costOfKind(kind: TileKind | undefined, { unseen, doors, costs }: PathRules): number {
  if (!kind) return unseen === 'open' ? 1 : Infinity;
  const listed = typeof costs === 'object' && Object.hasOwn(costs, kind.name) ? costs[kind.name] : undefined;
  const blocks = kind.blocksMovement && !(doors === 'open' && kind.door === 'closed');
  return listed ?? (blocks ? Infinity : (kind.cost ?? 1));
}

/** Tiles, as a world has them or as a player knows them. */
export interface Walkable {
  readonly topology: Topology;
  readonly tiles: Uint16Array;
  readonly kinds: readonly (TileKind | undefined)[];
}

/** What each cell costs, for one search. */
export class Costs {
  readonly ground: Walkable;
  /** How many of the topology's directions may be taken. */
  readonly directions: number;
  /** No cell costs less. */
  readonly least: number;
  /** Whether every cell costs 1 or is blocked, by its kind alone. */
  readonly isUniform: boolean;
  /** What each tile costs, if nothing else counts. */
  readonly byTile: Float64Array | undefined;
  readonly #byTile: Float64Array;
  readonly #isOccupied: ((cell: number) => boolean) | undefined;
  readonly #ask: ((tile: string, at: Point) => number | undefined) | undefined;
  /** So that the game's function is asked once for each cell. */
  readonly #answers = new Map<number, number>();

  constructor(ground: Walkable, rules: PathRules, isOccupied: (cell: number) => boolean) {
    this.ground = ground;
    this.directions = ground.topology.hex ? 6 : rules.directions;
    this.#byTile = Float64Array.from(ground.kinds, (kind) => costOfKind(kind, rules));
    this.#isOccupied = rules.entities === 'blocked' ? isOccupied : undefined;
    this.#ask = typeof rules.costs === 'function' ? rules.costs : undefined;
    this.least = this.#ask ? 0 : this.#byTile.reduce((least, cost) => Math.min(least, cost), Number.MAX_VALUE);
    this.byTile = this.#ask || this.#isOccupied ? undefined : this.#byTile;
    const byKindAlone = rules.costs === undefined && !this.#isOccupied;
    this.isUniform = byKindAlone && this.#byTile.every((cost) => cost === 1 || cost === Infinity);
  }

  of(cell: number): number {
    if (this.#isOccupied?.(cell)) return Infinity;
    return this.#ask ? this.#asked(cell) : this.#byTile[this.ground.tiles[cell]];
  }

  #asked(cell: number): number {
    let cost = this.#answers.get(cell);
    if (cost === undefined) {
      const { tiles, kinds, topology } = this.ground;
      const name = kinds[tiles[cell]]?.name;
      const answer = name === undefined ? undefined : checkCost(this.#ask?.(name, pointOf(cell, topology.width)), name);
      cost = answer ?? this.#byTile[tiles[cell]];
      this.#answers.set(cell, cost);
    }
    return cost;
  }
}

export function isLegalStep(costs: Costs, from: Point, to: Point): boolean {
  const { topology } = costs.ground;
  const next = (direction: number) => topology.step(from.x, from.y, direction);
  const isOpen = (direction: number) => next(direction) >= 0 && costs.of(next(direction)) < Infinity;
  const goal = cellOf(to, topology);
  if (goal === cellOf(from, topology)) return false;
  for (let direction = 0; direction < costs.directions; direction++) {
    if (next(direction) !== goal || !isOpen(direction)) continue;
    if (direction < topology.sides || (isOpen(direction - 4) && isOpen((direction - 3) % 4))) return true;
  }
  return false;
}
