import * as v from 'valibot';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { normalDirection } from '../../rooms/directions.js';
import type { MapFile } from '../map-file.js';
import type { Reader } from '../reader.js';
import { childElements, type XmlElement } from '../xml.js';
import { type Dock, type DrawnLine, type DrawnRoom, diagramToLevel } from './diagram.js';

const PORTS = 'n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw'.split(' ');

const number = (fallback: string) =>
  v.optional(v.pipe(v.string(), v.transform(Number), v.number(), v.finite()), fallback);
const id = v.pipe(v.string(), v.nonEmpty('An id cannot be empty.'));
const roomSchema = v.object({ id, x: number('0'), y: number('0'), w: number('96'), h: number('64') });
const endSchema = v.object({ index: number('0') });
const dockSchema = v.object({ id, port: v.pipe(v.string(), v.toLowerCase(), v.picklist([...PORTS, 'ctr'])) });

const isYes = (value?: string) => /^(yes|true)$/i.test(value ?? '');

export const trizbortReader: Reader = {
  format: 'Trizbort',
  detect: (file) => file.xml()?.name === 'trizbort',
  read(file) {
    const [map] = childElements(file.xml(), 'map');
    const rooms = childElements(map, 'room');
    checkLimit(rooms.length, MAX_ROOMS, 'rooms');
    return diagramToLevel(file, {
      title: childElements(childElements(file.xml(), 'info')[0], 'title')[0]?.text.trim(),
      start: rooms.find(({ attributes }) => isYes(attributes.isStartRoom))?.attributes.id,
      rooms: rooms.map((room) => readRoom(file, room)),
      lines: childElements(map, 'line').map((line) => readLine(file, line)),
    });
  },
};

function readRoom(file: MapFile, place: XmlElement): DrawnRoom {
  const { id, x, y, w, h } = file.check(roomSchema, place.attributes, place);
  const { name = '', description } = place.attributes;
  // One object to a line, and lines end in a bar. What stands in square brackets is for code generators.
  const listed = childElements(place, 'objects')[0]?.text.split(/(?<!\\)\||\n/) ?? [];
  const objects = listed.map((text) => ({
    name: text
      .replaceAll('\\|', '|')
      .replace(/\[[^[\]]*\]/g, '')
      .trim()
      .replace(/,$/, ''),
    kind: 'item',
  }));
  return { id, name, description, x: x + w / 2, y: y + h / 2, width: w, height: h, objects, place };
}

function readLine(file: MapFile, place: XmlElement): DrawnLine {
  const { startText, endText, flow, door, locked, open } = place.attributes;
  const points = childElements(place)
    .filter(({ name }) => name === 'dock' || name === 'point')
    .map((point) => ({ point, ...file.check(endSchema, point.attributes, point) }))
    .sort((a, b) => a.index - b.index);
  const dockOf = (point: XmlElement | undefined, text = '', centre = 'in'): Dock | undefined => {
    if (point?.name !== 'dock') return undefined;
    const { id, port } = file.check(dockSchema, point.attributes, point);
    const written = /^(up|down|in|out)$/.exec(normalDirection(text))?.[0];
    // A line from the middle of a room has no side to leave by.
    return { room: id, port: PORTS.indexOf(port), direction: written ?? (port === 'ctr' ? centre : undefined) };
  };
  return {
    ends: [dockOf(points[0]?.point, startText), dockOf(points.at(-1)?.point, endText, 'out')],
    oneWay: flow?.toLowerCase() === 'oneway',
    door: isYes(door) ? (isYes(locked) ? 'locked' : isYes(open) ? 'open' : 'closed') : undefined,
    place,
  };
}
