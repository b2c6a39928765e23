import type { GridView } from '../grid/view.js';
import type { RoomView } from '../rooms/view.js';
import type { VectorView } from '../vector/view.js';

/** A view of any of the three spaces. */
export type View = GridView | RoomView | VectorView;

/** Follows one view, and remembers what it has told of it. */
export interface Encoder {
  /** What changed since the last call, or undefined if nothing did. */
  patch(): Uint8Array | undefined;
  /** The whole view, as of the last `patch`. */
  whole(): Uint8Array;
  dispose(): void;
}

/** How the views of one space go into packets. `replace` and `patch` tell its listeners, or throw and change nothing. */
export interface Codec<V> {
  encoder(view: V): Encoder;
  empty(player: string | undefined): V;
  replace(view: V, whole: Uint8Array): void;
  patch(view: V, patch: Uint8Array): void;
}
