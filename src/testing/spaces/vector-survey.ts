import type { Point } from '../../core/point.js';
import {
  between,
  type Extent,
  extentOf,
  inRings,
  meetsExtent,
  ringSegments,
  type Segment,
  segmentDistance,
  TURN,
} from '../../vector/geometry/plane.js';
import type { VectorView } from '../../vector/view.js';
import type { VectorWorld } from '../../vector/world.js';
import { CERTAIN, DOUBTFUL, LIKELY, type Risk } from '../change.js';
import type { Random } from '../random.js';
import { type Places, viewersOf } from './entities.js';

/** All that one viewer could see or sense if there were light. */
interface Reach {
  readonly polygon: readonly Point[];
  readonly edges: readonly Segment[];
  /** Around it, and around all that could light it. */
  readonly extent: Extent;
}

const ringAround = ({ x, y }: Point, gap: number): Point[] =>
  [-gap, gap].flatMap((dx) => [-gap, gap].map((dy) => ({ x: x + dx, y: y + dy })));

/** Which parts of a wall map are out of a player's sight, and which of those could still cast a shadow or a light into it. */
export class VectorSurvey implements Places {
  readonly world: VectorWorld;
  readonly player: string;
  readonly view: VectorView;
  /** A length for new walls and steps. */
  readonly stride: number;
  readonly #random: Random;
  readonly #reaches: readonly Reach[];
  /** A gap that no rounding closes. */
  readonly #hair: number;
  readonly #farthestLight: number;

  constructor(world: VectorWorld, player: string, random: Random) {
    const { width, height } = world.level;
    this.world = world;
    this.player = player;
    this.view = world.view(player);
    this.stride = Math.min(width, height) / 12;
    this.#random = random;
    this.#hair = Math.max(width, height) / 10_000;
    const radii = [...world.lights().map(({ radius }) => radius), ...world.entities().map(({ light = 0 }) => light)];
    this.#farthestLight = world.options.dark ? radii.reduce((most, radius) => Math.max(most, radius), 0) : 0;
    this.#reaches = viewersOf(world, player).flatMap(
      ({ x, y, facing, angle, senses = [], sightRadius = world.options.sightRadius }) =>
        [{ range: sightRadius, facing, angle }, ...senses.map(({ radius }) => ({ range: radius }))].map((cone) => {
          // A little more, because the polygon's corners lie on the circle and its edges inside.
          const polygon = [...world.sight({ x, y, ...cone, range: cone.range * 1.05 })];
          if (polygon.length === 0) polygon.push({ x, y });
          return { polygon, edges: ringSegments(polygon), extent: extentOf(polygon, this.#hair + this.#farthestLight) };
        }),
    );
  }

  /** The risk of changing something that lies along these segments. Undefined if some of it is plainly in sight. */
  riskOf(outline: readonly Segment[]): Risk | undefined {
    const comesWithin = (gap: number) =>
      outline.some(({ a, b }) =>
        this.#reaches.some(
          ({ polygon, edges, extent }) =>
            meetsExtent(extent, a, b) &&
            (inRings([polygon], a, 0) || edges.some((edge) => segmentDistance(a, b, edge.a, edge.b) <= gap)),
        ),
      );
    if (!comesWithin(this.#hair + this.#farthestLight)) return CERTAIN;
    if (!comesWithin(this.#hair)) return LIKELY;
    const isSeen = outline.some(({ a, b }) =>
      [0.1, 0.5, 0.9].some((t) => this.view.fog(between(a, b, t)) === 'visible'),
    );
    return isSeen ? undefined : DOUBTFUL;
  }

  anywhere(): Point {
    return { x: this.#random.next() * this.view.width, y: this.#random.next() * this.view.height };
  }

  outOfSight(): Point | undefined {
    for (let tries = 0; tries < 30; tries++) {
      const at = this.anywhere();
      if (this.#isOutOfSight(at)) return at;
    }
    return undefined;
  }

  outOfSightNear(from: Point): Point | undefined {
    for (let far = this.stride / 16; far < 24 * this.stride; far *= 1.1) {
      const at = this.#away(from, far);
      if (this.#isOutOfSight(at)) return at;
    }
    return undefined;
  }

  beside(from: Point, sightRadius = Infinity): Point {
    // On a large map, how far a unit sees says more of its steps than the size of the map does.
    const step = Math.min(this.stride, sightRadius / 2);
    return this.#away(from, this.#random.pick([0.1, 0.4, 0.8, 1.2]) * step);
  }

  /** An entity is seen up to the true circle of a radius, which lies a little outside the polygon. */
  #isOutOfSight(at: Point): boolean {
    return [at, ...ringAround(at, 10 * this.#hair)].every((each) => this.view.fog(each) !== 'visible');
  }

  /** So far off in any direction, but on the map. */
  #away({ x, y }: Point, far: number): Point {
    const angle = this.#random.next() * TURN;
    const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
    return {
      x: within(x + far * Math.cos(angle), this.view.width),
      y: within(y + far * Math.sin(angle), this.view.height),
    };
  }
}
