import * as v from 'valibot';

// XML stores every number as text.
const numeric = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' && value.trim() && !Number.isNaN(+value) ? +value : value)),
  v.number(),
);

const FAR = 2 ** 32;

/** A place or a length in pixels. The bound keeps sums and products exact enough to count cells with. */
export const pixels = v.pipe(numeric, v.minValue(-FAR), v.maxValue(FAR));
export const whole = v.pipe(pixels, v.integer());
export const count = v.pipe(whole, v.minValue(0));
export const positive = v.pipe(whole, v.minValue(1));
export const text = v.nullish(v.string(), '');
