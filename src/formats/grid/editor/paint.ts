import { checkLimit, MAX_CELLS } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import { edges, type Hexes, hexesOf } from './hexes.js';
import {
  type CellLayer,
  type Frame,
  groupBy,
  layersOf,
  type Patch,
  type Sheet,
  type SheetObject,
  type Size,
} from './sheet.js';

/** Gets a run of cells in one row, by their indexes: `from` is in it and `to` is not. */
export type Visit = (from: number, to: number) => void;

/** The cells whose middles lie between two edges, or for something thinner, the cell that holds its own middle. */
function span(low: number, high: number): [from: number, to: number] {
  const [from, to] = [Math.ceil(low - 0.5), Math.ceil(high - 0.5)];
  const middle = Math.floor((low + high) / 2);
  return from < to ? [from + 0, to] : [middle, middle + 1];
}

const inCells = ({ origin, tileSize }: Frame, { x, y }: Point): Point => ({
  x: (x - origin.x) / tileSize.width,
  y: (y - origin.y) / tileSize.height,
});

/** Every cell that lies between two edges, or holds one. */
const touched = (low: number, high: number): [from: number, to: number] => [Math.floor(low), Math.floor(high) + 1];

/** The rectangle of cells that an object takes. It may reach beyond the grid. */
export function boxOf(frame: Frame, object: SheetObject): Point & Size {
  const hexes = hexesOf(frame);
  if (hexes) return boxOnHexes(hexes, object);
  const corners = object.outline.map((corner) => inCells(frame, corner));
  const [[x, right], [y, bottom]] = [span(...edges(corners, 'x')), span(...edges(corners, 'y'))];
  return { x, y, width: right - x, height: bottom - y };
}

function boxOnHexes(hexes: Hexes, object: SheetObject): Point & Size {
  if (hexes.isSmall(object)) return { ...hexes.middleOf(object), width: 1, height: 1 };
  const corners = object.outline.map((corner) => hexes.inLines(corner));
  const [[low, high], [first, end]] = [edges(corners, 'x'), span(...edges(corners, 'y'))];
  // Two lines in a row show both ways in which a line may lie.
  const pushes = [first, Math.min(first + 1, end - 1)].map((line) => hexes.push(line));
  const places = pushes.flatMap((push) => span(low - push, high - push));
  const from = hexes.swap({ x: Math.min(...places), y: first });
  const to = hexes.swap({ x: Math.max(...places), y: end });
  return { ...from, width: to.x - from.x, height: to.y - from.y };
}

/** Whether a layer's offset leaves its tiles exactly on the grid's cells. */
export function liesOnCells(frame: Frame, { offset }: CellLayer): boolean {
  const { x, y } = inCells(frame, offset);
  return hexesOf(frame)?.isWhole(offset) ?? (Number.isInteger(x) && Number.isInteger(y));
}

/** How far from a border between cells, in cells, a line that was drawn by hand still lies on it. */
const ON_BORDER = 0.07;

function runsOnBorder(frame: Frame, from: Point, to: Point): boolean {
  const [a, b] = [inCells(frame, from), inCells(frame, to)];
  const keepsTo = (one: number, other: number) =>
    [one, other].every((at) => Math.abs(at - Math.round(one)) <= ON_BORDER);
  return keepsTo(a.x, b.x) || keepsTo(a.y, b.y);
}

/**
 * The parts of an object that lie in cells. A line along the border of two cells is in neither, and to fill one of them
 * would block the ground beside it. An object that has no such part is given back as it is.
 */
export function withoutBorders(frame: Frame, object: SheetObject): SheetObject[] {
  const { outline, line } = object;
  if (frame.hex || outline.length < 2) return [object];
  // A rectangle without a height is a line too.
  if (!line) return isFlat(outline) && outline.every((at) => runsOnBorder(frame, outline[0], at)) ? [] : [object];
  const sides = outline.slice(1).map((to, index) => [outline[index], to]);
  const inside = sides.filter(([from, to]) => !runsOnBorder(frame, from, to));
  return inside.length === sides.length ? [object] : inside.map((side) => ({ ...object, outline: side }));
}

const isFlat = (outline: readonly Point[]) =>
  outline.every(({ x }) => x === outline[0].x) || outline.every(({ y }) => y === outline[0].y);

/** Whether a shape is less than half a cell wide or high, so that most of each cell that it takes is free of it. */
export function isThin({ tileSize }: Frame, { outline, line }: SheetObject): boolean {
  const [[left, right], [top, bottom]] = [edges(outline, 'x'), edges(outline, 'y')];
  return !line && (2 * (right - left) < tileSize.width || 2 * (bottom - top) < tileSize.height);
}

/** Turns patches and objects into cells. */
export class Painter {
  // A few bytes describe a shape as large as the map, so the work on all of them together is limited.
  #work = 0;

  constructor(readonly sheet: Sheet) {}

  /** How many cells the patches cover together, by default in the grid that they would give. */
  count(patches: readonly Patch[], grid?: Frame): number {
    const layers = layersOf(patches);
    if (layers.length === 0) return 0;
    const frame = grid ?? this.sheet.frame(layers);
    const covered = new Uint8Array(frame.width * frame.height);
    let count = 0;
    this.patches(frame, patches, (from, to) => {
      for (let cell = from; cell < to; cell++) {
        count += 1 - covered[cell];
        covered[cell] = 1;
      }
    });
    return count;
  }

