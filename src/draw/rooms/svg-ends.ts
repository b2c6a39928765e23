// The markup of what stands at a room's edge: doors, arrows, loops, stairs, stubs and signs to other areas.
import type { Point } from '../../core/point.js';
import { COMPASS, rise } from '../../rooms/directions.js';
import type { MapLink, MapRoom, SeenRoomDoor } from '../../rooms/map/map.js';
import { tag } from '../svg.js';
import { safeText } from '../terminal.js';
import { type End, isUnexplored } from './ends.js';
import { clip, head, widthOf } from './names.js';
import { beyond, CELL, emsOf, type Look, label, pair, placed, ROOM, strokeOf, toPixels } from './svg-shapes.js';

/** The marks around one room. Signs are apart from the rest, because in the element each is a button. */
export interface RoomEdges {
  readonly marks: string;
  readonly signs: readonly { readonly end: End; readonly markup: string }[];
}

const SIGN = { height: 19, fontSize: 11, padding: 16 };

const numbers = new WeakMap<readonly MapLink[], Map<MapLink, number>>();

/** Both ends of a staircase bear its number. */
function stairNumber(link: MapLink, links: readonly MapLink[]): number {
  if (!numbers.get(links)?.has(link)) {
    const stairs = links.filter(({ shape }) => shape === 'stairs');
    numbers.set(links, new Map(stairs.map((each, index) => [each, index + 1])));
  }
  return numbers.get(links)?.get(link) as number;
}

/** Whether it ends in a badge or a sign, and not in a line. */
const endsShort = ({ link, stub }: End) => Boolean(stub ?? link?.label);

export function drawEdges(room: MapRoom, look: Look): RoomEdges {
  const crowd = new Map<string, number>();
  /** How many have had this place before. */
  const turnAt = (place: string) => crowd.set(place, (crowd.get(place) ?? -1) + 1).get(place) as number;
  const marks: string[] = [];
  const signs: { end: End; markup: string }[] = [];
  for (const end of look.scene.ends(room).toSorted((a, b) => +endsShort(a) - +endsShort(b))) {
    const { side, stub, direction, other } = end;
    const leavesArea = stub?.to !== undefined;
    if (side) {
      const turn = turnAt(pair(side));
      if (leavesArea) {
        const { stalk, markup } = signBeside(end, side, turn, look);
        marks.push(stalk);
        signs.push({ end, markup });
      } else if (endsShort(end)) marks.push(badge(end, side, turn, look));
      marks.push(lineMarks(end, side, look));
      if (direction !== undefined && !COMPASS.has(direction)) {
        marks.push(exitName(end, side, turnAt(`name ${pair(side)}`), look));
      }
    } else if (direction !== undefined || !isUnexplored(room)) {
      const up = (rise(direction ?? '') || (other ?? room).floor - room.floor) > 0;
      marks.push(stairs(end, up, turnAt(`stairs ${up}`), look));
      if (leavesArea) signs.push({ end, markup: signAtStairs(end, up, turnAt(`sign ${up}`), look) });
    }
  }
  return { marks: marks.join(''), signs };
}

function lineMarks(end: End, side: Point, look: Look): string {
  const { way, link, room, door, doorAt } = end;
  const { corridor, locked, ground } = look.theme;
  const isFrom = way.from === room.id;
  const halfway = toPixels({ x: room.x + side.x / 2, y: room.y + side.y / 2 });
  const near = beyond(room, side, endsShort(end) ? 0 : 9);
  const marks: string[] = [];
  if (link?.shape === 'loop') {
    const transform = placed(beyond(room, side, 1));
    marks.push(tag('path', { d: 'M-2 -7C27 -19 27 19 -2 7', transform, ...strokeOf(way, look), 'stroke-width': 2.5 }));
  }
  if (link?.oneWay && !isFrom && !link.label) {
    marks.push(tag('path', { d: 'M0 0L12 -6.5V6.5Z', transform: placed(beyond(room, side, 1)), fill: corridor }));
  }
  if (way.avoid && (isFrom || endsShort(end))) {
    const { x, y } = endsShort(end) || (door && doorAt === 'middle') ? near : halfway;
    const cross = { d: 'M-5 -5L5 5M5 -5L-5 5', transform: placed({ x, y }), 'stroke-linecap': 'round' };
    marks.push(tag('path', { ...cross, stroke: ground, 'stroke-width': 7 }));
    marks.push(tag('path', { ...cross, stroke: locked, 'stroke-width': 2.5 }));
  }
  if (door && doorAt) marks.push(drawDoor(door, doorAt === 'middle' ? { ...near, ...halfway } : near, look));
  return marks.join('');
}

