// The rooms and exits that a transcript has shown. Every change can be taken back, because later text may put an
// earlier move in another light.
import { type Description, isSameDescription } from './description.js';

export interface ChartExit {
  readonly way: string;
  readonly to: string;
  /** How the player had come into the room when they first left by this exit. */
  readonly entry?: string;
}

export interface ChartRoom {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Each appearance that it has had. An appearance is a key for a name with a description. */
  readonly appearances: readonly string[];
  readonly exits: readonly ChartExit[];
  /** Counts up as rooms are found. Those that were on the map before the transcript have 0. */
  readonly order: number;
}

/** A new description is compared with this many earlier ones of its name, and with all for an exact match. */
const MAX_COMPARED = 50;
const NONE: ReadonlySet<string> = /* @__PURE__ */ new Set();

export class Chart {
  /** The rooms that have changed since this was last cleared. */
  readonly changed = new Set<string>();
  readonly #rooms = new Map<string, ChartRoom>();
  readonly #mergedInto = new Map<string, string>();
  readonly #byName = new Map<string, Set<string>>();
  readonly #byAppearance = new Map<string, Set<string>>();
  readonly #leadingTo = new Map<string, Set<string>>();
  readonly #descriptions = new Map<string, readonly Description[]>();
  readonly #counts = new Map<string, number>();
  readonly #undo: (() => void)[] = [];

  /** Pass it to `rewind` to take back all that is changed from now on. */
  get mark(): number {
    return this.#undo.length;
  }

  rewind(mark: number): void {
    while (this.#undo.length > mark) this.#undo.pop()?.();
  }

  /** Sets an entry of any map in such a way that `rewind` takes it back. */
  set<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
    const old = map.get(key);
    if (old === value) return;
    this.#undo.push(() => (old === undefined ? map.delete(key) : map.set(key, old)));
    map.set(key, value);
  }

  find(id: string): ChartRoom | undefined {
    return this.#rooms.get(id);
  }

  /** The room, or the one into which it has been merged. */
  room(id: string): ChartRoom {
    return this.#rooms.get(this.survivorOf(id)) as ChartRoom;
  }

  survivorOf(id: string): string {
    let survivor = id;
    while (this.#mergedInto.has(survivor)) survivor = this.#mergedInto.get(survivor) as string;
    return survivor;
  }

  named(name: string): ReadonlySet<string> {
    return this.#byName.get(name) ?? NONE;
  }

  appearing(appearance: string): ReadonlySet<string> {
    return this.#byAppearance.get(appearance) ?? NONE;
  }

  /** The rooms with an exit to this one, oldest first. */
  leadingTo(id: string): ChartRoom[] {
    return [...(this.#leadingTo.get(id) ?? NONE)].map((from) => this.room(from)).sort((a, b) => a.order - b.order);
  }

  /** The same key for descriptions of one name that differ only in passing details. */
  appearanceOf(name: string, description: Description): string {
    const keyOf = ({ sentences }: Description) => `${name}\n${sentences.join('.')}`;
    if (this.appearing(keyOf(description)).size > 0) return keyOf(description);
    const earlier = this.#descriptions.get(name) ?? [];
    const same = earlier.find((each) => isSameDescription(each, description));
    if (!same) this.set(this.#descriptions, name, [...earlier.slice(1 - MAX_COMPARED), description]);
    return keyOf(same ?? description);
  }

  /** Adds a room with an id made from its name: "forest", "forest-2". */
  add(name: string): ChartRoom {
    const stem = (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['room']).join('-');
    let id: string;
    do {
      const count = (this.#counts.get(stem) ?? 0) + 1;
      this.set(this.#counts, stem, count);
      id = count === 1 ? stem : `${stem}-${count}`;
    } while (this.#rooms.has(id) || this.#mergedInto.has(id));
    return this.put({ id, name, appearances: [], exits: [], order: this.#rooms.size + this.#mergedInto.size + 1 });
  }

  put(room: ChartRoom): ChartRoom {
    const old = this.#rooms.get(room.id);
    this.#replace(room.id, room);
    this.#undo.push(() => this.#replace(room.id, old));
    return room;
  }

  /** Makes one room of two, with the exits of both. */
  merge(keepId: string, dropId: string): void {
    const [keep, drop] = [this.room(keepId), this.room(dropId)];
    this.put({
      ...keep,
      description: keep.description ?? drop.description,
      appearances: [...new Set([...keep.appearances, ...drop.appearances])],
      exits: [...keep.exits, ...drop.exits],
    });
    this.#replace(dropId, undefined);
    this.#undo.push(() => this.#replace(dropId, drop));
    this.set(this.#mergedInto, dropId, keepId);
    for (const room of new Set([this.room(keepId), ...this.leadingTo(dropId)])) {
      const exits = room.exits.map((exit) => (exit.to === dropId ? { ...exit, to: keepId } : exit));
      const isFirst = (exit: ChartExit) => exits.find(({ way, to }) => way === exit.way && to === exit.to) === exit;
      this.put({ ...room, exits: exits.filter(isFirst) });
    }
  }

  #replace(id: string, room: ChartRoom | undefined): void {
    const old = this.#rooms.get(id);
    if (old) for (const ids of this.#indexesOf(old)) ids.delete(id);
    if (room) for (const ids of this.#indexesOf(room)) ids.add(id);
    if (room) this.#rooms.set(id, room);
    else this.#rooms.delete(id);
    this.changed.add(id);
  }

  #indexesOf({ name, appearances, exits }: ChartRoom): Set<string>[] {
    const setAt = (index: Map<string, Set<string>>, key: string) => {
      if (!index.has(key)) index.set(key, new Set());
      return index.get(key) as Set<string>;
    };
    return [
      setAt(this.#byName, name),
      ...appearances.map((appearance) => setAt(this.#byAppearance, appearance)),
      ...exits.map(({ to }) => setAt(this.#leadingTo, to)),
    ];
  }
}
