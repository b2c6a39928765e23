import { checkDistance } from '../core/check.js';
import type { DoorState, Fog, SeenFog } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import type { Json } from '../core/json.js';
import type { Point } from '../core/point.js';
import { byId, type SeenEntity } from '../core/sightings.js';
import type { PlacedTile } from './art.js';
import type { GridChange } from './change.js';
import { entitiesIn } from './entities-in.js';
import type { GridKnowledge } from './knowledge.js';
import type { GridDoor, GridRegion } from './level.js';
import type { Light } from './light/known-light.js';
import { checkMapRadius } from './options.js';
import type { ReachableCell } from './path/cost-search.js';
import { checkPathOptions, type GridPathOptions } from './path/costs.js';
import { planExploring, planPath, planRange } from './planner.js';
import { type GridStepOptions, neighboursOf, stepsBetween } from './steps.js';
import type { TileKind } from './tiles.js';
import { cellOf, type GridWrap, pointOf } from './topology/cells.js';
import type { HexLayout } from './topology/hex.js';

/** A door as last seen, with only those of its cells that were seen. One with no id of its own is named after the first of them. */
export interface SeenGridDoor extends GridDoor {
  readonly state: DoorState;
  readonly fog: SeenFog;
}

export interface MinimapCell {
  readonly fog: Fog | 'outside';
  readonly tile: string | undefined;
  /** Only if the cell has any. */
  readonly data?: Json;
}

export type { GridPathOptions };

const DAYLIGHT: Light = Object.freeze({ level: 1 });

/** What one player knows of a grid. It comes from `world.view` or from a `ViewReceiver`. */
export class GridView {
  readonly kind = 'grid';
  #knowledge: GridKnowledge;

  /** @internal */
  constructor(knowledge: GridKnowledge) {
    this.#knowledge = knowledge;
  }

