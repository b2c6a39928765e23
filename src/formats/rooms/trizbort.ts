import * as v from 'valibot';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { normalDirection } from '../../rooms/directions.js';
import type { MapFile } from '../map-file.js';
import type { Reader } from '../reader.js';
import { childElements, type XmlElement } from '../xml.js';
import { regionColour } from './colours.js';
import { type Dock, type DrawnLine, type DrawnRoom, diagramToLevel, oneLine } from './diagram.js';
import { EXTRAS, type ExitExtras, readExtras } from './extras.js';

export const PORTS = 'n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw'.split(' ');
export const NO_REGION = 'NoRegion';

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
    const root = file.xml() as XmlElement;
    const [map] = childElements(root, 'map');
    const rooms = childElements(map, 'room');
    checkLimit(rooms.length, MAX_ROOMS, 'rooms');
    return diagramToLevel(file, {
      title: childElements(childElements(root, 'info')[0], 'title')[0]?.text.trim(),
      start: rooms.find(({ attributes }) => isYes(attributes.isStartRoom))?.attributes.id,
      rooms: rooms.map((room) => readRoom(file, room)),
      lines: childElements(map, 'line').map((line) => readLine(file, line)),
      colours: readColours(root),
      extras: readExtras('level', file, root.attributes[EXTRAS], root),
    });
  },
};

const regionOf = (name = '') => (name === NO_REGION ? undefined : oneLine(name) || undefined);

function readColours(root: XmlElement): Record<string, string> {
  const regions = childElements(childElements(childElements(root, 'settings')[0], 'regions')[0]);
  const colours = regions.map(({ attributes, name, text }) => [regionOf(attributes.Name || name), regionColour(text)]);
  return Object.fromEntries(colours.filter(([region, colour]) => region && colour));
}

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
  const region = regionOf(place.attributes.region);
  const extras = readExtras('room', file, place.attributes[EXTRAS], place);
  return { id, name, description, x: x + w / 2, y: y + h / 2, width: w, height: h, objects, region, extras, place };
}

function readLine(file: MapFile, place: XmlElement): DrawnLine {
  const { startText, endText, flow, door, locked, open, name = '', style } = place.attributes;
  const { start, end } = readExtras('line', file, place.attributes[EXTRAS], place);
  const points = childElements(place)
    .filter(({ name }) => name === 'dock' || name === 'point')
    .map((point) => ({ point, ...file.check(endSchema, point.attributes, point) }))
    .sort((a, b) => a.index - b.index);
  const dockOf = (point: XmlElement | undefined, centre: string, text = '', extras?: ExitExtras): Dock | undefined => {
    if (point?.name !== 'dock') return undefined;
    const { id, port } = file.check(dockSchema, point.attributes, point);
    const written = /^(up|down|in|out)$/.exec(normalDirection(text))?.[0];
    // A line from the middle of a room has no side to leave by.
    return { room: id, port: PORTS.indexOf(port), direction: written ?? (port === 'ctr' ? centre : undefined), extras };
  };
  return {
    ends: [dockOf(points[0]?.point, 'in', startText, start), dockOf(points.at(-1)?.point, 'out', endText, end)],
    oneWay: flow?.toLowerCase() === 'oneway',
    door: isYes(door) ? (isYes(locked) ? 'locked' : isYes(open) ? 'open' : 'closed') : undefined,
    doorName: isYes(door) ? oneLine(name) : undefined,
    conditional: style?.toLowerCase() === 'dashed',
    place,
  };
}
