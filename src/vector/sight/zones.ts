// What an entity has in sight is a list of *zones*. By daylight it is one: the whole polygon. In the dark there is one for
// darkvision, and one for each separate part of the polygon that a lamp lights. They may overlap.
//
//       .-------.
//      / 1 .---. \        A lit zone has *bands*, one inside the other, in which the light is a level brighter.
//     |   / 2 3 \ |       So a view can shade it, and never holds the lamp.
//     +---+-----+-+ wall
import { Overlap } from '../geometry/overlap.js';
import type { Extent } from '../geometry/plane.js';
import { byCorners, type Ring, ringExtent, sameRing, sameRings, withoutNoise } from '../geometry/rings.js';
import { type Rounding, roundRing } from '../geometry/rounding.js';
import { explore, type Quad, type Unseen } from '../memory/unseen.js';
import type { Lamp } from './lamps.js';

/** Its rings are in whole steps. */
export interface Zone {
  readonly ring: Ring;
  /** Only where a lamp shines. The zone has the lowest level, `bands[0]` the next, and so on. */
  readonly light?: { readonly colour?: string; readonly bands: readonly (readonly Ring[])[] };
}

/** What one entity sees, as a view holds it. */
export interface Sight {
  /** The entity's id. */
  readonly id: string;
  readonly owner: string;
  readonly zones: readonly Zone[];
}

export const ringsOf = (sight: Sight | undefined): Ring[] => sight?.zones.map(({ ring }) => ring) ?? [];

/** The last result for each sight. A sender works out the same again, to know what its receiver will. */
const explored = new WeakMap<Sight, readonly [unseen: Unseen, old: Sight | undefined, result: Unseen]>();

/** Takes out of the unseen the zones of a sight that the entity's last sight lacked. */
export function exploreSight(unseen: Unseen, quad: Quad, old: Sight | undefined, sight: Sight): Unseen {
  const last = explored.get(sight);
  if (last?.[0] === unseen && last[1] === old) return last[2];
  const known = ringsOf(old);
  const fresh = ringsOf(sight).filter((ring) => !known.some((each) => sameRing(each, ring)));
  const result = fresh.reduce((rest, ring) => explore(rest, quad, [ring]), unseen);
  explored.set(sight, [unseen, old, result]);
  // Otherwise each sight would keep all those before it alive.
  if (old && old !== sight) explored.delete(old);
  return result;
}

export const sightExtent = (sight: Sight, rounding: Rounding): Extent =>
  rounding.extentFromSteps(ringExtent(ringsOf(sight), 4));

export const sameSight = (p: Sight, q: Sight): boolean =>
  p.owner === q.owner &&
  p.zones.length === q.zones.length &&
  p.zones.every((zone, index) => sameZone(zone, q.zones[index]));

export function sameZone(p: Zone, q: Zone): boolean {
  if (p === q) return true;
  if (
    !sameRing(p.ring, q.ring) ||
    p.light?.colour !== q.light?.colour ||
    p.light?.bands.length !== q.light?.bands.length
  )
    return false;
  return p.light?.bands.every((band, index) => sameRings(band, q.light?.bands[index] ?? [])) ?? true;
}

/** An order that tells nothing of the lamps' ids. */
export function byShape(p: Zone, q: Zone): number {
  const lightOf = ({ light }: Zone) => JSON.stringify(light ?? null);
  return byCorners(p.ring, q.ring) || (lightOf(p) < lightOf(q) ? -1 : 1);
}

/** The last zone of each lamp. A step seldom changes what is seen of every one. */
const lastZones = new WeakMap<Lamp, Zone>();

/** A rounded ring that a lamp lights, with its bands. */
export function litZone(ring: Ring, lamp: Lamp, rounding: Rounding): Zone {
  const last = lastZones.get(lamp);
  if (last && sameRing(last.ring, ring)) return last;
  const bands: Ring[][] = [];
  let inner = [ring];
  for (const disc of lamp.discs(rounding)) {
    if (disc) inner = new Overlap(inner, [disc]).inside();
    const band = inner.map((each) => roundRing(withoutNoise(each, 0.5))).filter((each) => each.length > 0);
    if (band.length === 0) break;
    bands.push(band.sort(byCorners));
  }
  const zone = { ring, light: { colour: lamp.source.colour, bands } };
  lastZones.set(lamp, zone);
  return zone;
}
