import * as v from 'valibot';
import { quote } from '../../core/errors.js';
import { DOOR_STATES } from '../../core/fog.js';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { isStandard, normalDirection } from '../../rooms/directions.js';
import { checkRoomLevel, type FlatExit, groupExits, type Room, type RoomDoor } from '../../rooms/level.js';
import type { MapFile } from '../map-file.js';
import type { Reader } from '../reader.js';
import { environmentColour, toHex } from './colours.js';
import { counted, oneLine } from './diagram.js';
import { EXTRAS, readExtras, restoreIds, withExtras } from './extras.js';

/** The empty columns between two areas. */
const AREA_GAP = 3;
/** The id of the area of rooms that have none, and the environment of rooms that have none. */
export const UNSET = -1;

const whole = v.pipe(v.number(), v.safeInteger());
const id = v.pipe(whole, v.transform(String));
const channel = v.pipe(whole, v.minValue(0), v.maxValue(255));
const colour = v.optional(v.tuple([channel, channel, channel]));
const weight = v.nullish(v.pipe(v.number(), v.finite()), 0);
const locked = v.nullish(v.boolean(), false);
const userData = v.nullish(v.record(v.string(), v.unknown()), {});
const exitSchema = v.object({
  name: v.string(),
  exitId: id,
  door: v.optional(v.picklist([...DOOR_STATES, 'none']), 'none'),
  weight,
  locked,
});
const roomSchema = v.object({
  id,
  name: v.optional(v.string(), ''),
  coordinates: v.optional(v.tuple([whole, whole, whole]), [0, 0, 0]),
  exits: v.optional(v.array(exitSchema), []),
  stubExits: v.optional(v.array(v.union([v.string(), v.object({ name: v.string() })])), []),
  environment: v.nullish(whole, UNSET),
  weight,
  locked,
  userData,
});
const mapSchema = v.object({
  playersRoomId: v.optional(v.record(v.string(), id), {}),
  areas: v.array(
    v.object({ id: v.nullish(whole), name: v.nullish(v.string(), ''), rooms: v.optional(v.array(v.unknown()), []) }),
  ),
  envToColorMapping: v.nullish(v.record(v.string(), whole), {}),
  customEnvColors: v.nullish(v.array(v.object({ id: whole, color24RGB: colour, color32RGBA: colour })), []),
  userData,
});

type MudletMap = v.InferOutput<typeof mapSchema>;
type MudletRoom = ReturnType<typeof readRooms>[number];
type MudletExit = v.InferOutput<typeof exitSchema>;

/** An exit's extras are filed under all that Mudlet says of it, so they lapse when it is edited there. */
export const exitKey = (
  exit: { name: string; exitId: string | number } & Partial<Omit<MudletExit, 'exitId'>>,
): string => [exit.name, exit.exitId, exit.door ?? 'none', exit.weight ?? 0, exit.locked ?? false].join(' ');

export const mudletReader: Reader = {
  format: 'Mudlet',
  detect: (file) => file.json()?.areas !== undefined && file.json()?.formatVersion !== undefined,
  read(file) {
    const version = file.check(v.number(), file.json()?.formatVersion, ['formatVersion']);
    if (version >= 2)
      file.fail(`Version 1 can be read, but this is version ${version}.`, ['formatVersion'], 'newer-version');
    const map = file.check(mapSchema, file.json());
    const extras = readExtras('level', file, map.userData[EXTRAS], ['userData']);
    const read = readRooms(file, map);
    const ids = restoreIds(read);
    const doors = new Map(extras.doors?.map((door) => [door.id, door]));
    const exitsFrom = exitReader(read, ids, doors);
    const dangling = read.flatMap(({ id, exits }) =>
      exits.filter(({ exitId }) => !ids.has(exitId)).map((exit) => ({ from: id, ...exit })),
    );

    const rooms = read.map((room) => {
      const exits = exitsFrom(room);
      const [x, north, floor] = room.coordinates;
      const { [EXTRAS]: _, ...data } = room.userData;
      const stubs = [...room.stubExits, ...room.exits.filter(({ exitId }) => !ids.has(exitId))]
        .map((stub) => normalDirection(typeof stub === 'string' ? stub : stub.name))
        .filter((stub) => stub && !exits.some(({ direction }) => direction === stub));
      const own: Room = {
        id: ids.get(room.id) as string,
        name: oneLine(room.name),
        exits: groupExits(exits),
        stubs,
        area: room.area,
        kind: room.environment === UNSET ? undefined : String(room.environment),
        data: Object.keys(data).length > 0 ? (data as Room['data']) : undefined,
        x: x + room.shift,
        y: -north,
        floor,
      };
      return withExtras(own, room.extras);
    });

    const notes: string[] = [];
    if (dangling.length > 0) {
      const [{ from, name, exitId }] = dangling;
      const count = counted(dangling.length, 'exit leads', 'exits lead');
      notes.push(`${count} to no room, such as ${quote(name)} from ${from} to ${exitId}. Each is kept as a stub.`);
    }
    const start = Object.values(map.playersRoomId).find((id) => ids.has(id));
    if (!start) notes.push(`No player's room is marked, so play begins in ${quote(rooms[0].name || rooms[0].id)}.`);
    const kept = new Set(ids.values());
    return checkRoomLevel({
      title: extras.title,
      start: start && ids.get(start),
      rooms,
      doors: [...doors.values()],
      entities: extras.entities?.filter(({ room }) => kept.has(room)),
      colours: coloursOf(map, read, rooms),
      notes,
    });
  },
};

