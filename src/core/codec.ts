// What each space gives `sync/`, which frames its bytes as saves and packets.

/** Follows one view, and remembers what it has told of it. */
export interface Encoder {
  /**
   * What changed since the last call, or undefined if nothing did. 'anew' means that no patch can say it, as when the
   * map is of another size, and that the `whole` view must be sent.
   */
  patch(): Uint8Array | 'anew' | undefined;
  /** The whole view, as of the last `patch`. */
  whole(): Uint8Array;
  dispose(): void;
}

/** How the views of one space go into packets. `replace` and `patch` tell its listeners, or throw and change nothing. */
export interface Codec<View> {
  encoder(view: View): Encoder;
  empty(player: string | undefined): View;
  replace(view: View, whole: Uint8Array): void;
  patch(view: View, patch: Uint8Array): void;
}

/** How the worlds of one space go into saves. Each space counts its own versions. */
export interface SaveFormat<World> {
  /** One for each version, from 1. */
  readonly readers: readonly ((state: Uint8Array) => World)[];
  /** Writes the last version. */
  write(world: World): Uint8Array;
}
