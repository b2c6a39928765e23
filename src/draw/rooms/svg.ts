import { checkObject } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { MapRoom } from '../../rooms/map/map.js';
import { type Box, escapeXml, short, svgDocument, tag } from '../svg.js';
import { safeText } from '../terminal.js';
import { resolveTheme, type ThemeOption } from '../theme.js';
import { choose, type RoomPictureOptions, type RoomSource } from './choose.js';
import { describeExit, describeRoom } from './ends.js';
import { clip } from './names.js';
import type { Storey } from './scene.js';
import { drawEdges } from './svg-ends.js';
import { drawLines, drawRoom, namesOf } from './svg-rooms.js';
import { boundsOf, emsOf, type Look, label, lookOf } from './svg-shapes.js';
import { drawSquares, drawTags } from './svg-squares.js';
import { WORDS } from './words.js';

export interface RoomSvgOptions extends RoomPictureOptions {
  readonly theme?: ThemeOption;
}

/** One floor, drawn. */
interface Panel {
  readonly box: Box;
  readonly markup: readonly string[];
}

const HEADING = 44;
const MARGIN = 24;
const MIN_WIDTH = 260;
/**
 * A floor that with names would be wider or higher than this is drawn as squares, unless the caller says. A map that
 * has no areas keeps its names for as long as browsers can draw it.
 */
const MAX_NAMED = { area: 4096, whole: 16_384 };
/** In a picture of squares: a cell, a square, the space for signs around them, and the most cells in a gap. */
const SQUARES = { cell: 26, size: 14, margin: { x: 150, y: 44 }, gap: 4 };

/** One area of a map, as an SVG file. Several floors are drawn one under another, from the top. */
export function roomsToSvg(source: RoomSource, options: RoomSvgOptions = {}): string {
  checkObject(options, 'The options', ['theme', 'area', 'floor', 'compact', 'labels']);
  const { scene, floors, heading } = choose(source, options);
  const theme = resolveTheme(options.theme);
  const words = { ...WORDS, ...options.labels };
  const look = lookOf(scene, theme, words);
  const caption = (y: number, text: string) =>
    tag('text', { x: MARGIN, y: y + 32, 'font-size': 18, 'font-weight': 600, fill: theme.muted }, escapeXml(text));

  const storeys = floors.map((floor) => scene.storey(floor));
  const most = scene.map.rooms[0]?.area ? MAX_NAMED.area : MAX_NAMED.whole;
  const isHuge = ({ width, height }: Box) => Math.max(width, height) > most;
  const compact = options.compact ?? floors.some((floor) => isHuge(boundsOf(scene.extent(floor))));
  const panels = compact ? squarePanels(storeys, look) : namedPanels(storeys, look);
  const titles = floors.map((floor) => clip(heading(floor, words), 120));
  const left = panels.reduce((least, { box }) => Math.min(least, box.x), Infinity);
  const width = panels.reduce(
    (widest, { box }, index) => Math.max(widest, box.x + box.width - left, emsOf(titles[index]) * 19 + 2 * MARGIN),
    MIN_WIDTH,
  );

  const children = panels.length ? [] : [caption(0, words.empty)];
  let height = panels.length ? 0 : 52;
  for (const [index, { box, markup }] of panels.entries()) {
    if (height > 0) children.push(tag('path', { d: `M0 ${short(height)}h${short(width)}`, stroke: theme.border }));
    if (titles[index]) {
      children.push(caption(height, titles[index]));
      height += HEADING;
    }
    children.push(tag('g', { transform: `translate(${short(-left)} ${short(height - box.y)})` }, markup));
    height += box.height;
  }
  const key = drawKinds(storeys, { x: MARGIN, y: height }, width - MARGIN, look);
  const box = { x: 0, y: 0, width, height: height + key.height };
  return svgDocument({ box, title: words.map, background: theme.ground }, [...children, ...key.markup]);
}

