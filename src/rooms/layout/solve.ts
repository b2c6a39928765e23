// Lays out a whole graph. Rooms joined by compass exits form a wing, which lies on one floor. Wings joined by stairs
// form a building, with one wing to a floor. Each building is solved on its own, and then set down near its entrance.
import { COMPASS, rise } from '../directions.js';
import { chooseTies } from './choose.js';
import { Floorplan } from './floorplan.js';
import {
  AXES,
  bothWays,
  cellKey,
  entry,
  type Graph,
  type Pair,
  type Place,
  STAIRS_WEIGHT,
  stepOut,
  type Tie,
  type Way,
} from './graph.js';
import { settle } from './settle.js';
import { sketch } from './sketch.js';
import { Tidier } from './tidy.js';

/** A building of more rooms than this, whose corridors come out longer than this on average, gets a second try. */
const SMALL_BUILDING = 50;
const SHORT_CORRIDOR = 1.5;
/** The time of that try grows faster than the number of rooms, so the largest buildings go without. */
const MAX_SKETCHED = 3000;

interface Building {
  readonly rooms: number[];
  readonly floors: Set<number>;
  /** The exit by which its first room is reached from an earlier building. */
  readonly entrance?: Entrance;
}

interface Entrance extends Way {
  readonly from: number;
}

/** A place for every room, with `start` at the origin of floor 0. */
export function solve(graph: Graph, start = 0): Place[] {
  const { buildings, floorOf } = findBuildings(graph, start);
  const plan = new Floorplan();
  for (const { rooms, entrance } of buildings) {
    const floors = rooms.map((room) => floorOf[room]);
    const [xs, ys] = rooms.length > 1 ? arrange(floors, findTies(graph, rooms, floors)) : [[0], [0]];
    const placeOf = (index: number, first: Place) => ({
      x: first.x + xs[index] - xs[0],
      y: first.y + ys[index] - ys[0],
      floor: floors[index],
    });
    const isClear = (first: Place) => rooms.every((_, index) => plan.isFree(placeOf(index, first)));
    let first = entrance && plan.findNear({ ...plan.places[entrance.from], floor: floors[0] }, isClear);
    if (!first) {
      const outside = plan.findOutside(floors[0]);
      const west = rooms[0] === start ? xs[0] : [...xs].reduce((a, b) => Math.min(a, b));
      first = { ...outside, x: outside.x + xs[0] - west };
    }
    for (const [index, room] of rooms.entries()) plan.put(room, placeOf(index, first));
    for (const room of rooms) {
      for (const { direction, to } of graph[room]) if (plan.places[to]) plan.join(room, direction, to);
    }
  }
  return plan.places;
}

/** Lays out some of a graph's rooms by themselves, leaving out the ways to others. `start` defaults to the first. */
export function solveAmong(rooms: readonly number[], waysOf: (room: number) => readonly Way[], start = -1): Place[] {
  const indexOf = new Map(rooms.map((room, index) => [room, index]));
  const within = ({ direction, to }: Way) => (indexOf.has(to) ? { direction, to: indexOf.get(to) as number } : []);
  const graph = rooms.map((room) => waysOf(room).flatMap(within));
  return solve(graph, indexOf.get(start));
}

function findBuildings(graph: Graph, start: number) {
  const ways = bothWays(graph);
  const floorOf: number[] = new Array(graph.length);
  const buildings: Building[] = [];
  const stairs: (Entrance & { building: Building })[] = [];
  const others: Entrance[] = [];
  let [nextStairs, nextOther] = [0, 0];

  const addWing = (first: number, floor: number, building: Building) => {
    const wing = [first];
    floorOf[first] = floor;
    building.floors.add(floor);
    for (const from of wing) {
      building.rooms.push(from);
      for (const { direction, to } of ways[from]) {
        if (floorOf[to] !== undefined) continue;
        if (COMPASS.has(direction)) {
          floorOf[to] = floor;
          wing.push(to);
        } else if (rise(direction)) stairs.push({ from, direction, to, building });
        else others.push({ from, direction, to });
      }
    }
  };
  const newBuilding = (entrance?: Entrance) =>
    buildings[buildings.push({ rooms: [], floors: new Set(), entrance }) - 1];

  for (const root of graph.length ? [start, ...graph.keys()] : []) {
    if (floorOf[root] === undefined) addWing(root, 0, newBuilding());
    while (nextStairs < stairs.length || nextOther < others.length) {
      const way: Entrance & { building?: Building } =
        nextStairs < stairs.length ? stairs[nextStairs++] : others[nextOther++];
      if (floorOf[way.to] !== undefined) continue;
      const floor = floorOf[way.from] + rise(way.direction);
      addWing(way.to, floor, way.building && !way.building.floors.has(floor) ? way.building : newBuilding(way));
    }
  }
  return { buildings, floorOf };
}

/** The ties among `rooms`, which they name by their index in that list. */
function findTies(graph: Graph, rooms: readonly number[], floors: readonly number[]): Tie[] {
  const indexOf = new Map(rooms.map((room, index) => [room, index]));
  const ties = new Map<number, Tie>();
  rooms.forEach((room, from) => {
    for (const way of graph[room]) {
      const to = indexOf.get(way.to);
      if (to === undefined || to === from) continue;
      const step = COMPASS.get(way.direction);
      if (!step && (!rise(way.direction) || floors[to] - floors[from] !== rise(way.direction))) continue;
      const [a, b, sign] = from < to ? [from, to, 1] : [to, from, -1];
      const side = [sign * (step?.x ?? 0) + 0, sign * (step?.y ?? 0) + 0] as const;
      const key = (a * rooms.length + b) * 9 + cellKey(side[0], side[1]);
      entry(ties, key, () => ({ a, b, side, weight: 0 })).weight += step ? 1 : STAIRS_WEIGHT;
    }
  });
  // Of ties that contradict each other the last is refused, and that should be the one that reaches furthest back.
  const [later, earlier] = [Math.max, Math.min].map((pick) => (tie: Tie) => pick(rooms[tie.a], rooms[tie.b]));
  return [...ties.values()].sort((p, q) => later(p) - later(q) || earlier(q) - earlier(p));
}

function arrange(floors: readonly number[], wished: readonly Tie[]): Pair<Int32Array> {
  const ties = chooseTies(floors, wished);
  const kept = new Set(ties);
  const loose = wished.filter((tie) => !kept.has(tie));
  const finish = (at: Pair<Int32Array>) => {
    for (const axis of AXES) settle(floors, ties, at, axis);
    if (new Tidier(floors, ties, loose, at).run()) {
      // Rooms of one column can only be parted by their rows, so rows go first, and the columns' turn finishes the job.
      for (const axis of [1, 0]) settle(floors, ties, at, axis, true);
      new Tidier(floors, ties, loose, at).run();
    }
    return at;
  };
  const corridorLength = ([xs, ys]: Pair<Int32Array>) =>
    ties.reduce((sum, { a, b }) => sum + Math.max(Math.abs(xs[a] - xs[b]), Math.abs(ys[a] - ys[b])), 0);

  const stepped = finish(stepOut(floors.length, ties));
  const isSprawling = floors.length > SMALL_BUILDING && corridorLength(stepped) > SHORT_CORRIDOR * ties.length;
  if (!isSprawling || floors.length > MAX_SKETCHED) return stepped;
  const sketched = finish(sketch(floors, ties));
  return corridorLength(sketched) < corridorLength(stepped) ? sketched : stepped;
}
