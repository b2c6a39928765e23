import type { Entity } from '../../core/entity.js';
import { samePoint } from '../../core/point.js';
import { isShut } from '../doors.js';
import { Overlap } from '../geometry/overlap.js';
import { distance, distanceToLine, type Extent, type Segment, side } from '../geometry/plane.js';
import {
  extentAround,
  extentsMeet,
  grown,
  type Ring,
  ringExtent,
  segmentExtent,
  withoutNoise,
} from '../geometry/rings.js';
import { roundRing } from '../geometry/rounding.js';
import { beside, either, partsOf, type Spans, spansIn } from '../geometry/spans.js';
import { joinStretches, roundStretches, type Stretch, stretch } from '../memory/stretches.js';
import { SIGHT, SOLID } from '../mesh/masks.js';
import type { Door } from '../mesh/obstacles.js';
import { type Place, type Surroundings, seesPlace } from './detect.js';
import { expand, type Trace, type Viewer } from './expand.js';
import { eachGlimpse, viewerOf } from './glimpses.js';
import type { Lamp } from './lamps.js';
import { outline } from './outline.js';
import { byShape, litZone, type Sight, type Zone } from './zones.js';

/** In steps: how far in front of a wall the ground is looked at, to tell whether that side of it is in sight. */
const IN_FRONT = 0.25;

/** What one entity sees from where it stands, for whichever player. It is kept until something that it touches changes. */
export class Eye {
  readonly entity: Entity;
  /** Holds all that it could see if there were light. */
  readonly extent: Extent;
  /** And all that it can sense. */
  readonly reach: Extent;
  readonly sight: Sight;
  /** Every door that sight reaches, and whether it can be made out. */
  readonly doors = new Map<string, boolean>();
  /** The segments that can be made out of each piece. */
  readonly pieces = new Map<string, Set<number>>();
  readonly #around: Surroundings;
  /** The zones before they are rounded, in steps. */
  readonly #exact: { readonly ring: Ring; readonly extent: Extent }[] = [];
  readonly #walls: Stretch[] = [];
  /** The shut secret doors, as the wall that they look like. */
  readonly #secrets: { readonly id: string; readonly wall: Stretch }[] = [];

  constructor(around: Surroundings, entity: Entity) {
    const { rounding } = around;
    const { mesh } = around.obstacles;
    const viewer = viewerOf(entity, around.sightRadius);
    const trace: Trace = { wedges: [], edgeOn: [], vertices: [] };
    const wedges = expand(mesh, viewer, SIGHT, trace);
    const within = (range: number) =>
      rounding.scalePolygon(outline(mesh, { ...viewer, range: Math.min(range, viewer.range) }, wedges));
    const all = within(Infinity);
    const { x, y } = rounding.scale(viewer);
    const chord = viewer.range < Infinity ? viewer.range / 1000 : 0;
    this.entity = entity;
    this.#around = around;
    this.extent = grown(rounding.extentFromSteps(ringExtent([all, [x, y]], 1)), chord);
    const sensed = Math.max(0, ...(entity.senses ?? []).map(({ radius }) => radius));
    const [left, top, right, bottom] = this.extent;
    this.reach = ringExtent([[left, top, right, bottom], extentAround(entity, sensed)]);
    const zones = around.lamps ? this.#zonesInDark(all, within) : this.#zoneOf(all);
    this.sight = { id: entity.id, owner: entity.owner as string, zones };
    this.#takeGlimpses(viewer, trace);
  }

