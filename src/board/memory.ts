// What one side remembers, taken out of a world and put into one: for a file, and for undo. The world may have changed
// in between, so a memory holds nothing about what is in sight.
import { checkList, checkName } from '../core/check.js';
import { sortedIds } from '../core/sightings.js';
import { restoreKnowledge } from '../vector/codec/restore.js';
import { storedPlayer } from '../vector/codec/save.js';
import type { StoredWalls2 } from '../vector/codec/version-2.js';
import { grown, segmentExtent } from '../vector/geometry/rings.js';
import { roundStretches, stretch, stretchOf, withoutGap } from '../vector/memory/stretches.js';
import { SOLID } from '../vector/mesh/masks.js';
import type { Observer } from '../vector/observer.js';
import type { Truth } from '../vector/truth.js';
import { sameEnds } from '../vector/walls.js';

/** A player as a saved wall map has them. Agents leave no ghosts, so there are no entities to remember. */
export type Memory = Omit<StoredWalls2['players'][0], 'entities' | 'leavesGhost' | 'leavesLastSeen'>;

const remembered = <T>(items: readonly T[]) => items.map((item) => ({ ...item, fog: 'remembered' as const }));

export function memoryOf(observer: Observer): Memory {
  const { id, discovered, ground, walls, doors, pieces } = storedPlayer(observer);
  return { id, discovered, ground, walls, doors: remembered(doors), pieces: remembered(pieces) };
}

/** Replaces all that an observer remembers, and lets it look again. */
export function setMemory(observer: Observer, truth: Truth, given: Memory): void {
  const { memory, knowledge, eyes } = observer;
  memory.forget(undefined);
  const [doors, pieces] = [remembered(given.doors), remembered(given.pieces)];
  restoreKnowledge(knowledge, { ...given, doors, pieces, entities: [], leavesGhost: [], leavesLastSeen: [] });
  memory.discovered.clear();
  for (const id of checkList(given.discovered, 'The discovered doors')) {
    if (truth.doors.has(checkName(id, 'The id of a door'))) memory.discovered.add(id);
  }
  listWhatIsGone(observer, truth);
  for (const id of sortedIds(eyes.keys())) observer.look(id, eyes.get(id));
  observer.notice([]);
}

/** A side unlearns a wall or a door on seeing its place only if the world lists it as gone. */
function listWhatIsGone({ knowledge }: Observer, { walls, doors, gone, rounding }: Truth): void {
  const disguises = [...doors.values()].filter(({ secret }) => secret).map((door) => stretch(door, SOLID));
  for (const known of knowledge.walls.items.values()) {
    const real = walls.near(grown(segmentExtent(known), 3 * rounding.step)).map(stretchOf);
    let rest = [stretchOf(known)];
    for (const wall of roundStretches([...real, ...disguises], rounding)) rest = withoutGap(rest, wall, rounding.step);
    for (const lost of rest) gone.set(stretch(lost, lost.mask), true);
  }
  for (const known of knowledge.doors.items.values()) {
    const real = doors.get(known.id);
    if (!real || !sameEnds(real, known)) gone.set({ ...stretch(known, SOLID), door: known.id }, true);
  }
}
