// The markup of corridors, and of rooms with their names.
import { COMPASS } from '../../rooms/directions.js';
import type { MapLink, MapRoom } from '../../rooms/map/map.js';
import { tag } from '../svg.js';
import { safeText } from '../terminal.js';
import { isUnexplored } from './ends.js';
import { shortenNames } from './names.js';
import { DASHES, emsOf, type Look, label, pair, placed, ROOM, strokeOf, toPixels, towards } from './svg-shapes.js';

const CORNER = 10;

/** The lines of each of these rooms' names. */
export const namesOf = (rooms: readonly MapRoom[]): Map<string, string[]> =>
  shortenNames(
    rooms.map(({ name }) => name),
    { width: 15, lines: 3, ellipsis: '…' },
    safeText,
  );

/** Corridors, to go under the rooms. The straight ones come last, so that nothing cuts into them. */
export const drawLines = (links: readonly MapLink[], look: Look): string[] =>
  links.toSorted((a, b) => b.route.length - a.route.length).map((link) => drawLine(link, look));

function drawLine(link: MapLink, look: Look): string {
  const points = link.route.map(toPixels);
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]].map((next) => towards(corner, next, 14));
    return `L${pair(before)}Q${pair(corner)} ${pair(after)}`;
  });
  const d = `M${pair(points[0])}${corners.join('')}L${pair(points[points.length - 1])}`;
  // A rim of ground makes a crossing read as a bridge, and not as a junction.
  const rim =
    corners.length && COMPASS.has(link.direction)
      ? tag('path', { d, fill: 'none', stroke: look.theme.ground, 'stroke-width': 9 })
      : '';
  return rim + tag('path', { d, ...strokeOf(link, look) });
}

/** `lines` are those of its name. */
export function drawRoom(room: MapRoom, lines: readonly string[], look: Look): string {
  const { ground, panel, player, visited, unexplored, muted, text } = look.theme;
  const [fill, stroke, colour] = {
    current: [player, player, ground],
    visited: [panel, visited, text],
    known: [ground, room.revealed ? muted : unexplored, muted],
  }[room.state];
  const { x, y } = toPixels(room);
  const frame = { x: x - ROOM.width / 2, y: y - ROOM.height / 2, ...ROOM, rx: CORNER };
  const isDashed = room.state === 'known';
  const outline = {
    stroke,
    'stroke-width': isUnexplored(room) ? 2 : 1.5,
    'stroke-dasharray': isDashed ? DASHES : undefined,
  };
  const kind = room.state === 'current' ? undefined : look.kinds.get(room.kind);
  // A kind's colour is a wash over the room's own, so that its name keeps its contrast whatever the colour.
  const box = kind
    ? tag('g', {}, tag('rect', { ...frame, fill })) +
      tag('rect', { ...frame, ...outline, ...kind, 'fill-opacity': isDashed ? 0.1 : 0.3 })
    : tag('rect', { ...frame, fill, ...outline });

  const bold = room.state === 'current' || isUnexplored(room);
  const widest = Math.max(...lines.map((line) => emsOf(line, { bold })));
  const size = isUnexplored(room) ? 20 : Math.min(lines.length > 2 ? 11.5 : 13.5, (ROOM.width - 8) / widest);
  const name = lines.map((line, index) => {
    const at = { x, y: y + (index - (lines.length - 1) / 2) * size * 1.15 };
    return label(at, line, size, colour, { 'font-weight': bold ? 600 : undefined });
  });
  return [box, ...name, drawEntities(room, look)].join('');
}

/** On the top edge: a diamond for each item, and a head and shoulders for each character. */
function drawEntities(room: MapRoom, { theme: { accent, enemy, ground } }: Look): string {
  const { x, y } = toPixels(room);
  const shown = room.entities.toSorted((a, b) => +(b.kind === 'character') - +(a.kind === 'character')).slice(0, 3);
  const marks = shown.map(({ kind }, index) => {
    const [d, fill] =
      kind === 'character' ? ['M0 -9a4 4 0 1 0 .01 0zM-7 7a7 7 0 0 1 14 0z', enemy] : ['M0 -7L6 0L0 7L-6 0Z', accent];
    const transform = placed({ x: x - ROOM.width / 2 + 14 + index * 13, y: y - ROOM.height / 2 });
    return tag('path', { d, transform, fill, stroke: ground, 'stroke-width': 3, 'paint-order': 'stroke' });
  });
  return marks.join('');
}
