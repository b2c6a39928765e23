import { refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { ViewReceiver } from '../sync/receiver.js';
import type { View } from '../sync/view.js';
import { type ClientRoom, DELTA, SNAPSHOT } from './wire.js';

/** Milliseconds until an unanswered request for a snapshot is repeated. They double each time. */
const FIRST_WAIT = 2000;
const LONGEST_WAIT = 30_000;

/** Rebuilds the view that a `ViewServer` sends. Name the class that you expect: `new ViewClient<GridView>()`. */
export class ViewClient<V extends View = View> {
  readonly #receiver = new ViewReceiver<V>();
  #inStep = false;
  #stop: ((reason: unknown) => void) | undefined;

  /** Undefined until the first snapshot, and then the same object for good, through every reconnection. */
  get view(): V | undefined {
    return this.#receiver.view;
  }

  /** False while the client is disconnected or waits for a snapshot. The view is then as it last was. */
  get inStep(): boolean {
    return this.#inStep;
  }

  /** Follows this room in place of any other. Gives the view once it is in step, and fails if the room is left first. */
  follow(room: ClientRoom): Promise<V> {
    return new Promise((resolve, reject) => {
      if (typeof room?.onLeave !== 'function' || 'allowReconnection' in room) {
        refuse('What a ViewClient follows', 'a Room of colyseus.js or @colyseus/sdk', room?.constructor?.name);
      }
      this.#stop?.(leftEarly());
      let timer: ReturnType<typeof setTimeout> | undefined;
      let asked = false;
      let resolved = false;

      const stop = (reason: unknown) => {
        if (this.#stop !== stop) return;
        this.#stop = undefined;
        this.#inStep = false;
        clearTimeout(timer);
        reject(reason);
      };
      // One request stands for every packet that fails until it is answered.
      const ask = (wait: number) => {
        asked = true;
        askAfter(wait);
        room.send(SNAPSHOT);
      };
      const askAfter = (wait: number) => {
        clearTimeout(timer);
        timer = setTimeout(() => ask(Math.min(2 * wait, LONGEST_WAIT)), wait);
      };
      const take = (bytes: Uint8Array, whole: boolean) => {
        if (this.#stop !== stop) return;
        try {
          const result = this.#receiver.apply(bytes);
          if (result === 'needs-snapshot') {
            this.#inStep = false;
            if (!asked) ask(FIRST_WAIT);
          } else if (whole) {
            clearTimeout(timer);
            [this.#inStep, asked, resolved] = [true, false, true];
            resolve(this.view as V);
          }
        } catch (error) {
          // A newer server, or another player's view: no further snapshot would help.
          stop(error);
          if (resolved) throw error;
        }
      };

      this.#stop = stop;
      room.onMessage(SNAPSHOT, (bytes) => take(bytes, true));
      room.onMessage(DELTA, (bytes) => take(bytes, false));
      room.onLeave(() => stop(leftEarly()));
      room.onDrop?.(() => {
        if (this.#stop !== stop) return;
        this.#inStep = false;
        clearTimeout(timer);
      });
      room.onReconnect?.(() => this.#stop === stop && askAfter(FIRST_WAIT));
      // The first snapshot comes unasked, but Colyseus drops it if it came before this call.
      askAfter(FIRST_WAIT);
    });
  }
}

const leftEarly = () =>
  new FoglineError('disconnected', 'The room was left before its view arrived. Reconnect, and follow the new room.');
