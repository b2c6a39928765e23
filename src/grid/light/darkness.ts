// Sight in a dark world. Of the cells that the rule of sight allows, a viewer has in sight:
//
// - an open cell that is lit;
// - an opaque cell that touches a *source*: an open cell that is lit and in clear line, or the viewer's own if that is lit;
// - a glowing cell, all within its darkvision, and its own cell.
//
//   . . . # * * *       The torch T lights the wall from the far side. No lit cell is in clear line from V,
//   . V . # * T *       so the wall stays dark for V.
//   . . . # * * *
//
// On squares it is done a word of cells at a time, in arrays that are laid out as the viewer's field is. On hexes and beside
// a seam, the cells that touch are not the next bits, so there each cell is judged by itself.
import { span } from '../../core/bits.js';
import type { Entity } from '../../core/entity.js';
import { Field } from '../sight/field.js';
import type { Sight } from '../sight/sight.js';
import { type Bounds, boundsAround, grown } from '../topology/bounds.js';
import { inRange } from '../topology/cells.js';
import type { Lamp, Lamps } from './lamps.js';

/** Beyond this, searching all of a viewer's range for lamps may cost more than the look that it saves. */
const MAX_QUICK_RADIUS = 32;

export class Darkness {
  readonly lamps: Lamps;
  // What the last `look` found, from which the light on each cell is worked out.
  /** The lamps that may light what it saw. */
  near: readonly Lamp[] = [];
  /** The sources, whether or not they are in the viewer's range and cone. */
  readonly sources = new Field();
  /** False if every source is an open cell in the field, and nothing there glows, as in most looks. */
  hasOddSources = false;
  isByCell = false;
  /** Whether it stopped where the viewer's torch does, so that a lamp that comes beyond the field may show more. */
  isByOwnTorch = false;
  readonly #sight: Sight;
  readonly #lit = new Field();
  readonly #touched = new Field();

  constructor(lamps: Lamps, sight: Sight) {
    this.lamps = lamps;
    this.#sight = sight;
  }

  look(viewer: Entity, radius: number, field: Field): void {
    const { topology } = this.lamps.tiles;
    this.isByCell = topology.hex !== undefined || topology.meetsSeam(viewer, radius + 3);
    this.isByOwnTorch = !this.isByCell && this.#hasOnlyOwnTorch(viewer, radius);
    if (this.isByCell) this.#lookByCell(viewer, radius, field);
    else this.#lookByWord(viewer, radius, field);
  }

  /** Whether a cell touches one of the sources that the last look found. `counts` may rule some of them out. */
  touchesSource(x: number, y: number, counts?: (x: number, y: number) => boolean): boolean {
    const { topology } = this.lamps.tiles;
    for (let direction = 0; direction < topology.directions; direction++) {
      const cell = topology.step(x, y, direction);
      const atY = (cell / topology.width) | 0;
      const atX = cell - atY * topology.width;
      if (cell >= 0 && this.sources.sees(atX, atY) && (!counts || counts(atX, atY))) return true;
    }
    return false;
  }

  #lookByWord(viewer: Entity, radius: number, field: Field): void {
    const { x, y } = viewer;
    let looksBeyond = false;
    this.hasOddSources = viewer.angle !== undefined || this.lamps.opaque.has(x, y);
    if (this.isByOwnTorch) this.#lookAsFarAsTorch(viewer, radius, field);
    else looksBeyond = this.#lookAmongLamps(viewer, radius, field);
    this.#findSources(field, this.sources);
    this.sources.next = undefined;
    if (this.#lit.has(x, y)) this.sources.include(x, y);
    this.#touched.spreadFrom(this.sources);
    this.#keepVisible(viewer, looksBeyond ? radius : Infinity, field);
  }

