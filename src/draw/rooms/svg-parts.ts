import stringWidth from 'string-width';
import type { Point } from '../../core/point.js';
import { COMPASS, rise } from '../../rooms/directions.js';
import type { MapLink, MapRoom, SeenRoomDoor } from '../../rooms/map/map.js';
import { type Attributes, type Box, escapeXml, short, tag } from '../svg.js';
import { safeText } from '../terminal.js';
import type { Theme } from '../theme.js';
import { head, shortenNames } from './names.js';
import { type End, extentOf, type Scene, type Storey } from './scene.js';
import type { RoomWords } from './words.js';

/** In pixels: a cell, and the room in its middle. */
export const CELL = { width: 160, height: 108 };
const ROOM = { width: 108, height: 56 };
const CORNER = 10;
const DASHES = '5 5';

export const toPixels = ({ x, y }: Point): Point => ({ x: x * CELL.width, y: y * CELL.height });

export function boundsOf(storey: Storey): Box {
  const { left, top, right, bottom } = extentOf(storey);
  const [first, last] = [
    toPixels({ x: Math.ceil(left) - 0.6, y: Math.ceil(top) - 0.6 }),
    toPixels({ x: Math.floor(right) + 0.6, y: Math.floor(bottom) + 0.6 }),
  ];
  return { ...first, width: last.x - first.x, height: last.y - first.y };
}

const pair = ({ x, y }: Point) => `${short(x)} ${short(y)}`;

function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The point `out` pixels beyond a room's edge on this side, and the angle in degrees at which that side faces. */
function beyond(room: Point, side: Point, out: number) {
  const way = toPixels(side);
  const reach = side.y ? (Math.hypot(way.x, way.y) * ROOM.height) / 2 / CELL.height : ROOM.width / 2;
  const at = towards(toPixels(room), toPixels({ x: room.x + side.x, y: room.y + side.y }), reach + out);
  return { ...at, angle: (Math.atan2(way.y, way.x) * 180) / Math.PI };
}

const placed = (at: Point & { angle?: number }) =>
  `translate(${pair(at)})${at.angle ? ` rotate(${short(at.angle)})` : ''}`;

/** The markup of a map's rooms and links. The element uses it too, with custom properties for colours. */
export class SvgParts {
  readonly #scene: Scene;
  readonly #theme: Theme;
  readonly #words: RoomWords;
  readonly #names: Map<string, string[]>;
  /** Both ends of a staircase bear its number. */
  readonly #stairs: Map<MapLink, number>;