/** Open, it is two posts; closed, a bar; locked, a bar with a keyhole. */
function drawDoor({ state }: SeenRoomDoor, at: Point, { theme: { door, locked, ground } }: Look): string {
  const d = { open: 'M-3 -11h6v6h-6zM-3 5h6v6h-6z', closed: 'M-3 -11h6v22h-6z', locked: 'M-5 -11h10v22h-10z' }[state];
  const keyhole = state === 'locked' ? tag('circle', { r: 2.5, fill: ground }) : '';
  return tag('g', { transform: placed(at) }, tag('path', { d, fill: state === 'locked' ? locked : door }) + keyhole);
}

/** The name of an exit that is not of the compass. `row` counts the names on this side. */
function exitName(end: End, side: Point, row: number, { theme, words }: Look): string {
  const { x, y } = beyond(end.room, side, side.y ? 9 : 3);
  const gap = endsShort(end) ? 14 : 7;
  // At a corner a name runs along the room, clear of the line. Where there is a sign, it runs above or below that.
  const inward = end.stub?.to === undefined ? 1 : -1;
  const at = side.y
    ? { x: x + (side.x ? -inward * side.x * (gap + 7) : gap), y: y + side.y * (row * 10 + (side.x ? 4 * inward : 0)) }
    : { x, y: y - side.x * (gap + 3 + row * 10) };
  const anchor = (side.y ? inward * side.x > 0 : side.x < 0) ? 'end' : 'start';
  const name = head(safeText(words.direction(end.direction as string)), 16);
  return label(at, name, 10, theme.muted, { 'text-anchor': anchor, 'font-style': 'italic' });
}

const stalkTo = ({ way, room }: End, side: Point, tip: Point, look: Look) =>
  tag('path', {
    d: `M${pair(beyond(room, side, 0))}L${pair(tip)}`,
    ...strokeOf(way, look),
    'stroke-width': 2.5,
    'stroke-dasharray': way.conditional ? '4 2.5' : undefined,
  });

/** Turns 1, 2, 3 and so on go to alternate sides, further and further out. */
const asideAt = (turn: number, step: number) => step * Math.ceil(turn / 2) * (turn % 2 ? 1 : -1);

/**
 * A link's letter, hollow where it only leads in, or a dashed "?" for an exit to somewhere unknown. `turn` moves it
 * aside when its side of the room is taken.
 */
function badge(end: End, side: Point, turn: number, look: Look): string {
  const { accent, ground, muted } = look.theme;
  const [tip, aside] = [beyond(end.room, side, 15), asideAt(turn, 20)];
  const at = side.y
    ? { x: tip.x + aside * (side.x || -1), y: tip.y - (turn % 2 && side.x ? side.y * 8 : 0) }
    : { x: tip.x, y: tip.y + aside * side.x };
  const stroke = end.stub ? muted : accent;
  const [fill, colour] = end.stub || end.direction === undefined ? [ground, stroke] : [stroke, ground];
  return [
    stalkTo(end, side, at, look),
    tag('circle', { cx: at.x, cy: at.y, r: 8.5, fill, stroke, 'stroke-dasharray': end.stub && '3 2.3' }),
    label({ x: at.x, y: at.y - 0.5 }, end.link?.label ?? '?', 11, colour, { 'font-weight': 700 }),
  ].join('');
}

