// Keeps every corridor routed as the rooms change, and routes again only those that a change can reach.
import type { KnownRoom } from '../knowledge.js';
import { entry, type Place } from '../layout/graph.js';
import { FIXED_RANK, Lattice, type Mark, type Reader, type Spot } from './lattice.js';
import { type Corridor, corridorsOf } from './links.js';
import { type Course, directCourse, type Ends, indirectCourse, reservedSides, type Site, sideOf } from './route.js';

export interface RoutedCorridor extends Corridor {
  readonly course: Course;
  /** Corridors are routed in this order. */
  readonly rank: number;
}

interface Track extends RoutedCorridor {
  course: Course;
  readonly outSide: number;
  readonly backSide: number;
  direct: boolean;
  /** Its marks of the fixed rank, and those of its own. */
  fixed: readonly Mark[];
  laid: readonly Mark[];
  reader: Reader | undefined;
  readonly wake: () => void;
}

const UNROUTED: Course = { shape: 'stubs', points: [], marks: [] };

/** Compass exits go first, because the others can leave by any side that is left. Then it goes by room and exit. */
const rankOf = (hasSide: boolean, room: number, position: number) =>
  (hasSide ? 0 : 2 ** 52) + room * 2 ** 24 + position;

export const isOnMap = (room: KnownRoom | undefined): room is KnownRoom => !!room && !room.gone && !room.away;

const samePlace = (a: Place, b: Place) => a.x === b.x && a.y === b.y && a.floor === b.floor && a.area === b.area;

export class Router {
  /** The rooms as they were when last routed. */
  readonly #rooms: (KnownRoom | undefined)[] = [];
  readonly #sites: (Site | undefined)[] = [];
  readonly #lattices = new Map<string | undefined, Map<number, Lattice>>();
  /** The corridors that belong to each room, and those of other rooms that lead to it. */
  readonly #own: Track[][] = [];
  readonly #arriving: (Set<Track> | undefined)[] = [];
  readonly #woken = new Set<Track>();
  readonly #touched: Spot[] = [];

  corridors(room: number): readonly RoutedCorridor[] {
    return this.#own[room] ?? [];
  }

  arriving(room: number): Iterable<RoutedCorridor> {
    return this.#arriving[room] ?? [];
  }

