import { checkObject } from '../../core/check.js';
import { escapeXml, short, svgDocument, tag } from '../svg.js';
import { resolveTheme, type ThemeOption } from '../theme.js';
import { type RoomPictureOptions, type RoomSource, Scene } from './scene.js';
import { boundsOf, SvgParts } from './svg-parts.js';
import { WORDS } from './words.js';

export interface RoomSvgOptions extends RoomPictureOptions {
  readonly theme?: ThemeOption;
}

const HEADING = 44;
const MIN_WIDTH = 260;

/** A map as an SVG file. Several floors are drawn one under another, from the top. */
export function roomsToSvg(source: RoomSource, options: RoomSvgOptions = {}): string {
  checkObject(options, 'The options', ['theme', 'floor', 'labels']);
  const scene = new Scene(source);
  const theme = resolveTheme(options.theme);
  const words = { ...WORDS, ...options.labels };
  const parts = new SvgParts(scene, theme, words);
  const caption = (y: number, text: string) =>
    tag('text', { x: 24, y: y + 32, 'font-size': 18, 'font-weight': 600, fill: theme.muted }, escapeXml(text));

  const storeys = scene.choose(options.floor).map((storey) => ({ ...storey, box: boundsOf(storey) }));
  const left = storeys.reduce((least, { box }) => Math.min(least, box.x), Infinity);
  const width = storeys.reduce((most, { box }) => Math.max(most, box.x + box.width - left), MIN_WIDTH);
  const children = storeys.length ? [] : [caption(0, words.empty)];
  let height = storeys.length ? 0 : 52;
  for (const { floor, rooms, lines, box } of storeys) {
    if (height > 0) children.push(tag('path', { d: `M0 ${short(height)}h${short(width)}`, stroke: theme.border }));
    if (scene.storeys.length > 1) {
      children.push(caption(height, words.floor(floor)));
      height += HEADING;
    }
    const boxes = rooms.map((room) => {
      const title = tag('title', {}, escapeXml(scene.describe(room, words)));
      return tag('g', { 'data-room': room.id, 'data-state': room.state }, title + parts.room(room));
    });
    const layers = [...parts.lines(lines), ...boxes, ...rooms.map((room) => parts.edges(room))];
    children.push(tag('g', { transform: `translate(${short(-left)} ${short(height - box.y)})` }, layers));
    height += box.height;
  }
  return svgDocument({ box: { x: 0, y: 0, width, height }, title: words.map, background: theme.ground }, children);
}
