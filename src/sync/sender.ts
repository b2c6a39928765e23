import { BitWriter } from '../core/bitstream.js';
import { checkFinite, checkObject, refuse } from '../core/check.js';
import { checksum } from '../core/checksum.js';
import type { Encoder } from '../core/codec.js';
import { FoglineError } from '../core/errors.js';
import { advanced, codecOf, DELTA, PACKET_VERSION, type Position, SNAPSHOT } from './packet.js';
import type { View } from './view.js';

// A restarted server may begin with the very snapshot that the old one began with, which must not pass for a repeat.
let processEpoch: number | undefined;

export interface SenderOptions {
  /**
   * Sets this sender's packets apart from an earlier one's that began with the same knowledge. It is drawn once per
   * process by default, so give a new number when one process starts the same game again for the same receiver.
   */
  readonly epoch?: number;
}

/** Turns a view into packets for a `ViewReceiver`. They hold nothing that the view does not. */
export class ViewSender {
  readonly #view: View;
  readonly #epoch: number;
  #encoder: Encoder | undefined;
  #position: Position | undefined;

  constructor(view: View, options: SenderOptions = {}) {
    processEpoch ??= Math.random();
    const { epoch = processEpoch } = checkObject(options, 'The options', ['epoch']);
    this.#epoch = checkFinite(epoch, 'The epoch');
    const codec = view && 'subscribe' in Object(view) ? codecOf(view.kind) : undefined;
    if (!codec) refuse('What a sender sends', 'a view, from world.view(player)', view?.constructor?.name);
    this.#view = view;
    this.#encoder = codec.encoder(view);
  }

  /** The whole view as it is now. Deltas go on from here. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.#snapshotAfter(this.#open().patch());
  }

  /** What changed since the last packet, or undefined if nothing did. It is a snapshot where only that can say it. */
  delta(): Uint8Array<ArrayBuffer> | undefined {
    const position = this.#position;
    if (!position) return this.snapshot();
    const patch = this.#open().patch();
    if (!patch) return undefined;
    if (patch === 'anew') return this.#snapshotAfter(patch);
    this.#position = advanced(position, patch);
    const { stream, number, history } = position;
    return new BitWriter().bits(DELTA, 8).number(number, 7).bits(history, 16).packed(patch).seal(stream);
  }

  /** Stops following the view, and lets go of what was kept about it. */
  dispose(): void {
    this.#encoder?.dispose();
    this.#encoder = undefined;
  }

  #snapshotAfter(patch: ReturnType<Encoder['patch']>): Uint8Array<ArrayBuffer> {
    const whole = this.#open().whole();
    const { kind, player } = this.#view;
    if (this.#position && patch) this.#position = advanced(this.#position, patch === 'anew' ? whole : patch);
    const name = new BitWriter().json([this.#epoch, player]).finish();
    this.#position ??= { stream: checksum(whole, checksum(name)), number: 0, history: 0 };
    const { stream, number, history } = this.#position;
    const header = new BitWriter().bits(SNAPSHOT, 8).bits(PACKET_VERSION, 8).bits(stream, 32);
    return header.number(number, 7).bits(history, 16).json({ kind, player }).packed(whole).seal();
  }

  #open(): Encoder {
    if (this.#encoder) return this.#encoder;
    throw new FoglineError('bad-argument', 'This sender has been disposed of. Make a new ViewSender.');
  }
}
