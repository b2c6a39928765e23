import { quote } from '../core/errors.js';
import { manor } from '../demos/manor.js';
import { roomsToSvg, roomsToText } from '../draw/rooms/index.js';
import { LAYOUTS, type RoomLayout } from '../rooms/atlas.js';
import { exitsOf, type RoomLevel } from '../rooms/level.js';
import { layoutRooms, RoomWorld } from '../rooms/world.js';
import { startAdventure } from './adventure.js';
import type { Flag, Flags, Space } from './space.js';
import { numberFlag, UsageError } from './usage.js';

const LAYOUT: Flag = ['--layout <layout>', `how to place rooms: ${LAYOUTS.join(', ')}`];

function layoutOf({ layout }: Flags, fallback: RoomLayout): RoomLayout {
  if (layout === undefined || LAYOUTS.includes(layout as RoomLayout)) return (layout as RoomLayout) ?? fallback;
  throw new UsageError(`--layout must be one of ${LAYOUTS.join(', ')}, but got ${quote(layout)}.`);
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
  flags: { render: [LAYOUT, ['--floor <n>', 'the one floor of rooms to draw']], play: [LAYOUT] },

  inspect(level) {
    const { rooms, links, misfits } = layoutRooms(level);
    const exits = level.rooms.flatMap(exitsOf);
    return {
      title: level.title,
      start: level.start,
      rooms: rooms.length,
      exits: exits.length,
      oneWay: links.filter(({ oneWay }) => oneWay).length,
      hidden: exits.filter(({ hidden }) => hidden).length,
      doors: links.filter(({ door }) => door).length,
      floors: new Set(rooms.map(({ floor }) => floor)).size,
      entities: level.entities.length,
      unreachable: unreachable(level),
      misfits: misfits.map((misfit) => ({ ...misfit })),
    };
  },

  formats: ['text', 'svg'],

  render(level, { format, theme, all, flags, terminal: { colour, ascii, columns } }) {
    // A whole map has nothing to hide, so it is drawn as its author placed it, if they did.
    const world = new RoomWorld(level, {
      layout: layoutOf(flags, all && level.rooms.some(({ x }) => x) ? 'author' : 'explored'),
    });
    world.enter('reader');
    const view = all ? world.overview() : world.view('reader');
    const floor = numberFlag(flags.floor, '--floor', { whole: true });
    return format === 'svg'
      ? roomsToSvg(view, { theme, floor })
      : roomsToText(view, { colour, ascii, floor, width: columns });
  },

  play: {
    newWorld: (level, flags) => new RoomWorld(level, { layout: layoutOf(flags, 'explored') }),
    start: startAdventure,
  },
};