  /** @internal A received view takes another knowledge with each snapshot. */
  get [INTERNALS]() {
    const replace = (knowledge: GridKnowledge) => {
      this.#knowledge = knowledge;
    };
    return { knowledge: this.#knowledge, replace };
  }

  /** Undefined for the overview. */
  get player(): string | undefined {
    return this.#knowledge.player;
  }

  get width(): number {
    return this.#knowledge.width;
  }

  get height(): number {
    return this.#knowledge.height;
  }

  /** Undefined on squares. */
  get hex(): HexLayout | undefined {
    return this.#knowledge.topology.hex;
  }

  /** Where a map wraps, a point beyond its edge stands for the cell that lies there. */
  get wrap(): GridWrap | undefined {
    return this.#knowledge.topology.wrap;
  }

  get mapRadius(): number {
    return this.#knowledge.mapRadius;
  }

  /** Whether the world is dark, so that `light` differs from cell to cell. Never for the overview. */
  get dark(): boolean {
    return this.#knowledge.light !== undefined;
  }

  fog(at: Point): Fog | 'outside' {
    const knowledge = this.#knowledge;
    const cell = this.#cell(at);
    if (cell < 0) return 'outside';
    const isInSight = knowledge.topology.wrap ? knowledge.sees(cell) : knowledge.sight.has(at.x, at.y);
    return isInSight ? 'visible' : knowledge.tiles[cell] ? 'remembered' : 'unseen';
  }

  /** The kind of tile as last seen, or undefined if the cell never was. */
  tile(at: Point): string | undefined {
    const { kinds, tiles } = this.#knowledge;
    const cell = this.#cell(at);
    return cell < 0 ? undefined : kinds[tiles[cell]]?.name;
  }

  /** The pieces of the tilesets that lie in a cell, the lowest first. Undefined if it was never seen, or seen changed in kind. */
  art(at: Point): readonly PlacedTile[] | undefined {
    return this.#knowledge.art?.stacks[this.#cell(at)];
  }

  /** The game's own facts about a cell, as last seen. */
  data(at: Point): Json | undefined {
    return this.#knowledge.data.get(this.#cell(at));
  }

  /** The light on a cell that is in sight, which by daylight is full. Undefined for any other cell. */
  light(at: Point): Light | undefined {
    if (this.fog(at) !== 'visible') return undefined;
    return this.#knowledge.light?.at(this.#cell(at)) ?? DAYLIGHT;
  }

  /** The definition of a kind that this player has seen in this run. */
  tileKind(name: string): TileKind | undefined {
    return this.#knowledge.kinds[this.#knowledge.tileOf.get(name) ?? 0];
  }

  discovered(at: Point): boolean {
    const cell = this.#cell(at);
    return cell >= 0 && this.#knowledge.isDiscovered(cell);
  }

  /** The smallest rectangle around the known cells, if there are any. */
  bounds(): Omit<GridRegion, 'id'> | undefined {
    const { left: x, top: y, right, bottom } = this.#knowledge.bounds;
    return right < 0 ? undefined : Object.freeze({ x, y, width: right - x + 1, height: bottom - y + 1 });
  }

  /** The entities in sight and the ghosts, by id. */
  entities(): readonly SeenEntity[] {
    return this.#knowledge.entities.list();
  }

  /** Those of `entities()` that cover a cell. */
  entitiesAt(at: Point): readonly SeenEntity[] {
    const isOnMap = this.#cell(at) >= 0;
    return Object.freeze(isOnMap ? entitiesIn(this, { x: at.x, y: at.y, width: 1, height: 1 }) : []);
  }

  entity(id: string): SeenEntity | undefined {
    return this.#knowledge.entities.get(id);
  }

  doors(): readonly SeenGridDoor[] {
    const { doors, width } = this.#knowledge;
    const seen = [...doors].map(([id, door]) => {
      const cells = [...door.cells].sort((a, b) => a - b);
      return Object.freeze({
        id,
        state: door.state,
        fog: cells.some((cell) => this.#knowledge.sees(cell)) ? 'visible' : 'remembered',
        cells: Object.freeze(cells.map((cell) => pointOf(cell, width))),
      });
    });
    return Object.freeze(seen.sort(byId));
  }

  /** A square of 2 × radius + 1 rows, with `centre` in the middle. */
  minimap(centre: Point, radius: number = this.mapRadius): readonly (readonly MinimapCell[])[] {
    cellOf(centre, this);
    checkMapRadius(radius);
    const line = <T>(make: (offset: number) => T) =>
      Object.freeze(Array.from({ length: 2 * radius + 1 }, (_, index) => make(index - radius)));
    return line((dy) =>
      line((dx) => {
        const at = { x: centre.x + dx, y: centre.y + dy };
        const [fog, tile, data] = [this.fog(at), this.tile(at), this.data(at)];
        return Object.freeze(data === undefined ? { fog, tile } : { fog, tile, data });
      }),
    );
  }

  /** The cells that touch this one, in reading order: up to six on hexes, and on squares eight, or four. */
  neighbours(at: Point, options: GridStepOptions = {}): readonly Point[] {
    return neighboursOf(this.#knowledge.topology, at, options);
  }

  /** The fewest steps from one cell to another, whatever lies between. */
  distance(a: Point, b: Point, options: GridStepOptions = {}): number {
    return stepsBetween(this.#knowledge.topology, a, b, options);
  }

  /** The cheapest known way, with both ends, which must be passable. No corner is cut. */
  findPath(from: Point, to: Point, options: GridPathOptions = {}): readonly Point[] | undefined {
    return planPath(this.#knowledge, from, to, checkPathOptions(options));
  }

  /** The cells that can be reached at no more than this cost, cheapest first, beginning with `from` at cost 0. */
  reachable(from: Point, budget: number, options: GridPathOptions = {}): readonly ReachableCell[] {
    return planRange(this.#knowledge, from, checkDistance(budget, 'The budget'), checkPathOptions(options));
  }

  /**
   * The cheapest known way to a cell beside something never seen, or undefined once there is nothing left to explore.
   * `from` may be the entity that explores, which matters where several share a cell.
   */
  explore(from: Point & { readonly id?: string }, options: GridPathOptions = {}): readonly Point[] | undefined {
    return planExploring(this.#knowledge, from, checkPathOptions(options));
  }

  /** Calls the listener after each change to this view. Returns the function that ends it. */
  subscribe(listener: (change: GridChange) => void): () => void {
    return this.#knowledge.listeners.subscribe(listener);
  }

  #cell(at: Point): number {
    return cellOf(at, this.#knowledge.topology);
  }
}