  /** Takes in the rooms that have changed. Adds to `stale` each room whose corridors may now look different. */
  update(rooms: readonly KnownRoom[], changed: Iterable<number>, stale: Set<number>): void {
    while (this.#rooms.length < rooms.length) {
      for (const list of [this.#rooms, this.#sites, this.#arriving]) list.push(undefined);
      this.#own.push([]);
    }
    const relinked = new Set<number>();
    for (const index of changed) {
      const [old, room] = [this.#rooms[index], rooms[index] as KnownRoom | undefined];
      if (old === room) continue;
      this.#rooms[index] = room;
      this.#moveRoom(index, room);
      for (const { from } of this.arriving(index)) stale.add(from);
      for (const { exit } of this.corridors(index)) if (exit.to >= 0) stale.add(exit.to);
      if (old?.exits === room?.exits && old?.stubs === room?.stubs && isOnMap(old) === isOnMap(room)) continue;
      relinked.add(index);
      for (const { to } of [...(old?.exits ?? []), ...(room?.exits ?? [])]) relinked.add(to);
    }
    for (const index of relinked) {
      this.#relink(index, isOnMap(rooms[index]) ? corridorsOf(rooms, index) : []);
      stale.add(index);
    }
    this.#announce();
    this.#routeDirect(stale);
    this.#announce();
    this.#routeIndirect(stale);
  }

  #moveRoom(index: number, room: KnownRoom | undefined): void {
    const old = this.#sites[index];
    if (isOnMap(room) ? old && samePlace(old.place, room) : !old) return;
    let site: Site | undefined;
    if (isOnMap(room)) {
      const floors = entry(this.#lattices, room.area, () => new Map<number, Lattice>());
      const lattice = entry(floors, room.floor, () => new Lattice());
      site = { place: room, lattice, spot: lattice.at(2 * room.x, 2 * room.y) };
      site.spot.rooms++;
      this.#touched.push(site.spot);
    }
    if (old) {
      old.spot.rooms--;
      this.#touched.push(old.spot);
    }
    this.#sites[index] = site;
    for (const track of this.#own[index]) track.wake();
    for (const track of this.#arriving[index] ?? []) track.wake();
  }

  /** Keeps each of a room's corridors that joins the same rooms by the same directions, and replaces the rest. */
  #relink(room: number, corridors: readonly Corridor[]): void {
    const old = this.#own[room];
    const tracks = corridors.map(({ exit, back }, position) => {
      const kept = old[position];
      const isSame =
        kept?.exit.to === exit.to && kept.exit.direction === exit.direction && kept.back?.direction === back?.direction;
      if (!isSame) return this.#addTrack({ from: room, exit, back }, position);
      kept.exit = exit;
      kept.back = back;
      return kept;
    });
    this.#own[room] = tracks;
    for (const [position, track] of old.entries()) if (tracks[position] !== track) this.#removeTrack(track);
  }

  #addTrack({ from, exit, back }: Corridor, position: number): Track {
    const [outSide, backSide] = [sideOf(exit.direction), sideOf(back?.direction)];
    const track: Track = {
      from,
      exit,
      back,
      outSide,
      backSide,
      rank: rankOf(outSide >= 0 || backSide >= 0, from, position),
      course: UNROUTED,
      direct: false,
      fixed: [],
      laid: [],
      reader: undefined,
      wake: () => {
        if (track.reader) track.reader.wake = undefined;
        this.#woken.add(track);
      },
    };
    if (exit.to >= 0) {
      this.#arriving[exit.to] ??= new Set();
      this.#arriving[exit.to]?.add(track);
    }
    track.wake();
    return track;
  }

  #removeTrack(track: Track): void {
    this.#arriving[track.exit.to]?.delete(track);
    this.#fix(track, []);
    this.#lay(track, []);
    this.#wakeTwins(track);
    track.wake();
    this.#woken.delete(track);
  }

  #routeDirect(stale: Set<number>): void {
    // A corridor that turns out not to be direct stays woken, for the second round.
    for (const track of [...this.#woken]) {
      const ends = this.#ends(track);
      const course = directCourse(track, ends, this.#read(track, FIXED_RANK));
      this.#fix(track, course?.marks ?? reservedSides(ends));
      if (course || track.direct) this.#wakeTwins(track);
      track.direct = course !== undefined;
      if (!course) continue;
      this.#woken.delete(track);
      this.#lay(track, []);
      track.course = course;
      stale.add(track.from);
    }
  }

  #routeIndirect(stale: Set<number>): void {
    // The next is last. Routing one can only wake those of a higher rank, so none is routed twice.
    const queue = [...this.#woken].sort((a, b) => b.rank - a.rank);
    const queued = new Set(queue);
    this.#woken.clear();
    for (let track = queue.pop(); track; track = queue.pop()) {
      const [ends, reader] = [this.#ends(track), this.#read(track, track.rank)];
      // Looking at the straight line again has the corridor woken when the room in its way has gone.
      directCourse(track, ends, reader);
      track.course = this.#twinCourse(track) ?? indirectCourse(ends, reader);
      this.#lay(track, track.course.marks);
      this.#wakeTwins(track);
      stale.add(track.from);
      if (ends.b && ends.b.lattice !== ends.a.lattice) stale.add(track.exit.to);
      for (const woken of this.#woken) {
        if (queued.has(woken)) continue;
        queued.add(woken);
        queue.splice(queue.findLastIndex(({ rank }) => rank > woken.rank) + 1, 0, woken);
      }
      this.#woken.clear();
    }
  }

  /** The other corridors between the same two rooms. */
  #siblings(track: Track): Track[] {
    const [from, to] = [track.from, track.exit.to];
    const siblings: Track[] = [];
    if (to < 0 || to === from) return siblings;
    for (const other of this.#own[from]) if (other.exit.to === to && other !== track) siblings.push(other);
    for (const other of this.#own[to]) if (other.exit.to === from) siblings.push(other);
    return siblings;
  }

  /** "In" beside "west" to the same room is the same corridor to look at. */
  #twinCourse(track: Track): Course | undefined {
    if (track.outSide >= 0 || track.backSide >= 0) return undefined;
    const twin = this.#siblings(track).find(
      ({ rank, course }) => rank < track.rank && (course.shape === 'straight' || course.shape === 'bent'),
    );
    if (!twin) return undefined;
    const { shape, points } = twin.course;
    return { shape, points: twin.from === track.from ? points : points.toReversed(), marks: [] };
  }

  #wakeTwins(track: Track): void {
    for (const other of this.#siblings(track)) {
      if (other.outSide < 0 && other.backSide < 0 && !other.direct && other.rank > track.rank) other.wake();
    }
  }

  #ends({ from, exit, outSide, backSide }: Track): Ends {
    return {
      a: this.#sites[from] as Site,
      b: exit.to < 0 ? undefined : this.#sites[exit.to],
      out: outSide,
      back: backSide,
    };
  }

  #read(track: Track, rank: number): Reader {
    if (track.reader) track.reader.wake = undefined;
    track.reader = { rank, wake: track.wake };
    return track.reader;
  }

  #fix(track: Track, marks: readonly Mark[]): void {
    if (!replaceMarks(track.fixed, marks)) return;
    for (const { spot } of track.fixed) this.#touched.push(spot);
    for (const { spot } of marks) this.#touched.push(spot);
    track.fixed = marks;
  }

  #lay(track: Track, marks: readonly Mark[]): void {
    if (!replaceMarks(track.laid, marks)) return;
    for (const { spot } of [...track.laid, ...marks]) spot.wake(track.rank);
    track.laid = marks;
  }

  #announce(): void {
    for (const spot of this.#touched.splice(0)) spot.announce();
  }
}

/** Returns whether they differ. If not, the old ones stay. */
function replaceMarks(old: readonly Mark[], marks: readonly Mark[]): boolean {
  const isSame = ({ spot, sides }: Mark, index: number) => spot === old[index].spot && sides === old[index].sides;
  if (old.length === marks.length && marks.every(isSame)) return false;
  for (const mark of old) mark.spot.marks.splice(mark.spot.marks.indexOf(mark), 1);
  for (const mark of marks) mark.spot.marks.push(mark);
  return true;
}