const titled = (text: string, markup: string) => tag('title', {}, escapeXml(text)) + markup;

const roomGroup = (room: MapRoom, markup: string, { scene, words }: Look) =>
  tag(
    'g',
    { 'data-room': room.id, 'data-state': room.state },
    titled(describeRoom(room, scene.ends(room), words), markup),
  );

function namedPanels(storeys: readonly Storey[], look: Look): Panel[] {
  const names = namesOf(storeys.flatMap(({ rooms }) => rooms));
  return storeys.map(({ floor, rooms, lines }) => {
    const edges = rooms.map((room) => drawEdges(room, look));
    const signs = edges.flatMap((each) => each.signs);
    const markup = [
      ...drawLines(lines, look),
      ...rooms.map((room) => roomGroup(room, drawRoom(room, names.get(room.name) as string[], look), look)),
      ...edges.map(({ marks }) => marks),
      ...signs.map(({ end, markup }) => tag('g', {}, titled(describeExit(end, look.words), markup))),
    ];
    return { box: boundsOf(look.scene.extent(floor)), markup };
  });
}

function squarePanels(storeys: readonly Storey[], look: Look): Panel[] {
  const { size, margin } = SQUARES;
  const pointsOf = ({ rooms, lines }: Storey) => [...rooms, ...lines.flatMap(({ route }) => route)];
  // The floors share their columns, so that stairs stay one above another.
  const columns = closeGaps(storeys.flatMap(pointsOf).map(({ x }) => x));
  return storeys.map((storey) => {
    const rows = closeGaps(pointsOf(storey).map(({ y }) => y));
    const place = ({ x, y }: Point) => ({ x: columns.at.get(x) as number, y: rows.at.get(y) as number });
    const side = look.scene.map.stubs?.some(({ area }) => area !== undefined) ? margin.x : 2 * MARGIN;
    const box = { x: -side, y: -margin.y, width: columns.length + 2 * side, height: rows.length + 2 * margin.y };
    // An unseen square over each room names it under the mouse, and for screen readers.
    const names = storey.rooms.map((room) => {
      const { x, y } = place(room);
      const frame = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      return roomGroup(room, tag('rect', { ...frame, 'fill-opacity': 0 }), look);
    });
    const { markup, tags } = drawSquares(storey, { place, size, pixel: 1 }, look);
    return { box, markup: [...markup, ...names, ...drawTags(tags, box, 1)] };
  });
}

/** The pixel of each column or row. Wide gaps are narrowed, so that one far-flung room does not make a blank picture. */
function closeGaps(values: readonly number[]): { at: Map<number, number>; length: number } {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const at = new Map<number, number>();
  let length = 0;
  for (const [index, value] of sorted.entries()) {
    if (index > 0) length += Math.min(value - sorted[index - 1], SQUARES.gap) * SQUARES.cell;
    at.set(value, length);
  }
  return { at, length };
}

/** A swatch and a name for each kind of room that is drawn, in rows from `start` to `right`. */
function drawKinds(storeys: readonly Storey[], start: Point, right: number, { kinds, theme, words }: Look) {
  const drawn = new Set(storeys.flatMap(({ rooms }) => rooms.map(({ kind }) => kind)));
  const markup: string[] = [];
  let [x, y] = [start.x, start.y + 14];
  for (const [kind, style] of kinds) {
    if (!drawn.has(kind)) continue;
    const name = clip(safeText(words.kind(kind as string)), 24);
    const width = 20 + emsOf(name) * 13;
    if (x > start.x && x + width > right) [x, y] = [start.x, y + 22];
    markup.push(tag('rect', { x, y: y - 6, width: 12, height: 12, rx: 3, ...style }));
    markup.push(label({ x: x + 19, y }, name, 13, theme.muted, { 'text-anchor': 'start' }));
    x += width + 16;
  }
  return { markup, height: markup.length ? y + MARGIN - start.y : 0 };
}
