// Paths round what a player knows. That changes with every step, and a mesh of all of it would cost as much as the map.
// So a path is looked for among the obstacles in a *window* round its ends. With fewer obstacles it can only be shorter,
// so one that stays inside the window is the true one. If it leaves, the window grows.
import type { Point } from '../core/point.js';
import { Overlap } from './geometry/overlap.js';
import { distance, type Extent, extentOf, meetsExtent, ringSegments, type Segment, snapOf } from './geometry/plane.js';
import {
  boxRing,
  extentAround,
  grown,
  holds,
  isNearEdge,
  type Ring,
  someEdge,
  withoutNoise,
} from './geometry/rings.js';
import type { Knowledge } from './knowledge.js';
import { eachLeaf } from './memory/unseen.js';
import type { Mesh } from './mesh/mesh.js';
import { Obstacles } from './mesh/obstacles.js';
import { findPath } from './path/search.js';

// In steps of the rounding.
/** Rounded ends this close together are one corner. */
const SNAP = 8;
/** The room that an end of a path gets if it is on the rim, as the tip of a cone is. */
const FOOTING = 256;
const LEAST_MARGIN = 4096;

const KEPT_MESHES = 8;

export class Routes {
  readonly #knowledge: Knowledge;
  /** By window. A pointer that hovers asks for many paths between two changes. */
  readonly #meshes = new Map<string, Mesh>();
  #madeOf: readonly unknown[] = [];

  constructor(knowledge: Knowledge) {
    this.#knowledge = knowledge;
  }

  /** With `isBounded`, the agent's centre keeps to the explored area. */
  find(from: Point, to: Point, radius: number, isBounded: boolean): readonly Point[] | undefined {
    const { size, step } = this.#knowledge.rounding;
    const footings = isBounded ? [from, to].flatMap((end) => this.#footingOf(end)) : [];
    const gap = radius + SNAP * step;
    let wanted = extentOf([from, to]);
    let margin = 2 ** Math.ceil(Math.log2(Math.max(distance(from, to) / 4, 2 * gap, LEAST_MARGIN * step)));
    for (; ; margin *= 2) {
      // On a lattice, so that paths near each other share a window.
      const snapped = grown(wanted, margin).map(
        (edge, index) => (index < 2 ? Math.floor : Math.ceil)(edge / margin) * margin,
      );
      const [left, top, right, bottom] = snapped;
      const covered =
        (Math.min(right, size.width) - Math.max(left, 0)) * (Math.min(bottom, size.height) - Math.max(top, 0));
      const isWhole = !(covered < (size.width * size.height) / 2) || !(margin < Math.max(size.width, size.height));
      const window: Extent = isWhole ? [0, 0, size.width, size.height] : [left, top, right, bottom];
      const path = findPath(this.#meshIn(window, isBounded, footings), from, to, radius);
      if (!path || isWhole) return path;
      wanted = extentOf(path);
      const swept = grown(wanted, gap);
      if (swept[0] >= left && swept[1] >= top && swept[2] <= right && swept[3] <= bottom) return path;
    }
  }

  #meshIn(window: Extent, isBounded: boolean, footings: readonly Ring[]): Mesh {
    const { rounding, seesAll, unseen, walls, doors, pieces } = this.#knowledge;
    const madeOf = [rounding, unseen, walls.edition, doors.edition, pieces.edition];
    if (madeOf.some((each, index) => each !== this.#madeOf[index])) this.#meshes.clear();
    this.#madeOf = madeOf;
    const key = `${isBounded} ${window} ${footings}`;
    const mesh =
      this.#meshes.get(key) ??
      new Obstacles(
        rounding.size,
        {
          walls: walls.near(window).filter(({ blocksMovement }) => blocksMovement),
          doors: doors.near(window),
          pieces: pieces.near(window).filter(({ kind }) => kind === 'barrier'),
          frontier: isBounded ? this.#frontierIn(window, footings) : [],
        },
        seesAll ? snapOf(rounding.size) : SNAP * rounding.step,
      ).mesh;
    // The last one used goes to the end, and the first is dropped.
    this.#meshes.delete(key);
    this.#meshes.set(key, mesh);
    if (this.#meshes.size > KEPT_MESHES) this.#meshes.delete(this.#meshes.keys().next().value as string);
    return mesh;
  }

  #frontierIn(window: Extent, footings: readonly Ring[]): Segment[] {
    const { rounding, unseen, quad } = this.#knowledge;
    const frontier: Segment[] = [];
    eachLeaf(unseen, quad, rounding.scaleExtent(window), (rings) => {
      for (const footing of footings) rings = new Overlap(rings, [footing]).outside();
      for (const ring of rings) {
        for (const edge of ringSegments(rounding.polygonFromSteps(withoutNoise(ring, 0)))) {
          if (meetsExtent(window, edge.a, edge.b)) frontier.push(edge);
        }
      }
    });
    return frontier;
  }

  /** A square of room for an end that is on the rim of the explored area, in steps. */
  #footingOf(end: Point): Ring[] {
    const { rounding, unseen, quad } = this.#knowledge;
    const at = rounding.toSteps(end);
    let isTight = false;
    eachLeaf(unseen, quad, extentAround(at, SNAP), (rings) => {
      isTight ||=
        holds(rings, at) ||
        rings.some((ring) => someEdge(ring, (ax, ay, bx, by) => isNearEdge(ax, ay, bx, by, at, SNAP)));
    });
    return isTight ? [boxRing(extentAround(at, FOOTING))] : [];
  }
}
