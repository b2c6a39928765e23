// Rings as bits. Few corners of what a player sees are news. Most were in the last polygon, or lie on the circle of the
// viewer's range, or on the ray through the corner beside them:
//
//        viewer o-----x======x rim       x  a corner that the reader knows, or can guess nearly
//                     |wall   \
//                              x
//
// So a corner is either its place among those already sent, or the name of a *guess* and the guess's error. Guesses use
// only arithmetic that every JavaScript engine rounds alike, which leaves out sine and cosine.
import { type BitReader, type BitWriter, expectSound } from '../../core/bitstream.js';
import type { Point } from '../../core/point.js';
import { type Ring, ringExtent } from '../geometry/rings.js';

export const MAX_STEPS = 2 ** 24;

const zigzag = (value: number) => (value > 0 ? 2 * value - 1 : -2 * value);
const unzigzag = (value: number) => (value % 2 ? (value + 1) / 2 : 0 - value / 2);
const bitsFor = (value: number, order: number) => 2 * (32 - Math.clz32(zigzag(value) + (1 << order))) - 1 - order;

const cornerKey = (x: number, y: number) => x * 4 * MAX_STEPS + y;

/** The corners that the writer and the reader of one patch both have. */
export class KnownCorners {
  readonly #numbers: number[] = [];
  /** Only the writer needs it. */
  readonly #places = new Map<number, number>();
  #indexed = 0;
  #last = 0;

  add(ring: Ring): void {
    for (const value of ring) this.#numbers.push(value);
  }

