/** Numbers in [0, 1), the same for the same seed; `below(n)` is a whole number and `pick(list)` an item. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2545f491) >>> 0) / 2 ** 32;
  };
  random.below = (count) => Math.floor(random() * count);
  random.pick = (list) => list[random.below(list.length)];
  return random;
}
