// What Trizbort and trizbort.io have in common: boxes on a page, and lines docked to their edges.
import { quote } from '../../core/errors.js';
import type { DoorState } from '../../core/fog.js';
import { COMPASS } from '../../rooms/directions.js';
import { entry } from '../../rooms/layout/graph.js';
import { checkRoomLevel, type FlatExit, groupExits, type RoomLevel } from '../../rooms/level.js';
import type { MapFile } from '../map-file.js';
import type { Place } from '../place.js';
import type { XmlElement } from '../xml.js';

export interface DrawnRoom {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Its centre and size, in the editor's pixels. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly objects: readonly { readonly name: string; readonly kind: string }[];
  readonly place: Place | XmlElement;
}

export interface Dock {
  readonly room: string;
  /** 0 to 15, clockwise from north. */
  readonly port: number;
  /** Up, down, in or out, in place of the port's direction. */
  readonly direction?: string;
}

export interface DrawnLine {
  /** Undefined where it dangles. */
  readonly ends: readonly [Dock | undefined, Dock | undefined];
  readonly oneWay: boolean;
  readonly door?: DoorState;
  readonly place: Place | XmlElement;
}

export interface Diagram {
  readonly title?: string;
  readonly start?: string;
  readonly rooms: readonly DrawnRoom[];
  readonly lines: readonly DrawnLine[];
}

/** The ports beside north, east, south and west count as those. */
function directionOf({ port, direction }: Dock): string {
  return direction ?? [...COMPASS.keys()][port % 4 === 2 ? port / 2 : (Math.round(port / 4) * 2) % 8];
}

export const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function diagramToLevel(file: MapFile, { title, start, rooms, lines }: Diagram): RoomLevel {
  if (rooms.length === 0) file.fail('There are no rooms.', [], 'bad-level');
  const exits = new Map<string, FlatExit[]>();
  for (const { id, place } of rooms) {
    if (exits.has(id)) file.fail(`The room id ${quote(id)} is used twice.`, place, 'duplicate-id');
    exits.set(id, []);
  }
  let loose = 0;
  for (const { ends, oneWay, door, place } of lines) {
    const lost = ends.find((end) => end && !exits.has(end.room));
    if (lost) file.fail(`A line leads to ${quote(lost.room)}, but there is no room with that id.`, place, 'unknown-id');
    const [from, to] = ends;
    if (!from || !to || (from.room === to.room && from.port === to.port)) {
      loose++;
      continue;
    }
    exits.get(from.room)?.push({ direction: directionOf(from), to: to.room, door });
    if (!oneWay) exits.get(to.room)?.push({ direction: directionOf(to), to: from.room, door });
  }

  const notes = loose ? [`Left out ${counted(loose, 'line that leads', 'lines that lead')} to no room.`] : [];
  const first = rooms.find(({ id }) => exits.get(id)?.length) ?? rooms[0];
  if (start === undefined) notes.push(`No start is marked, so play begins in ${quote(first.name || first.id)}.`);
  const [columns, rows] = [toCells(rooms, 'x', 'width'), toCells(rooms, 'y', 'height')];
  return checkRoomLevel({
    title,
    start: start ?? first.id,
    rooms: rooms.map(({ id, name, description, x, y }) => ({
      id,
      name: oneLine(name),
      description,
      exits: groupExits(exits.get(id) ?? []),
      x: columns.get(x),
      y: rows.get(y),
    })),
    entities: rooms.flatMap(({ id, objects }) => {
      const named = objects.map(({ name, kind }) => ({ name: oneLine(name), kind })).filter(({ name }) => name);
      return named.map((object, index) => ({ id: `${id}:${index + 1}`, room: id, ...object }));
    }),
    notes,
  });
}

/** Numbers the columns or rows: centres within half a room of each other are in the same one. */
function toCells(rooms: readonly DrawnRoom[], axis: 'x' | 'y', size: 'width' | 'height'): Map<number, number> {
  const cells = new Map<number, number>();
  let [cell, end] = [-1, -Infinity];
  for (const room of rooms.toSorted((a, b) => a[axis] - b[axis])) {
    if (room[axis] >= end) [cell, end] = [cell + 1, room[axis] + Math.max(room[size] / 2, 1)];
    entry(cells, room[axis], () => cell);
  }
  return cells;
}
