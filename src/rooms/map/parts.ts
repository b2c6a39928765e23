// The frozen objects that a map is made of. Fields are set one by one, because a map that grows to the west or the
// north remakes them all, and copying through a list of entries would cost several times as much.
import type { Point } from '../../core/point.js';
import { byId } from '../../core/sightings.js';
import { opposite, rise } from '../directions.js';
import type { Knowledge, KnownExit } from '../knowledge.js';
import type { MapLink, MapRoom, MapStub, SeenRoomEntity } from './map.js';
import { NOTHING } from './part-list.js';
import type { RoutedCorridor } from './router.js';

type Draft<T> = { -readonly [K in keyof T]: T[K] };

const SHUT = ['open', 'closed', 'locked'];

const inCells = (point: Point, offset: Point): Point =>
  Object.freeze({ x: point.x / 2 + offset.x, y: point.y / 2 + offset.y });

const doorOf = (known: Knowledge, exit: KnownExit | undefined) =>
  exit?.door === undefined ? undefined : known.seenDoor(exit.door);

function entitiesIn(known: Knowledge, roomId: string, inSight: boolean): readonly SeenRoomEntity[] {
  const entities = known.entitiesIn(roomId);
  if (entities.length === 0) return NOTHING;
  const fog = inSight ? 'visible' : 'remembered';
  return Object.freeze(entities.sort(byId).map((entity) => Object.freeze({ ...entity, fog })));
}

export function mapRoom(known: Knowledge, index: number, offset: Point): MapRoom {
  const { id, name = '?', x, y, floor, visit, area, kind, colour, data } = known.rooms[index];
  const state = index === known.here ? 'current' : visit === undefined ? 'known' : 'visited';
  const entities = id === undefined ? NOTHING : entitiesIn(known, id, known.seesAll || state === 'current');
  const room: Draft<MapRoom> = {
    id: known.idOf(index),
    name,
    x: x + offset.x,
    y: y + offset.y,
    floor,
    state,
    entities,
  };
  if (area !== undefined) room.area = area;
  if (kind !== undefined) room.kind = kind;
  if (colour !== undefined) room.colour = colour;
  if (data !== undefined) room.data = data;
  if (id !== undefined && state === 'known') room.revealed = true;
  return Object.freeze(room);
}

/** `near` and `far` are the offsets of its two rooms. */
export function mapLink(known: Knowledge, corridor: RoutedCorridor, near: Point, far: Point, label?: string): MapLink {
  const { from, exit, back, course } = corridor;
  const { shape, points } = course;
  const target = known.rooms[exit.to];
  // An exit there that faces this one, and has not been tried, may well lead back.
  const mayReturn = target.id === undefined || target.stubs?.includes(opposite(exit.direction) ?? '');
  const link: Draft<MapLink> = {
    from: known.idOf(from),
    to: known.idOf(exit.to),
    direction: exit.direction,
    oneWay: !back && from !== exit.to && !mayReturn,
    shape,
    route: shape === 'stubs' || shape === 'stairs' ? NOTHING : Object.freeze(points.map((at) => inCells(at, near))),
  };
  if (back) link.back = back.direction;
  if (shape === 'stubs') {
    link.stubs = Object.freeze([inCells(points[0], near), inCells(points[1], far)] as const);
    link.label = label;
  }
  const here = doorOf(known, exit);
  const there = doorOf(known, back);
  if (here || there) {
    link.door = there && (!here || SHUT.indexOf(there.state) > SHUT.indexOf(here.state)) ? there : here;
    link.doors = Object.freeze({ ...(here && { from: here }), ...(there && { to: there }) });
  }
  if (exit.avoid && (!back || back.avoid)) link.avoid = true;
  if (exit.conditional || back?.conditional) link.conditional = true;
  return Object.freeze(link);
}

/** `end` is on the lattice. */
export function mapStub(known: Knowledge, from: number, exit: KnownExit, end: Point, offset: Point): MapStub {
  const stub: Draft<MapStub> = { from: known.idOf(from), direction: exit.direction };
  const target = known.rooms[exit.to];
  if (!rise(exit.direction)) stub.end = inCells(end, offset);
  if (target) stub.to = known.idOf(exit.to);
  if (target?.id !== undefined) stub.area = target.area ?? '';
  if (exit.door !== undefined) stub.door = doorOf(known, exit);
  if (exit.avoid) stub.avoid = true;
  if (exit.conditional) stub.conditional = true;
  return Object.freeze(stub);
}

const moved = ({ x, y }: Point, by: Point): Point => Object.freeze({ x: x + by.x, y: y + by.y });

export const movedRoom = (room: MapRoom, by: Point | undefined): MapRoom =>
  by ? Object.freeze({ ...room, x: room.x + by.x, y: room.y + by.y }) : room;

export const movedStub = (stub: MapStub, by: Point | undefined): MapStub =>
  by && stub.end ? Object.freeze({ ...stub, end: moved(stub.end, by) }) : stub;

export function movedLink(link: MapLink, by: Point | undefined): MapLink {
  if (!by || link.shape === 'stairs') return link;
  if (!link.stubs) return Object.freeze({ ...link, route: Object.freeze([...link.route].map((at) => moved(at, by))) });
  return Object.freeze({
    ...link,
    stubs: Object.freeze([moved(link.stubs[0], by), moved(link.stubs[1], by)] as const),
  });
}