  /** Whether the viewer has a small torch, and nothing else shines within its range, as in most looks. */
  #hasOnlyOwnTorch(viewer: Entity, radius: number): boolean {
    if (viewer.light === undefined || viewer.light > radius || radius > MAX_QUICK_RADIUS) return false;
    const range = boundsAround(viewer, radius + 1);
    this.near = this.lamps.shiningOn(range);
    return this.near.length === 1 && !(this.lamps.mayGlow && this.lamps.glowing.hasAnyNear(range));
  }

  #lookAsFarAsTorch(viewer: Entity, radius: number, field: Field): void {
    const [torch] = this.near;
    // A torch that reaches as far as the eye has made the same look already. A shorter one lights walls just past its rim.
    if (torch.radius === radius) field.copy(torch.field);
    else
      this.#sight.look(
        viewer,
        Math.min(radius, Math.max((torch.radius as number) + 1.5, viewer.darkvision ?? 0)),
        field,
      );
  }

  /** Returns whether it looked beyond the viewer's range. A source may lie just out of range, and light a wall in range. */
  #lookAmongLamps(viewer: Entity, radius: number, field: Field): boolean {
    this.#sight.look(viewer, radius, field);
    const bounds = field.cellBounds();
    const around = grown(bounds, 1);
    this.near = this.lamps.shiningOn(around);
    const glowsNear = this.lamps.mayGlow && this.lamps.glowing.hasAnyNear(around);
    const looksBeyond = reachesRim(viewer, radius, bounds) && (glowsNear || this.#hasOtherLamps(viewer, radius));
    if (looksBeyond) {
      this.#sight.look(viewer, radius + 2, field);
      this.near = this.lamps.shiningOn(field.cellBounds());
    }
    this.hasOddSources ||= looksBeyond || glowsNear;
    return looksBeyond;
  }

  #lookByCell(viewer: Entity, radius: number, field: Field): void {
    const { opaque, glowing, tiles } = this.lamps;
    const { topology } = tiles;
    const { x, y, darkvision } = viewer;
    this.#sight.look(viewer, radius + 2, field);
    this.near = this.lamps.shiningOn(field.unrolledBounds());
    this.hasOddSources = true;
    const pieces = field.pieces();
    let sources = this.sources;
    for (const piece of pieces) {
      this.#findSources(piece, sources);
      if (piece === field && this.#lit.has(x, y)) sources.include(x, y);
      sources.next = piece.next && new Field();
      sources = sources.next as Field;
    }
    for (const piece of pieces) {
      piece.keep((atX, atY) => {
        const [dx, dy] = [atX + piece.shiftX - x, atY + piece.shiftY - y];
        if (!(topology.hex ? topology.hexSteps(x, y, dx, dy) <= radius : inRange(dx, dy, radius))) return false;
        if (glowing.has(atX, atY) || (darkvision !== undefined && topology.inRange(viewer, atX, atY, darkvision)))
          return true;
        return opaque.has(atX, atY) ? this.touchesSource(atX, atY) : this.sources.sees(atX, atY);
      });
    }
    field.include(x, y);
  }

  /** Fills `#lit` for a piece of the field, and `sources` with the open cells of it that are lit. */
  #findSources(piece: Field, sources: Field): void {
    const { near } = this;
    const { left, top, right, bottom } = piece;
    const { height, words: opaque } = this.lamps.opaque;
    const glowing = this.lamps.glowing.words;
    const lit = this.#lit.words;
    this.#lit.resize(left, top, right, bottom);
    sources.resize(left, top, right, bottom);
    for (let strip = left >> 5, word = 0; strip <= right >> 5; strip++) {
      for (let y = top - 1, at = strip * height + y; y < bottom; y++, word++, at++) {
        let bits = glowing[at];
        for (let index = 0; index < near.length; index++) bits |= near[index].field.readAll((strip << 5) - 1, y);
        lit[word] = bits;
        sources.words[word] = piece.words[word] & bits & ~opaque[at];
      }
    }
  }

  /** Whether any lamp near could light a cell beyond the viewer's range, as its own torch seldom can. */
  #hasOtherLamps({ x, y }: Entity, radius: number): boolean {
    for (const lamp of this.near) if (lamp.x !== x || lamp.y !== y || (lamp.radius as number) > radius) return true;
    return false;
  }

  #keepVisible({ x, y, darkvision }: Entity, range: number, field: Field): void {
    const { words, top, bottom } = field;
    const { height } = this.lamps.tiles.topology;
    const opaque = this.lamps.opaque.words;
    const glowing = this.lamps.glowing.words;
    const lit = this.#lit.words;
    const touched = this.#touched.words;
    for (let strip = field.left >> 5, word = 0; strip <= field.right >> 5; strip++) {
      const centre = x + 1 - (strip << 5);
      for (let line = top, at = strip * height + top - 1; line <= bottom; line++, word++, at++) {
        let visible = (lit[word] & ~opaque[at]) | (touched[word] & opaque[at]) | glowing[at];
        if (darkvision !== undefined) visible |= rowInRange(centre, line - 1 - y, darkvision);
        if (range < Infinity) visible &= rowInRange(centre, line - 1 - y, range);
        words[word] &= visible;
      }
    }
    field.include(x, y);
  }
}

/** Whether a cell that touches these bounds is out of range. */
function reachesRim({ x, y }: Entity, radius: number, { left, top, right, bottom }: Bounds): boolean {
  return !inRange(Math.max(x - left, right - x) + 1, Math.max(y - top, bottom - y) + 1, radius);
}

/** The bits of a row that are in range of a viewer who is `dy` rows away, and in line with the bit `centre`. */
function rowInRange(centre: number, dy: number, radius: number): number {
  const squared = radius * (radius + 1) - dy * dy;
  if (squared < 0) return 0;
  const halfWidth = Math.min(Math.sqrt(squared), 2 ** 25) | 0;
  return span(centre - halfWidth, centre + halfWidth);
}
