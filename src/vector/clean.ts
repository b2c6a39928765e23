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
import { type CheckedWall, createVectorLevel, type VectorLevel, type VectorLevelInput } from './level.js';
import { arrange, indexSegments } from './mesh/arrange.js';
import { maskOf, mergeMasks, reversed, SOLID, WALL_SOURCES, wallOf } from './mesh/masks.js';
import { Vertices } from './mesh/vertices.js';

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
  const kept: Point[] = [];
  const weldEnd = (end: Point) => {
    const vertex = ends.add(end.x, end.y);
    kept[vertex] ??= end;
    return kept[vertex];
  };
  let welded = 0;
  const weldEnds = <T extends Segment>(segment: T): T => {
    const [a, b] = [segment.a, segment.b].map((end) => (onMap(level, end) ? weldEnd(end) : end));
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

  const { parts, crossings, overlaps } = splitWalls(level, walls);
  note(crossings, 'crossing', (split) => `Split walls at ${split}.`);
  note(overlaps, 'overlap', (merged) => `Merged ${merged} of walls.`);
  return createVectorLevel({ ...level, walls: parts, doors, notes });
}

/** The walls split where they meet and merged where they overlap, in the order and the direction of the first drawn. */
function splitWalls(level: VectorLevel, walls: readonly CheckedWall[]) {
  const keyOf = (wall: CheckedWall) => `${wall.a.x},${wall.a.y},${wall.b.x},${wall.b.y},${maskOf(wall)}`;
  const distinct = [...new Map(walls.map((wall) => [keyOf(wall), wall])).values()];
  const sourced = distinct.map(({ a, b }, index) => ({ a, b, source: WALL_SOURCES + index }));
  const { vertices, lines, crossings } = arrange(level, sourced, snapOf(level));

  let overlaps = walls.length - distinct.length;
  const edges = new Map<number, { from: number; to: number; masks: Set<number> }>();
  for (const line of [...lines].sort((p, q) => p.source - q.source)) {
    const wall = distinct[line.source - WALL_SOURCES];
    const isAsDrawn = along(wall.a, wall.b, line.a) < along(wall.a, wall.b, line.b);
    const chain = isAsDrawn ? line.chain : [...line.chain].reverse();
    for (let place = 1; place < chain.length; place++) {
      const [from, to] = [chain[place - 1], chain[place]];
      const key = Math.min(from, to) * vertices.length + Math.max(from, to);
      const edge = edges.get(key) ?? { from, to, masks: new Set() };
      if (edges.has(key)) overlaps++;
      edges.set(key, edge);
      edge.masks.add(edge.from === from ? maskOf(wall) : reversed(maskOf(wall)));
    }
  }
  const parts = [...edges.values()].flatMap(({ from, to, masks }) =>
    mergeMasks(masks).map((mask) => wallOf({ a: vertices[from], b: vertices[to] }, mask)),
  );
  return { parts, crossings, overlaps };
}

/** Short walls from each end to whatever it stops just short of. Moving the end instead could open another gap. */
function bridgeGaps(level: VectorLevel, walls: CheckedWall[], doors: Segment[], reach: number): CheckedWall[] {
  const { width, height } = level;
  const all: Segment[] = [...walls, ...doors];
  const search = indexSegments(all);
  // Welded ends are the same object, so each is looked at once however many walls meet there.
  const ends = new Map<Point, Set<number>>();
  for (const [index, segment] of all.entries()) {
    const mask = index < walls.length ? maskOf(walls[index]) : SOLID;
    // A bridge leads away from the end, so one from a wall's a runs against the wall.
    ends.set(segment.a, (ends.get(segment.a) ?? new Set<number>()).add(reversed(mask)));
    ends.set(segment.b, (ends.get(segment.b) ?? new Set<number>()).add(mask));
  }
  return [...ends].flatMap(([a, masks]) => {
    const feet = search(extentOf([a], reach)).flatMap((index) => {
      const t = along(all[index].a, all[index].b, a);
      return t > 0 && t < 1 ? between(all[index].a, all[index].b, t) : [];
    });
    feet.push({ x: 0, y: a.y }, { x: width, y: a.y }, { x: a.x, y: 0 }, { x: a.x, y: height });
    return feet
      .filter((b) => distance(a, b) <= reach && distance(a, b) > snapOf(level))
      .flatMap((b) => mergeMasks(masks).map((mask) => wallOf({ a, b }, mask)));
  });
}
