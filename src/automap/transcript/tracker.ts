// Follows the player from event to event, and decides which room each sighting is of.
//
// A name with a description is taken to belong to one room, until the game shows that it has twins. Then the events
// since that was first assumed are followed again, and only exits tell those rooms apart (see twins.ts).
import { COMPASS, opposite, rise } from '../../rooms/directions.js';
import type { Chart, ChartRoom } from './chart.js';
import type { GameEvent, Sighting } from './events.js';
import { candidates, isOfAnother, roomAcross, roomBehind, type Seen } from './identify.js';
import { isMaze, leads, mergeByElimination, mergeByExit, tryMerge } from './twins.js';

/** How many events back a mistake is put right. It keeps the cost of a turn from growing with the transcript. */
const HINDSIGHT = 4_000;

interface Position {
  /** Undefined while the player is lost or in the dark. */
  readonly room?: string;
  /** The room and the exit by which they came. */
  readonly entry?: string;
  readonly seated?: boolean;
  /** The one move that led into the dark. It becomes an exit if a light shows the room. */
  readonly unlit?: { readonly from: Position; readonly way: string };
}

interface History {
  readonly position: Position;
  readonly before?: History;
}

interface State {
  readonly position: Position;
  /** Where the player was before each turn, latest first. */
  readonly history?: History;
  /** The last room that the player is known to have been in. */
  readonly lastRoom?: string;
  /** The game describes a room on the first visit only. */
  readonly brief: boolean;
  /** Counts restarts and the like, after which the game may describe a room again. */
  readonly life: number;
}

export class Tracker {
  readonly #chart: Chart;
  readonly #log: { readonly event: GameEvent; mark: number; state: State }[] = [];
  /** The appearances that have twins: the event that showed it, and the first one that was then followed again. */
  readonly #twins = new Map<string, { readonly shownAt: number; readonly since: number }>();
  /** By appearance, the first event at which it was assumed to have no twins. */
  readonly #assumedAt = new Map<string, number>();
  /** By room, the life in which it was last described. */
  readonly #describedIn = new Map<string, number>();
  #state: State;
  /** The index in the log of the event to follow next. */
  #next = 0;

  constructor(chart: Chart, room?: string) {
    this.#chart = chart;
    this.#state = { position: { room }, lastRoom: room, brief: false, life: 0 };
  }

  get lastRoom(): string | undefined {
    const { lastRoom } = this.#state;
    return lastRoom === undefined ? undefined : this.#chart.survivorOf(lastRoom);
  }

  push(event: GameEvent): void {
    this.#log.push({ event, mark: this.#chart.mark, state: this.#state });
    this.#catchUp();
  }

  /** Takes back the last event, and all that was concluded from it. */
  pop(): void {
    const last = this.#log.length - 1;
    if (last < 0) return;
    let first = last;
    for (const [appearance, { shownAt, since }] of this.#twins) {
      if (shownAt < last) continue;
      this.#twins.delete(appearance);
      first = Math.min(first, since);
    }
    this.#rewind(first);
    this.#log.pop();
    this.#catchUp();
  }

  #rewind(index: number): void {
    this.#chart.rewind(this.#log[index].mark);
    [this.#state, this.#next] = [this.#log[index].state, index];
  }

