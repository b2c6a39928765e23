// The stacks of the cells whose art changed. A stack is spelled out only if no cell that the reader knows is found to have
// it. Otherwise that cell stands for it, so a reader needs no table of stacks, and a forgotten one is in no later packet.
import { type BitReader, type BitWriter, expectSound } from '../../core/bitstream.js';
import { checkStack, type KnownArt, type Stack } from '../art.js';

/** A cell that has the stack, null for none, or each tile as its 14 numbers. */
type Entry = number | null | number[][];

const texts = new WeakMap<Stack, string>();
/** For each reader's art, the cell that was last sent with each stack. */
const examples = new WeakMap<KnownArt, Map<string, number>>();

const spelled = (stack: Stack) =>
  stack.map(({ tileset, layer, opacity, tint, source, matrix }) => [
    tileset,
    layer,
    opacity,
    tint,
    ...source,
    ...matrix,
  ]);

/** Stacks with the same tiles have the same text. */
function textOf(stack: Stack | undefined): string {
  if (stack && !texts.has(stack)) texts.set(stack, JSON.stringify(spelled(stack)));
  return stack ? (texts.get(stack) as string) : '';
}

export const cellsWithOtherArt = (
  from: KnownArt | undefined,
  to: KnownArt | undefined,
  cells: Int32Array,
): Int32Array =>
  from || to ? cells.filter((cell) => textOf(from?.stacks[cell]) !== textOf(to?.stacks[cell])) : new Int32Array();

const bitsFor = (entries: number) => 32 - Math.clz32(entries - 1);

/** `cells` are in reading order. */
export function writeArt(writer: BitWriter, from: KnownArt, to: KnownArt, cells: Int32Array): void {
  writer.number(cells.length);
  if (cells.length === 0) return;
  const exampleOf = examples.get(from) ?? new Map<string, number>();
  examples.set(from, exampleOf);
  const entries: Entry[] = [];
  const entryOf = new Map<string, number>();
  for (const cell of cells) {
    const stack = to.stacks[cell];
    const text = textOf(stack);
    if (entryOf.has(text)) continue;
    const example = exampleOf.get(text) ?? cell;
    const entry = !stack ? null : textOf(from.stacks[example]) === text ? example : spelled(stack);
    entryOf.set(text, entries.push(entry) - 1);
    exampleOf.set(text, cell);
  }
  writer.json(entries);
  cells.forEach((cell, index) => {
    writer.number(cell - (cells[index - 1] ?? -1) - 1);
    writer.bits(entryOf.get(textOf(to.stacks[cell])) as number, bitsFor(entries.length));
  });
}

/** Checks all of it, and changes nothing. */
export function readArt(reader: BitReader, { stacks }: KnownArt): [cell: number, stack: Stack | undefined][] {
  const count = reader.number();
  expectSound(count <= stacks.length);
  const entries = (count > 0 ? reader.json<Entry[]>() : []).map((entry) => {
    if (entry === null) return undefined;
    if (typeof entry === 'number') expectSound(stacks[entry]);
    return typeof entry === 'number' ? stacks[entry] : checkStack(entry.map(tileFrom));
  });
  let cell = -1;
  return Array.from({ length: count }, () => {
    cell += reader.number() + 1;
    const entry = reader.bits(bitsFor(entries.length));
    expectSound(cell < stacks.length && entry < entries.length);
    return [cell, entries[entry]];
  });
}

const tileFrom = ([tileset, layer, opacity, tint, ...rest]: number[]) =>
  ({ tileset, layer, opacity, tint, source: rest.slice(0, 4), matrix: rest.slice(4) }) as unknown as Stack[0];
