import { checkDistance, checkObject, checkOneOf } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import type { Fog } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import type { Light } from '../core/light.js';
import { checkPoint, type Point, samePoint } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import { mapCorners, onMap } from './geometry/plane.js';
import { extentAround, meetsDisc, type Ring } from './geometry/rings.js';
import type { Knowledge, SeenPiece, SeenVectorDoor, VectorChange } from './knowledge.js';
import type { CheckedWall } from './level.js';
import { exploredRings } from './memory/explored.js';
import { isExplored, NOTHING } from './memory/unseen.js';
import { Routes } from './routes.js';
import { LEVELS } from './sight/lamps.js';
import type { Sight, Zone } from './sight/zones.js';

export interface VectorPathOptions {
  /** The agent's radius. Defaults to 0. */
  readonly radius?: number;
  /** Whether the path may leave the explored area. Defaults to 'blocked'. */
  readonly unseen?: 'blocked' | 'open';
}

/** What one entity sees. In the dark an entity has one for each lit part of that. */
export interface Cone {
  /** The entity's id. */
  readonly id: string;
  readonly owner: string;
  readonly polygon: readonly Point[];
}

/** An area in sight that has at least this light. */
export interface LitArea extends Light {
  readonly polygon: readonly Point[];
}

const DAYLIGHT: Light = Object.freeze({ level: 1 });
const UNLIT: Light = Object.freeze({ level: 0 });

/** What one player knows of a wall map. It has no way into the world. */
export class VectorView {
  readonly kind = 'vector';
  /** Undefined for the overview. */
  readonly player: string | undefined;
  readonly #knowledge: Knowledge;
  readonly #routes: Routes;
  // The knowledge replaces what changes, so what was made of the rest is kept by it.
  readonly #cones = new WeakMap<Sight, readonly Cone[]>();
  readonly #litAreas = new WeakMap<Zone, readonly LitArea[]>();
  readonly #allCones = new WeakMap<object, readonly Cone[]>();
  readonly #allLitAreas = new WeakMap<object, readonly LitArea[]>();
  readonly #explored = new WeakMap<object, readonly (readonly Point[])[]>();

  /** @internal */
  constructor(player: string | undefined, knowledge: Knowledge) {
    this.player = player;
    this.#knowledge = knowledge;
    this.#routes = new Routes(knowledge);
  }

  /** @internal */
  get [INTERNALS](): Knowledge {
    return this.#knowledge;
  }

  get width(): number {
    return this.#knowledge.rounding.size.width;
  }

  get height(): number {
    return this.#knowledge.rounding.size.height;
  }

  /** Whether only what is lit, or within darkvision, is in sight. It is false for the overview. */
  get dark(): boolean {
    return this.#knowledge.dark;
  }