  patches(frame: Frame, patches: readonly Patch[], visit: Visit): void {
    for (const [layer, own] of groupBy(patches, ({ layer }) => [layer])) {
      if (layer.holds !== 'objects') this.#tiles(frame, layer, new Set(own.map(({ id }) => id)), visit);
      else
        for (const { id } of own)
          for (const part of withoutBorders(frame, layer.objects[id])) this.object(frame, part, visit);
    }
  }

  object(frame: Frame, object: SheetObject, visit: Visit): void {
    const hexes = hexesOf(frame);
    if (hexes) this.#objectOnHexes(frame, hexes, object, visit);
    else {
      const corners = object.outline.map((corner) => inCells(frame, corner));
      this.#scan(corners, object.line, frame.height, (low, high, y) => {
        const [left, right] = span(low, high);
        this.#spend(Math.max(0, Math.min(right, frame.width) - Math.max(left, 0)));
        clipped(frame, left, right, y, visit);
      });
    }
  }

  #objectOnHexes(frame: Frame, hexes: Hexes, object: SheetObject, visit: Visit): void {
    const take = ({ x, y }: Point) => clipped(frame, x, x + 1, y, visit);
    const { x: places, y: lines } = hexes.swap({ x: frame.width, y: frame.height });
    const corners = object.outline.map((corner) => hexes.inLines(corner));
    if (hexes.isSmall(object)) take(hexes.middleOf(object));
    else {
      this.#scan(corners, object.line, lines, (low, high, line) => {
        // Hexes never meet at a corner alone, so a line that skipped a hex that it touches would have a gap.
        const [from, to] = (object.line ? touched : span)(low - hexes.push(line), high - hexes.push(line));
        const [first, end] = [Math.max(0, from), Math.min(to, places)];
        this.#spend(Math.max(0, end - first));
        for (let place = first; place < end; place++) take(hexes.swap({ x: place, y: line }));
      });
    }
  }

  /** Gives `stretch` each part of a shape that lies in each of the grid's rows. The corners are in cells. */
  #scan(
    corners: readonly Point[],
    isLine: boolean | undefined,
    height: number,
    stretch: (low: number, high: number, y: number) => void,
  ): void {
    const [top, bottom] = edges(corners, 'y');
    const sides = corners.map((a, index) => [a, corners[(index + 1) % corners.length]]);
    if (isLine) sides.pop();
    const [first, end] = (isLine ? touched : span)(top, bottom);
    for (let y = Math.max(0, first); y < Math.min(height, end); y++) {
      this.#spend(16 * corners.length);
      if (isLine) {
        for (const [a, b] of sides) {
          const [low, high] = [Math.max(y, Math.min(a.y, b.y)), Math.min(y + 1, Math.max(a.y, b.y))];
          const [from, to] = a.y === b.y ? [a.x, b.x] : [crossing(a, b, low), crossing(a, b, high)];
          if (low < high || (a.y === b.y && Math.floor(a.y) === y)) stretch(Math.min(from, to), Math.max(from, to), y);
        }
        continue;
      }
      const middle = end - first === 1 ? (top + bottom) / 2 : y + 0.5;
      const xs = sides.flatMap(([a, b]) => (a.y <= middle !== b.y <= middle ? [crossing(a, b, middle)] : []));
      xs.sort((a, b) => a - b);
      if (xs.length === 0) stretch(...edges(corners, 'x'), y);
      for (let index = 0; index < xs.length; index += 2) stretch(xs[index], xs[index + 1], y);
    }
  }

  #tiles(frame: Frame, layer: CellLayer, wanted: ReadonlySet<number>, visit: Visit): void {
    const corner = inCells(frame, layer.offset);
    const scale = layer.tileSize.width / frame.tileSize.width;
    const [dx, dy] = [span(corner.x, corner.x + 1)[0], span(corner.y, corner.y + 1)[0]];
    const moveHex = hexesOf(frame)?.mover(layer.offset);
    const run = (left: number, right: number, y: number) => {
      if (moveHex) {
        for (let x = left; x < right; x++) {
          const to = moveHex({ x, y });
          clipped(frame, to.x, to.x + 1, to.y, visit);
        }
        return;
      }
      if (scale === 1) return clipped(frame, left + dx, right + dx, y + dy, visit);
      const [from, to] = span(corner.x + left * scale, corner.x + right * scale);
      const [top, bottom] = span(corner.y + y * scale, corner.y + (y + 1) * scale);
      for (let row = Math.max(0, top); row < Math.min(frame.height, bottom); row++) {
        this.#spend(Math.min(to - from, frame.width));
        clipped(frame, from, to, row, visit);
      }
    };
    for (const { x, y, width, height, ids } of layer.chunks) {
      for (let row = 0, first = 0; row < height; row++, first += width) {
        for (let start = 0, end = 0; start < width; start = end) {
          const id = ids[first + start];
          while (end < width && ids[first + end] === id) end++;
          if (id && wanted.has(id)) run(x + start, x + end, y + row);
        }
      }
    }
  }

  #spend(work: number): void {
    this.#work += work;
    checkLimit(this.#work, 8 * MAX_CELLS, 'cells under shapes');
  }
}

const crossing = (a: Point, b: Point, y: number) => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);

function clipped({ width, height }: Size, left: number, right: number, y: number, visit: Visit): void {
  if (y < 0 || y >= height || right <= 0 || left >= width) return;
  visit(y * width + Math.max(0, left), y * width + Math.min(width, right));
}
