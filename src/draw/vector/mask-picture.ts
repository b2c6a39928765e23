import { checkObject, refuse } from '../../core/check.js';
import { FoglineError } from '../../core/errors.js';
import { INTERNALS } from '../../core/internals.js';
import { ringSegments, type Segment } from '../../vector/geometry/plane.js';
import type { VectorView } from '../../vector/view.js';
import { checkView } from './check.js';

/** A picture that covers the whole map, as rows of red, green, blue and alpha bytes. An `ImageData` is one. */
export interface PicturePixels {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** In steps of the view's rounding: how far the rim of the explored area may be from a wall that it runs along. */
const RIM = 3;
/** However small the pixels, no more than this share of one's side is put down to rounding. */
const MOST_SLACK = 0.05;

/**
 * A copy of a map's picture with only the pixels that the view has explored. All four bytes of any other are 0, and so
 * are those of a pixel that is partly explored, since its colour tells of the rest of it too.
 */
export function maskPicture(
  view: VectorView,
  picture: PicturePixels,
): PicturePixels & { readonly data: Uint8ClampedArray<ArrayBuffer> } {
  checkView(view);
  const { data, width, height } = checkPixels(picture);
  const scale = { x: width / view.width, y: height / view.height };
  const rim = RIM * view[INTERNALS].rounding.step;
  const slack = { x: Math.min(rim * scale.x, MOST_SLACK), y: Math.min(rim * scale.y, MOST_SLACK) };
  // The edges of the explored area in pixels, each pointing down, and the topmost last.
  const waiting = view
    .explored()
    .flatMap((ring) => ringSegments(ring.map(({ x, y }) => ({ x: x * scale.x, y: y * scale.y }))))
    .map(({ a, b }) => (a.y <= b.y ? { a, b } : { a: b, b: a }))
    .sort((p, q) => q.a.y - p.a.y);

  const masked = new Uint8ClampedArray(data.length);
  let edges: Segment[] = [];
  for (let row = 0; row < height; row++) {
    const [top, middle, bottom] = [row + slack.y, row + 0.5, row + 1 - slack.y];
    while (waiting.length > 0 && waiting[waiting.length - 1].a.y < bottom) edges.push(waiting.pop() as Segment);
    edges = edges.filter(({ b }) => b.y > top);
    const byteAt = (column: number) => 4 * (row * width + Math.min(Math.max(column, 0), width));

    // Copy the pixels whose middles are explored.
    const crossings = edges.filter(({ a, b }) => a.y <= middle && b.y > middle).map((edge) => xAt(edge, middle));
    crossings.sort((p, q) => p - q);
    for (let index = 0; index < crossings.length; index += 2) {
      const from = byteAt(Math.round(crossings[index]));
      masked.set(data.subarray(from, byteAt(Math.round(crossings[index + 1]))), from);
    }

    // Clear those through which an edge passes.
    for (const edge of edges) {
      const upper = edge.a.y < top ? xAt(edge, top) : edge.a.x;
      const lower = edge.b.y > bottom ? xAt(edge, bottom) : edge.b.x;
      const [left, right] = [Math.min(upper, lower) + slack.x, Math.max(upper, lower) - slack.x];
      masked.fill(0, byteAt(Math.floor(left)), byteAt(Math.ceil(right)));
    }
  }
  return { data: masked, width, height };
}

const xAt = ({ a, b }: Segment, y: number) => a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);

function checkPixels(picture: PicturePixels): PicturePixels {
  const { data, width, height } = checkObject(picture, 'The picture');
  if (data === undefined && 'url' in picture) {
    throw new FoglineError(
      'bad-argument',
      "A level's picture is an encoded file. Decode it, and give its RGBA pixels as { data, width, height }.",
    );
  }
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 1) refuse(`The ${name} of the picture`, 'a whole number above 0', side);
  }
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1) {
    refuse('The data of the picture', 'a Uint8Array or Uint8ClampedArray', data);
  }
  if (data.length !== 4 * width * height) {
    refuse(
      'The length of the data',
      `${4 * width * height}, four bytes for each of ${width} × ${height} pixels`,
      data.length,
    );
  }
  return { data, width, height };
}
