import { BitReader } from '../../core/bitstream.js';
import type { Codec, Encoder } from '../../core/codec.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson } from '../../core/json.js';
import { Knowledge } from '../knowledge.js';
import { VectorView } from '../view.js';
import {
  byTable,
  emptyState,
  readPatch,
  readWhole,
  type State,
  TABLES,
  type Update,
  writePatch,
  writeWhole,
} from './patch.js';

export const vectorCodec: Codec<VectorView> = {
  encoder: vectorEncoder,
  // Its size comes with the first snapshot.
  empty: (player) => new VectorView(player, new Knowledge({ width: 1, height: 1 }, false)),
  replace(view, whole) {
    const knowledge = view[INTERNALS];
    const fresh = readWhole(whole, knowledge);
    const old = stateOf(knowledge);
    for (const name of TABLES)
      for (const id of old[name].keys()) if (!fresh[name].has(id)) fresh[name].set(id, undefined);
    if (fresh.rounding !== knowledge.rounding) knowledge.reshape(fresh.rounding, fresh.seesAll);
    apply(knowledge, fresh);
  },
  patch: (view, patch) => apply(view[INTERNALS], readPatch(stateOf(view[INTERNALS]), new BitReader(patch))),
};

/** It shares the knowledge's own tables, and is only read. */
const stateOf = ({ rounding, seesAll, dark, unseen, doors, pieces, sightings, sights, walls }: Knowledge): State => ({
  ...{ rounding, seesAll, dark, unseen },
  ...{ doors: doors.items, pieces: pieces.items, entities: sightings.known, sights: sights.items, walls: walls.items },
});

function apply(knowledge: Knowledge, update: Update): void {
  const { sightings } = knowledge;
  knowledge.dark = update.dark;
  knowledge.unseen = update.unseen;
  for (const [id, door] of update.doors) knowledge.doors.set(id, door);
  for (const [id, piece] of update.pieces) knowledge.pieces.set(id, piece);
  for (const [id, sight] of update.sights) knowledge.sights.set(id, sight);
  for (const [key, wall] of update.walls) knowledge.walls.set(key, wall);
  for (const [id, entity] of update.entities) {
    if (!entity) sightings.forget(id);
    else if (!sameJson(entity, sightings.known.get(id))) sightings.set(entity);
  }
  knowledge.commit();
  knowledge.listeners.deliver();
}

function vectorEncoder(view: VectorView): Encoder {
  const knowledge = view[INTERNALS];
  const noSuspects = () => byTable(() => new Set<string>());
  // What the receiver has, and the ids under which the view may differ from it.
  let told: State | undefined;
  let suspects = noSuspects();

  const dispose = knowledge.listeners.subscribe(({ doors, pieces, entities, sight }) => {
    const changed = { doors, pieces, entities, sights: sight, walls: knowledge.walls.changed };
    const now = stateOf(knowledge);
    for (const name of TABLES) {
      // What came and went again is dropped, so that a sender that is never asked does not grow.
      for (const id of changed[name]) suspects[name][told?.[name].has(id) || now[name].has(id) ? 'add' : 'delete'](id);
    }
  }, true);

  return {
    patch() {
      // A server asks each tick for each player, and mostly nothing has happened.
      const { rounding, dark, unseen } = knowledge;
      const isSameGround = told?.rounding === rounding && told.dark === dark && told.unseen === unseen;
      if (isSameGround && TABLES.every((name) => suspects[name].size === 0)) return undefined;
      const now = stateOf(knowledge);
      const isAnew = told?.rounding !== now.rounding;
      if (!told || isAnew) told = emptyState(now);
      const patch = isAnew ? 'anew' : writePatch(told, now, suspects);
      for (const name of TABLES) {
        const [from, to] = [now[name], told[name]] as Map<string, unknown>[];
        for (const id of isAnew ? from.keys() : suspects[name]) from.has(id) ? to.set(id, from.get(id)) : to.delete(id);
      }
      told.dark = now.dark;
      told.unseen = now.unseen;
      suspects = noSuspects();
      return patch;
    },
    whole: () => writeWhole(told as State),
    dispose,
  };
}
