// What a player knows of some cells, as runs of neighbours that are alike, within the rectangle around them.
import { type BitReader, type BitWriter, expectSound } from '../../core/bitstream.js';
import type { GridKnowledge } from '../knowledge.js';

// A cell's state is one number: its tile times 4, and these.
const IN_SIGHT = 2;
const DISCOVERED = 1;
/** In place of a state: the cell came into sight or went out of it, and nothing else changed. */
const TOGGLED = -1;

export function stateOf(knowledge: GridKnowledge, cell: number, tile = knowledge.tiles[cell]): number {
  const { discovered } = knowledge;
  return (
    tile * 4 + (knowledge.sees(cell) ? IN_SIGHT : 0) + (discovered.size > 0 && discovered.has(cell) ? DISCOVERED : 0)
  );
}

export const stateChange = (from: number, to: number): number => ((from ^ to) === IN_SIGHT ? TOGGLED : to);

export function setState(knowledge: GridKnowledge, cell: number, change: number): void {
  const state = change === TOGGLED ? stateOf(knowledge, cell) ^ IN_SIGHT : change;
  knowledge.setTile(cell, state >> 2);
  knowledge.sight.set(cell % knowledge.width, (cell / knowledge.width) | 0, (state & IN_SIGHT) > 0);
  if (!(state & IN_SIGHT)) knowledge.light?.store(cell, 0);
  if (state & DISCOVERED) knowledge.discovered.add(cell);
  else if (knowledge.discovered.size > 0) knowledge.discovered.delete(cell);
  knowledge.changed.push(cell);
}

const bitsFor = (kinds: number) => 32 - Math.clz32(kinds);

/** `cells` are in reading order. `kinds` is the greatest tile. */
export function writeRuns(
  writer: BitWriter,
  cells: Int32Array,
  changeAt: (cell: number) => number,
  width: number,
  kinds: number,
): void {
  writer.number(cells.length, 4);
  if (cells.length === 0) return;
  const left = cells.reduce((least, cell) => Math.min(least, cell % width), width);
  const span = cells.reduce((most, cell) => Math.max(most, cell % width), 0) - left + 1;
  const top = Math.floor(cells[0] / width);
  const placeOf = (cell: number) => (Math.floor(cell / width) - top) * span + (cell % width) - left;
  writer.number(left, 7).number(top, 7).number(span, 4);

  for (let index = 0, end = 0; index < cells.length; ) {
    const place = placeOf(cells[index]);
    const change = changeAt(cells[index]);
    let length = 1;
    while (++index < cells.length && placeOf(cells[index]) === place + length && changeAt(cells[index]) === change) {
      length++;
    }
    writer.number(place - end, 2).number(length - 1);
    if (change === TOGGLED) writer.bits(0, 1);
    else if ((change & 3) === IN_SIGHT) writer.bits(0b10, 2).bits(change >> 2, bitsFor(kinds));
    else writer.bits(0b11, 2).bits(change, bitsFor(kinds) + 2);
    end = place + length;
  }
}

/** Reads and checks all the runs, and returns a function that visits their cells. */
export function readRuns(
  reader: BitReader,
  { width, height }: GridKnowledge,
  kinds: number,
): (visit: (cell: number, change: number) => void) => void {
  const count = reader.number(4);
  if (count === 0) return () => {};
  const [left, top, span] = [reader.number(7), reader.number(7), reader.number(4)];
  const runs: number[] = [];
  for (let read = 0, end = 0; read < count; ) {
    const place = end + reader.number(2);
    const length = reader.number() + 1;
    let change = TOGGLED;
    if (reader.bits(1))
      change = reader.bits(1) ? reader.bits(bitsFor(kinds) + 2) : reader.bits(bitsFor(kinds)) * 4 + IN_SIGHT;
    end = place + length;
    read += length;
    expectSound(left + span <= width && end <= (height - top) * span && change >> 2 <= kinds);
    runs.push(place, end, change);
  }
  return (visit) => {
    for (let run = 0; run < runs.length; run += 3) {
      for (let place = runs[run]; place < runs[run + 1]; place++) {
        visit((top + Math.floor(place / span)) * width + left + (place % span), runs[run + 2]);
      }
    }
  };
}
