import { COMPASS, isStandard } from '../../../rooms/directions.js';
import type { RoomEntity, RoomLevel } from '../../../rooms/level.js';
import { oneLine } from '../diagram.js';
import { differences, EXTRAS, type ExitExtras, numbered, writeExtras } from '../extras.js';
import { NO_REGION, PORTS } from '../trizbort.js';
import { type SurveyedExit, type SurveyedRoom, survey } from './survey.js';

/** A room, and the cell that it stands in, in Trizbort's pixels. */
const [WIDTH, HEIGHT, CELL_WIDTH, CELL_HEIGHT] = [96, 64, 160, 128];
/** Exits that are not of the compass leave between its ports, and bear their direction as text. */
const SPARE_PORTS = new Map(Object.entries({ up: 'nne', down: 'ssw', in: 'ese', out: 'wnw' }));

type Attributes = Record<string, string | number | false | undefined>;

/** XML cannot hold most control characters, even escaped. */
const legal = (text: string): string => text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const escaped = (text: string): string =>
  text.replace(/[&<>"\t\n\r\u007f-\u009f]/g, (each) => ENTITIES[each] ?? `&#${each.charCodeAt(0)};`);

/** An element's lines. Its content is text, or the lines of its children. */
function element(name: string, attributes: Attributes, content: string | readonly string[] = []): string[] {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const tag = name + given.map(([key, value]) => ` ${key}="${escaped(String(value))}"`).join('');
  if (typeof content === 'string') return [`<${tag}>${escaped(legal(content))}</${name}>`];
  return content.length === 0 ? [`<${tag} />`] : [`<${tag}>`, ...content.map((line) => `\t${line}`), `</${name}>`];
}

function portOf(direction: string): string {
  const index = [...COMPASS.keys()].indexOf(direction);
  return index < 0 ? (SPARE_PORTS.get(direction) ?? 'sse') : PORTS[index * 2];
}

const textOf = (direction: string) => (COMPASS.has(direction) ? undefined : legal(direction));

const regionOf = (area = '') => oneLine(legal(area)) || NO_REGION;

function exitExtras({ exit: { to: _, ...exit }, door }: SurveyedExit): ExitExtras | undefined {
  const { direction, conditional: _dashed, ...more } = exit;
  return door || !isStandard(direction) || Object.keys(more).length > 0 ? exit : undefined;
}

/** The exit back, if one line can stand for both. Several exits in one direction each get a line, to keep their order. */
function wayBack(from: SurveyedRoom, way: SurveyedExit, to: SurveyedRoom): SurveyedExit | undefined {
  const isAlone = ({ room }: SurveyedRoom, { exit }: SurveyedExit) => !Array.isArray(room.exits[exit.direction]);
  const other = way.back;
  if (!other || !isAlone(from, way) || !isAlone(to, other)) return undefined;
  return other.door?.state === way.door?.state && other.exit.conditional === way.exit.conditional ? other : undefined;
}

function writeLines(rooms: readonly SurveyedRoom[], ids: Map<string, number>): string[] {
  const byId = new Map(rooms.map((each) => [each.room.id, each]));
  const drawn = new Set<SurveyedExit>();
  const lines: string[] = [];
  // Rooms and lines are numbered together.
  let lastId = [...ids.values()].reduce((a, b) => Math.max(a, b));
  const draw = (attributes: Attributes, ...ends: (readonly [room: string, port: string])[]) => {
    const docks = ends.flatMap(([room, port], index) => element('dock', { index, id: ids.get(room), port }));
    lines.push(...element('line', { id: ++lastId, ...attributes }, docks));
  };
  for (const from of rooms) {
    const { id, stubs = [] } = from.room;
    for (const way of from.exits) {
      if (drawn.has(way)) continue;
      const { exit, door } = way;
      const back = wayBack(from, way, byId.get(exit.to) as SurveyedRoom);
      if (back) drawn.add(back);
      const port = portOf(exit.direction);
      const arrival = back ? portOf(back.exit.direction) : PORTS[(PORTS.indexOf(port) + (exit.to === id ? 1 : 8)) % 16];
      const yesIf = (state: string) => door && (door.state === state ? 'yes' : 'no');
      const attributes = {
        name: door?.name && legal(door.name),
        door: door && 'yes',
        openable: door && 'yes',
        lockable: yesIf('locked'),
        locked: yesIf('locked'),
        open: yesIf('open'),
        style: exit.conditional && 'dashed',
        flow: !back && 'oneWay',
        startText: textOf(exit.direction),
        endText: back && textOf(back.exit.direction),
        [EXTRAS]: writeExtras({ start: exitExtras(way), end: back && exitExtras(back) }),
      };
      draw(attributes, [id, port], [exit.to, arrival]);
    }
    for (const stub of stubs) draw({ startText: textOf(stub) }, [id, portOf(stub)], [id, portOf(stub)]);
  }
  return lines;
}

/** Trizbort has one page, so each floor stands below the one above it. */
function writeRooms(level: RoomLevel, rooms: readonly SurveyedRoom[], ids: Map<string, number>): string[] {
  const spans = new Map<number, { top: number; bottom: number }>();
  for (const { y, floor } of rooms.map(({ cell }) => cell)) {
    const { top = y, bottom = y } = spans.get(floor) ?? {};
    spans.set(floor, { top: Math.min(top, y), bottom: Math.max(bottom, y) });
  }
  const shifts = new Map<number, number>();
  let row = 0;
  for (const [floor, { top, bottom }] of [...spans].sort(([a], [b]) => b - a)) {
    shifts.set(floor, row - top);
    row += bottom - top + 2;
  }
  const contents = new Map(rooms.map(({ room }) => [room.id, [] as RoomEntity[]]));
  for (const entity of level.entities) contents.get(entity.room)?.push(entity);

  return rooms.flatMap(({ room, cell }) => {
    const [id, name, region] = [ids.get(room.id), oneLine(legal(room.name)), regionOf(room.area)];
    const description = room.description && legal(room.description);
    const area = region === NO_REGION ? undefined : region;
    const isReadBack = (stub: string) => isStandard(stub) && !room.exits[stub];
    const stubs = room.stubs?.every(isReadBack) ? room.stubs : undefined;
    const extras = differences(room, { id: String(id), name, description, area, kind: area, stubs });
    const objects = (contents.get(room.id) ?? []).map(({ id, name = id }) => oneLine(name).replaceAll('|', '\\|'));
    const attributes = {
      id,
      name,
      x: cell.x * CELL_WIDTH,
      y: (cell.y + (shifts.get(cell.floor) ?? 0)) * CELL_HEIGHT,
      w: WIDTH,
      h: HEIGHT,
      region,
      isStartRoom: room.id === level.start && 'yes',
      description,
      [EXTRAS]: writeExtras(shifts.size > 1 ? { ...extras, ...cell } : extras),
    };
    return element('room', attributes, objects.length > 0 ? element('objects', {}, objects.join('|')) : []);
  });
}

export function writeTrizbort(level: RoomLevel): string {
  const rooms = survey(level);
  const ids = numbered(level.rooms.map(({ id }) => id));
  const { title, doors, entities, colours = {} } = level;
  const regions = [...new Set([NO_REGION, ...level.rooms.map(({ area }) => regionOf(area))])];
  const settings = regions.flatMap((Name, index) => {
    const colour = Object.hasOwn(colours, Name) ? colours[Name] : 'White';
    return element(index ? `Region${index}` : NO_REGION, { Name, TextColor: 'Black' }, colour);
  });
  const extras = writeExtras({
    title: title === oneLine(legal(title ?? '')) ? undefined : title,
    doors: doors.length > 0 ? doors : undefined,
    entities: entities.length > 0 ? entities : undefined,
    colours: regions.length > 1 || level.colours ? colours : undefined,
  });
  const root = element('trizbort', { version: '1.7.0.0', [EXTRAS]: extras }, [
    ...element('info', {}, title ? element('title', {}, title) : []),
    ...element('map', {}, [...writeRooms(level, rooms, ids), ...writeLines(rooms, ids)]),
    ...element('settings', {}, element('regions', {}, settings)),
  ]);
  return ['<?xml version="1.0" encoding="utf-8"?>', ...root].join('\n');
}
