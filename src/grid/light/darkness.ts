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
// All of it is done a word of cells at a time, in arrays that are laid out as the viewer's field is.
import { span } from '../../core/bits.js';
import type { Entity } from '../../core/entity.js';
import { Field } from '../sight/field.js';
import type { Sight } from '../sight/sight.js';
import { type Bounds, grown } from '../topology/bounds.js';
import { inRange } from '../topology/cells.js';
import type { Lamp, Lamps } from './lamps.js';

export class Darkness {
  readonly lamps: Lamps;
  // What the last `look` found, from which the light on each cell is worked out.
  /** The lamps that may light what it saw. */
  near: readonly Lamp[] = [];
  /** The sources, whether or not they are in the viewer's range and cone. */
  readonly sources = new Field();
  /** False if every source is an open cell in the field, and nothing there glows, as in most looks. */
  hasOddSources = false;
  readonly #sight: Sight;
  readonly #lit = new Field();
  readonly #touched = new Field();

  constructor(lamps: Lamps, sight: Sight) {
    this.lamps = lamps;
    this.#sight = sight;
  }

  look(viewer: Entity, radius: number, field: Field): void {
    const { x, y } = viewer;
    this.#sight.look(x, y, radius, field);
    const bounds = field.cellBounds();
    const around = grown(bounds, 1);
    this.near = this.lamps.shiningOn(around);
    const glowsNear = this.lamps.mayGlow && this.lamps.glowing.hasAnyNear(around);
    const looksBeyond = reachesRim(viewer, radius, bounds) && (glowsNear || this.#hasOtherLamps(viewer, radius));
    // A source may lie just out of range, and still light a wall in range.
    if (looksBeyond) {
      this.#sight.look(x, y, radius + 2, field);
      this.near = this.lamps.shiningOn(field.cellBounds());
    }

    const { opaque, glowing } = this.lamps;
    const lit = this.#lit;
    const sources = this.sources;
    lit.copyFrom(glowing, field);
    for (const lamp of this.near) lit.addWithin(lamp.field);
    sources.copyFrom(opaque, field);
    const count = field.wordCount();
    for (let word = 0; word < count; word++)
      sources.words[word] = ~sources.words[word] & field.words[word] & lit.words[word];
    if (lit.has(x, y)) sources.include(x, y);
    this.hasOddSources = looksBeyond || glowsNear || viewer.angle !== undefined || opaque.has(x, y);
    this.#touched.spreadFrom(sources);
    this.#keepVisible(viewer, looksBeyond ? radius : Infinity, field);
  }

  /** Whether any lamp near could light a cell beyond the viewer's range, as its own torch seldom can. */
  #hasOtherLamps({ x, y }: Entity, radius: number): boolean {
    for (const lamp of this.near) if (lamp.x !== x || lamp.y !== y || (lamp.radius as number) > radius) return true;
    return false;
  }

  #keepVisible({ x, y, darkvision }: Entity, range: number, field: Field): void {
    const { words, top, bottom } = field;
    const { height } = this.lamps.tiles;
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
