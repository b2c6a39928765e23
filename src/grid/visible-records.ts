import type { SeenEntity, Sightings } from '../core/sightings.js';
import type { Body } from './bodies.js';

/** This many players get a list each. More would cost too much memory, since a list has a place for every body. */
export const FEW_PLAYERS = 32;

/** Finds how one view lists a body that it has in sight. In a list that is far quicker than by the body's id. */
export class VisibleRecords {
  readonly #sightings: Sightings;
  /** By the bodies' indexes. */
  readonly #list: (SeenEntity | undefined)[] | undefined;

  constructor(sightings: Sightings, hasList: boolean) {
    this.#sightings = sightings;
    this.#list = hasList ? [] : undefined;
  }

  get(body: Body): SeenEntity | undefined {
    if (this.#list) return this.#list[body.index];
    const record = this.#sightings.known.get(body.id);
    return record?.fog === 'visible' ? record : undefined;
  }

  /** Takes note of what the sightings now hold, or are about to. */
  set({ index }: Body, record: SeenEntity | undefined): void {
    const list = this.#list;
    if (!list) return;
    // An array with gaps would turn into a hash table.
    while (list.length < index) list.push(undefined);
    list[index] = record;
  }
}