  #catchUp(): void {
    while (this.#next < this.#log.length) {
      const entry = this.#log[this.#next];
      [entry.mark, entry.state] = [this.#chart.mark, this.#state];
      const twin = this.#follow(entry.event);
      if (!twin) {
        this.#next++;
        continue;
      }
      const assumed = keysOf(twin).map((key) => this.#assumedAt.get(key) ?? this.#next);
      const since = Math.min(this.#next, Math.max(Math.min(...assumed), this.#log.length - HINDSIGHT));
      for (const key of keysOf(twin)) this.#twins.set(key, { shownAt: this.#log.length - 1, since });
      this.#rewind(since);
    }
  }

  #change(changes: Partial<State>): undefined {
    this.#state = { ...this.#state, ...changes };
  }

  /** Returns a room if the event shows, for the first time, that it has twins. */
  #follow(event: GameEvent): ChartRoom | undefined {
    const { position, history, life } = this.#state;
    switch (event.type) {
      case 'room':
        return this.#see(event);
      case 'turn':
        return this.#change({ history: { position, before: history } });
      case 'undo':
        return this.#undo(event.name);
      case 'darkness':
        return this.#change({ position: { unlit: { from: position, way: event.way } } });
      case 'blackout':
        return position.unlit ? undefined : this.#change({ position: {} });
      case 'stumble':
        return position.unlit && this.#change({ position: {} });
      case 'lost':
        return this.#change({ position: {} });
      case 'reload':
        return this.#change({ position: {}, life: life + 1 });
      case 'mode':
        return this.#change({ brief: event.brief });
    }
  }

  #undo(name: string | undefined): undefined {
    let { history } = this.#state;
    // Games differ in which commands count as turns, so a heading has the last word.
    const fits = ({ position: { room } }: History) => !name || (room && this.#chart.room(room).name === name);
    for (let skipped = 0; history && !fits(history); skipped++) history = skipped < 10 ? history.before : undefined;
    const position = history?.position ?? {};
    const lastRoom = position.room ?? this.#state.lastRoom;
    this.#change({ position, lastRoom, history: history?.before, life: this.#state.life + 1 });
  }

  #hasTwins(room: ChartRoom): boolean {
    return keysOf(room).some((key) => this.#twins.has(key));
  }

  #see(sighting: Sighting): ChartRoom | undefined {
    const chart = this.#chart;
    const { name, description } = sighting;
    const { position, brief } = this.#state;
    const { from: start, way } = (!sighting.way && position.unlit) || { from: position, way: sighting.way };
    const from = start.room === undefined ? undefined : chart.room(start.room);
    let appearance = description && chart.appearanceOf(name, description);
    // On a later visit a brief game prints only the things in the room.
    const isRemark = brief && description?.doubtful && chart.named(name).size > 0;
    if (appearance && isRemark && chart.appearing(appearance).size === 0) appearance = undefined;
    const seen = { ...sighting, way, appearance };

    if (from?.name === name && staysInRoom(seen, start) && !isOfAnother(chart, from, appearance)) {
      return this.#lookAround(from, seen);
    }
    const taken = from?.exits.filter((exit) => exit.way === way) ?? [];
    const expected = taken
      .map(({ to }) => chart.room(to))
      .findLast((room) => room.name === name && !isOfAnother(chart, room, appearance));
    if (expected) return this.#enter(expected, seen, from);

