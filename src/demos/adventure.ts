// A small text adventure for any level of rooms, which the command and the playground both play. It changes the
// world, but all that it tells the player comes from their view.
import type { DoorState, RoomEntity, RoomView, RoomWorld, SeenExit, SeenRoom } from '../index.js';
import { findAreas } from './area-names.js';

export const PLAYER = 'you';
/** A room that no exit reaches. It holds what is carried and the turn, so that a saved world is a saved game. */
const SATCHEL = 'fogline:satchel';

export const HELP: readonly (readonly [command: string, meaning: string])[] = [
  ['look, l', 'describe the room'],
  ['go north, n', 'take an exit; also u, d, in, out, or its name'],
  ['go to ROOM', 'walk to a room on your map'],
  ['open, close, unlock', 'work a door, as in "unlock north with key"'],
  ['search', 'look for hidden exits'],
  ['take ITEM, inventory', 'pick things up, and list them'],
  ['map, m', 'show the map; "map all" shows every floor'],
  ['map small', 'show more of it, as small squares'],
  ['areas, map AREA', 'list the areas that you know, and show one'],
  ['reveal', 'be handed a map of every room'],
  ['help, quit', ''],
];

export interface Answer {
  /** The room's name, when the answer describes one. */
  readonly heading?: string;
  /** What is said before the heading. */
  readonly before?: string;
  readonly lines: readonly string[];
  /** What is left for whoever shows the game. */
  readonly request?: 'map' | 'whole map' | 'help' | 'quit';
  /** For a map: the area, if one was named, and whether to draw small squares. */
  readonly area?: string;
  readonly compact?: boolean;
}

type Progress = { readonly turn: number; readonly carried: readonly string[] };

const say = (...lines: string[]): Answer => ({ lines });
const nameOf = ({ id, name = id }: RoomEntity) => name;
const doorName = ({ door }: SeenExit) => `${door?.name ?? 'door'}`;
const opens = (entity?: RoomEntity) => (entity?.data as { opens?: unknown } | null | undefined)?.opens;
const withoutArticle = (words: string) => words.toLowerCase().replace(/^(the|an?|my) /, '');
const DIRECTION = /^([nsewud]|[ns][ew]|(north|south)[ -]?(east|west)?|east|west|up|down|in|out)$/;

export class Adventure {
  readonly view: RoomView;
  readonly #world: RoomWorld;

  constructor(world: RoomWorld) {
    this.#world = world;
    this.view = world.view(PLAYER);
    if (!this.view.current()) world.enter(PLAYER);
    if (!world.room(SATCHEL)) world.addRoom({ id: SATCHEL });
    if (!world.entity(SATCHEL)) world.add({ id: SATCHEL, room: SATCHEL, data: { turn: 0, carried: [] } });
  }

  get room(): SeenRoom {
    return this.view.current() as SeenRoom;
  }

  get turn(): number {
    return this.#progress.turn;
  }

