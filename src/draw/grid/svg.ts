import { checkObject, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { GridView } from '../../grid/view.js';
import { pngAddress } from '../png.js';
import { type Box, escapeXml, svgDocument, tag } from '../svg.js';
import { type Palette, resolveTheme, type ThemeOption } from '../theme.js';
import { AREA_KEYS, areaOf, boxUnder, cellsIn, type GridArea, grown, overlap, union } from './area.js';
import { Artist, GHOST_OPACITY, MEMORY_DIM } from './art.js';
import { type GridLooks, seatsOf, stacked, usualSeat } from './looks.js';
import { ART_SIZE, DASH, GLYPH_SIZE, type Shape } from './shapes.js';
import type { TileArt } from './tile-art.js';
import { type Covers, GLOW, OVER_GLOW, SOFT, Veil } from './veil.js';

export interface GridSvgOptions extends GridArea {
  readonly theme?: ThemeOption;
  readonly looks?: GridLooks;
  /** Pixels to a cell. Defaults to 24, or less where that would make a side longer than 2,400. */
  readonly cellSize?: number;
  /** The picture's name for screen readers. */
  readonly title?: string;
}

/** Below this many pixels, a cell is one plain colour. */
const DETAIL = 6;
/** The picture of a dark world's light has at most this many pixels along a cell's side, and about this many in all. */
const LIGHT_POINTS = 8;
const LIGHT_PIXELS = 1_000_000;

/** A view as an SVG document, with one unit to a cell. */
export function gridToSvg(view: GridView, options: GridSvgOptions = {}): string {
  checkObject(options, 'The options', [...AREA_KEYS, 'theme', 'looks', 'cellSize', 'title']);
  const area = areaOf(view, options);
  const artist = new Artist(view, resolveTheme(options.theme), options.looks);
  const box = { ...area, width: area.width || 1, height: area.height || 1 };
  const fitting = Math.max(1, Math.min(ART_SIZE, Math.floor(2400 / Math.max(box.width, box.height))));
  const { cellSize = fitting, title = 'Map' } = options;
  if (!Number.isFinite(cellSize) || cellSize <= 0) refuse('cellSize', 'a number above 0', cellSize);
  if (typeof title !== 'string') refuse('The title', 'a string', title);
  const plain = cellSize < DETAIL;
  const { ground, border } = artist.theme;

  const patterns = new Map<string, string>();
  function fillOf(art: TileArt): string {
    if (plain) return art.plain;
    const transform = art.turned ? 'matrix(0 1 1 0 0 0)' : undefined;
    const content = tag('g', { transform }, shapesToSvg(art.shapes, artist));
    // Named after its content, so that pictures in one page cannot take each other's patterns.
    const id = `fog-${hash(content)}`;
    const frame = { width: 1, height: 1, viewBox: `0 0 ${ART_SIZE} ${ART_SIZE}`, patternUnits: 'userSpaceOnUse' };
    patterns.set(id, tag('pattern', { id, ...frame }, content));
    return `url(#${id})`;
  }

  const tiles = [...outlines(area, (at) => artist.tile(at, plain))].map(([art, d]) =>
    tag('path', { d, fill: fillOf(art) }),
  );
  const fogs = outlines(area, (at) =>
    view.fog(at) === 'remembered' || view.fog(at) === 'outside' ? view.fog(at) : undefined,
  );
  const memory = view.dark ? OVER_GLOW.memory : MEMORY_DIM;
  const veils = [...fogs].map(([fog, d]) =>
    tag('path', {
      class: fog,
      d,
      ...(fog === 'outside' ? { fill: border, opacity: MEMORY_DIM } : { fill: ground, opacity: memory }),
    }),
  );
  const light = view.dark ? lightOver(view, area, artist.theme, cellSize) : '';
  const known = view.entities();
  const seats = seatsOf(known);
  const entities = stacked(known, view.player)
    .filter((entity) => overlap(boxUnder(entity), area))
    .map((entity) => {
      const { x, y, size } = seats.get(entity) ?? usualSeat(entity);
      const corner = [entity.x + x, entity.y + y].map((part) => +part.toFixed(3)).join(' ');
      const transform = `translate(${corner}) scale(${(size / ART_SIZE).toFixed(5)})`;
      const opacity = entity.fog === 'remembered' ? GHOST_OPACITY : undefined;
      const name = tag('title', {}, escapeXml(entity.kind ?? entity.id));
      return tag('g', { transform, opacity }, [name, ...shapesToSvg(artist.entity(entity), artist)]);
    });
  return svgDocument({ box, scale: cellSize, title, background: ground }, [
    tag('defs', {}, [...patterns.values()]),
    tag('g', { 'shape-rendering': 'crispEdges' }, [...tiles, ...veils, light]),
    ...entities,
  ]);
}

/** The light on the cells in sight, as two small pictures that fill their outline. */
function lightOver(view: GridView, area: Box, palette: Palette, cellSize: number): string {
  const isInSight = (at: Point) => view.fog(at) === 'visible' || undefined;
  let inSight: Box | undefined;
  for (const at of cellsIn(area)) if (isInSight(at)) inSight = union(inSight, boxUnder(at));
  if (!inSight) return '';
  // With a margin, or the picture's edges would be blended with nothing.
  const box = grown(inSight, 1);
  const points = Math.min(
    LIGHT_POINTS,
    Math.floor(Math.min(cellSize, Math.sqrt(LIGHT_PIXELS / box.width / box.height))),
  );
  const size = points < SOFT ? 1 : points;
  const [width, height] = [box.width * size, box.height * size];
  const d = outlines(inSight, isInSight).get(true);
  function layer(name: string, covers: Covers, style?: string): string {
    const data = new Uint8ClampedArray(4 * width * height);
    new Veil(view, { ...covers, palette }).paint(cellsIn(box), { data, width }, box, size);
    const frame = { width: box.width, height: box.height, 'image-rendering': size === 1 ? 'pixelated' : undefined };
    const image = tag('image', { ...frame, href: pngAddress(data, width, height) });
    const id = `fog-${hash(image + d)}`;
    return (
      tag('pattern', { id, ...box, patternUnits: 'userSpaceOnUse' }, image) +
      tag('path', { class: name, d, fill: `url(#${id})`, style })
    );
  }
  return layer('glow', GLOW, 'mix-blend-mode:overlay') + layer('shade', OVER_GLOW);
}

/** For each value that `valueAt` gives, a path around the cells that have it, made of runs along the rows. */
function outlines<T>(area: Box, valueAt: (at: Point) => T | undefined): Map<T, string> {
  const rows = new Map<T, string[]>();
  const right = area.x + area.width;
  for (let y = area.y; y < area.y + area.height; y++) {
    const runs = new Map<T, string[]>();
    let [start, value]: [number, T | undefined] = [area.x, undefined];
    for (let x = area.x; x <= right; x++) {
      const next = x < right ? valueAt({ x, y }) : undefined;
      if (next === value) continue;
      if (value !== undefined) append(runs, value, `M${start} ${y}h${x - start}v1H${start}z`);
      [start, value] = [x, next];
    }
    for (const [key, parts] of runs) append(rows, key, parts.join(''));
  }
  return new Map([...rows].map(([key, parts]) => [key, parts.join('')]));
}

const append = <T>(lists: Map<T, string[]>, key: T, item: string) =>
  lists.get(key)?.push(item) ?? lists.set(key, [item]);

function shapesToSvg(shapes: readonly Shape[], artist: Artist): string[] {
  return shapes.map(({ d, glyph, colour, width, opacity, dashed }) => {
    const paint = artist.colour(colour);
    if (glyph) {
      const centred = { x: 12, y: 12, 'text-anchor': 'middle', 'dominant-baseline': 'central' };
      return tag('text', { ...centred, 'font-size': GLYPH_SIZE, 'font-weight': 700, fill: paint }, escapeXml(glyph));
    }
    const stroke = {
      fill: 'none',
      stroke: paint,
      'stroke-width': width,
      'stroke-dasharray': dashed ? DASH : undefined,
    };
    return d ? tag('path', { d, ...(width ? stroke : { fill: paint }), opacity }) : '';
  });
}

const hash = (text: string) =>
  ([...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 0).toString(36);
