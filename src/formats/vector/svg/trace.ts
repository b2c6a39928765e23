// From shapes to walls. A shape counts as an *area* or as *lines*. Areas that touch become one, whose outline is walled.
// A line is a wall along its middle, wherever it runs:
//
//   two filled boxes   +---+---+   become   +-------+      two stroked boxes stay as they are
//                      +---+---+            +-------+
//
// Clipper works in whole numbers, so all between `#toSteps` and `walls` is in *steps*, which are tiny parts of a unit.
import { Clipper64, ClipType, EndType, FillRule, inflatePaths, intersect, JoinType, union } from 'clipper2-ts';
import { checkLimit, MAX_WALLS } from '../../../core/limits.js';
import { type Point, samePoint } from '../../../core/point.js';
import { cross, extentOf, ringSegments, type Segment, type Size, trueCorners } from '../../../vector/geometry/plane.js';
import { indexSegments } from '../../../vector/mesh/arrange.js';
import { Vertices } from '../../../vector/mesh/vertices.js';
import type { MapFile } from '../../map-file.js';
import { paintOf, type Way } from './names.js';
import { Outliner } from './outline.js';
import type { Shape } from './shapes.js';

// As parts of the map's longer side: how far a wall may stray from its curve, and the widest gap that counts as touching.
const FLATNESS = 1 / 2000;
const GAP = 1 / 5000;
/** In steps. Growing and shrinking an area moves its corners by less than this. */
const NOISE = 8;
/** In lengths of the map. It keeps steps among the whole numbers that are exact. */
const FARTHEST = 1e4;

const MAX_CROSSINGS = 50_000;

interface Taken {
  readonly shape: Shape;
  readonly lines: Point[][];
  /** 'area or lines' is an area, unless it turns out to enclose nothing. */
  readonly as: 'area' | 'lines' | 'area or lines';
}

const ruleOf = (rule: string | undefined) => (rule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero);

export class Tracer {
  /** In the map's units. */
  readonly gap: number;
  readonly #stepsPerUnit: number;
  readonly #outliner: Outliner;
  readonly #taken: Taken[] = [];

  constructor(file: MapFile, { width, height }: Size) {
    const side = Math.max(width, height);
    this.gap = Number((side * GAP).toPrecision(2));
    // A power of ten keeps the decimals of the file as they were written.
    this.#stepsPerUnit = 10 ** Math.floor(7.5 - Math.log10(side));
    this.#outliner = new Outliner(file, side * FLATNESS, side * FARTHEST);
  }

  /** Takes a shape that was named in this way. Returns false if it has no outline. */
  add(shape: Shape, way: Way): boolean {
    const lines = this.#toSteps(shape);
    if (lines.length === 0) return false;
    const isOpen = lines.some((line) => !samePoint(line[0], line[line.length - 1]));
    // An open path with a stroke is meant as a line, even where nobody has turned its fill off.
    const isFilled =
      way === 'fill' || (way !== 'stroke' && paintOf(shape, 'fill') && !(isOpen && paintOf(shape, 'stroke')));
    this.#taken.push({ shape, lines, as: way === 'fill' ? 'area' : isFilled ? 'area or lines' : 'lines' });
    return true;
  }

  walls(): Segment[] {
    checkCrossings(this.#taken.flatMap(({ lines, as }) => (as === 'lines' ? [] : lines)));
    const shown = this.#taken.map((taken) => this.#clipped(taken));
    const segments = [
      ...this.#join(shown.flatMap(({ area }) => area)).flatMap(ringSegments),
      ...shown.flatMap(({ lines }) => lines).flatMap((line) => ringSegments(line).slice(0, -1)),
    ];
    checkLimit(segments.length, MAX_WALLS, 'walls');
    const inUnits = ({ x, y }: Point) => ({ x: x / this.#stepsPerUnit, y: y / this.#stepsPerUnit });
    return segments.filter(({ a, b }) => !samePoint(a, b)).map(({ a, b }) => ({ a: inUnits(a), b: inUnits(b) }));
  }

  #clipped({ shape, lines, as }: Taken): { area: Point[][]; lines: Point[][] } {
    let area = as === 'lines' ? [] : union(lines, ruleOf(shape.style['fill-rule']));
    if (area.length || as === 'area') lines = [];
    for (const clip of shape.clips) {
      const parts = clip.map((part) => this.#toSteps(part));
      checkCrossings(parts.flat());
      const inside = parts.flatMap((rings, index) => union(rings, ruleOf(clip[index].style['clip-rule'])));
      if (area.length) area = intersect(area, inside, FillRule.NonZero);
      if (lines.length) lines = clipLines(lines, inside);
    }
    return { area, lines };
  }

  #join(areas: Point[][]): Point[][] {
    const corners = new Vertices(NOISE);
    for (const ring of areas) for (const { x, y } of ring) corners.add(x, y);
    const drawn = corners.list();
    const asDrawn = (at: Point) => drawn[corners.add(at.x, at.y)] ?? at;
    // Growing by half the gap and shrinking again closes the hairlines that rounded coordinates leave between areas.
    const reach = Math.round((this.gap * this.#stepsPerUnit) / 2);
    const grow = (rings: Point[][], by: number) => inflatePaths(rings, by, JoinType.Miter, EndType.Polygon, 100);
    const joined = grow(grow(union(areas, FillRule.NonZero), reach), -reach);
    return joined.map((ring) => trueCorners(ring.map(asDrawn), NOISE));
  }

  #toSteps(shape: Shape): Point[][] {
    const round = (value: number) => Math.round(value * this.#stepsPerUnit);
    return this.#outliner.linesOf(shape).map((line) => line.map(({ x, y }) => ({ x: round(x), y: round(y) })));
  }
}

/** Joining costs by the crossing, and a scribble of a thousand points has a hundred thousand. */
function checkCrossings(rings: readonly Point[][]): void {
  const segments = rings.flatMap(ringSegments);
  const search = indexSegments(segments);
  let crossings = 0;
  for (const [index, { a, b }] of segments.entries()) {
    for (const other of search(extentOf([a, b]))) {
      if (other > index && cross(a, b, segments[other].a, segments[other].b)) crossings++;
    }
    checkLimit(crossings, MAX_CROSSINGS, 'crossings in the outlines of filled shapes');
  }
}

function clipLines(lines: Point[][], inside: Point[][]): Point[][] {
  const clipper = new Clipper64();
  clipper.addOpenSubject(lines);
  // A line along the very edge of the clip is half seen, so it stays.
  clipper.addClip(inflatePaths(inside, 1, JoinType.Miter, EndType.Polygon));
  const kept: Point[][] = [];
  clipper.execute(ClipType.Intersection, FillRule.NonZero, [], kept);
  return kept;
}
