// What a room shows of each link and stub that touches it, in a picture and in words.
import type { Point } from '../../core/point.js';
import type { MapLink, MapRoom, MapStub, SeenRoomDoor } from '../../rooms/map/map.js';
import type { Words } from './words.js';

/** A link joins two rooms of a map, and a stub leaves the map. */
export type Way = MapLink | MapStub;

export const isLink = (way: Way): way is MapLink => 'shape' in way;

/** Whether it is a "?": neither entered nor handed over. */
export const isUnexplored = ({ state, revealed }: MapRoom): boolean => state === 'known' && !revealed;

/** One end of a link, or a stub. */
export interface End {
  readonly way: Way;
  readonly room: MapRoom;
  /** For a link: itself, and the room at its other end. */
  readonly link?: MapLink;
  readonly other?: MapRoom;
  readonly stub?: MapStub;
  /** The exit that leaves by it, if there is one. */
  readonly direction?: string;
  /** The side of the room that it is on, as a step. Stairs have none. */
  readonly side?: Point;
  /** The door on this side. */
  readonly door?: SeenRoomDoor;
  /** Where that door is drawn. One that a whole line shares is drawn once, so its other end has no place for it. */
  readonly doorAt?: 'edge' | 'middle';
}

const sideOf = (room: Point, toward: Point | undefined) =>
  toward && { x: Math.sign(toward.x - room.x), y: Math.sign(toward.y - room.y) };

export function endOf(way: Way, room: MapRoom, roomOf: (id: string) => MapRoom): End {
  if (!isLink(way)) {
    const { direction, end, door } = way;
    return { way, room, stub: way, direction, side: sideOf(room, end), door, doorAt: 'edge' };
  }
  const isFrom = way.from === room.id;
  const toward = way.stubs ? way.stubs[isFrom ? 0 : 1] : way.route.at(isFrom ? 1 : -2);
  const { from, to } = way.doors ?? { from: way.door, to: way.door };
  const isLine = way.shape === 'straight' || way.shape === 'bent';
  const isShared = isLine && (way.back === undefined || from?.id === to?.id);
  return {
    way,
    room,
    link: way,
    other: roomOf(isFrom ? way.to : way.from),
    direction: isFrom ? way.direction : way.back,
    side: sideOf(room, toward),
    door: isFrom ? from : to,
    doorAt: isShared && !isFrom ? undefined : isShared && way.shape === 'straight' ? 'middle' : 'edge',
  };
}

/** Where a stub leads, in words. */
export const destinationOf = ({ to, area }: MapStub, words: Words): string =>
  area !== undefined ? words.area(area) : to === undefined ? words.unknown : words.unexplored;

const withNotes = (text: string, notes: readonly (string | false | undefined)[]) =>
  notes.some(Boolean) ? `${text} (${notes.filter(Boolean).join(', ')})` : text;

const nameOf = (room: MapRoom, words: Words) => (isUnexplored(room) ? words.unexplored : room.name);

/** A room's name, with its kind. */
export const titleOf = (room: MapRoom, words: Words): string =>
  withNotes(nameOf(room, words), [room.kind !== undefined && words.kind(room.kind), room.revealed && words.unvisited]);

export function describeExit({ way, stub, other, direction = '', door }: End, words: Words): string {
  const destination = stub ? destinationOf(stub, words) : nameOf(other as MapRoom, words);
  return withNotes(words.exit(words.direction(direction), destination), [
    door && words.door(door.state),
    way.conditional && words.conditional,
    way.avoid && words.avoided,
  ]);
}

/** A room, its exits and what is in it, in words. A "?" is told by the exits that lead to it. */
export function describeRoom(room: MapRoom, ends: readonly End[], words: Words): string {
  const ways = isUnexplored(room)
    ? ends.flatMap(({ way, other }) => (other ? `${other.name}, ${words.direction(way.direction)}` : []))
    : ends.flatMap((end) => (end.direction === undefined ? [] : describeExit(end, words)));
  const things = room.entities.map(({ id, name = id }) => name);
  return [titleOf(room, words), ways.join('; '), things.join(', ')].filter(Boolean).join('. ');
}
