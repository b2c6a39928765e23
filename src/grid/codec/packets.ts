import type { Codec, Encoder } from '../../core/codec.js';
import { INTERNALS } from '../../core/internals.js';
import { sameJson } from '../../core/json.js';
import { sortedIds } from '../../core/sightings.js';
import { countCells } from '../change.js';
import { GridKnowledge } from '../knowledge.js';
import { CellList, inReadingOrder } from '../topology/cell-list.js';
import { sameShape } from '../topology/topology.js';
import { GridView } from '../view.js';
import { cellsWithOtherArt } from './art.js';
import { stateOf } from './cell-runs.js';
import { lightChanges } from './light.js';
import {
  applyPatch,
  cellsWithOtherData,
  emptyLike,
  everything,
  readKnowledge,
  writeKnowledge,
  writePatch,
} from './patch.js';

/** Past this many notes of changes, a sender that is never asked drops them, and compares everything when it is. */
const MAX_NOTES = 100_000;

export const gridCodec: Codec<GridView> = {
  encoder: gridEncoder,
  empty: (player) => new GridView(new GridKnowledge(player, { width: 1, height: 1 })),
  replace(view, whole) {
    const { knowledge: old, replace } = view[INTERNALS];
    const fresh = readKnowledge(whole, old);
    if (sameShape(old.topology, fresh.topology)) listDifferences(old, fresh);
    replace(fresh);
    announce(fresh);
  },
  patch(view, patch) {
    const { knowledge } = view[INTERNALS];
    applyPatch(knowledge, patch);
    announce(knowledge);
  },
};

function announce(knowledge: GridKnowledge): void {
  knowledge.post();
  knowledge.listeners.deliver();
}

/** For each tile of `old`, the same kind's tile in `fresh`, or -1 if that lacks it or defines it otherwise. */
const matchKinds = (old: GridKnowledge, fresh: GridKnowledge): number[] =>
  old.kinds.map((kind) => {
    const tile = kind ? (fresh.tileOf.get(kind.name) ?? -1) : 0;
    return sameJson(kind, fresh.kinds[tile]) ? tile : -1;
  });

const sameLayout = (a: GridKnowledge, b: GridKnowledge) =>
  sameShape(a.topology, b.topology) && sameJson(a.art?.layout, b.art?.layout);

/** Makes the pending change of `fresh` what sets it apart from `old`. */
function listDifferences(old: GridKnowledge, fresh: GridKnowledge): void {
  const suspects = everything(old, fresh);
  const cells = inReadingOrder(suspects.cells);
  const tileFor = matchKinds(old, fresh);
  const switched = !old.light !== !fresh.light;
  const { changed } = fresh;
  changed.clear();
  for (const cell of cells) {
    const differs = stateOf(old, cell, tileFor[old.tiles[cell]]) !== stateOf(fresh, cell);
    if (differs || (switched && fresh.sees(cell))) changed.push(cell);
  }
  for (const cell of cellsWithOtherData(old, fresh, cells)) changed.push(cell);
  for (const cell of cellsWithOtherArt(old.art, fresh.art, cells)) changed.push(cell);
  for (const { cell } of lightChanges(old, fresh, cells)) changed.push(cell);
  fresh.hasOtherSettings = switched || old.mapRadius !== fresh.mapRadius || !sameLayout(old, fresh);
  fresh.entities.changeFrom(old.entities);
  for (const id of suspects.doors) fresh.doorsBefore.set(id, old.doorRecord(id));
}

function gridEncoder(view: GridView): Encoder {
  // What the receiver has. It takes the very patches that are sent, so the two cannot drift apart.
  let told = emptyLike(view[INTERNALS].knowledge);
  let lastKinds: GridKnowledge['kinds'] | undefined;
  const cells = new CellList();
  const [entities, doors] = [new Set<string>(), new Set<string>()];
  let deadEndEdits = 0;
  let suspectAll = true;

  // A change on a map of another width makes the next patch compare everything.
  const noteCell = (x: number, y: number) => cells.push(y * told.width + x);
  const dispose = view[INTERNALS].knowledge.listeners.subscribe((change) => {
    suspectAll ||= cells.length + countCells(change) + entities.size + doors.size > MAX_NOTES;
    if (suspectAll) return;
    change.eachCell(noteCell);
    for (const id of change.entities) entities.add(id);
    for (const id of change.doors) doors.add(id);
  }, true);

  return {
    patch() {
      const { knowledge } = view[INTERNALS];
      // A patch can change neither the shape nor a kind, as a new run or another level may.
      if (knowledge.kinds !== lastKinds) suspectAll = true;
      const anew = suspectAll && (!sameLayout(told, knowledge) || matchKinds(told, knowledge).includes(-1));
      if (anew) told = emptyLike(knowledge);
      const deadEnds = suspectAll ? undefined : knowledge.deadEnds.changedSince(deadEndEdits);
      const suspects = deadEnds ? { cells: cells.toArray(), entities, doors, deadEnds } : everything(told, knowledge);
      const kinds = [...knowledge.tileOf.keys()].filter((name) => !told.tileOf.has(name)).sort();
      const patch = writePatch(told, knowledge, { ...suspects, entities: sortedIds(suspects.entities) }, kinds);
      for (const list of [cells, entities, doors]) list.clear();
      suspectAll = false;
      lastKinds = knowledge.kinds;
      deadEndEdits = knowledge.deadEnds.edits;
      if (patch) applyPatch(told, patch);
      told.post();
      return anew ? 'anew' : patch;
    },
    whole: () => writeKnowledge(told),
    dispose,
  };
}
