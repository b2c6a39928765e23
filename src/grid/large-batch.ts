// When thousands of bodies have moved in one batch, most of the time goes into waiting for memory: each body, and the map
// around it, has long left the processor's cache. Two things shorten the wait, and neither changes any result.
//
// 1. The bodies take their turns in reading order, so that the rows of the map that one has read serve the next.
// 2. They go in small groups, and what a group will need is first read in short loops. The processor then waits for many
//    places at once, and not for one after another.
import type { Body } from './bodies.js';
import type { Observer } from './observer.js';

/** From this many bodies on, it pays. */
export const LARGE_BATCH = 512;
const GROUP = 32;
/** How many of a field's words lie in one line of the cache. */
const WORDS_IN_LINE = 8;

/** What was read ahead ends up here, so that the compiler cannot leave the reading out. */
const sink = new Int32Array(1);

export function inGroups(bodies: readonly Body[]): Body[][] {
  const { length } = bodies;
  // A number for each body that holds its cell and its index, because numbers sort fastest.
  const keys = new Float64Array(length);
  for (let index = 0; index < length; index++) keys[index] = Math.max(bodies[index].cell, 0) * length + index;
  keys.sort();
  const groups: Body[][] = [];
  for (let index = 0; index < length; index++) {
    if (index % GROUP === 0) groups.push([]);
    groups[groups.length - 1].push(bodies[keys[index] % length]);
  }
  return groups;
}

export function readAheadOfLooking(group: readonly Body[]): void {
  let read = 0;
  for (const { field, entity, viewer } of group) read ^= field.bottom ^ (entity?.x ?? 0) ^ (viewer?.x ?? 0);
  for (const { field } of group) read ^= field.words.length;
  for (const { field } of group) {
    for (let index = 0; index < field.words.length; index += WORDS_IN_LINE) read ^= field.words[index];
  }
  for (const { field, audience } of group) if (audience.length > 0) read ^= audience[0].coverage.readAhead(field);
  sink[0] = read;
}

export function readAheadOfNoticing(group: readonly Body[], observers: readonly Observer[]): void {
  let read = 0;
  for (const { entity } of group) read ^= entity?.x ?? 0;
  for (const { knowledge, records } of observers) {
    for (const body of group) read ^= records.get(body)?.x ?? 0;
    for (const { entity } of group) if (entity) read ^= knowledge.sight.wordAt(entity.x, entity.y);
  }
  sink[0] = read;
}
