import type { Matchmaker } from './wire.js';

/** Milliseconds between attempts. They double each time. */
const FIRST_WAIT = 50;
const LONGEST_WAIT = 2000;
/**
 * A server refuses a good token for as long as it believes the old connection alive, in the same words as a token that
 * has expired. Its own pings tell it better within 9 seconds, unless they are set otherwise.
 */
const LEAST_DOUBT = 15_000;

export interface RedialEvents<Room> {
  /** Also for an attempt that succeeds after `stop`: that room must be left. */
  connected(room: Room, token: string): void;
  /** The server has said that it keeps no such seat. */
  gone(): void;
}

/**
 * Tries the tokens in turn until one works or the server says that the seat is gone. A server that cannot be reached
 * has said nothing, so the attempts go on. Gives a function that stops them.
 */
export function redial<Room>(
  client: Matchmaker<Room>,
  tokens: readonly string[],
  timeout: number,
  events: RedialEvents<Room>,
): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let attempts = 0;
  let stopped = false;
  let refusedSince: number | undefined;

  const stop = () => {
    stopped = true;
    clearTimeout(timer);
  };
  const failed = (verdict: ReturnType<typeof verdictOf>) => {
    clearTimeout(timer);
    const now = performance.now();
    refusedSince = verdict === 'refused' ? (refusedSince ?? now) : undefined;
    if (verdict === 'no-room' || now - (refusedSince ?? now) >= Math.max(LEAST_DOUBT, 2.5 * timeout)) {
      stop();
      events.gone();
    } else timer = setTimeout(attempt, Math.min(FIRST_WAIT * 2 ** attempts, LONGEST_WAIT));
  };
  const attempt = () => {
    const token = tokens[attempts % tokens.length];
    const number = ++attempts;
    // An attempt cannot be called off. One that hangs is overtaken, and still counts if it succeeds in the end.
    timer = setTimeout(() => failed('unreachable'), timeout);
    client.reconnect(token).then(
      (room) => {
        stop();
        events.connected(room, token);
      },
      (error) => stopped || number !== attempts || failed(verdictOf(error)),
    );
  };
  timer = setTimeout(attempt, FIRST_WAIT);
  return stop;
}

/** The first code of each pair is that of 0.16. The words count too, since gateways use 522 and 524 for timeouts. */
function verdictOf(error: { code?: unknown; message?: unknown } | undefined): 'no-room' | 'refused' | 'unreachable' {
  const is = (codes: unknown[], words: RegExp) => codes.includes(error?.code) && words.test(String(error?.message));
  if (is([4212, 522], /disposed/)) return 'no-room';
  return is([4214, 524], /expired/) ? 'refused' : 'unreachable';
}
