// Sight into solid wall. A cell is *solid* when it blocks sight and movement and does not look like a door. The solid cells
// that a viewer sees by the rule of sight are *faces*, at depth 1. A solid cell that touches one at depth n is at depth n + 1,
// if it is in the viewer's range and cone:
//
//   the truth   V . # # . # #
//   depth           1 2            The hollow ends it, so the wall behind that stays unseen.
//
// In the dark, each step inward keeps a share of the light. A cell that gets none must be within darkvision.
import { lowestBit } from '../../core/bits.js';
import type { Entity } from '../../core/entity.js';
import type { Point } from '../../core/point.js';
import type { TileKind, Tiles } from '../tiles.js';
import { GrowingBounds } from '../topology/bounds.js';
import { inRange, modulo } from '../topology/cells.js';
import { Strips } from '../topology/strips.js';
import { coneOf } from './eyes.js';
import { Field } from './field.js';

/** A solid cell in sight. In the dark, it has the light that reaches it from the viewer's side. */
interface SolidCell extends Point {
  brightness: number;
  colour: string | undefined;
}

type LightOn = (at: Point) => Pick<SolidCell, 'brightness' | 'colour'> | undefined;

/** The share of its light that a cell passes on to the next. */
const PASSED_ON = 3 / 4;

export class Depths {
  readonly #tiles: Tiles;
  /** During a look, the cells that it has reached are taken out. */
  readonly #solid: Strips;

  constructor(tiles: Tiles) {
    const { width, height } = tiles.topology;
    const isSolid = tiles.kinds.map((kind) => this.#isSolid(kind, tiles.kinds));
    this.#tiles = tiles;
    this.#solid = new Strips(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (isSolid[tiles.cells[y * width + x]]) this.#solid.set(x, y, true);
    }
  }

  /** Takes note of a cell's new kind, and returns whether that makes a difference here. */
  setTile({ x, y }: Point, kind: TileKind): boolean {
    const was = this.#solid.has(x, y);
    this.#solid.set(x, y, this.#isSolid(kind, this.#tiles.kinds));
    return this.#solid.has(x, y) !== was;
  }

  /** The cells behind the faces of a field, down to a depth. `lightOn` is given in the dark, and is asked about faces. */
  look(viewer: Entity, radius: number, depth: number, field: Field, lightOn: LightOn | undefined): SolidCell[] {
    const { topology } = this.#tiles;
    const solid = this.#solid;
    const isInView = this.#viewOf(viewer, radius);
    const isInDarkvision = (x: number, y: number) =>
      viewer.darkvision !== undefined && topology.inRange(viewer, x, y, viewer.darkvision);
    const reached = this.#takeFaces(field, lightOn);
    const faces = reached.length;
    for (let level = 1, first = 0; level < depth && first < reached.length; level++) {
      const layer = reached.slice(first);
      first = reached.length;
      // The brightest goes first, so that a cell gets the most light that any of its neighbours has for it.
      if (lightOn) layer.sort(brightestFirst);
      for (const from of layer) {
        const brightness = Math.ceil(from.brightness * PASSED_ON);
        for (let direction = 0; direction < topology.directions; direction++) {
          const cell = topology.step(from.x, from.y, direction);
          const y = (cell / topology.width) | 0;
          const x = cell - y * topology.width;
          if (cell < 0 || !solid.has(x, y) || !isInView(x, y)) continue;
          if (lightOn && brightness === 0 && !isInDarkvision(x, y)) continue;
          solid.set(x, y, false);
          reached.push({ x, y, brightness, colour: from.colour });
        }
      }
    }
    for (const { x, y } of reached) solid.set(x, y, true);
    return reached.slice(faces);
  }

  /** Cells as a field. Those beyond a seam get pieces of their own, which keeps each piece small. */
  fieldOf(viewer: Point, cells: readonly Point[]): Field {
    const { width, height, wrapsX, wrapsY } = this.#tiles.topology;
    const shiftFor = (offset: number, size: number, wraps: boolean) => (wraps ? Math.round(offset / size) * size : 0);
    const parts: { shiftX: number; shiftY: number; cells: Point[] }[] = [];
    for (const at of cells) {
      const shiftX = shiftFor(viewer.x - at.x, width, wrapsX);
      const shiftY = shiftFor(viewer.y - at.y, height, wrapsY);
      const part = parts.find((each) => each.shiftX === shiftX && each.shiftY === shiftY);
      if (part) part.cells.push(at);
      else parts.push({ shiftX, shiftY, cells: [at] });
    }
    let first: Field | undefined;
    for (const { shiftX, shiftY, cells } of parts)
      first = Object.assign(pieceOf(cells), { shiftX, shiftY, next: first });
    return first ?? new Field();
  }

  /** A secret door counts as the wall that it looks like, or the gap would give it away. */
  #isSolid(kind: TileKind, kinds: readonly TileKind[]): boolean {
    if (!kind.blocksSight || !kind.blocksMovement) return false;
    return !kind.door || (kind.disguise !== undefined && !kinds.find(({ name }) => name === kind.disguise)?.door);
  }

  #takeFaces(field: Field, lightOn: LightOn | undefined): SolidCell[] {
    const faces: SolidCell[] = [];
    for (const piece of field.pieces()) {
      piece.edit((seen, firstX, y) => {
        for (let rest = seen && seen & this.#solid.wordAt(firstX, y); rest !== 0; rest &= rest - 1) {
          const x = firstX + lowestBit(rest);
          const light = lightOn?.({ x, y });
          this.#solid.set(x, y, false);
          faces.push({ x, y, brightness: light?.brightness ?? 0, colour: light?.colour });
        }
        return seen;
      });
    }
    return faces;
  }

  /** Whether a cell is in a viewer's range and cone, at most half way round a map that wraps. */
  #viewOf(viewer: Entity, radius: number): (x: number, y: number) => boolean {
    const { topology } = this.#tiles;
    if (viewer.angle === undefined) return (x, y) => topology.inRange(viewer, x, y, radius);
    const isInCone = coneOf(viewer, topology);
    const reaches = (dx: number, dy: number) =>
      topology.hex ? topology.hexSteps(viewer.x, viewer.y, dx, dy) <= radius : inRange(dx, dy, radius);
    return (x, y) =>
      shortWays(x - viewer.x, topology.width, topology.wrapsX).some((dx) =>
        shortWays(y - viewer.y, topology.height, topology.wrapsY).some(
          (dy) => reaches(dx, dy) && isInCone(viewer.x + dx, viewer.y + dy),
        ),
      );
  }
}

/** Ties go by colour, so that the order in which cells were found decides nothing. */
export const brightestFirst = (a: NonNullable<ReturnType<LightOn>>, b: typeof a): number =>
  b.brightness - a.brightness || ((a.colour ?? '') < (b.colour ?? '') ? -1 : 1);

/** Exactly half way round there are two. */
function shortWays(offset: number, size: number, wraps: boolean): number[] {
  if (!wraps) return [offset];
  return [modulo(offset, size), modulo(offset, size) - size].filter((way) => 2 * Math.abs(way) <= size);
}

function pieceOf(cells: readonly Point[]): Field {
  const [piece, bounds] = [new Field(), new GrowingBounds()];
  for (const { x, y } of cells) bounds.include(x + 1, y + 1);
  piece.resize(bounds.left, bounds.top, bounds.right, bounds.bottom);
  piece.edit(() => 0);
  for (const { x, y } of cells) piece.include(x, y);
  return piece;
}
