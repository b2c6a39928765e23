import { isStandard } from '../../../rooms/directions.js';
import type { Room, RoomLevel } from '../../../rooms/level.js';
import { toChannels } from '../colours.js';
import { oneLine } from '../diagram.js';
import { differences, EXTRAS, type ExitExtras, numbered, writeExtras } from '../extras.js';
import { exitKey, UNSET } from '../mudlet.js';
import { type SurveyedExit, survey } from './survey.js';

/** Mudlet has colours of its own for the environments up to 272. */
const FIRST_ENVIRONMENT = 1000;

/** Mudlet's user data is text by name. Any other data goes among the extras. */
function isUserData(data: Room['data']): data is Record<string, string> {
  if (typeof data !== 'object' || !data || Array.isArray(data)) return false;
  const entries = Object.entries(data);
  return entries.length > 0 && entries.every(([key, value]) => typeof value === 'string' && key !== EXTRAS);
}

function writeExits(surveyed: readonly SurveyedExit[], ids: Map<string, number>, hasDoorBack: (to: string) => boolean) {
  const extras: Record<string, ExitExtras> = {};
  const names = new Set<string>();
  const exits = surveyed.map(({ exit: { to, ...exit }, door }) => {
    const { direction, command, cost } = exit;
    const word = isStandard(direction) ? direction : (command ?? direction);
    // Mudlet has one exit for each name, so a second one to the north is the special exit "north 2".
    let name = word;
    for (let count = 2; names.has(name); count++) name = `${word} ${count}`;
    names.add(name);
    const weight = cost === undefined ? undefined : Math.min(Math.max(Math.round(cost), 1), 2 ** 31 - 1);
    const written = { name, exitId: ids.get(to) as number, door: door?.state, weight, locked: exit.avoid };
    const hasDoor = door || exit.door !== undefined || hasDoorBack(to);
    const saysAll = name === (command ?? direction) && weight === cost && !exit.hidden && !exit.conditional;
    if (hasDoor || !saysAll) extras[exitKey(written)] = exit;
    return written;
  });
  return { exits, extras: Object.keys(extras).length > 0 ? extras : undefined };
}

export function writeMudlet(level: RoomLevel): string {
  const surveyed = survey(level);
  const ids = numbered(level.rooms.map(({ id }) => id));
  const environments = numbered(
    level.rooms.flatMap(({ kind }) => kind ?? []),
    FIRST_ENVIRONMENT,
  );
  const doors = new Set(
    surveyed.flatMap(({ room, exits }) => exits.flatMap(({ exit, door }) => (door ? `${room.id}\n${exit.to}` : []))),
  );
  const isPlaced = level.rooms.every(({ x }) => x !== undefined);
  const areas = new Map<string | undefined, object[]>([[undefined, []]]);
  for (const { room, cell, exits: given } of surveyed) {
    const { exits, extras: exitExtras } = writeExits(given, ids, (to) => doors.has(`${to}\n${room.id}`));
    const [id, name, area] = [ids.get(room.id), oneLine(room.name), room.area && oneLine(room.area)];
    const environment = room.kind === undefined ? undefined : environments.get(room.kind);
    const data = isUserData(room.data) ? room.data : undefined;
    const stubs = room.stubs?.filter((stub) => isStandard(stub) && !room.exits[stub]);
    const readBack = { id: String(id), name, area, kind: environment?.toString(), data, stubs };
    const extras = writeExtras({ ...differences(room, readBack), exits: exitExtras });
    const { x = 0, y = 0, floor = 0 } = isPlaced ? room : cell;
    if (!areas.has(area)) areas.set(area, []);
    areas.get(area)?.push({
      id,
      name,
      coordinates: [x, -y, floor],
      environment: environment ?? UNSET,
      exits,
      stubExits: stubs?.map((stub) => ({ name: stub })),
      userData: data || extras ? { ...data, [EXTRAS]: extras } : undefined,
    });
  }

  const { title, entities, colours = {} } = level;
  const extras = writeExtras({
    title,
    doors: level.doors.length > 0 ? level.doors : undefined,
    entities: entities.length > 0 ? entities : undefined,
  });
  const map = {
    formatVersion: 1,
    areaCount: areas.size,
    roomCount: level.rooms.length,
    labelCount: 0,
    defaultAreaName: 'Default Area',
    anonymousAreaName: 'Unnamed Area',
    // Mudlet takes these from the file, and would draw no symbols and no player without them.
    mapSymbolFontFudgeFactor: 1,
    playerRoomStyle: 0,
    playerRoomOuterDiameterPercentage: 120,
    playerRoomInnerDiameterPercentage: 70,
    playerRoomColors: [{ color24RGB: [255, 0, 0] }, { color24RGB: [255, 255, 255] }],
    playersRoomId: { fogline: ids.get(level.start as string) },
    customEnvColors: [...environments]
      .filter(([kind]) => Object.hasOwn(colours, kind))
      .map(([kind, id]) => ({ id, color24RGB: toChannels(colours[kind]) })),
    userData: extras && { [EXTRAS]: extras },
    areas: [...areas].map(([name = 'Default Area', rooms], index) => ({
      id: index || UNSET,
      name,
      roomCount: rooms.length,
      rooms,
    })),
  };
  return JSON.stringify(map, null, 2);
}
