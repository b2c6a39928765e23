import type { Sightings } from '../../core/sightings.js';

/**
 * A patch names a known entity by its number: its place in the order in which the entities that are still known became
 * known. One that goes leaves a hole in the list, so that those after it need not be counted anew:
 *
 *   list     ant  -  cat  dog  -  fox
 *   number    0       1    2       3
 */
class EntityNumbers {
  #list: string[] = [];
  readonly #places = new Map<string, number>();
  /** The places of the holes, in rising order. */
  #holes: number[] = [];

  constructor(sightings: Sightings) {
    this.#startFrom([...sightings.known.keys()]);
    sightings.watchers.push((old, entity) => {
      if (!old && entity) this.#places.set(entity.id, this.#list.push(entity.id) - 1);
      else if (old && !entity) this.#remove(old.id);
    });
  }

  numberOf(id: string): number {
    const place = this.#places.get(id) as number;
    return place - this.#countHoles((hole) => hole < place);
  }

  idOf(number: number): string | undefined {
    return this.#list[number + this.#countHoles((hole, holesBefore) => hole - holesBefore <= number)];
  }

  #remove(id: string): void {
    const place = this.#places.get(id) as number;
    this.#holes.splice(place - this.numberOf(id), 0, place);
    this.#places.delete(id);
    if (this.#holes.length * 8 > this.#list.length) this.#startFrom([...this.#places.keys()]);
  }

  #startFrom(ids: string[]): void {
    this.#list = ids;
    this.#holes = [];
    for (const [place, id] of ids.entries()) this.#places.set(id, place);
  }

  /** A binary search: `test` must hold for the first holes, and for none after those. */
  #countHoles(test: (hole: number, holesBefore: number) => boolean): number {
    let [low, high] = [0, this.#holes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (test(this.#holes[middle], middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const kept = new WeakMap<Sightings, EntityNumbers>();

/** They are made when a patch first needs them, and kept up to date from then on. */
export function entityNumbers(sightings: Sightings): EntityNumbers {
  if (!kept.has(sightings)) kept.set(sightings, new EntityNumbers(sightings));
  return kept.get(sightings) as EntityNumbers;
}
