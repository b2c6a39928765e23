// A view of walls is a table of small JSON records. A patch is the records that changed or went.

import { BitReader, BitWriter } from '../core/bitstream.js';
import type { Codec } from '../core/codec.js';
import { type Json, sameJson } from '../core/json.js';

type Records = Map<string, Json>;
type Patch = [changed: [key: string, record: Json][], removed: string[]];

interface RecordSpace<V> {
  viewRecords(view: V): Records;
  emptyView(player: string | undefined): V;
  applyRecords(view: V, changed: Records, removed: string[]): void;
}

const difference = (from: Records, to: Records): Patch => [
  [...to].filter(([key, record]) => !sameJson(from.get(key), record)),
  [...from.keys()].filter((key) => !to.has(key)),
];

export function recordCodec<V>({ viewRecords, emptyView, applyRecords }: RecordSpace<V>): Codec<V> {
  const apply = (view: V, [changed, removed]: Patch) => applyRecords(view, new Map(changed), removed);
  return {
    encoder(view) {
      let told: Records = new Map();
      return {
        patch() {
          const now = viewRecords(view);
          const patch = difference(told, now);
          told = now;
          return patch[0].length + patch[1].length > 0 ? new BitWriter().json(patch).finish() : undefined;
        },
        whole: () => new BitWriter().json([...told]).finish(),
        dispose: () => told.clear(),
      };
    },
    empty: emptyView,
    replace: (view, whole) =>
      apply(view, difference(viewRecords(view), new Map(new BitReader(whole).json<Patch[0]>()))),
    patch: (view, patch) => apply(view, new BitReader(patch).json()),
  };
}
