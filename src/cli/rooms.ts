import { quote } from '../core/errors.js';
import { findAreas } from '../demos/area-names.js';
import { manor } from '../demos/manor.js';
import { roomsToSvg, roomsToText } from '../draw/rooms/index.js';
import { LAYOUTS, type RoomLayout } from '../rooms/atlas.js';
import { exitsOf, type RoomLevel } from '../rooms/level.js';
import { layoutRooms, RoomWorld } from '../rooms/world.js';
import { startAdventure } from './adventure.js';
import { tell } from './output.js';
import type { Flag, Flags, Space } from './space.js';
import { numberFlag, UsageError } from './usage.js';

const LAYOUT: Flag = ['--layout <layout>', `how to place rooms: ${LAYOUTS.join(', ')}`];

function layoutOf({ layout }: Flags, fallback: RoomLayout): RoomLayout {
  if (layout === undefined || LAYOUTS.includes(layout as RoomLayout)) return (layout as RoomLayout) ?? fallback;
  throw new UsageError(`--layout must be one of ${LAYOUTS.join(', ')}, but got ${quote(layout)}.`);
}

/** How many rooms each area has, by its name. The nameless area is ''. */
function areasOf({ rooms }: RoomLevel): Map<string, number> {
  const counts = new Map<string, number>();
  for (const area of rooms.map((room) => room.area ?? '').sort()) counts.set(area, (counts.get(area) ?? 0) + 1);
  return counts;
}

function areaOf(level: RoomLevel, { area }: Flags): string | undefined {
  if (typeof area !== 'string') return undefined;
  const names = [...areasOf(level).keys()];
  const found = findAreas(names, area);
  if (found.length === 1) return found[0];
  if (!names.some(Boolean)) throw new UsageError('--area does not apply, since this map has no areas.');
  const choices = (found.length ? found : names).map((name) => quote(name)).join(', ');
  throw new UsageError(
    `--area ${quote(area)} names ${found.length ? 'several areas' : 'no area'}. Choose from ${choices}.`,
  );
}

/** The level, with its start moved to the area's first room unless it is in that area already. */
function startingIn(level: RoomLevel, area: string | undefined): RoomLevel {
  const inside = level.rooms.filter((room) => (room.area ?? '') === area);
  return inside.length === 0 || inside.some(({ id }) => id === level.start) ? level : { ...level, start: inside[0].id };
}

/** The rooms that no chain of exits reaches from the start. */
function unreachable({ rooms, start }: RoomLevel): string[] {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const reached = new Set([byId.get(start as string)]);
  for (const room of reached) for (const { to } of room ? exitsOf(room) : []) reached.add(byId.get(to));
  return rooms.filter((room) => !reached.has(room)).map(({ id }) => id);
}

export const rooms: Space<RoomLevel, RoomWorld> = {
  builtIn: { manor },
  flags: {
    render: [
      LAYOUT,
      ['--area <name>', 'the area to draw'],
      ['--floor <n>', 'the one floor of rooms to draw'],
      ['--compact', 'draw rooms as small squares (default: for a very large SVG)'],
      ['--no-compact', 'draw rooms with their names'],
    ],
    play: [LAYOUT, ['--area <name>', 'the area to start in']],
    inspect: [['--area <name>', 'the one area to count']],
  },

  inspect(level, flags) {
    const [area, areas] = [areaOf(level, flags), areasOf(level)];
    const map = layoutRooms(level);
    const rooms = map.rooms.filter((room) => area === undefined || (room.area ?? '') === area);
    const ids = new Set(rooms.map(({ id }) => id));
    const links = map.links.filter(({ from, to, back }) => ids.has(from) || (back !== undefined && ids.has(to)));
    const exits = level.rooms.filter(({ id }) => ids.has(id)).flatMap(exitsOf);
    return {
      title: level.title,
      start: level.start,
      area,
      rooms: rooms.length,
      exits: exits.length,
      oneWay: links.filter(({ oneWay }) => oneWay).length,
      hidden: exits.filter(({ hidden }) => hidden).length,
      doors: links.filter(({ door }) => door).length,
      floors: new Set(rooms.map(({ floor }) => floor)).size,
      entities: level.entities.filter(({ room }) => ids.has(room)).length,
      areas: area === undefined && [...areas.keys()].some(Boolean) ? Object.fromEntries(areas) : undefined,
      unreachable: unreachable(level).filter((id) => ids.has(id)),
      misfits: map.misfits.filter(({ from }) => ids.has(from)).map((misfit) => ({ ...misfit })),
    };
  },

  formats: ['text', 'svg'],

  render(level, { format, theme, all, flags, terminal: { colour, ascii, columns } }) {
    const area = areaOf(level, flags);
    // A whole map has nothing to hide, so it is drawn as its author placed it, if they did.
    const world = new RoomWorld(all ? level : startingIn(level, area), {
      layout: layoutOf(flags, all && level.rooms.some(({ x }) => x) ? 'author' : 'explored'),
    });
    world.enter('reader');
    const view = all ? world.overview() : world.view('reader');
    const floor = numberFlag(flags.floor, '--floor', { whole: true });
    const shown = { area, floor, compact: flags.compact as boolean | undefined };
    const { length } = view.areas();
    if (area === undefined && length > 1) {
      tell(`Note: This is the largest of ${length} areas. --area draws another, and fogline inspect lists them.`);
    }
    return format === 'svg'
      ? roomsToSvg(view, { ...shown, theme })
      : roomsToText(view, { ...shown, colour, ascii, width: columns });
  },

  play: {
    newWorld: (level, flags) =>
      new RoomWorld(startingIn(level, areaOf(level, flags)), { layout: layoutOf(flags, 'explored') }),
    start: startAdventure,
  },
};
