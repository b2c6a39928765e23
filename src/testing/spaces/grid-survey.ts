import type { Entity } from '../../core/entity.js';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { SavedGrid3 } from '../../grid/codec/version-3.js';
import type { TileKind } from '../../grid/tiles.js';
import { pointOf } from '../../grid/topology/cells.js';
import { Topology } from '../../grid/topology/topology.js';
import type { GridView } from '../../grid/view.js';
import type { GridWorld } from '../../grid/world.js';
import { CERTAIN, DOUBTFUL, type HiddenChange, LIKELY, type Risk } from '../change.js';
import type { Random } from '../random.js';
import { viewersOf } from './entities.js';

export type GridChange = HiddenChange<GridWorld, SavedGrid3>;

/** What a player knows, and so what a twin must keep. */
export interface Known extends Pick<GridView, 'fog' | 'tile' | 'discovered'> {
  entity(id: string): Pick<SeenEntity, 'fog'> | undefined;
}

/** A twin changes at most about so many cells of each sort: known, never seen but near what is known, and far away. */
const MOST_CELLS = 32_768;
const NEAR = 48;

/** Which cells of a grid are out of a player's sight, and which of those could still cast a shadow or a light into it. */
export class GridSurvey {
  readonly world: GridWorld;
  readonly player: string;
  readonly known: Known;
  readonly kinds: readonly TileKind[];
  /** The cells that a twin may change. */
  readonly cells: readonly Point[];
  readonly outOfSight: readonly Point[];
  readonly #inReach: Uint8Array;

  constructor(world: GridWorld, player: string, known: Known, random: Random) {
    const { width, height } = world.level;
    const { dark, litRegions, sightRadius } = world.options;
    this.world = world;
    this.player = player;
    this.known = known;
    this.kinds = world[INTERNALS].terrain.kinds;

    this.cells = sampleOf(world, player, known, random);
    this.outOfSight = this.cells.filter((at) => known.fog(at) !== 'visible');

    const lights = dark ? [...this.kinds, ...world.entities()] : [];
    const farthestLight = lights.reduce(
      (most, { light = 0, size }: { light?: number; size?: Entity['size'] }) => Math.max(most, light + sideOf(size)),
      0,
    );
    const topology = new Topology(world.level);
    // In a lit region a viewer sees past its radius, and in the dark the lamps around there count.
    this.#inReach = new Uint8Array(width * height).fill(+(dark && litRegions));
    for (const viewer of viewersOf(world, player)) {
      const radii = [viewer.sightRadius ?? sightRadius, ...(viewer.senses ?? []).map(({ radius }) => radius)];
      topology.eachInRange(viewer, Math.max(...radii) + sideOf(viewer.size) + farthestLight + 3, (x, y) => {
        this.#inReach[y * width + x] = 1;
      });
    }
  }

  /** The risk of making a cell block, rise or shine otherwise than it does. */
  riskAt(at: Point): Risk {
    if (!this.#inReach[at.y * this.world.level.width + at.x]) return CERTAIN;
    return this.world.neighbours(at).some((other) => this.known.fog(other) === 'visible') ? DOUBTFUL : LIKELY;
  }

  kindAt(at: Point): TileKind {
    return this.world.tileKind(this.world.tile(at) as string) as TileKind;
  }
}

function sampleOf(world: GridWorld, player: string, known: Known, random: Random): Point[] {
  const { width, height } = world.level;
  const box = world.view(player).bounds() ?? { x: 0, y: 0, width, height };
  const isNear = ({ x, y }: Point) =>
    x >= box.x - NEAR && x < box.x + box.width + NEAR && y >= box.y - NEAR && y < box.y + box.height + NEAR;
  const sorts = new Uint8Array(width * height);
  const counts = [0, 0, 0];
  for (let cell = 0; cell < sorts.length; cell++) {
    const at = pointOf(cell, width);
    sorts[cell] = !isNear(at) ? 2 : known.fog(at) === 'unseen' ? 1 : 0;
    counts[sorts[cell]]++;
  }
  const cells: Point[] = [];
  sorts.forEach((sort, cell) => {
    if (random.chance(MOST_CELLS / counts[sort])) cells.push(pointOf(cell, width));
  });
  return cells;
}

const sideOf = (size: Entity['size']) => (size ? size.width + size.height : 0);
