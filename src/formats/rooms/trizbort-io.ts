import * as v from 'valibot';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import type { Reader } from '../reader.js';
import { type DrawnLine, type DrawnObject, type DrawnRoom, diagramToLevel } from './diagram.js';

const END_TYPES = [undefined, 'in', 'out', 'up', 'down'];
/** The kinds of object that are people or creatures. */
const PEOPLE: readonly unknown[] = [1, 2, 3, 4];
/** The line styles before this one are none and solid. Those after it are dashed or dotted in other ways. */
const DASHED = 2;

/** Keys come both plain and with a leading underscore. */
const plainKeys = v.pipe(
  v.looseObject({}),
  v.transform((fields) =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.replace(/^_/, ''), value])),
  ),
);
const text = v.nullish(v.string(), '');
const finite = v.pipe(v.number(), v.finite());
const upTo = (most: number) => v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most)), 0);
const id = upTo(Number.MAX_SAFE_INTEGER);

const objectsSchema: v.GenericSchema<unknown, DrawnObject[]> = v.nullish(
  v.array(
    v.pipe(
      plainKeys,
      v.object({ name: text, kind: v.optional(v.unknown()), content: v.optional(v.lazy(() => objectsSchema)) }),
      v.transform((object) => ({ ...object, kind: PEOPLE.includes(object.kind) ? 'character' : 'item' })),
    ),
  ),
  [],
);
const mapSchema = v.object({ title: text, startRoom: id, elements: v.array(plainKeys) });
const roomSchema = v.object({
  id: finite,
  name: text,
  description: text,
  x: v.nullish(finite, 0),
  y: v.nullish(finite, 0),
  w: v.nullish(finite),
  h: v.nullish(finite),
  width: v.nullish(finite, 96),
  height: v.nullish(finite, 64),
  objects: v.optional(objectsSchema, []),
});
const connectorSchema = v.object({
  dockStart: id,
  dockEnd: id,
  startDir: upTo(15),
  endDir: upTo(15),
  startType: upTo(4),
  endType: upTo(4),
  oneWay: v.nullish(v.boolean(), false),
  lineStyle: v.fallback(v.number(), 0),
});

export const trizbortIoReader: Reader = {
  format: 'trizbort.io',
  detect(file) {
    const { elements, settings, startRoom } = file.json() ?? {};
    if (!Array.isArray(elements)) return false;
    return (
      settings !== undefined ||
      startRoom !== undefined ||
      elements.some((each) => (each?._type ?? each?.type) === 'Room')
    );
  },
  read(file) {
    const { title, startRoom, elements } = file.check(mapSchema, file.json());
    checkLimit(elements.filter(({ type }) => type === 'Room').length, MAX_ROOMS, 'rooms');
    const rooms: DrawnRoom[] = [];
    const lines: DrawnLine[] = [];
    elements.forEach((element, index) => {
      const place = ['elements', index];
      if (element.type === 'Room') {
        const { id, name, description, x, y, w, h, objects, ...rest } = file.check(roomSchema, element, place);
        const [width, height] = [w ?? rest.width, h ?? rest.height];
        rooms.push({
          id: String(id),
          name,
          description,
          x: x + width / 2,
          y: y + height / 2,
          width,
          height,
          objects,
          place,
        });
      } else if (element.type === 'Connector') {
        const line = file.check(connectorSchema, element, place);
        const dock = (room: number, port: number, type: number) =>
          room ? { room: String(room), port, direction: END_TYPES[type] } : undefined;
        const ends = [
          dock(line.dockStart, line.startDir, line.startType),
          dock(line.dockEnd, line.endDir, line.endType),
        ] as const;
        lines.push({ ends, oneWay: line.oneWay, conditional: line.lineStyle >= DASHED, place });
      } else file.check(v.picklist(['Room', 'Connector', 'Note', 'Block']), element.type, [...place, 'type']);
    });
    return diagramToLevel(file, { title, start: startRoom ? String(startRoom) : undefined, rooms, lines });
  },
};
