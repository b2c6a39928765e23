import { checkDistance, checkFunction, checkList, checkName, checkObject, duplicateId, refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';
import type { View } from '../sync/view.js';
import { ViewServer } from './server.js';
import type { ServerClient, ServerRoom } from './wire.js';

/** One player's place in a match. */
export interface Seat {
  readonly player: string;
  /** A seat that is given up is `free` before the match has started, and `gone` afterwards. */
  readonly state: 'free' | 'here' | 'away' | 'gone';
}

/** The options of `Seats`. */
export interface SeatsOptions<Client> {
  /** One for each seat, in the order in which seats are handed out. */
  readonly players: readonly string[];
  /** The view that whoever takes this player's seat is sent. */
  readonly viewOf: (player: string) => View;
  /** How long a seat is kept after a drop. Default 60. */
  readonly keepSeconds?: number;
  /** Called once for each `session.send`, in order. The request is any JSON that the client chose: check it. */
  readonly onRequest?: (player: string, request: unknown, client: Client) => void;
  /** Called right after each snapshot is sent, to send what goes with the view, such as pending orders. */
  readonly onSnapshot?: (player: string, client: Client) => void;
  /** Called when a seat has changed its state. */
  readonly onChange?: (seat: Seat) => void;
  /** As for a `ViewServer`. */
  readonly snapshotInterval?: number;
}

/** What `Seats` uses of a `Room` of @colyseus/core. */
interface MatchRoom<Client> extends ServerRoom<Client> {
  maxClients: number;
  lock(): unknown;
}

interface Place<Client> {
  readonly player: string;
  state: Seat['state'];
  client?: Client;
}

const OPTIONS = ['players', 'viewOf', 'keepSeconds', 'onRequest', 'onSnapshot', 'onChange', 'snapshotInterval'];

/**
 * The seats of a match for a fixed set of players. The match starts when all are here at once. Until then, a seat that
 * is kept for somebody goes to a newcomer who finds no free one: a closed window looks just like a reload.
 */
export class Seats<Client extends ServerClient = ServerClient> {
  /** What sends the views, for its `flush`, `attach` and `dismiss`. */
  readonly views: ViewServer<Client>;
  readonly #room: MatchRoom<Client>;
  readonly #places: Place<Client>[] = [];
  readonly #viewOf: (player: string) => View;
  readonly #onChange: (seat: Seat) => void;
  readonly #keepSeconds: number;
  #started = false;

  constructor(room: MatchRoom<Client>, options: SeatsOptions<Client>) {
    checkObject(options, 'The options of Seats', OPTIONS);
    const { players, viewOf, keepSeconds = 60, snapshotInterval } = options;
    const { onRequest = () => {}, onSnapshot = () => {}, onChange = () => {} } = options;
    for (const [name, hook] of Object.entries({ viewOf, onRequest, onSnapshot, onChange })) checkFunction(hook, name);
    if (checkList(players, 'players').length === 0) refuse('players', 'a list of one or more', players);
    for (const player of players) {
      if (this.#places.some((place) => place.player === player)) duplicateId('player', player);
      this.#places.push({ player: checkName(player, 'A player'), state: 'free' });
    }
    this.#keepSeconds = checkDistance(keepSeconds, 'keepSeconds');
    this.#viewOf = viewOf;
    this.#onChange = onChange;
    this.#room = room;
    this.views = new ViewServer<Client>(room, {
      snapshotInterval,
      onSnapshot: (client) => {
        const player = this.playerOf(client);
        if (player) onSnapshot(player, client);
      },
      onRequest: (client, request) => {
        const player = this.playerOf(client);
        if (player) onRequest(player, request, client);
      },
    });
    room.maxClients = players.length;
  }

  /** True from the moment when all players were here. */
  get started(): boolean {
    return this.#started;
  }

  list(): readonly Seat[] {
    return Object.freeze(this.#places.map(describe));
  }

  playerOf(client: Client): string | undefined {
    return this.#placeOf(client)?.player;
  }

  /** Call it in `onJoin`. Seats the client, sends it its view, and gives its player. */
  join(client: Client): string {
    checkName(client?.sessionId, 'The sessionId of a client');
    if (this.#placeOf(client)) duplicateId('session', client.sessionId);
    const find = (wanted: Seat['state']) => this.#places.find(({ state }) => state === wanted);
    const place = this.#started ? undefined : (find('free') ?? find('away'));
    if (!place) throw new FoglineError('limit', `All ${this.#places.length} seats of this match are taken.`);
    if (place.client) {
      this.views.dismiss(place.client);
      this.#change(place, 'free');
    }
    const view = this.#viewOf(place.player);
    place.client = client;
    try {
      this.views.attach(client, view);
    } catch (error) {
      place.client = undefined;
      throw error;
    }
    this.#change(place, 'here', client);
    return place.player;
  }

  /** Call it in `onLeave` with both of its arguments, and return the result. */
  async leave(client: Client, how: boolean | number | undefined): Promise<void> {
    const place = this.#placeOf(client);
    const isKept = this.views[INTERNALS].keepsSeat(client, how);
    const waiting = this.views.leave(client, how, this.#keepSeconds);
    if (place && isKept) this.#change(place, 'away', client);
    const returned = await waiting;
    if (!place || place.client !== client) {
      // Its seat has gone to a newcomer, in the very moment in which it came back.
      if (returned) this.views.dismiss(returned);
    } else if (returned) this.#change(place, 'here', returned);
    else this.#change(place, this.#started ? 'gone' : 'free');
  }

  #placeOf(client: Client): Place<Client> | undefined {
    return this.#places.find((place) => place.client && place.client.sessionId === client?.sessionId);
  }

  #change(place: Place<Client>, state: Seat['state'], client?: Client): void {
    Object.assign(place, { state, client });
    if (!this.#started && this.#places.every((each) => each.state === 'here')) {
      this.#started = true;
      // For good: whoever took over a seat would get all that its player knew.
      this.#room.lock();
    }
    // Not at once, because Colyseus counts a client that has just come back twice, and would lock the room.
    if (!this.#started) setTimeout(() => this.#offerSeats());
    this.#onChange(describe(place));
  }

  /** Colyseus counts a kept seat as taken, so the room must look larger for matchmaking to offer that seat. */
  #offerSeats(): void {
    const count = (wanted: Seat['state']) => this.#places.filter(({ state }) => state === wanted).length;
    const size = this.#places.length + count('away');
    // An empty room is closing, and a change would put it back on the list of matches.
    const isEmpty = count('free') === this.#places.length;
    if (!this.#started && !isEmpty && this.#room.maxClients !== size) this.#room.maxClients = size;
  }
}

const describe = ({ player, state }: Seat): Seat => Object.freeze({ player, state });
