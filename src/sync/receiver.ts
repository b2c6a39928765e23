import { BitReader, type Bytes, expectSound, toBytes } from '../core/bitstream.js';
import { checkName, refuse } from '../core/check.js';
import { isIntact } from '../core/checksum.js';
import { FoglineError } from '../core/errors.js';
import { advanced, codecOf, DELTA, PACKET_VERSION, type Position, SNAPSHOT } from './packet.js';
import type { View } from './view.js';

/** After 'needs-snapshot' the view is as it was, and stays so until the sender is asked for a snapshot. */
export type PacketResult = 'applied' | 'repeated' | 'needs-snapshot';

/** How many earlier senders are remembered, so that a late packet of theirs is not taken for news. */
const STREAMS = 16;
const TRAIL = 64;

/** Rebuilds a view from the packets of a `ViewSender`. Name the class that you expect: `new ViewReceiver<GridView>()`. */
export class ViewReceiver<V extends View = View> {
  #view: V | undefined;
  /** The present sender's first. */
  #positions: Position[] = [];
  /** The last positions passed, which tell a repeat from a game that began alike and went another way. */
  #trail: Position[] = [];

  /** Undefined until the first snapshot, and then the same object for good. */
  get view(): V | undefined {
    return this.#view;
  }

  apply(packet: Bytes): PacketResult {
    const bytes = toBytes(packet, 'A packet');
    const reader = new BitReader(bytes.subarray(1, -4));
    if (bytes[0] === SNAPSHOT && isIntact(bytes)) return this.#takeSnapshot(reader);
    const position = bytes[0] === DELTA && this.#positions.find(({ stream }) => isIntact(bytes, stream));
    return position ? this.#takeDelta(reader, position) : 'needs-snapshot';
  }

  #takeSnapshot(reader: BitReader): PacketResult {
    if ((unlessBroken(() => reader.bits(8)) ?? 0) > PACKET_VERSION) {
      throw new FoglineError('newer-version', 'The sender runs a newer Fogline than this receiver. Update the client.');
    }
    const snapshot = unlessBroken(() => {
      const position = { stream: reader.bits(32), number: reader.number(7), history: reader.bits(16) };
      const { kind, player } = reader.json<Pick<View, 'kind' | 'player'>>();
      const codec = codecOf(kind);
      expectSound(codec);
      return { position, codec, kind, player: player === undefined ? player : checkName(player, 'A player') };
    });
    if (!snapshot) return 'needs-snapshot';
    const { position, codec, kind, player } = snapshot;
    if (this.#isPast(position)) return 'repeated';

    const view = this.#view ?? (codec.empty(player) as V);
    if (view.kind !== kind || view.player !== player) {
      const [own, other] = [view, snapshot].map((each) => ({ kind: each.kind, player: each.player }));
      refuse('A snapshot', `of the view that this receiver follows, ${JSON.stringify(own)}`, other);
    }
    const positions = [position, ...this.#positions.filter(({ stream }) => stream !== position.stream)].slice(
      0,
      STREAMS,
    );
    return this.#commit(view, positions, () => codec.replace(view, reader.packed()));
  }

  #takeDelta(reader: BitReader, position: Position): PacketResult {
    const view = this.#view as V;
    const delta = unlessBroken(() => ({ number: reader.number(7), history: reader.bits(16), patch: reader.packed() }));
    if (delta && this.#isPast(advanced({ ...position, ...delta }, delta.patch))) return 'repeated';
    if (position !== this.#positions[0] || delta?.number !== position.number || delta.history !== position.history) {
      return 'needs-snapshot';
    }
    const positions = [advanced(position, delta.patch), ...this.#positions.slice(1)];
    return this.#commit(view, positions, () => codecOf(view.kind)?.patch(view, delta.patch));
  }

  #isPast({ stream, number, history }: Position): boolean {
    const reached = this.#positions.some((known) => known.stream === stream && known.number >= number);
    return (
      reached && !this.#trail.some((old) => old.stream === stream && old.number === number && old.history !== history)
    );
  }

  /** The position moves first, because a listener of the view may bring the next packet. */
  #commit(view: V, positions: Position[], update: () => void): PacketResult {
    const before = [this.#view, this.#positions] as const;
    [this.#view, this.#positions] = [view, positions];
    try {
      update();
      const [{ stream, number }] = positions;
      const earlier = this.#trail.filter((old) => old.stream !== stream || old.number < number);
      this.#trail = [...earlier.slice(-TRAIL), positions[0]];
      return 'applied';
    } catch {
      [this.#view, this.#positions] = before;
      return 'needs-snapshot';
    }
  }
}

/** A packet with the right checksum and the wrong content is as good as lost. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