  sees(place: Place): boolean {
    if (!extentsMeet(this.extent, extentAround(place, place.radius))) return false;
    return seesPlace(this.#around, this.entity, place, () => this.rings());
  }

  /** What is in sight, in steps. The rings may overlap. */
  rings(): Ring[] {
    return this.#exact.map(({ ring }) => ring);
  }

  /** The walls that a player gets who knows these secret doors. */
  walls(discovered: ReadonlySet<string>): Stretch[] {
    const { rounding, obstacles, lamps } = this.#around;
    const disguised = this.#secrets.filter(({ id }) => !discovered.has(id)).map(({ wall }) => wall);
    // Joined before they are rounded, so that the places where unseen things split a wall leave no trace.
    const joined = joinStretches(this.#walls.concat(disguised), rounding.size, 2 * obstacles.mesh.touch);
    const lit = (wall: Stretch) => this.partsInSight(wall).map((part) => stretch(part, wall.mask));
    return roundStretches(lamps ? joined.flatMap(lit) : joined, rounding);
  }

  /** The parts of a segment at which the ground on the viewer's side is in sight. */
  partsInSight(segment: Segment): Segment[] {
    const { rounding } = this.#around;
    const { a, b } = segment;
    const scaled = rounding.scaleSegment(segment);
    const extent = grown(segmentExtent(scaled), 1);
    const isInLine = distanceToLine(a, b, this.entity) < IN_FRONT * rounding.step;
    let spans: Spans = [];
    for (const sign of isInLine ? [1, -1] : [Math.sign(side(a, b, this.entity))]) {
      const front = beside(scaled, sign * IN_FRONT);
      for (const zone of this.#exact)
        if (extentsMeet(zone.extent, extent)) spans = either(spans, spansIn([zone.ring], front));
    }
    return partsOf(segment, spans, 2 * rounding.step);
  }

  /** Keeps an exact ring, and returns its zone unless rounding leaves nothing of it. */
  #zoneOf(exact: Ring, lamp?: Lamp): Zone[] {
    const ring = roundRing(exact);
    if (ring.length === 0) return [];
    this.#exact.push({ ring: exact, extent: ringExtent([exact]) });
    return [lamp ? litZone(ring, lamp, this.#around.rounding) : { ring }];
  }

  /** `within` gives the polygon for a shorter range. */
  #zonesInDark(all: Ring, within: (range: number) => Ring): Zone[] {
    const { lamps, obstacles, rounding } = this.#around;
    const { mesh } = obstacles;
    const { darkvision } = this.entity;
    const extent = ringExtent([all]);
    const zones = darkvision ? this.#zoneOf(within(darkvision)) : [];
    for (const lamp of lamps?.near(this.extent) ?? []) {
      if (samePoint(lamp.source, this.entity)) zones.push(...this.#zoneOf(within(lamp.source.radius), lamp));
      else if (extentsMeet(lamp.lit(mesh, rounding).extent, extent)) {
        for (const part of new Overlap(lamp.lit(mesh, rounding).rings, [all]).inside()) {
          zones.push(...this.#zoneOf(withoutNoise(part, mesh.touch / rounding.step), lamp));
        }
      }
    }
    return zones.sort(byShape);
  }

  #takeGlimpses(viewer: Required<Viewer>, trace: Trace): void {
    const { obstacles, doors, rounding, lamps } = this.#around;
    const { mesh, parts } = obstacles;
    const isPlain = (seen: Segment) =>
      lamps ? this.partsInSight(seen).length > 0 : distance(seen.a, seen.b) > rounding.step;
    eachGlimpse(mesh, viewer, trace, (half, seen) => {
      const hasLength = distance(seen.a, seen.b) > mesh.touch;
      for (const source of mesh.edges[mesh.edge[half]].sources) {
        const part = parts[source];
        if (part.of === 'wall') {
          if (hasLength) this.#walls.push(stretch(seen, mesh.maskAlong(half, part.mask)));
        } else if (part.of === 'door') {
          const { id, secret, state } = doors.get(part.id) as Door;
          if (hasLength && secret && isShut(state)) this.#secrets.push({ id, wall: stretch(seen, SOLID) });
          this.doors.set(id, this.doors.get(id) || (hasLength && isPlain(seen)));
        } else if (hasLength && isPlain(seen)) {
          this.pieces.set(part.id, (this.pieces.get(part.id) ?? new Set<number>()).add(part.index));
        }
      }
    });
  }
}
