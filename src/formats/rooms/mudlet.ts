import * as v from 'valibot';
import { quote } from '../../core/errors.js';
import { DOOR_STATES } from '../../core/fog.js';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { normalDirection } from '../../rooms/directions.js';
import { checkRoomLevel, groupExits, type Room } from '../../rooms/level.js';
import type { Reader } from '../reader.js';
import { counted, oneLine } from './diagram.js';

/** The empty columns between two areas. */
const AREA_GAP = 3;

const whole = v.pipe(v.number(), v.safeInteger());
const id = v.pipe(whole, v.transform(String));
const exitSchema = v.object({ name: v.string(), exitId: id, door: v.optional(v.picklist([...DOOR_STATES, 'none'])) });
const roomSchema = v.object({
  id,
  name: v.optional(v.string(), ''),
  coordinates: v.optional(v.tuple([whole, whole, whole]), [0, 0, 0]),
  exits: v.optional(v.array(exitSchema), []),
  stubExits: v.optional(v.array(v.unknown()), []),
});
const mapSchema = v.object({
  playersRoomId: v.optional(v.record(v.string(), id), {}),
  areas: v.array(v.object({ rooms: v.optional(v.array(v.unknown()), []) })),
});

export const mudletReader: Reader = {
  format: 'Mudlet',
  detect: (file) => file.json()?.areas !== undefined && file.json()?.formatVersion !== undefined,
  read(file) {
    const version = file.check(v.number(), file.json()?.formatVersion, ['formatVersion']);
    if (version >= 2)
      file.fail(`Version 1 can be read, but this is version ${version}.`, ['formatVersion'], 'newer-version');
    const { playersRoomId, areas } = file.check(mapSchema, file.json());
    checkLimit(
      areas.reduce((sum, area) => sum + area.rooms.length, 0),
      MAX_ROOMS,
      'rooms',
    );

    const ids = new Set<string>();
    const read = areas.map((area, areaIndex) =>
      area.rooms.map((given, index) => {
        const place = ['areas', areaIndex, 'rooms', index];
        const room = file.check(roomSchema, given, place);
        if (ids.has(room.id)) file.fail(`The room id ${room.id} is used twice.`, place, 'duplicate-id');
        ids.add(room.id);
        return { ...room, place };
      }),
    );
    if (ids.size === 0) file.fail('There are no rooms.', [], 'bad-level');

    const withDoor = new Set(
      read.flat().flatMap(({ id, exits }) => exits.filter(({ door }) => door).map(({ exitId }) => `${id} ${exitId}`)),
    );
    const rooms: Room[] = [];
    const doors = new Map<string, (typeof DOOR_STATES)[number]>();
    let [west, stubs] = [0, 0];
    for (const area of read.filter(({ length }) => length)) {
      // Each area has coordinates of its own, so the areas are set side by side.
      const xs = area.map(({ coordinates }) => coordinates[0]).sort((a, b) => a - b);
      const shift = rooms.length ? west - xs[0] : 0;
      west = xs[xs.length - 1] + shift + 1 + AREA_GAP;
      for (const { id, name, coordinates, exits, stubExits, place } of area) {
        const flat = exits.map(({ name, exitId: to, door = 'none' }) => {
          if (!ids.has(to))
            file.fail(
              `The exit ${quote(name)} leads to ${to}, but there is no room with that id.`,
              place,
              'unknown-id',
            );
          const direction = normalDirection(name);
          // Each side of a link has its own door, or none.
          if (door === 'none')
            return { direction, to, door: withDoor.has(`${to} ${id}`) ? (false as const) : undefined };
          doors.set(`${id}:${direction}`, door);
          return { direction, to, door: `${id}:${direction}` };
        });
        const [x, north, floor] = coordinates;
        rooms.push({ id, name: oneLine(name), exits: groupExits(flat), x: x + shift, y: -north, floor });
        stubs += stubExits.length;
      }
    }

    const start = Object.values(playersRoomId).find((id) => ids.has(id));
    const notes = stubs
      ? [`Left out ${counted(stubs, 'stub exit, which leads', 'stub exits, which lead')} to no room.`]
      : [];
    if (!start) notes.push(`No player's room is marked, so play begins in ${quote(rooms[0].name || rooms[0].id)}.`);
    return checkRoomLevel({ start, rooms, doors: [...doors].map(([id, state]) => ({ id, state })), notes });
  },
};
