import { checkDistance, checkFinite } from '../core/check.js';
import { type Point, samePoint } from '../core/point.js';
import {
  along,
  between,
  clipToMap,
  cutOut,
  distance,
  extentOf,
  onMap,
  type Segment,
  snapOf,
} from './geometry/plane.js';
import { createVectorLevel, type VectorLevel, type VectorLevelInput, type Wall } from './level.js';
import { arrange, indexSegments, Vertices } from './mesh/arrange.js';
import { maskOf, SOLID, wallOf } from './mesh/masks.js';

/**
 * Repairs walls that were drawn by hand: closes gaps of up to `weld`, opens walls that run under a door, clips to the map,
 * splits crossings and drops overlaps. The level's notes say what was done.
 */
export function cleanWalls(input: VectorLevelInput, weld: number): VectorLevel {
  const level = createVectorLevel(input);
  const snap = snapOf(level);
  const reach = Math.max(snap, checkDistance(checkFinite(weld, 'The weld distance'), 'The weld distance'));
  const notes = [...level.notes];
  const note = (count: number, noun: string, text: (counted: string) => string) => {
    if (count > 0) notes.push(text(`${count} ${noun}${count === 1 ? '' : 's'}`));
  };

  const drawn = level.walls.filter(({ a, b }) => !samePoint(a, b));
  note(level.walls.length - drawn.length, 'wall', (walls) => `Dropped ${walls} of zero length.`);
  const leaving = drawn.filter(({ a, b }) => !onMap(level, a) || !onMap(level, b));
  note(leaving.length, 'wall', (walls) => `Clipped ${walls} to the map.`);
  let doors = level.doors.filter((door) => clipToMap(level, door));
  note(level.doors.length - doors.length, 'door', (outside) => `Dropped ${outside} outside the map.`);
  let walls = drawn.flatMap((wall) => {
    const clipped = clipToMap(level, wall);
    return clipped ? { ...wall, ...clipped } : [];
  });

  const opened = new Set<number>();
  const doorsIn = indexSegments(doors);
  walls = walls.flatMap((wall) => {
    let parts = [wall];
    for (const index of doorsIn(extentOf([wall.a, wall.b], reach))) {
      parts = parts.flatMap((part) => {
        const rest = cutOut(part, doors[index], reach);
        if (rest) opened.add(index);
        return rest ?? part;
      });
    }
    return parts;
  });
  note(opened.size, 'door', (covered) => `Cut away the wall under ${covered}.`);

  // Doors go first, so that walls move to meet them.
  const ends = new Vertices(reach);
  let welded = 0;
  const weldEnds = <T extends Segment>(segment: T): T => {
    const [a, b] = [segment.a, segment.b].map((end) => (onMap(level, end) ? ends.points[ends.add(end)] : end));
    welded += +!samePoint(a, segment.a) + +!samePoint(b, segment.b);
    return { ...segment, a, b };
  };
  doors = doors.map((door) => {
    const moved = weldEnds(door);
    return samePoint(moved.a, moved.b) ? door : moved;
  });
  walls = walls.map(weldEnds).filter(({ a, b }) => a !== b);
  const bridges = bridgeGaps(level, walls, doors, reach);
  note(welded + bridges.length, 'wall end', (moved) => `Welded ${moved} to what lay within ${weld}.`);
  walls = [...walls, ...bridges];

  const sourced = walls.map((wall) => ({ a: wall.a, b: wall.b, source: maskOf(wall) }));
  const { vertices, edges, crossings, overlaps } = arrange(level, sourced, snap);
  note(crossings, 'crossing', (split) => `Split walls at ${split}.`);
  note(overlaps, 'overlap', (merged) => `Merged ${merged} of walls.`);
  walls = edges.map(({ from, to, sources }) =>
    wallOf(
      { a: vertices[from], b: vertices[to] },
      sources.reduce((all, mask) => all | mask),
    ),
  );
  return createVectorLevel({ ...level, walls, doors, notes });
}

/** Short walls from each end to whatever it stops just short of. Moving the end instead could open another gap. */
function bridgeGaps(level: VectorLevel, walls: Wall[], doors: Segment[], reach: number): Required<Wall>[] {
  const { width, height } = level;
  const all: Wall[] = [...walls, ...doors];
  const search = indexSegments(all);
  // Welded ends are the same object, so each is looked at once however many walls meet there.
  const ends = new Map<Point, number>();
  for (const [index, segment] of all.entries()) {
    const mask = index < walls.length ? maskOf(segment) : SOLID;
    for (const end of [segment.a, segment.b]) ends.set(end, (ends.get(end) ?? 0) | mask);
  }
  return [...ends].flatMap(([a, mask]) => {
    const feet = search(extentOf([a], reach)).flatMap((index) => {
      const t = along(all[index].a, all[index].b, a);
      return t > 0 && t < 1 ? between(all[index].a, all[index].b, t) : [];
    });
    feet.push({ x: 0, y: a.y }, { x: width, y: a.y }, { x: a.x, y: 0 }, { x: a.x, y: height });
    return feet
      .filter((b) => distance(a, b) <= reach && distance(a, b) > snapOf(level))
      .map((b) => wallOf({ a, b }, mask));
  });
}