  fog(at: Point): Fog | 'outside' {
    const { rounding, unseen, quad } = this.#knowledge;
    if (!onMap(this, checkPoint(at, 'A position'))) return 'outside';
    if (this.#isInSight(at)) return 'visible';
    return isExplored(unseen, quad, rounding.scale(at)) ? 'remembered' : 'unseen';
  }

  /** The light on a place in sight, and otherwise undefined. By daylight its level is 1. */
  light(at: Point): Light | undefined {
    if (this.fog(at) !== 'visible') return undefined;
    if (!this.dark) return DAYLIGHT;
    const holdsIt = this.#testFor(at);
    let brightest = UNLIT;
    for (const { ring, light } of this.#knowledge.sights.near(extentAround(at)).flatMap(({ zones }) => zones)) {
      if (!light || !holdsIt(ring)) continue;
      const level = (light.bands.findLastIndex((band) => band.some(holdsIt)) + 2) / LEVELS;
      if (level >= brightest.level) brightest = snapshot({ level, colour: light.colour });
    }
    return brightest;
  }

  /** The light on all that is in sight, dimmest first, so that drawing them in order shades it. Empty by daylight. */
  litAreas(): readonly LitArea[] {
    const sights = this.#knowledge.sights.list();
    if (!this.dark) return Object.freeze([]);
    const areasOf = (zone: Zone) => kept(this.#litAreas, zone, () => this.#shade(zone));
    return kept(this.#allLitAreas, sights, () =>
      sights.flatMap(({ zones }) => zones.flatMap(areasOf)).sort((p, q) => p.level - q.level),
    );
  }

  /** The area in sight: a polygon for each entity that sees for the player. The overview has those of every player. */
  sight(): readonly Cone[] {
    const { sights, rounding } = this.#knowledge;
    const conesOf = ({ id, owner, zones }: Sight) =>
      (zones.length > 0 ? zones : [{ ring: [] }]).map(({ ring }) =>
        Object.freeze({ id, owner, polygon: rounding.polygonFromSteps(ring) }),
      );
    return kept(this.#allCones, sights.list(), () =>
      sights.list().flatMap((sight) => kept(this.#cones, sight, () => conesOf(sight))),
    );
  }

  /** All that was ever in sight, as rings. Holes are wound the other way, so either fill rule draws it. */
  explored(): readonly (readonly Point[])[] {
    const { rounding, seesAll, unseen, quad } = this.#knowledge;
    if (seesAll) return kept(this.#explored, rounding, () => [Object.freeze(mapCorners(rounding.size))]);
    return kept(this.#explored, unseen === NOTHING ? rounding : unseen, () =>
      exploredRings(unseen, quad).map((ring) => rounding.polygonFromSteps(ring)),
    );
  }

  /** The stretches of wall that were seen. */
  walls(): readonly CheckedWall[] {
    return this.#knowledge.walls.list();
  }

  /** The doors, rotating doors and drop walls that were seen, each as it was then. */
  doors(): readonly SeenVectorDoor[] {
    return this.#knowledge.doors.list();
  }

  pieces(): readonly SeenPiece[] {
    return this.#knowledge.pieces.list();
  }

  entities(): readonly SeenEntity[] {
    return this.#knowledge.sightings.list();
  }

  entity(id: string): SeenEntity | undefined {
    return this.#knowledge.sightings.get(id);
  }

  /** The shortest path round what the player knows, with both its ends, or undefined. */
  findPath(from: Point, to: Point, options: VectorPathOptions = {}): readonly Point[] | undefined {
    const ends = [checkPoint(from, 'The start'), checkPoint(to, 'The goal')];
    const { radius = 0, unseen = 'blocked' } = checkObject(options, 'The options', ['radius', 'unseen']);
    checkDistance(radius, 'The radius');
    checkOneOf(unseen, ['blocked', 'open'], 'The option unseen');
    const isBounded = unseen === 'blocked' && !this.#knowledge.seesAll;
    if (ends.some((end) => !onMap(this, end) || (isBounded && this.fog(end) === 'unseen'))) return undefined;
    return this.#routes.find(from, to, radius, isBounded);
  }

  /** Tells the listener of each change. Returns the unsubscriber. */
  subscribe(listener: (change: VectorChange) => void): () => void {
    return this.#knowledge.listeners.subscribe(listener);
  }

  #isInSight(at: Point): boolean {
    const { seesAll, dark, sights, sightings } = this.#knowledge;
    if (seesAll) return true;
    const holdsIt = this.#testFor(at);
    if (sights.idsNear(extentAround(at)).some((id) => sights.items.get(id)?.zones.some(({ ring }) => holdsIt(ring))))
      return true;
    // An entity's own place is in sight, however dark it is.
    return (
      dark && sights.list().some(({ id }) => sightings.known.has(id) && samePoint(sightings.known.get(id) as Point, at))
    );
  }

  /** Tells whether a ring holds a point, as far as the rounding can say. */
  #testFor(at: Point): (ring: Ring) => boolean {
    const scaled = this.#knowledge.rounding.scale(at);
    return (ring) => meetsDisc(ring, scaled, 1);
  }

  #shade({ ring, light }: Zone): LitArea[] {
    const { rounding } = this.#knowledge;
    if (!light) return [];
    return [[ring], ...light.bands].flatMap((band, index) =>
      band.map((each) =>
        snapshot({ polygon: rounding.polygonFromSteps(each), level: (index + 1) / LEVELS, colour: light.colour }),
      ),
    );
  }
}

function kept<T>(cache: WeakMap<object, readonly T[]>, key: object, make: () => T[]): readonly T[] {
  if (!cache.has(key)) cache.set(key, Object.freeze(make()));
  return cache.get(key) as readonly T[];
}