  /** Writes whether the corner is known, and if so which it is. */
  write(writer: BitWriter, x: number, y: number): boolean {
    const numbers = this.#numbers;
    for (; 2 * this.#indexed < numbers.length; this.#indexed++) {
      this.#places.set(cornerKey(numbers[2 * this.#indexed], numbers[2 * this.#indexed + 1]), this.#indexed);
    }
    const isNext = numbers[2 * this.#last + 2] === x && numbers[2 * this.#last + 3] === y;
    const place = isNext ? this.#last + 1 : this.#places.get(cornerKey(x, y));
    writer.bits(place === undefined ? 0 : 1, 1);
    if (place === undefined) return false;
    writer.number(zigzag(place - this.#last - 1), 1);
    this.#last = place;
    return true;
  }

  read(reader: BitReader): Point | undefined {
    if (!reader.bits(1)) return undefined;
    this.#last += 1 + unzigzag(reader.number(1));
    expectSound(this.#last >= 0 && 2 * this.#last < this.#numbers.length);
    return { x: this.#numbers[2 * this.#last], y: this.#numbers[2 * this.#last + 1] };
  }
}

/** What the reader has when it comes to a corner. */
interface Context {
  readonly centre: Point;
  /** The radius of the circle, or 0 if the ring follows none. */
  readonly range: number;
  readonly beforeLast: Point;
  readonly last: Point;
  /** The next corner if it is a known one, and otherwise the last. */
  readonly next: Point;
}

interface Guess {
  /** For a guess that knows only a line: how far along it the corner is, which is sent too. */
  fit?(context: Context, corner: Point): number;
  at(context: Context, along: number): Point;
  /** Whether its error is as large as the ring. */
  readonly isBlind?: boolean;
}

const minus = (p: Point, q: Point) => ({ x: p.x - q.x, y: p.y - q.y });
const lengthOf = ({ x, y }: Point) => Math.sqrt(x * x + y * y);
const turned = ({ x, y }: Point, by: Point) => ({ x: x * by.x - y * by.y, y: x * by.y + y * by.x });
const mirrored = ({ x, y }: Point) => ({ x, y: -y });

function onRay(centre: Point, direction: Point, length: number): Point {
  const scale = length / lengthOf(direction);
  return { x: centre.x + direction.x * scale, y: centre.y + direction.y * scale };
}

// The cosine and sine of the angle between two corners of an arc of sight, and of a band of light.
const ARC_TURN = { x: 0.9987954562051724, y: 0.049067674327418015 };
const BAND_TURN = { x: 0.9807852804032304, y: 0.19509032201612825 };
const ARC_DIRECTIONS = [{ x: 1, y: 0 }];
while (ARC_DIRECTIONS.length < 128) ARC_DIRECTIONS.push(turned(ARC_DIRECTIONS[ARC_DIRECTIONS.length - 1], ARC_TURN));

const nextOnArc: Guess = {
  at({ centre, range, last }) {
    const { x, y } = minus(last, centre);
    const isAhead = (direction: Point) => x * direction.y - y * direction.x > 1;
    const found =
      range > 0 && ARC_DIRECTIONS.find((each, index) => isAhead(each) && !isAhead(ARC_DIRECTIONS[(index + 127) % 128]));
    return found ? onRay(centre, found, range) : last;
  },
};

const rimBehind = (corner: 'last' | 'next'): Guess => ({
  at: (context) => onRay(context.centre, minus(context[corner], context.centre), context.range),
});

const rayThrough = (corner: 'last' | 'next'): Guess => ({
  fit: (context, at) => lengthOf(minus(at, context.centre)) - lengthOf(minus(context[corner], context.centre)),
  at(context, along) {
    const direction = minus(context[corner], context.centre);
    return onRay(context.centre, direction, lengthOf(direction) + along);
  },
});

const alongRim: Guess = {
  fit({ centre, range, last }, at) {
    const { x, y } = turned(minus(at, centre), mirrored(minus(last, centre)));
    return (range * y) / x;
  },
  at: ({ centre, range, last }, along) => onRay(centre, turned(minus(last, centre), { x: range, y: along }), range),
};

const bendBy = (turn: Point): Guess => ({
  at({ last, beforeLast }) {
    const { x, y } = turned(minus(last, beforeLast), turn);
    return { x: last.x + x, y: last.y + y };
  },
});

/** The commonest first, since a small number is a short one. */
const GUESSES: readonly Guess[] = [
  nextOnArc,
  rimBehind('last'),
  rimBehind('next'),
  rayThrough('last'),
  rayThrough('next'),
  { at: ({ last }) => last, isBlind: true },
  alongRim,
  ...[BAND_TURN, ARC_TURN].flatMap((turn) => [bendBy(turn), bendBy(mirrored(turn))]),
];

/** A whole number that a code can hold, whatever a guess made of a degenerate case. */
const whole = (value: number) => Math.max(-2 * MAX_STEPS, Math.min(2 * MAX_STEPS, Math.round(value) || 0));

function contextAt(corners: readonly (Point | undefined)[], index: number, centre: Point, range: number): Context {
  const last = corners[index - 1] ?? corners[corners.length - 1] ?? centre;
  return {
    centre,
    range,
    last,
    beforeLast: corners[index - 2] ?? last,
    next: corners[(index + 1) % corners.length] ?? last,
  };
}

/** The radius of the circle round `centre` on which a ring's farthest corners lie, or 0 if there are too few. */
function rangeOf(corners: readonly Point[], centre: Point): number {
  const lengths = corners.map((at) => lengthOf(minus(at, centre)));
  const farthest = lengths.reduce((most, length) => Math.max(most, length), 0);
  const onRim = lengths.filter((length) => length > farthest - 3);
  return onRim.length < 4 ? 0 : whole(onRim.reduce((sum, length) => sum + length, 0) / onRim.length);
}

/** `centre` is where the viewer is, if there is one. */
export function writeRing(writer: BitWriter, ring: Ring, known: KnownCorners, centre: Point): void {
  const corners = ring.flatMap((x, index) => (index % 2 ? [] : { x, y: ring[index + 1] }));
  const range = rangeOf(corners, centre);
  const [left, top, right, bottom] = ringExtent([ring]);
  // The order of the code for numbers that are as large as the ring's edges.
  const order = Math.max(0, 29 - Math.clz32(Math.max(right - left, bottom - top)));
  writer
    .number(corners.length, 3)
    .bits(order, 5)
    .bits(range > 0 ? 1 : 0, 1);
  if (range > 0) writer.number(range, order + 2);

  const sent = corners.map((at) => (known.write(writer, at.x, at.y) ? at : undefined));
  corners.forEach((corner, index) => {
    if (sent[index]) return;
    const context = contextAt(sent, index, centre, range);
    let best = { bits: Infinity, choice: 0, along: 0, x: 0, y: 0 };
    for (let choice = 0; choice < GUESSES.length && best.bits > 8; choice++) {
      const { fit, at, isBlind } = GUESSES[choice];
      const along = fit ? whole(fit(context, corner)) : 0;
      const guess = at(context, along);
      const [x, y] = [corner.x - whole(guess.x), corner.y - whole(guess.y)];
      const errorOrder = isBlind ? order : 0;
      const bits =
        bitsFor(choice / 2, 0) + (fit ? bitsFor(along, order) : 0) + bitsFor(x, errorOrder) + bitsFor(y, errorOrder);
      if (bits < best.bits) best = { bits, choice, along, x, y };
    }
    const { fit, isBlind } = GUESSES[best.choice];
    writer.number(best.choice);
    if (fit) writer.number(zigzag(best.along), order);
    for (const error of [best.x, best.y]) writer.number(zigzag(error), isBlind ? order : 0);
    sent[index] = corner;
  });
  known.add(ring);
}

export function readRing(reader: BitReader, known: KnownCorners, centre: Point): Ring {
  const [count, order] = [reader.number(3), reader.bits(5)];
  expectSound(count >= 3 && order <= 24);
  const range = reader.bits(1) ? reader.number(order + 2) : 0;
  const corners: (Point | undefined)[] = [];
  while (corners.length < count) corners.push(known.read(reader));

  const ring: number[] = [];
  for (let index = 0; index < count; index++) {
    let corner = corners[index];
    if (!corner) {
      const chosen = GUESSES[reader.number()];
      expectSound(chosen);
      const guess = chosen.at(
        contextAt(corners, index, centre, range),
        chosen.fit ? unzigzag(reader.number(order)) : 0,
      );
      const readError = () => unzigzag(reader.number(chosen.isBlind ? order : 0));
      corner = corners[index] = { x: whole(guess.x) + readError(), y: whole(guess.y) + readError() };
      expectSound(Math.abs(corner.x) <= MAX_STEPS && Math.abs(corner.y) <= MAX_STEPS);
    }
    ring.push(corner.x, corner.y);
  }
  known.add(ring);
  return ring;
}
