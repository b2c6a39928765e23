import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Overlap } from '../../src/vector/geometry/overlap.js';
import { seededRandom } from '../support/random.js';
import { at, contains, randomPoint } from './support.js';

const pointsOf = (ring) => ring.flatMap((x, index) => (index % 2 ? [] : at(x, ring[index + 1])));
const isIn = (area, spot) => area.filter((ring) => contains(pointsOf(ring), spot)).length % 2 === 1;

test('an area is split rightly, even by rings that cross themselves and share corners and edges with it', () => {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const ring = () => Array.from({ length: 2 * (3 + random.below(5)) }, () => 2 * random.below(6));
    const [subject, cutter] = [0, 1].map(() => Array.from({ length: 1 + random.below(3) }, ring));
    const overlap = new Overlap(subject, cutter);
    const [inside, outside] = [overlap.inside(), overlap.outside()];
    const spots = Array.from({ length: 30 }, () => randomPoint(random));
    expect(spots.map((spot) => [isIn(inside, spot), isIn(outside, spot)])).toEqual(
      spots.map((spot) => (isIn(subject, spot) ? [isIn(cutter, spot), !isIn(cutter, spot)] : [false, false])),
    );
  });
  fc.assert(property, { numRuns: 200 });
});