  get #progress(): Progress {
    return this.#world.entity(SATCHEL)?.data as Progress;
  }

  /** What to type to take this exit. The second of two in one direction is "north 2". */
  commandFor(exit: SeenExit): string {
    const index = this.view.exits(exit.direction).findIndex(({ to }) => to === exit.to);
    return index > 0 ? `${exit.direction} ${index + 1}` : exit.direction;
  }

  look(before?: string): Answer {
    const { name, description, exits, entities } = this.room;
    const ways = exits.map(
      (exit) => this.commandFor(exit) + (exit.door ? ` (${exit.door.state} ${doorName(exit)})` : ''),
    );
    const lines = [
      description,
      entities.length > 0 && `You see: ${entities.map(nameOf).join(', ')}.`,
      ways.length > 0 ? `Exits: ${ways.join(', ')}.` : 'There is no way out that you can see.',
    ];
    return { before, heading: name, lines: lines.filter((line) => typeof line === 'string') };
  }

  handle(input: string): Answer {
    const line = input.trim().toLowerCase().replace(/\s+/g, ' ');
    if (!line) return say();
    // A named exit comes first, because it may be called "open grate" or "take boat".
    if (this.#exitsFor(line).length > 0 || DIRECTION.test(line)) return this.#go(line);
    const [verb] = line.split(' ');
    const rest = line.slice(verb.length + 1);
    switch (verb) {
      case 'look':
      case 'l':
        return this.look();
      case 'go':
      case 'walk':
        return rest.startsWith('to ') ? this.#travel(input.trim().replace(/^\S+\s+\S+\s+/, '')) : this.#go(rest);
      case 'open':
        return this.#workDoor(rest, 'open', ['closed', 'locked']);
      case 'unlock':
        return this.#workDoor(rest, 'unlock', ['locked']);
      case 'close':
        return this.#workDoor(rest, 'close', ['open']);
      case 'search':
        return this.#search();
      case 'take':
      case 'get':
        return this.#take(rest);
      case 'inventory':
      case 'i':
        return say(`You carry ${this.#carried().map(nameOf).join(', ') || 'nothing'}.`);
      case 'map':
      case 'm':
        return this.#map(rest);
      case 'areas':
        return say(this.#listAreas());
      case 'reveal':
        return this.#reveal();
      case 'help':
      case '?':
        return { lines: [], request: 'help' };
      case 'quit':
      case 'exit':
      case 'q':
        return { lines: [], request: 'quit' };
      default:
        return say(`I don't understand "${line.slice(0, 60)}". Type "help" for the commands.`);
    }
  }

  /** "all" and "small" come before the name of an area, unless they are part of it. */
  #map(words: string): Answer {
    const areas = this.view.areas();
    const isArea = areas.some((area) => area.toLowerCase() === words);
    const [, options = '', name = words] = (!isArea && /^((?:(?:all|small)(?: |$))*)(.*)$/.exec(words)) || [];
    const found = name && areas.some(Boolean) ? findAreas(areas, name) : [undefined];
    if (found.length === 0) return say(`There is no such area on your map. ${this.#listAreas()}`);
    if (found.length > 1) return say(`Which one? ${found.join(', ')}.`);
    const request = options.includes('all') ? 'whole map' : 'map';
    return {
      lines: [],
      request,
      ...(found[0] && { area: found[0] }),
      ...(options.includes('small') && { compact: true }),
    };
  }

  #listAreas(): string {
    const names = this.view.areas().filter(Boolean);
    return names.length > 0 ? `You know of ${names.join(', ')}.` : 'Your map has no areas.';
  }

  #reveal(): Answer {
    const ids = this.#world.level.rooms.map(({ id }) => id).filter((id) => id !== SATCHEL);
    this.#world.reveal(PLAYER, ids);
    this.#spendTurn();
    return say('You are handed a map of every room. It shows no hidden exits.');
  }

  #spendTurn(taken: readonly string[] = []): void {
    this.#world.update(SATCHEL, { data: { turn: this.turn + 1, carried: [...this.#progress.carried, ...taken] } });
  }

  #carried(): RoomEntity[] {
    return this.#progress.carried.flatMap((id) => this.#world.entity(id) ?? []);
  }

  #exitsFor(words: string): readonly SeenExit[] {
    const exits = words ? this.view.exits(words) : [];
    const [, direction, number] = /^(.+) ([1-9]\d*)$/.exec(words) ?? [];
    return exits.length > 0 || !direction ? exits : this.view.exits(direction).slice(+number - 1, +number);
  }

  #go(words: string): Answer {
    if (!words) return say('Go where?');
    const exits = this.#exitsFor(words);
    if (exits.length === 0) return say("You can't go that way.");
    if (!exits.some(({ direction, to }) => this.#world.go(PLAYER, direction, to))) {
      return say(`The ${doorName(exits[0])} is ${exits[0].door?.state}.`);
    }
    this.#spendTurn();
    return this.look();
  }

  #travel(words: string): Answer {
    const wanted = words.toLowerCase().replace(/\s+/g, ' ');
    const { rooms } = this.view.map();
    const matches = [
      rooms.filter(({ id }) => id === words),
      rooms.filter(({ name }) => name.toLowerCase() === wanted),
      rooms.filter(({ name }) => withoutArticle(name) === withoutArticle(wanted)),
      rooms.filter(({ name }) => name.toLowerCase().includes(wanted)),
      rooms.filter(({ name }) => name.toLowerCase().includes(withoutArticle(wanted))),
    ].find(({ length }) => length > 0);
    if (!matches) return say('There is no such room on your map.');
    const [path] = matches
      .flatMap(({ id }) => [this.view.findPath(id)].filter((found) => found !== undefined))
      .sort((a, b) => a.length - b.length);
    if (!path) return say('You know of no open way there.');
    if (path.length === 0) return say('You are already there.');
    const steps: string[] = [];
    for (const direction of path) {
      if (!this.#world.go(PLAYER, direction)) {
        const shut = this.view.exits(direction).find(({ door }) => door?.state === 'closed');
        if (shut?.door) this.#world.setState(shut.door.id, 'open');
        if (!shut || !this.#world.go(PLAYER, direction)) return this.look('The way is blocked.');
        steps.push(`open the ${doorName(shut)}`);
      }
      steps.push(direction);
      this.#spendTurn();
    }
    return this.look(`Your way: ${steps.join(', ')}.`);
  }

  #workDoor(words: string, verb: 'open' | 'close' | 'unlock', from: readonly DoorState[]): Answer {
    // A door's own name may have a "with" in it.
    const isName = this.room.exits.some((exit) => withoutArticle(doorName(exit)) === withoutArticle(words));
    const [target, tool] = isName ? [words] : words.split(/(?:^| )(?:with|using) /);
    const which = target.replace(/\b(the|door)\b/g, '').trim();
    const facing = this.#exitsFor(which);
    const named = this.room.exits.filter((exit) => doorName(exit).toLowerCase().includes(which));
    const doors = (facing.length > 0 || DIRECTION.test(which) ? facing : named).filter(({ door }) => door);
    if (doors.length === 0) return say(which ? 'There is no door there.' : 'There is no door here.');
    const workable = doors.filter(({ door }) => door && from.includes(door.state));
    const [exit] = workable;
    if (!exit?.door)
      return say(
        `The ${doorName(doors[0])} is already ${doors[0].door?.state.replace('closed', verb === 'unlock' ? 'unlocked' : 'closed')}.`,
      );
    const { id, state } = exit.door;
    if (facing.length === 0 && workable.some(({ door }) => door?.id !== id)) {
      return say(`Which one? Try "${verb} ${workable.map(({ direction }) => direction).join(`" or "${verb} `)}".`);
    }
    const tools = this.#carried().filter((item) => !tool || nameOf(item).toLowerCase().includes(withoutArticle(tool)));
    if (tool && tools.length === 0) return say(`You carry no ${withoutArticle(tool).slice(0, 60)}.`);
    const key = tools.find((item) => opens(item) === id);
    // A map from an editor has locks and no keys, and should be playable all the same.
    const canPick = verb === 'unlock' && !this.#world.level.entities.some((item) => opens(item) === id);
    if (state === 'locked' && !key && !canPick) {
      if (tool) return say(`You cannot unlock the ${doorName(exit)} with ${nameOf(tools[0])}.`);
      return say(`The ${doorName(exit)} is locked${verb === 'unlock' ? ', and you have no key to it' : ''}.`);
    }
    this.#world.setState(id, verb === 'close' ? 'closed' : 'open');
    this.#spendTurn();
    if (state !== 'locked') return say(`You ${verb} the ${doorName(exit)}.`);
    return say(`You ${key ? `turn ${nameOf(key)} in` : 'pick'} the lock, and open the ${doorName(exit)}.`);
  }

  #search(): Answer {
    const known = new Set(this.room.exits.map(({ direction, to }) => `${direction} ${to}`));
    this.#world.discover(PLAYER);
    const fresh = this.room.exits.filter(({ direction, to }) => !known.has(`${direction} ${to}`));
    const found = fresh.map((exit) => this.commandFor(exit));
    this.#spendTurn();
    return say(found.length > 0 ? `You find a hidden way: ${found.join(', ')}.` : 'You find nothing new.');
  }

  #take(words: string): Answer {
    const which = withoutArticle(words).replace(/^all$/, '');
    const items = this.room.entities.filter(
      (item) => item.kind !== 'character' && nameOf(item).toLowerCase().includes(which),
    );
    if (items.length === 0) return say(`There is nothing ${which ? 'like that' : 'here'} to take.`);
    this.#world.batch(() => {
      for (const { id } of items) this.#world.move(id, SATCHEL);
      this.#spendTurn(items.map(({ id }) => id));
    });
    return say(`You take ${items.map(nameOf).join(', ')}.`);
  }
}