    // The exit led elsewhere before. Either it has changed, or this is not the room that it was taken for.
    const wasAssumed = from && keysOf(from).some((key) => this.#assumedAt.has(key));
    const cameAnotherWay = taken.length === 1 && taken[0].entry !== start.entry;
    if (from && wasAssumed && cameAnotherWay && !this.#hasTwins(from)) return from;

    const found = this.#identify(seen, from);
    if (found?.isTwin) return found.room;
    const room = found?.room ?? chart.add(name);
    if (from && way) chart.put({ ...from, exits: [...from.exits, { way, to: room.id, entry: start.entry }] });
    this.#enter(chart.room(room.id), seen, from);
    if (!from || !way) return undefined;
    if (chart.named(from.name).size > 1) mergeByExit(chart, from.id, way, room.id);
    if (brief) for (const { id } of [from, room]) mergeByElimination(chart, id);
    return undefined;
  }

  /** The known room that a new exit, or none, has led to. With `isTwin`, it has led to a twin of that room. */
  #identify(seen: Seen, from: ChartRoom | undefined): { room: ChartRoom; isTwin?: boolean } | undefined {
    const chart = this.#chart;
    const { name, way, appearance } = seen;
    const behind = from && way ? roomBehind(chart, from, way, seen) : undefined;
    if (behind) return { room: behind };

    const alike = appearance ? candidates(chart, name, appearance) : chart.named(name);
    const only = alike.size === 1 ? chart.room([...alike][0]) : undefined;
    if (only && !this.#hasTwins(only)) {
      if (from && way && this.#isTwinOf(only, from, way, appearance)) return { room: only, isTwin: true };
      if (appearance || !only.appearances.length) this.#assume(only);
      return { room: only };
    }

    // A brief game has shown that this is a later visit to one of several rooms, and the compass may say to which.
    const across = from && way && this.#state.brief && !appearance ? roomAcross(chart, from, way) : undefined;
    const fits = across?.name === name && across.appearances.length > 0 && !this.#hasTwins(across);
    return fits ? { room: across } : undefined;
  }

  /** Whether a new exit has led to a twin of this room, and not to the room itself. */
  #isTwinOf(room: ChartRoom, from: ChartRoom, way: string, appearance: string | undefined): boolean {
    const { brief, life } = this.#state;
    const isLaterVisit = !appearance && room.appearances.length > 0;
    if (room === from) return !isLaterVisit || isMaze(room);
    if (isLaterVisit) return false;
    if (appearance && brief && this.#describedIn.get(room.id) === life) return true;
    return COMPASS.has(way) && leads(from, opposite(way), room);
  }

  #assume(room: ChartRoom): void {
    for (const key of keysOf(room)) if (!this.#assumedAt.has(key)) this.#chart.set(this.#assumedAt, key, this.#next);
  }

  #lookAround(room: ChartRoom, seen: Seen): undefined {
    const chart = this.#chart;
    // The description may say at last which room of its name this is.
    const alike = seen.appearance && !room.appearances.length ? chart.appearing(seen.appearance) : undefined;
    const only = alike?.size === 1 ? chart.room([...alike][0]) : undefined;
    if (only && !this.#hasTwins(only) && tryMerge(chart, only.id, room.id)) this.#assume(only);
    this.#describe(chart.room(room.id), seen);
    this.#change({ position: { ...this.#state.position, room: room.id, unlit: undefined, seated: seen.seated } });
  }

  #enter(room: ChartRoom, seen: Seen, from: ChartRoom | undefined): undefined {
    const { way, appearance, seated } = seen;
    let { brief } = this.#state;
    if (way && room.appearances.length > 0) {
      if (!appearance) brief = true;
      else if (room.appearances.includes(appearance) && this.#describedIn.get(room.id) === this.#state.life)
        brief = false;
    }
    // In a brief game, new text under the heading of a known room is of the things in it.
    if (!brief || !room.appearances.length || room.appearances.includes(appearance ?? '')) this.#describe(room, seen);
    const entry = from && way ? `${from.id} ${way}` : `event ${this.#next}`;
    this.#change({ position: { room: room.id, entry, seated }, lastRoom: room.id, brief });
  }

  #describe(room: ChartRoom, { appearance, description }: Seen): void {
    if (!appearance) return;
    this.#chart.set(this.#describedIn, room.id, this.#state.life);
    if (room.appearances.includes(appearance)) return;
    // A room whose text changes with every visit keeps its first appearance and its latest ones.
    const appearances = [...room.appearances.slice(0, 1), ...room.appearances.slice(1).slice(-8), appearance];
    this.#chart.put({ ...room, description: room.description ?? description?.text, appearances });
  }
}

/** A room that has never been described goes by its name. */
const keysOf = ({ name, appearances }: ChartRoom): readonly string[] => (appearances.length ? appearances : [name]);

/** Whether a heading with the name of the player's room is of that room. Getting on or off a bed prints it too. */
function staysInRoom({ way, seated }: Seen, before: Position): boolean {
  return (
    !way ||
    !(COMPASS.has(way) || rise(way) !== 0 || /^(fore|aft|port|starboard)$/.test(way)) ||
    seated !== !!before.seated
  );
}
