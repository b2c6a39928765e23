import { Protocol, Room } from '@colyseus/core';
import { REFUSED } from './protocol.js';

/** A client may send this many messages at once, and earns them back at this rate. */
const BURST = 100;
const PER_SECOND = 20;

/** How Colyseus begins a message whose type is a short string. */
const header = (code, type) => Buffer.from([code, 0xa0 + type.length, ...Buffer.from(type)]);

const REQUEST_HEADER = header(Protocol.ROOM_DATA_BYTES, 'fog:request');
const BARE_FRAMES = [
  Buffer.of(Protocol.JOIN_ROOM),
  Buffer.of(Protocol.LEAVE_ROOM),
  header(Protocol.ROOM_DATA, 'fog:snapshot'),
  header(Protocol.ROOM_DATA, 'fog:ping'),
];

/**
 * A room that judges each frame before Colyseus decodes it. Later would be too late: Colyseus's decoder allocates lists
 * of whatever length a frame claims, and a long unknown message type throws where nothing catches it. A subclass
 * supplies `dismiss(client, code)`, which takes the client's seat away.
 */
export class GuardedRoom extends Room {
  _onMessage(client, frame) {
    // Colyseus hands userData on to a reconnected client, so reconnecting earns nothing.
    client.userData ??= { credit: BURST, at: performance.now(), refused: false };
    const account = client.userData;
    if (account.refused) return;
    const now = performance.now();
    account.credit = Math.min(BURST, account.credit + ((now - account.at) / 1000) * PER_SECOND) - 1;
    account.at = now;

    const isRequest = REQUEST_HEADER.equals(frame.subarray(0, REQUEST_HEADER.length));
    if (account.credit < 0) this.refuse(client, REFUSED.flooding);
    else if (isRequest || BARE_FRAMES.some((bare) => bare.equals(frame))) super._onMessage(client, frame);
    else this.refuse(client, REFUSED.malformed);
  }

  refuse(client, code) {
    client.userData.refused = true;
    this.dismiss(client, code);
    // A client that never answers the goodbye would otherwise be listened to for half a minute.
    const socket = client.ref;
    setTimeout(() => socket.terminate(), 1000).unref();
  }
}
