import { type Document, isMap, isNode, isScalar, isSeq, Lexer, Parser, parseDocument, visit } from 'yaml';
import { duplicateId } from '../../core/check.js';
import { FoglineError, quote } from '../../core/errors.js';
import { checkLimit, MAX_NESTING, MAX_ROOMS } from '../../core/limits.js';
import { checkRoom, checkRoomLevel, checkTargets, type Room, type RoomLevel } from '../../rooms/level.js';
import { tooDeep } from '../json.js';
import type { MapFile } from '../map-file.js';
import { type Place, placeAt } from '../place.js';
import type { Reader } from '../reader.js';

type Path = readonly (string | number)[];
type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && !!value && !Array.isArray(value);

export const jsonReader: Reader = {
  format: 'rooms JSON',
  detect: (file) => file.json()?.rooms !== undefined,
  read(file) {
    const data = file.json() as Fields;
    refuseRepeatedKeys(file);
    if (isFields(data.rooms) && data.start === undefined && Object.keys(data.rooms).some((id) => /^\d+$/.test(id))) {
      file.fail('Rooms that are listed by number have no first one. Name it with "start".', ['rooms'], 'bad-level');
    }
    return readLevel(file, data, (path) => path);
  },
};

export const yamlReader: Reader = {
  format: 'rooms YAML',
  detect: (file) => !file.json() && !file.xml() && /^[ \t]*["']?rooms["']?[ \t]*:/m.test(file.text),
  read(file) {
    const document = parseYaml(file);
    let data: unknown;
    try {
      data = document.toJS();
    } catch (error) {
      file.fail(`This is not valid YAML: ${(error as Error).message.slice(0, 200)}.`);
    }
    // An object lists keys that are numbers in their own order, and not in the file's.
    const rooms = document.get('rooms');
    if (isFields(data) && isMap(rooms) && rooms.items[0]) data.start ??= String(rooms.items[0].key);
    return readLevel(file, data as Fields, (path) => {
      const node = document.getIn(path, true);
      return isNode(node) && node.range ? placeAt(file.text, node.range[0]) : path;
    });
  },
};

/** `JSON.parse` keeps the last of two equal keys, which would lose a room or an exit without a word. */
function refuseRepeatedKeys(file: MapFile): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of file.text.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon && open.at(-1)?.has(key))
      file.fail(repeated(JSON.parse(key)), placeAt(file.text, index), 'duplicate-id');
    else if (colon) open.at(-1)?.add(key);
  }
}

const repeated = (key: unknown) => `${quote(key)} is given twice. Several exits in one direction go in a list.`;

function parseYaml(file: MapFile): Document {
  // Building the document recurses once per level, so the depth is checked first, by the parser that does not.
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(file.text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING + 2) throw tooDeep(file.name, file.text, parser.offset);
  }
  // Every value is read as text, so that a room called 007, No or null keeps its name.
  const document = parseDocument(file.text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) file.fail(`This is not valid YAML: ${error.message.slice(0, 200)}.`, placeAt(file.text, error.pos[0]));
  visit(document, {
    // The library's own check for repeated keys is quadratic.
    Map(_, { items }) {
      const keys = new Set<string>();
      for (const { key } of items) {
        const name = String(key);
        if (keys.has(name))
          file.fail(repeated(name), placeAt(file.text, (isNode(key) && key.range?.[0]) || 0), 'duplicate-id');
        keys.add(name);
      }
    },
    Pair(_, { key, value }, path) {
      if (!isScalar(key) || !isScalar(value) || value.type !== 'PLAIN') return;
      const [name, text] = [String(key.value), String(value.value)];
      const parent = path.at(-1);
      const inExit = isMap(parent) && parent.has('to');
      if (text === '') value.value = null;
      else if (inExit && name === 'cost' && /^\d*\.?\d+$/.test(text)) value.value = Number(text);
      else if (/^(x|y|floor)$/.test(name) && /^[-+]?\d+$/.test(text)) value.value = Number(text);
      else if (/^(door|hidden)$/.test(name) || (inExit && /^(avoid|conditional)$/.test(name))) {
        if (/^(true|yes|false|no)$/i.test(text)) value.value = /^[ty]/i.test(text);
      }
    },
  });
  typeData(file, document);
  return document;
}

/** The data of a room or an entity is the game's own, and is typed as YAML usually is. */
function typeData(file: MapFile, document: Document): void {
  const itemsOf = (from: Document) =>
    ['rooms', 'entities'].flatMap((key) => {
      const list = from.get(key);
      return isMap(list) ? list.items.map(({ value }) => value) : isSeq(list) ? list.items : [];
    });
  let typed: unknown[] | undefined;
  itemsOf(document).forEach((item, index) => {
    if (!isMap(item) || !item.has('data')) return;
    typed ??= itemsOf(parseDocument(file.text, { uniqueKeys: false, logLevel: 'error' }));
    const same = typed[index];
    if (isMap(same)) item.set('data', same.get('data', true));
  });
}

/** Files may give ids as numbers, leave a value empty, and list rooms by id. */
function readLevel(file: MapFile, data: Fields, placeOf: (path: Path) => Place): RoomLevel {
  const { $schema: _, ...given } = isFields(data) ? data : file.fail('Expected a list of rooms under "rooms".');
  const keyed = isFields(given.rooms);
  if (!keyed && !Array.isArray(given.rooms)) file.fail('Expected a list of rooms.', placeOf(['rooms']));
  const entries = Object.entries(given.rooms as Fields);
  checkLimit(entries.length, MAX_ROOMS, 'rooms');
  if (entries.length === 0) file.fail('There are no rooms.', placeOf(['rooms']), 'bad-level');

  const rooms = entries.map(([key, value]) => {
    const room = keyed && (isFields(value) || value === null) ? { id: key, ...value } : value;
    if (!isFields(room)) return room;
    const exits = isFields(room.exits) ? mapValues(room.exits, tidyExit) : room.exits;
    return tidy({ ...room, exits }, 'id', 'name', 'area', 'kind');
  }) as Room[];
  const entities = Array.isArray(given.entities)
    ? given.entities.map((each) => tidy(each, 'id', 'room'))
    : given.entities;
  try {
    return checkRoomLevel(tidy({ ...given, rooms, entities }, 'start', 'title') as RoomLevel);
  } catch (error) {
    // Checking again room by room finds the place, at no cost to a file that is sound.
    const ids = new Set(rooms.map((room) => room?.id));
    const [seen, doors] = [new Set<string>(), new Map()];
    rooms.forEach((room, index) => {
      try {
        checkTargets(checkRoom(room, doors), (id) => ids.has(id));
        if (seen.has(room.id)) duplicateId('room', room.id);
        seen.add(room.id);
      } catch (fault) {
        if (!(fault instanceof FoglineError)) throw fault;
        file.fail(fault.message, placeOf(['rooms', keyed ? entries[index][0] : index]), fault.code);
      }
    });
    throw error;
  }
}

const mapValues = (fields: Fields, change: (value: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

const asText = (value: unknown) => (typeof value === 'number' ? String(value) : value);

function tidy(value: unknown, ...texts: string[]): unknown {
  if (!isFields(value)) return value;
  return mapValues(value, (item, key) => (texts.includes(key) ? asText(item) : item) ?? undefined);
}

function tidyExit(exits: unknown): unknown {
  return exits === null ? undefined : [exits].flat().map((exit) => tidy(asText(exit), 'to', 'door'));
}
