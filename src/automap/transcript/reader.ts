// Maps a transcript into a world:
//
//   text ─turns.ts→ turns ─events.ts→ events ─tracker.ts→ a chart ─mirror.ts→ the world
//
// No prompt need follow the last turn, so it is mapped as far as it has come. When more text changes its meaning, its
// events are taken back and followed anew. So the map does not depend on where the pieces were cut.
import type { RoomWorld } from '../../rooms/world.js';
import type { Command } from './commands.js';
import { commandsIn, eventsOf, type GameEvent } from './events.js';
import { Mirror } from './mirror.js';
import { Tracker } from './tracker.js';
import { type Turn, TurnCutter } from './turns.js';
import { Vocabulary } from './vocabulary.js';

export class TranscriptReader {
  readonly #world: RoomWorld;
  readonly #player: string;
  readonly #cutter = new TurnCutter();
  readonly #vocabulary = new Vocabulary();
  #lastCommand: Command | undefined;
  /** The events of the current turn that the tracker has been given, as JSON. */
  #followed: string[] = [];
  #mirror!: Mirror;
  #tracker!: Tracker;

  constructor(world: RoomWorld, player: string) {
    [this.#world, this.#player] = [world, player];
    this.#startFromWorld();
  }

  read(text: string): void {
    for (const turn of this.#cutter.cut(text)) {
      const commands = commandsIn(turn, this.#lastCommand);
      const names = this.#map(turn, commands).flatMap((event) => (event.type === 'room' ? event.name : []));
      this.#vocabulary.learn(turn, commands, names);
      this.#lastCommand = commands.at(-1) ?? this.#lastCommand;
      this.#followed = [];
    }
    const turn = this.#cutter.current();
    this.#map(turn, commandsIn(turn, this.#lastCommand));
  }

  #startFromWorld(): void {
    this.#mirror = new Mirror(this.#world, this.#player);
    this.#tracker = new Tracker(this.#mirror.chart, this.#world.roomOf(this.#player));
    for (const { name } of this.#world.level.rooms) this.#vocabulary.names.add(name);
  }

  #map(turn: Turn, commands: readonly Command[]): GameEvent[] {
    const events = eventsOf(turn, commands, this.#vocabulary);
    const keys = events.map((event) => JSON.stringify(event));
    const differs = this.#followed.findIndex((key, index) => key !== keys[index]);
    const kept = differs < 0 ? this.#followed.length : differs;
    for (let count = this.#followed.length; count > kept; count--) this.#takeBack();
    for (const [index, event] of events.entries()) {
      if (index < kept) continue;
      this.#follow(event);
      this.#followed.push(keys[index]);
      // Each room of a turn is entered, but what is taken back and followed again reaches the world as one change.
      if (event.type === 'room') this.#write();
    }
    this.#write();
    return events;
  }

  #follow(event: GameEvent): void {
    this.#tracker.push(event);
    if (!this.#mirror.isOutdated(this.#tracker.lastRoom)) return;
    // The program has removed or merged rooms. Its map is the one to go on from.
    this.#startFromWorld();
    this.#tracker.push(event);
  }

  #takeBack(): void {
    this.#followed.pop();
    this.#tracker.pop();
  }

  #write(): void {
    if (this.#mirror.isOutdated(this.#tracker.lastRoom)) this.#startFromWorld();
    // A player cannot be nowhere. If their first room turns out to be a title, it stays until another is known.
    const here = this.#tracker.lastRoom;
    if (here !== undefined) this.#mirror.write(here);
  }
}
