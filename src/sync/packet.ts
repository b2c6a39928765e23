// The frame around a view's bytes. docs/save-format.md describes it.

import { checksum } from '../core/checksum.js';
import type { Codec } from '../core/codec.js';
import { gridCodec } from '../grid/codec/packets.js';
import { roomCodec } from '../rooms/codec/records.js';
import { vectorCodec } from '../vector/codec/packets.js';
import type { View } from './view.js';

export const SNAPSHOT = 0xf0;
export const DELTA = 0xf1;
export const PACKET_VERSION = 1;

/** Where a sender stands. */
export interface Position {
  /** Tells one sender's packets from another's. It seeds the checksum of each delta, so it costs a delta no bytes. */
  readonly stream: number;
  /** How many changes have been sent. */
  readonly number: number;
  /** 16 bits of a checksum over all of them, so that a delta never lands on another past than its own. */
  readonly history: number;
}

export const advanced = ({ stream, number, history }: Position, patch: Uint8Array): Position => ({
  stream,
  number: number + 1,
  history: checksum(patch, history) & 0xffff,
});

export function codecOf(kind: unknown): Codec<View> | undefined {
  if (kind === 'grid') return gridCodec;
  if (kind === 'rooms') return roomCodec;
  return kind === 'vector' ? vectorCodec : undefined;
}
