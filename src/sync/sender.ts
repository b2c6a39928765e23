import { refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { BitWriter } from './bitstream.js';
import { checksum } from './checksum.js';
import type { Encoder, View } from './codec.js';
import { advanced, codecOf, DELTA, PACKET_VERSION, type Position, SNAPSHOT } from './packet.js';

// A restarted server may begin with the very snapshot that the old one began with, which must not pass for a repeat.
// So a stream is named by a number drawn once per process, and by how many senders the view has had. Neither depends
// on the world or on other players.
let processNumber: number | undefined;
const sendersOf = new WeakMap<View, number>();

/** Turns a view into packets for a `ViewReceiver`. They hold nothing that the view does not. */
export class ViewSender {
  readonly #view: View;
  readonly #seed: number;
  #encoder: Encoder | undefined;
  #position: Position | undefined;

  constructor(view: View) {
    const codec = view && 'subscribe' in Object(view) ? codecOf(view.kind) : undefined;
    if (!codec) refuse('What a sender sends', 'a view, from world.view(player)', view?.constructor?.name);
    this.#view = view;
    this.#encoder = codec.encoder(view);
    processNumber ??= Math.floor(Math.random() * 2 ** 32);
    sendersOf.set(view, (sendersOf.get(view) ?? 0) + 1);
    this.#seed = processNumber + (sendersOf.get(view) as number);
  }

  /** The whole view as it is now. Deltas go on from here. */
  snapshot(): Uint8Array<ArrayBuffer> {
    const encoder = this.#open();
    const patch = encoder.patch();
    const whole = encoder.whole();
    const { kind, player } = this.#view;
    if (this.#position && patch) this.#position = advanced(this.#position, patch);
    const name = new BitWriter().json(player).finish();
    this.#position ??= { stream: checksum(whole, checksum(name, this.#seed)), number: 0, history: 0 };
    const { stream, number, history } = this.#position;
    const header = new BitWriter().bits(SNAPSHOT, 8).bits(PACKET_VERSION, 8).bits(stream, 32);
    return header.number(number, 7).bits(history, 16).json({ kind, player }).packed(whole).seal();
  }

  /** What changed since the last packet, or undefined if nothing did. Before any snapshot, it is one. */
  delta(): Uint8Array<ArrayBuffer> | undefined {
    const position = this.#position;
    if (!position) return this.snapshot();
    const patch = this.#open().patch();
    if (!patch) return undefined;
    this.#position = advanced(position, patch);
    const { stream, number, history } = position;
    return new BitWriter().bits(DELTA, 8).number(number, 7).bits(history, 16).packed(patch).seal(stream);
  }

  /** Stops following the view, and lets go of what was kept about it. */
  dispose(): void {
    this.#encoder?.dispose();
    this.#encoder = undefined;
  }

  #open(): Encoder {
    if (this.#encoder) return this.#encoder;
    throw new FoglineError('bad-argument', 'This sender has been disposed of. Make a new ViewSender.');
  }
}
