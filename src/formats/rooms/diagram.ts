// What Trizbort and trizbort.io have in common: boxes on a page, and lines docked to their edges.
import { quote } from '../../core/errors.js';
import type { DoorState } from '../../core/fog.js';
import { COMPASS } from '../../rooms/directions.js';
import { checkRoomLevel, type FlatExit, groupExits, type RoomEntity, type RoomLevel } from '../../rooms/level.js';
import type { MapFile } from '../map-file.js';
import type { Place } from '../place.js';
import type { XmlElement } from '../xml.js';
import { type ExitExtras, type LevelExtras, type RoomExtras, restoreIds, withExtras } from './extras.js';

export interface DrawnObject {
  readonly name: string;
  readonly kind: string;
  readonly content?: readonly DrawnObject[];
}

export interface DrawnRoom {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Its centre and size, in the editor's pixels. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly objects: readonly DrawnObject[];
  /** It becomes both the room's area and its kind, which has the region's colour. */
  readonly region?: string;
  readonly extras?: RoomExtras;
  readonly place: Place | XmlElement;
}

export interface Dock {
  readonly room: string;
  /** 0 to 15, clockwise from north. */
  readonly port: number;
  /** Up, down, in or out, in place of the port's direction. */
  readonly direction?: string;
  /** Of the exit that leaves by this end. */
  readonly extras?: ExitExtras;
}

export interface DrawnLine {
  /** Undefined where it dangles. */
  readonly ends: readonly [Dock | undefined, Dock | undefined];
  readonly oneWay: boolean;
  readonly door?: DoorState;
  readonly doorName?: string;
  /** It is dashed or dotted. */
  readonly conditional: boolean;
  readonly place: Place | XmlElement;
}

interface Diagram {
  readonly title?: string;
  readonly start?: string;
  readonly rooms: readonly DrawnRoom[];
  readonly lines: readonly DrawnLine[];
  /** By region. */
  readonly colours?: RoomLevel['colours'];
  readonly extras?: LevelExtras;
}

/** The ports beside north, east, south and west count as those. */
function directionOf({ port, direction }: Dock): string {
  return direction ?? [...COMPASS.keys()][port % 4 === 2 ? port / 2 : (Math.round(port / 4) * 2) % 8];
}

export const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function diagramToLevel(file: MapFile, { title, start, rooms, lines, colours, extras }: Diagram): RoomLevel {
  if (rooms.length === 0) file.fail('There are no rooms.', [], 'bad-level');
  const ways = new Map<string, { exits: FlatExit[]; stubs: string[] }>();
  for (const { id, place } of rooms) {
    if (ways.has(id)) file.fail(`The room id ${quote(id)} is used twice.`, place, 'duplicate-id');
    ways.set(id, { exits: [], stubs: [] });
  }
  const ids = restoreIds(rooms);
  let loose = 0;
  for (const { ends, oneWay, door, doorName, conditional, place } of lines) {
    const lost = ends.find((end) => end && !ways.has(end.room));
    if (lost) file.fail(`A line leads to ${quote(lost.room)}, but there is no room with that id.`, place, 'unknown-id');
    const addExit = (from: Dock, to: Dock) => {
      const exit = from.extras ?? { direction: directionOf(from), door, doorName, conditional };
      ways.get(from.room)?.exits.push({ ...exit, to: ids.get(to.room) as string });
    };
    const [from, to] = ends;
    if (from && to && (from.room !== to.room || from.port !== to.port)) {
      addExit(from, to);
      if (!oneWay) addExit(to, from);
      continue;
    }
    // A line that dangles, or that ends where it began, marks a way that has not been explored.
    const stub = from ?? (oneWay ? undefined : to);
    if (stub) ways.get(stub.room)?.stubs.push(directionOf(stub));
    else loose++;
  }

  const notes = loose ? [`Left out ${counted(loose, 'line that leads', 'lines that lead')} from no room.`] : [];
  const first = rooms.find(({ id }) => ways.get(id)?.exits.length) ?? rooms[0];
  if (start === undefined) notes.push(`No start is marked, so play begins in ${quote(first.name || first.id)}.`);
  const [columns, rows] = [toCells(rooms, 'x', 'width'), toCells(rooms, 'y', 'height')];
  return checkRoomLevel({
    title,
    start: ids.get(start ?? first.id) ?? start,
    rooms: rooms.map(({ id, name, description, region, x, y, extras = {} }) => {
      const { exits = [], stubs = [] } = ways.get(id) ?? {};
      const drawn = {
        id: ids.get(id) as string,
        name: oneLine(name),
        description,
        exits: groupExits(exits),
        stubs: stubs.filter((stub) => !exits.some(({ direction }) => direction === stub)),
        area: region,
        kind: region,
        x: columns.get(x),
        y: rows.get(y),
      };
      return withExtras(drawn, extras);
    }),
    entities: rooms.flatMap(({ id, objects }) => entitiesOf(ids.get(id) as string, objects)),
    colours,
    ...extras,
    notes,
  });
}

/** The room's own objects come first. One that lies in another has that one's id as `data.in`. */
function entitiesOf(room: string, objects: readonly DrawnObject[]): RoomEntity[] {
  const entities: RoomEntity[] = [];
  const queue = objects.map((object) => ({ object, holder: undefined as string | undefined }));
  for (const { object, holder } of queue) {
    const [id, name] = [`${room}:${entities.length + 1}`, oneLine(object.name)];
    if (name) entities.push({ id, room, name, kind: object.kind, data: holder && { in: holder } });
    for (const inner of object.content ?? []) queue.push({ object: inner, holder: name ? id : holder });
  }
  return entities;
}

/** Numbers the columns or rows: centres within half a room of each other are in the same one. */
function toCells(rooms: readonly DrawnRoom[], axis: 'x' | 'y', size: 'width' | 'height'): Map<number, number> {
  const cells = new Map<number, number>();
  let [cell, end] = [-1, -Infinity];
  for (const room of rooms.toSorted((a, b) => a[axis] - b[axis])) {
    if (room[axis] >= end) [cell, end] = [cell + 1, room[axis] + Math.max(room[size] / 2, 1)];
    if (!cells.has(room[axis])) cells.set(room[axis], cell);
  }
  return cells;
}