  constructor(scene: Scene, theme: Theme, words: RoomWords) {
    this.#scene = scene;
    this.#theme = theme;
    this.#words = words;
    this.#names = shortenNames(
      scene.map.rooms.map(({ name }) => name),
      { width: 15, lines: 3, ellipsis: '…' },
      safeText,
    );
    this.#stairs = new Map(
      scene.map.links.filter(({ shape }) => shape === 'stairs').map((link, index) => [link, index + 1]),
    );
  }

  /** Corridors, to go under the rooms. The straight ones come last, so that nothing cuts into them. */
  lines(links: readonly MapLink[]): string[] {
    return links.toSorted((a, b) => b.route.length - a.route.length).map((link) => this.#line(link));
  }

  #line(link: MapLink): string {
    const points = link.route.map(toPixels);
    const corners = points.slice(1, -1).map((corner, index) => {
      const [before, after] = [points[index], points[index + 2]].map((next) => towards(corner, next, 14));
      return `L${pair(before)}Q${pair(corner)} ${pair(after)}`;
    });
    const d = `M${pair(points[0])}${corners.join('')}L${pair(points[points.length - 1])}`;
    // A rim of ground makes a crossing read as a bridge, and not as a junction.
    const rim =
      corners.length && COMPASS.has(link.direction)
        ? tag('path', { d, fill: 'none', stroke: this.#theme.ground, 'stroke-width': 9 })
        : '';
    return rim + tag('path', { d, ...this.#stroke(link) });
  }

  room(room: MapRoom): string {
    const { ground, panel, player, visited, unexplored, muted, text } = this.#theme;
    const [fill, stroke, colour] = {
      current: [player, player, ground],
      visited: [panel, visited, text],
      known: [ground, unexplored, muted],
    }[room.state];
    const { x, y } = toPixels(room);
    const dashes = room.state === 'known' ? DASHES : undefined;
    const frame = { x: x - ROOM.width / 2, y: y - ROOM.height / 2, ...ROOM, rx: CORNER };
    const box = tag('rect', { ...frame, fill, stroke, 'stroke-width': dashes ? 2 : 1.5, 'stroke-dasharray': dashes });

    const lines = this.#names.get(room.name) ?? [];
    // There is no font to measure, so capitals are taken to be a quarter wider than the rest.
    const widest = Math.max(...lines.map((line) => stringWidth(line) + line.replace(/[^\p{Lu}mw]/gu, '').length / 4));
    const size = dashes
      ? 20
      : Math.min(
          lines.length > 2 ? 11.5 : 13.5,
          (ROOM.width - 8) / ((room.state === 'current' ? 0.61 : 0.56) * widest),
        );
    const name = lines.map((line, index) => {
      const at = { x, y: y + (index - (lines.length - 1) / 2) * size * 1.15 };
      return this.#text(at, line, size, colour, { 'font-weight': room.state === 'visited' ? undefined : 600 });
    });
    return [box, ...name, this.#markers(room), this.#staircases(room)].join('');
  }

  /** What stands at a room's edge: doors, arrows, loops, stubs, and the names of exits that are not of the compass. */
  edges(room: MapRoom): string {
    const crowd = new Map<string, number>();
    const count = (key: string) => crowd.set(key, (crowd.get(key) ?? -1) + 1).get(key) as number;
    const ends = this.#scene.ends(room).toSorted((a, b) => +Boolean(a.link.label) - +Boolean(b.link.label));
    const parts = ends.map((end) => {
      const { link, side, direction } = end;
      if (!side) return '';
      const turn = count(pair(side));
      const isFrom = link.from === room.id;
      const marks = [link.label ? this.#stub(end, side, turn) : ''];
      if (link.shape === 'loop') {
        const d = 'M-2 -7C27 -19 27 19 -2 7';
        marks.push(
          tag('path', { d, transform: placed(beyond(room, side, 1)), ...this.#stroke(link), 'stroke-width': 2.5 }),
        );
      }
      if (link.oneWay && !isFrom && !link.label) marks.push(this.#arrow(beyond(room, side, 1)));
      if (link.door && isFrom) {
        const middle = toPixels({ x: room.x + side.x / 2, y: room.y + side.y / 2 });
        const near = beyond(room, side, link.label ? 0 : 9);
        marks.push(this.#door(link.door, link.shape === 'straight' ? { ...near, ...middle } : near));
      }
      if (direction !== undefined && !COMPASS.has(direction)) {
        const { x, y } = beyond(room, side, side.y ? 9 : 3);
        const row = count(`name ${pair(side)}`);
        const gap = link.label ? 14 : 7;
        const at = side.y
          ? { x: x + (side.x ? -side.x * (gap + 7) : gap), y: y + side.y * (row * 10 + (side.x ? 4 : 0)) }
          : { x, y: y - side.x * (gap + 3 + row * 10) };
        const anchor = (side.y ? side.x > 0 : side.x < 0) ? 'end' : 'start';
        const name = head(safeText(this.#words.direction(direction)), 16);
        marks.push(this.#text(at, name, 10, this.#theme.muted, { 'text-anchor': anchor, 'font-style': 'italic' }));
      }
      return marks.join('');
    });
    return parts.join('');
  }

  #stroke(link: MapLink): Attributes {
    const dashes = this.#scene.isUnexplored(link) ? DASHES : undefined;
    const width = COMPASS.has(link.direction) ? 3.5 : 2;
    return {
      fill: 'none',
      stroke: this.#theme.corridor,
      'stroke-width': dashes ? 2 : width,
      'stroke-dasharray': dashes,
    };
  }

  #text({ x, y }: Point, text: string, size: number, fill: string, more?: Attributes): string {
    return tag(
      'text',
      { x, y: y + size * 0.35, 'font-size': size, 'text-anchor': 'middle', fill, ...more },
      escapeXml(text),
    );
  }

  #arrow(at: Point): string {
    return tag('path', { d: 'M0 0L12 -6.5V6.5Z', transform: placed(at), fill: this.#theme.corridor });
  }

  /** `turn` moves it aside, when its side of the room is taken. A stub that only leads in is hollow. */
  #stub({ link, room, direction }: End, side: Point, turn: number): string {
    const { accent, ground } = this.#theme;
    const [root, tip] = [beyond(room, side, 0), beyond(room, side, 15)];
    const aside = 20 * Math.ceil(turn / 2) * (turn % 2 ? 1 : -1);
    const at = side.y
      ? { x: tip.x + aside * (side.x || -1), y: tip.y - (turn % 2 && side.x ? side.y * 8 : 0) }
      : { x: tip.x, y: tip.y + aside * side.x };
    const [fill, colour] = direction === undefined ? [ground, accent] : [accent, ground];
    return [
      tag('path', { d: `M${pair(root)}L${pair(at)}`, ...this.#stroke(link), 'stroke-width': 2.5 }),
      tag('circle', { cx: at.x, cy: at.y, r: 8.5, fill, stroke: accent }),
      this.#text({ x: at.x, y: at.y - 0.5 }, link.label ?? '', 11, colour, { 'font-weight': 700 }),
    ].join('');
  }

  /** Open, it is two posts; closed, a bar; locked, a bar with a keyhole. */
  #door({ state }: SeenRoomDoor, at: Point): string {
    const { door, locked, ground } = this.#theme;
    const d = { open: 'M-3 -11h6v6h-6zM-3 5h6v6h-6z', closed: 'M-3 -11h6v22h-6z', locked: 'M-5 -11h10v22h-10z' }[state];
    const keyhole = state === 'locked' ? tag('circle', { r: 2.5, fill: ground }) : '';
    return tag('g', { transform: placed(at) }, tag('path', { d, fill: state === 'locked' ? locked : door }) + keyhole);
  }

  /** On the top edge: a diamond for each item, and a head and shoulders for each character. */
  #markers(room: MapRoom): string {
    const { accent, enemy, ground } = this.#theme;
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

  /** Stairs up sit on the top edge, and stairs down on the bottom. The end that a one-way drop lands on is faint. */
  #staircases(room: MapRoom): string {
    const { ground, text, muted, door, locked, corridor } = this.#theme;
    const { x, y } = toPixels(room);
    const used = [0, 0];
    const badges = this.#scene.ends(room).map(({ link, side, other, direction }) => {
      if (side || (direction === undefined && room.state === 'known')) return '';
      const up = (rise(direction ?? '') || other.floor - room.floor) > 0;
      const at = { x: x + 31 - [0, 62, 31][used[+up]++ % 3], y: y + (up ? -1 : 1) * (ROOM.height / 2) };
      const stroke = { open: corridor, closed: door, locked }[link.door?.state ?? 'open'];
      const dashes = other.state === 'known' ? '3 2' : undefined;
      const colour = direction === undefined ? muted : text;
      const arrow = {
        d: up ? 'M-12 4h9l-4.5 -8z' : 'M-12 -4h9l-4.5 8z',
        fill: direction === undefined ? 'none' : colour,
        stroke: colour,
      };
      return tag('g', { transform: placed(at) }, [
        tag('rect', {
          x: -17,
          y: -8,
          width: 34,
          height: 16,
          rx: 8,
          fill: ground,
          stroke,
          'stroke-width': 1.5,
          'stroke-dasharray': dashes,
        }),
        tag('path', arrow),
        this.#text({ x: 6, y: 0 }, String(this.#stairs.get(link)), 10, colour),
      ]);
    });
    return badges.join('');
  }
}
