import { sameJson } from '../core/json.js';
import { sortedIds } from '../core/sightings.js';
import { CellList } from '../grid/cell-list.js';
import type { GridKnowledge } from '../grid/knowledge.js';
import { GridView, knowledgeOf } from '../grid/view.js';
import { stateOf } from './cell-runs.js';
import type { Codec, Encoder } from './codec.js';
import {
  applyPatch,
  doorRecord,
  emptyKnowledge,
  everything,
  readKnowledge,
  writeKnowledge,
  writePatch,
} from './grid-patch.js';

export const gridCodec: Codec<GridView> = {
  encoder: (view) => gridEncoder(knowledgeOf(view)),
  empty: (player) => new GridView(emptyKnowledge(player, 1, 1)),
  replace(view, whole) {
    const knowledge = knowledgeOf(view);
    const fresh = readKnowledge(whole, (width, height) => emptyKnowledge(view.player, width, height));
    if (fresh.width === knowledge.width && fresh.height === knowledge.height) listDifferences(knowledge, fresh);
    announce(Object.assign(knowledge, fresh, { listeners: knowledge.listeners }));
  },
  patch(view, patch) {
    applyPatch(knowledgeOf(view), patch);
    announce(knowledgeOf(view));
  },
};

function announce(knowledge: GridKnowledge): void {
  knowledge.post();
  knowledge.listeners.deliver();
}

/** Makes the change of `fresh` what sets it apart from `old`. */
function listDifferences(old: GridKnowledge, fresh: GridKnowledge): void {
  const { cells, entities, doors } = everything(old, fresh);
  const tileFor = old.kinds.map((kind) => (kind ? (fresh.tileOf.get(kind.name) ?? -1) : 0));
  fresh.changed.clear();
  for (const cell of cells) {
    if (stateOf(old, cell, tileFor[old.tiles[cell]]) !== stateOf(fresh, cell)) fresh.changed.push(cell);
  }
  fresh.entities.changed = entities.filter((id) => !sameJson(old.entities.known.get(id), fresh.entities.known.get(id)));
  fresh.changedDoors = [...doors].filter((id) => !sameJson(doorRecord(old, id), doorRecord(fresh, id)));
}

function gridEncoder(knowledge: GridKnowledge): Encoder {
  // What the receiver has. It takes the very patches that are sent, so the two cannot drift apart.
  const told = emptyKnowledge(knowledge.player, knowledge.width, knowledge.height);
  const cells = new CellList();
  const [entities, doors] = [new Set<string>(), new Set<string>()];
  let suspectAll = true;

  const dispose = knowledge.listeners.subscribe((change) => {
    // So that a sender that is never asked holds a bounded amount.
    suspectAll ||= cells.length + change.count + entities.size + doors.size > 100_000;
    if (suspectAll) return;
    cells.reserve(change.count).set(knowledge.changed.cells.subarray(0, change.count), cells.length);
    cells.length += change.count;
    for (const id of change.entities) entities.add(id);
    for (const id of change.doors) doors.add(id);
  }, true);

  return {
    patch() {
      const suspects = suspectAll
        ? everything(told, knowledge)
        : { cells: cells.cells.subarray(0, cells.length), entities, doors };
      const kinds = [...knowledge.tileOf.keys()].filter((name) => !told.tileOf.has(name)).sort();
      const patch = writePatch(told, knowledge, { ...suspects, entities: sortedIds(suspects.entities) }, kinds);
      for (const list of [cells, entities, doors]) list.clear();
      suspectAll = false;
      if (patch) applyPatch(told, patch);
      told.post();
      return patch;
    },
    whole: () => writeKnowledge(told),
    dispose,
  };
}