function readRooms(file: MapFile, { areas }: MudletMap) {
  checkLimit(
    areas.reduce((sum, area) => sum + area.rooms.length, 0),
    MAX_ROOMS,
    'rooms',
  );
  const [ids, names] = [new Set<string>(), new Set<string>()];
  let west: number | undefined;
  const all = areas.flatMap((area, areaIndex) => {
    const rooms = area.rooms.map((given, index) => {
      const place = ['areas', areaIndex, 'rooms', index];
      const room = file.check(roomSchema, given, place);
      if (ids.has(room.id)) file.fail(`The room id ${room.id} is used twice.`, place, 'duplicate-id');
      ids.add(room.id);
      return { ...room, extras: readExtras('room', file, room.userData[EXTRAS], place) };
    });
    if (rooms.length === 0) return [];
    // Two areas of one name would be laid out as one.
    let name = oneLine(area.name) || `Area ${area.id ?? areaIndex + 1}`;
    if (names.has(name)) name = `${name} (${area.id ?? areaIndex + 1})`;
    names.add(name);
    // Each area has coordinates of its own. They are set side by side, for programs that draw all rooms at once.
    const xs = rooms.map(({ coordinates }) => coordinates[0]).sort((a, b) => a - b);
    const shift = west === undefined ? 0 : west - xs[0];
    west = xs[xs.length - 1] + shift + 1 + AREA_GAP;
    return rooms.map((room) => ({ ...room, shift, area: area.id === UNSET ? undefined : name }));
  });
  return all.length > 0 ? all : file.fail('There are no rooms.', [], 'bad-level');
}

/** Returns a function that gives a room's exits, and adds their doors to `doors`. */
function exitReader(rooms: readonly MudletRoom[], ids: Map<string, string>, doors: Map<string, RoomDoor>) {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const withDoor = new Set(
    rooms.flatMap(({ id, exits }) =>
      exits.filter(({ door }) => door !== 'none').map(({ exitId }) => `${id} ${exitId}`),
    ),
  );
  return (room: MudletRoom): FlatExit[] =>
    room.exits.flatMap((exit): FlatExit[] => {
      const target = byId.get(exit.exitId);
      if (!target) return [];
      const to = ids.get(target.id) as string;
      const extras = room.extras.exits?.[exitKey(exit)];
      if (extras) return [{ ...extras, to }];

      const direction = normalDirection(exit.name);
      // Each side of a link has its own door, or none.
      let door: FlatExit['door'] = withDoor.has(`${target.id} ${room.id}`) ? false : undefined;
      if (exit.door !== 'none') {
        door = `${ids.get(room.id)}:${direction}`;
        doors.set(door, { id: door, state: exit.door });
      }
      // A room's weight and lock are those of every exit into it.
      const cost = exit.weight > 0 ? exit.weight : target.weight > 1 ? target.weight : undefined;
      const command = isStandard(direction) || exit.name === direction ? undefined : exit.name;
      return [{ direction, to, door, cost, avoid: exit.locked || target.locked, command }];
    });
}

function coloursOf(map: MudletMap, read: readonly MudletRoom[], rooms: readonly Room[]): Record<string, string> {
  const custom = new Map(map.customEnvColors.map((each) => [each.id, each.color24RGB ?? each.color32RGBA]));
  const environments = new Map(rooms.map(({ kind }, index) => [kind, read[index].environment]));
  const colours = [...environments].map(([kind, environment]) => {
    const id = map.envToColorMapping[environment] ?? environment;
    const channels = custom.get(id);
    return [kind, channels ? toHex(channels) : environmentColour(id)];
  });
  return Object.fromEntries(colours.filter(([kind, colour]) => kind && colour));
}
