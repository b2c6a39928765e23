// The light in a patch: the cells in sight whose light differs, each with its brightness and its colour.
import { type BitReader, type BitWriter, expectSound } from '../../core/bitstream.js';
import type { GridKnowledge } from '../knowledge.js';
import { BRIGHTNESS_BITS, brightnessOf, FULL } from '../light/known-light.js';

export interface CellLight {
  readonly cell: number;
  readonly brightness: number;
  readonly colour: string | undefined;
}

function lightOn({ light }: GridKnowledge, cell: number): CellLight {
  const value = light?.stored(cell) ?? 0;
  return { cell, brightness: brightnessOf(value), colour: light?.colourOf(value) };
}

/** The light in `to` on those of these cells where it is not as in `from`. A cell that left sight loses its light untold. */
export function lightChanges(from: GridKnowledge, to: GridKnowledge, cells: Int32Array): CellLight[] {
  const changes: CellLight[] = [];
  for (const cell of to.light ? cells : []) {
    if (!to.sees(cell)) continue;
    const [was, now] = [lightOn(from, cell), lightOn(to, cell)];
    if (was.brightness !== now.brightness || was.colour !== now.colour) changes.push(now);
  }
  return changes;
}

const bitsFor = (colours: readonly string[]) => 32 - Math.clz32(colours.length);

/** `changes` are in reading order. Each patch lists its own colours, so that none is numbered by the world. */
export function writeLight(writer: BitWriter, changes: readonly CellLight[]): void {
  const colours = [...new Set(changes.flatMap(({ colour }) => colour ?? []))];
  writer.number(changes.length, 4).json(colours.length > 0 ? colours : undefined);
  let end = 0;
  for (const { cell, brightness, colour } of changes) {
    writer.number(cell - end).bits(brightness, BRIGHTNESS_BITS);
    writer.bits(colours.indexOf(colour as string) + 1, bitsFor(colours));
    end = cell + 1;
  }
}

export function readLight(reader: BitReader, cellCount: number): CellLight[] {
  const count = reader.number(4);
  const colours = reader.json<string[] | undefined>() ?? [];
  expectSound(colours.every((colour) => typeof colour === 'string'));
  const changes: CellLight[] = [];
  for (let end = 0; changes.length < count; ) {
    const cell = end + reader.number();
    const brightness = reader.bits(BRIGHTNESS_BITS);
    expectSound(cell < cellCount && brightness <= FULL);
    changes.push({ cell, brightness, colour: colours[reader.bits(bitsFor(colours)) - 1] });
    end = cell + 1;
  }
  return changes;
}
