// When thousands of bodies have moved in one batch, most of the time goes into waiting for memory: each body, and the map
// around it, has long left the processor's cache. Three things shorten the wait, and none changes any result.
//
// 1. The bodies take their turns in reading order, so that the rows of the map that one has read serve the next.
// 2. They go in small groups, and what a group will need is first read in short loops. The processor then waits for many
//    places at once, and not for one after another.
// 3. The ground that they come to see is remembered afterwards, in one such loop for each player.
//
// Keeping all the fields in one flat array would gain only 2 to 4% more, and the bodies as well at most a fifth.
import type { Body } from './bodies.js';
import type { Observer } from './observer.js';

/** From this many bodies on, it pays. */
export const LARGE_BATCH = 512;
const GROUP = 32;
/** How many of a field's words lie in one line of the cache. */
const WORDS_IN_LINE = 8;

/** What was read ahead ends up here, so that the compiler cannot leave the reading out. */
const sink = new Int32Array(1);

/** The map is cut into as many stretches as there are bodies, and counting those in each tells where its bodies begin. */
export function inGroups(bodies: readonly Body[], cells: number): Body[][] {
  const { length } = bodies;
  const stretches = new Int32Array(length);
  const starts = new Int32Array(length + 1);
  for (let index = 0; index < length; index++) stretches[index] = (Math.max(bodies[index].cell, 0) * length) / cells;
  for (let index = 0; index < length; index++) starts[stretches[index] + 1]++;
  for (let stretch = 1; stretch < length; stretch++) starts[stretch] += starts[stretch - 1];
  const sorted: Body[] = new Array(length);
  for (let index = 0; index < length; index++) sorted[starts[stretches[index]]++] = bodies[index];
  const groups: Body[][] = [];
  for (let first = 0; first < length; first += GROUP) groups.push(sorted.slice(first, first + GROUP));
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
