// A portal is a door, a window, or a frame: an open portal that is there for its art, and lies over a shut one.
//
//   frame   |===========|
//   doors     |---|---|
//   level   ##|---|---|##     the doors, and wall for the rest of the frame
import type { VectorDoor } from '../../../vector/doors.js';
import { along, cutOut, distance, extentOf, type Segment } from '../../../vector/geometry/plane.js';
import type { Wall } from '../../../vector/level.js';
import { indexSegments } from '../../../vector/mesh/arrange.js';
import type { VectorReadOptions } from '../options.js';
import { onePerGap, type Unnamed, WELD } from '../tabletop.js';
import type { Tally } from '../tally.js';

export interface Portal extends Segment {
  readonly closed: boolean;
  /** Only Fogline writes one, and only for a door. */
  readonly id?: string;
}

/** How far from the line of a door its frame may lie, in cells: about the thickness of a drawn wall. */
const FRAME_REACH = 0.2;

/** The portals without doubles and frames, and the walls that fill what a frame leaves beside its doors. */
export function mendPortals(all: readonly Portal[], tally: Tally): { portals: Portal[]; walls: Wall[] } {
  const single = onePerGap(all, ({ closed }) => (closed ? 0 : 1));
  for (let left = single.length; left < all.length; left++)
    tally.add('Left out {portal} in the same place as another.');
  const shut = single.filter(({ closed }) => closed);
  const search = indexSegments(shut);
  const walls: Wall[] = [];
  const portals = single.filter((portal) => {
    if (portal.closed) return true;
    const near = search(extentOf([portal.a, portal.b], FRAME_REACH)).map((index) => shut[index]);
    const jambs = jambsOf(portal, near);
    if (!jambs) return true;
    tally.add('Took {open portal} over a shut door for its frame.');
    for (const jamb of jambs) walls.push(jamb);
    return false;
  });
  return { portals, walls };
}

/** The stretches of a portal beside and between the doors that lie on it, or undefined if they fill half of it or less. */
function jambsOf(frame: Segment, doors: readonly Segment[]): Segment[] | undefined {
  const length = distance(frame.a, frame.b);
  const place = (at: Segment['a']) => along(frame.a, frame.b, at) * length;
  const inOrder = doors
    .filter((door) => cutOut(frame, door, FRAME_REACH))
    .map(({ a, b }) => (place(a) < place(b) ? { a, b } : { a: b, b: a }))
    .sort((one, other) => place(one.a) - place(other.a));
  const jambs: Segment[] = [];
  let reached = frame.a;
  let bare = 0;
  for (const { a, b } of [...inOrder, { a: frame.b, b: frame.b }]) {
    const step = place(a) - place(reached);
    bare += Math.max(step, 0);
    if (step > -WELD && distance(reached, a) > WELD) jambs.push({ a: reached, b: a });
    if (place(b) > place(reached)) reached = b;
  }
  return bare < length / 2 ? jambs : undefined;
}

const AS_DOORS = 'For open doors, use openPortals: "doors" (--open-portals doors).';

export function doorsAndWindows(portals: readonly Portal[], { openPortals }: VectorReadOptions, notes: string[]) {
  const doors: Unnamed<VectorDoor>[] = [];
  const windows: Wall[] = [];
  for (const { id, a, b, closed } of portals) {
    if (closed || id || openPortals === 'doors') doors.push({ id, a, b, state: closed ? 'closed' : 'open' });
    else windows.push({ a, b, blocksSight: false });
  }
  const { length } = windows;
  if (length && !openPortals) {
    notes.push(`Took ${length > 1 ? `${length} open portals for windows` : '1 open portal for a window'}. ${AS_DOORS}`);
  }
  return { doors, windows };
}
