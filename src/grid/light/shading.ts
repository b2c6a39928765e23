// Works out how bright each cell is that a viewer has just seen in the dark. A light is full in its own cell, and falls
// off evenly to nothing one cell past its radius. Where lights overlap, the brightest counts, with its colour.
import { lowestBit } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import { Field } from '../sight/field.js';
import type { CellList } from '../topology/cell-list.js';
import type { Darkness } from './darkness.js';
import { brightnessOf, FULL, type KnownLight } from './known-light.js';
import type { Lamp } from './lamps.js';

/** The light on a wall that its neighbours in sight do not explain. */
export interface WallLight {
  readonly cell: number;
  readonly brightness: number;
  readonly colour: string | undefined;
}

/** For each cell of the word in hand, its light value. */
const values = new Int32Array(32);
const sourcesInSight = new Field();
const explained = new Field();
const walls = new Field();

function brightnessAt(lamp: Lamp, x: number, y: number): number {
  const distance = Math.sqrt((x - lamp.x) * (x - lamp.x) + (y - lamp.y) * (y - lamp.y));
  return FULL - (((distance * FULL) / ((lamp.radius as number) + 1)) | 0);
}

/** Writes the light on the open cells of a field. Those that change are added to `changed`, if it is given. */
export function shadeOpenCells(
  darkness: Darkness,
  field: Field,
  known: KnownLight,
  changed: CellList | undefined,
): void {
  const { near, lamps } = darkness;
  const { width, height, cells, kinds } = lamps.tiles;
  const colours = near.map(({ colour }) => known.colourPart(colour));
  const { open: stored } = known;
  for (let strip = field.left >> 5, word = 0; strip <= field.right >> 5; strip++) {
    const x = (strip << 5) - 1;
    for (let y = field.top - 1; y < field.bottom; y++, word++) {
      const open = field.words[word] & ~lamps.opaque.words[strip * height + y];
      if (open === 0) continue;
      const first = y * width + x;
      let lit = open & lamps.glowing.words[strip * height + y];
      for (let rest = lit; rest !== 0; rest &= rest - 1) {
        values[lowestBit(rest)] = FULL + known.colourPart(kinds[cells[first + lowestBit(rest)]].lightColour);
      }
      for (let index = 0; index < near.length; index++) {
        const lamp = near[index];
        const reached = open & lamp.field.read(x, y);
        for (let rest = reached; rest !== 0; rest &= rest - 1) {
          const bit = lowestBit(rest);
          const brightness = brightnessAt(lamp, x + bit, y);
          if ((lit & (1 << bit)) === 0 || brightness > brightnessOf(values[bit]))
            values[bit] = brightness + colours[index];
        }
        lit |= reached;
      }
      let differs = 0;
      for (let rest = open; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        const value = lit & (1 << bit) ? values[bit] : 0;
        if (stored[first + bit] !== value) differs |= 1 << bit;
        stored[first + bit] = value;
      }
      changed?.pushBits(first, differs);
    }
  }
}

/** The light on those opaque cells of a field that glow, or that touch only sources which are opaque or out of sight. */
export function findWallLights(darkness: Darkness, field: Field): WallLight[] {
  const { lamps, sources } = darkness;
  const { width, cells, kinds } = lamps.tiles;
  sourcesInSight.copyFrom(lamps.opaque, sources);
  sourcesInSight.edit((opaque, x, y) => sources.read(x, y) & field.read(x, y) & ~opaque);
  explained.spreadFrom(sourcesInSight);

  const found: WallLight[] = [];
  walls.copyFrom(lamps.opaque, field);
  walls.edit((opaque, firstX, y) => {
    const glowing = lamps.glowing.wordAt(firstX, y);
    const odd = opaque & field.read(firstX, y) & (glowing | ~explained.read(firstX, y));
    for (let rest = odd; rest !== 0; rest &= rest - 1) {
      const x = firstX + lowestBit(rest);
      const cell = y * width + x;
      if (glowing & rest & -rest) found.push({ cell, brightness: FULL, colour: kinds[cells[cell]].lightColour });
      else found.push(...lightFromSources(darkness, { x, y }));
    }
    return odd;
  });
  return found;
}

function lightFromSources({ lamps, near, sources }: Darkness, wall: Point): WallLight[] {
  const { width, cells, kinds } = lamps.tiles;
  const cell = wall.y * width + wall.x;
  const found: WallLight[] = [];
  for (let y = wall.y - 1; y <= wall.y + 1; y++) {
    for (let x = wall.x - 1; x <= wall.x + 1; x++) {
      if (!sources.has(x, y)) continue;
      if (lamps.glowing.has(x, y))
        found.push({ cell, brightness: FULL, colour: kinds[cells[y * width + x]].lightColour });
      for (const lamp of near) {
        if (lamp.field.has(x, y)) found.push({ cell, brightness: brightnessAt(lamp, x, y), colour: lamp.colour });
      }
    }
  }
  return found;
}
