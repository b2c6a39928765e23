// Works out how bright each cell is that a viewer has just seen in the dark. A light is full in its own cell, and falls
// off evenly to nothing one cell past its radius. Where lights overlap, the brightest counts, with its colour.
import { lowestBit } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import { brightestFirst } from '../sight/depths.js';
import { Field } from '../sight/field.js';
import type { CellList } from '../topology/cell-list.js';
import type { Topology } from '../topology/topology.js';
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

/** For a cell that a piece of the lamp's field lights. On hexes the distance is in steps. */
function brightnessAt(topology: Topology, lamp: Lamp, piece: Field, x: number, y: number): number {
  const dx = x + piece.shiftX - lamp.x;
  const dy = y + piece.shiftY - lamp.y;
  const distance = topology.hex ? topology.distance(lamp.x, lamp.y, x, y) : Math.sqrt(dx * dx + dy * dy);
  return fade(distance, (lamp.radius as number) + 1);
}

const fade = (distance: number, darkAt: number) => FULL - (((distance * FULL) / darkAt) | 0);

/** The greatest radius of a small lamp. */
const SMALL = 15;
/** For each small lamp's radius that is in use, its brightness by squared distance. */
const fadeTables = new Map<number, Uint8Array>();

function fadesFor(radius: number): Uint8Array {
  let fades = fadeTables.get(radius);
  if (!fades) {
    // A flickering torch may have another radius every time.
    if (fadeTables.size > 64) fadeTables.clear();
    fades = new Uint8Array(Math.floor(radius * (radius + 1)) + 1).map((_, squared) =>
      fade(Math.sqrt(squared), radius + 1),
    );
    fadeTables.set(radius, fades);
  }
  return fades;
}

export const isOneSmallLamp = (lamps: readonly Lamp[]): boolean =>
  lamps.length === 1 && (lamps[0].radius as number) <= SMALL && !lamps[0].field.next;

/** `shadeOpenCells` for the commonest look: on squares, by one small lamp, with nothing that glows. */
export function shadeByOneLamp(
  darkness: Darkness,
  field: Field,
  known: KnownLight,
  changed: CellList | undefined,
): void {
  const [lamp] = darkness.near;
  const { width, height } = darkness.lamps.tiles.topology;
  const opaque = darkness.lamps.opaque.words;
  const { open: stored } = known;
  const colour = known.colourPart(lamp.colour);
  const fades = fadesFor(lamp.radius as number);
  for (let strip = field.left >> 5, word = 0; strip <= field.right >> 5; strip++) {
    const x = (strip << 5) - 1;
    const firstDx = x - lamp.x;
    for (let y = field.top - 1; y < field.bottom; y++, word++) {
      const open = field.words[word] & ~opaque[strip * height + y];
      if (open === 0) continue;
      const lit = lamp.field.read(x, y) & open;
      const first = Math.imul(y, width) + x;
      const dySquared = Math.imul(y - lamp.y, y - lamp.y);
      let differs = 0;
      for (let rest = lit; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        const value = (fades[(Math.imul(firstDx + bit, firstDx + bit) + dySquared) | 0] + colour) | 0;
        if (changed && stored[(first + bit) | 0] !== value) differs |= 1 << bit;
        stored[(first + bit) | 0] = value;
      }
      for (let rest = open ^ lit; rest !== 0; rest &= rest - 1) {
        if (stored[first + lowestBit(rest)] !== 0) differs |= rest & -rest;
        stored[first + lowestBit(rest)] = 0;
      }
      changed?.pushBits(first, differs);
    }
  }
}

/** Writes the light on the open cells of one piece of a field. Those that change are added to `changed`, if it is given. */
export function shadeOpenCells(
  darkness: Darkness,
  field: Field,
  known: KnownLight,
  changed: CellList | undefined,
): void {
  const { near, lamps } = darkness;
  const { topology, cells, kinds } = lamps.tiles;
  const { width, height } = topology;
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
        for (let piece: Field | undefined = lamp.field; piece; piece = piece.next) {
          const reached = open & piece.read(x, y);
          for (let rest = reached; rest !== 0; rest &= rest - 1) {
            const bit = lowestBit(rest);
            const brightness = brightnessAt(topology, lamp, piece, x + bit, y);
            if ((lit & (1 << bit)) === 0 || brightness > brightnessOf(values[bit]))
              values[bit] = brightness + colours[index];
          }
          lit |= reached;
        }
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
  const { lamps, sources, isByCell } = darkness;
  const { opaque, glowing } = lamps;
  const { topology, cells, kinds } = lamps.tiles;
  if (isByCell) explained.clear();
  else {
    sourcesInSight.copyFrom(opaque, sources);
    sourcesInSight.edit((walls, x, y) => sources.read(x, y) & field.read(x, y) & ~walls);
    explained.spreadFrom(sourcesInSight);
  }
  const isOpenInSight = (x: number, y: number) => !opaque.has(x, y) && field.sees(x, y);

  const found: WallLight[] = [];
  for (const piece of field.pieces()) {
    piece.edit((seen, firstX, y) => {
      const odd = seen & opaque.wordAt(firstX, y) & (glowing.wordAt(firstX, y) | ~explained.read(firstX, y));
      for (let rest = odd; rest !== 0; rest &= rest - 1) {
        const x = firstX + lowestBit(rest);
        const cell = y * topology.width + x;
        if (glowing.has(x, y)) found.push({ cell, brightness: FULL, colour: kinds[cells[cell]].lightColour });
        else if (!isByCell || !darkness.touchesSource(x, y, isOpenInSight)) addLightFromSources(darkness, cell, found);
      }
      return seen;
    });
  }
  return found;
}

/** The brightest light on an opaque cell that the last look saw. */
export function lightOnWall(darkness: Darkness, { x, y }: Point): WallLight | undefined {
  const { topology, cells, kinds } = darkness.lamps.tiles;
  const cell = y * topology.width + x;
  if (darkness.lamps.glowing.has(x, y)) return { cell, brightness: FULL, colour: kinds[cells[cell]].lightColour };
  const found: WallLight[] = [];
  addLightFromSources(darkness, cell, found);
  return found.sort(brightestFirst)[0];
}

function addLightFromSources({ lamps, near, sources }: Darkness, wall: number, found: WallLight[]): void {
  const { topology, cells, kinds } = lamps.tiles;
  for (const cell of [wall, ...topology.around(wall)]) {
    const [x, y] = [cell % topology.width, (cell / topology.width) | 0];
    if (!sources.sees(x, y)) continue;
    if (lamps.glowing.has(x, y)) found.push({ cell: wall, brightness: FULL, colour: kinds[cells[cell]].lightColour });
    for (const lamp of near) {
      const piece = lamp.field.pieces().find((each) => each.has(x, y));
      if (piece) found.push({ cell: wall, brightness: brightnessAt(topology, lamp, piece, x, y), colour: lamp.colour });
    }
  }
}