/** The name on a sign, cut to fit in `most` pixels, and the sign's width. It is "?" until the area is known. */
function signText({ stub }: End, most: number, { words }: Look): { text: string; width: number } {
  const name = stub?.area === undefined ? '?' : clip(safeText(words.area(stub.area)), 40);
  const measure = (text: string) => emsOf(text) * SIGN.fontSize + SIGN.padding;
  let text = name;
  for (let columns = widthOf(name) - 1; measure(text) > most; columns--) text = clip(name, columns);
  return { text, width: Math.max(measure(text), 26) };
}

function sign(at: Point & { angle?: number }, { text, width }: { text: string; width: number }, look: Look): string {
  const [{ accent, panel }, { height, fontSize }] = [look.theme, SIGN];
  return tag('g', { transform: placed(at) }, [
    tag('rect', { x: -width / 2, y: -height / 2, width, height, rx: height / 2, fill: panel, stroke: accent }),
    label({ x: 0, y: 0 }, text, fontSize, accent, { 'font-weight': 600 }),
  ]);
}

/** A sign lies in the gutter. To the east and west it runs into the next cell, or stands upright if that has a room. */
function signBeside(end: End, side: Point, turn: number, look: Look): { stalk: string; markup: string } {
  const { room } = end;
  const isUpright = !side.y && look.scene.roomAt(room.floor, { x: room.x + side.x, y: room.y }) !== undefined;
  const text = signText(end, isUpright ? CELL.height - 4 : CELL.width - 10, look);
  // The name of an exit that is not of the compass is written next to the room, so the sign makes way.
  const reach = COMPASS.has(end.way.direction) ? 20 : 28;
  let tip = beyond(room, side, isUpright ? 26 : side.x && side.y ? reach * 1.7 : side.y ? reach - 2 : reach);
  let lean = isUpright ? 0 : side.x;
  if (!side.y) tip = { ...tip, y: tip.y + (isUpright ? Math.sign(turn) * (CELL.height / 2 + 12) : asideAt(turn, 22)) };
  else if (side.x) tip = { ...tip, y: tip.y + side.y * turn * 21 };
  else if (turn > 0) {
    lean = turn % 2 ? -1 : 1;
    tip = { ...tip, x: tip.x + lean * 20, y: tip.y + side.y * 16 };
  }
  const at = { x: tip.x + lean * (text.width / 2 - 4), y: tip.y, angle: isUpright ? 90 * side.x : 0 };
  return { stalk: stalkTo(end, side, tip, look), markup: sign(at, text, look) };
}

function signAtStairs(end: End, up: boolean, turn: number, look: Look): string {
  const { x, y } = toPixels(end.room);
  const text = signText(end, CELL.width - 30, look);
  const at = { x: x + 14 + text.width / 2, y: y + (up ? -1 : 1) * (ROOM.height / 2 + 19 + turn * 21) };
  return sign(at, text, look);
}

/** Stairs up sit on the top edge, and stairs down on the bottom. The end that a one-way drop lands on is faint. */
function stairs({ way, link, stub, room, direction, door }: End, up: boolean, turn: number, look: Look): string {
  const { scene, theme } = look;
  const { x, y } = toPixels(room);
  const at = { x: x + 31 - [0, 62, 31][turn % 3], y: y + (up ? -1 : 1) * (ROOM.height / 2) };
  const stroke = { open: theme.corridor, closed: theme.door, locked: theme.locked }[door?.state ?? 'open'];
  const dashes = way.conditional ? '7 3' : scene.leadsToUnexplored(way) ? '3 2' : undefined;
  const colour = direction === undefined ? theme.muted : way.avoid ? theme.locked : theme.text;
  const d = up ? 'M-12 4h9l-4.5 -8z' : 'M-12 -4h9l-4.5 8z';
  const text = link ? String(stairNumber(link, scene.map.links)) : stub?.area === undefined ? '?' : '»';
  const pill = { x: -17, y: -8, width: 34, height: 16, rx: 8, fill: theme.ground, stroke };
  return tag('g', { transform: placed(at) }, [
    tag('rect', { ...pill, 'stroke-width': 1.5, 'stroke-dasharray': dashes }),
    tag('path', { d, fill: direction === undefined ? 'none' : colour, stroke: colour }),
    label({ x: 6, y: 0 }, text, text.length > 3 ? 7.5 : 10, colour),
  ]);
}
