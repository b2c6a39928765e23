import { checkObject, refuse } from '../../core/check.js';
import type { Tileset } from '../../grid/art.js';
import { entitiesIn } from '../../grid/entities-in.js';
import type { GridView } from '../../grid/view.js';
import { type Box, escapeXml, idFor, short, svgDocument, tag } from '../svg.js';
import { resolveTheme, type ThemeOption } from '../theme.js';
import { AREA_KEYS, areaOf, boxUnder, cellsIn, type GridArea } from './area.js';
import { Artist, GHOST_OPACITY, MEMORY_DIM } from './art.js';
import { type GridLooks, seatsOf, stacked, usualSeat } from './looks.js';
import { outlineOf } from './outline.js';
import { ART_SIZE } from './shapes.js';
import { artOver, matrixText } from './svg-art.js';
import { lightOver } from './svg-light.js';
import { append, outlines } from './svg-outlines.js';
import { artToSvg, shapesToSvg } from './svg-shapes.js';
import { smoothFogOver } from './svg-veil.js';
import type { TileArt } from './tile-art.js';
import { LARGE_ON_HEXES } from './tiling.js';
import { OVER_GLOW } from './veil.js';

export interface GridSvgOptions extends GridArea {
  readonly theme?: ThemeOption;
  readonly looks?: GridLooks;
  /** The level's `tilesets`, to draw the tiles that the view knows. The pictures that they need go into the SVG. */
  readonly tilesets?: readonly Tileset[];
  /** Pixels to a cell. Defaults to 24, or less where that would make a side longer than 2,400, and with art to the map's own. */
  readonly cellSize?: number;
  /** Whether the fog's edge is rounded off, or follows the cells. Defaults to 'smooth' with art, and otherwise to 'hard'. */
  readonly edges?: 'smooth' | 'hard';
  /** The picture's name for screen readers. */
  readonly title?: string;
}

/** Below this many pixels, a cell is one plain colour. */
const DETAIL = 6;
/** Below this many pixels, the corners of a hex are too small to see. */
const CORNERS_SHOW = 3;

/** A view as an SVG document, with one unit from a cell to the next. With art, a unit is one of the map's own pixels. */
export function gridToSvg(view: GridView, options: GridSvgOptions = {}): string {
  checkObject(options, 'The options', [...AREA_KEYS, 'theme', 'looks', 'tilesets', 'cellSize', 'edges', 'title']);
  const area = areaOf(view, options);
  const artist = new Artist(view, resolveTheme(options.theme), options.looks, undefined, options.tilesets);
  const { tiling, layers } = artist;
  const box = tiling.boxOf({ ...area, width: area.width || 1, height: area.height || 1 });
  const fitting = Math.max(1, Math.min(ART_SIZE, Math.floor(2400 / Math.max(box.width, box.height))));
  const { cellSize = layers?.screen.unit ?? fitting, edges = layers ? 'smooth' : 'hard', title = 'Map' } = options;
  if (!Number.isFinite(cellSize) || cellSize <= 0) refuse('cellSize', 'a number above 0', cellSize);
  if (typeof title !== 'string') refuse('The title', 'a string', title);
  if (edges !== 'smooth' && edges !== 'hard') refuse('edges', '"smooth" or "hard"', edges);
  const smooth = edges === 'smooth';
  if (layers) {
    const { unit } = layers.screen;
    const { box, parts } = artOver(artist, layers, area, cellSize / unit, smooth);
    const tokens = tag('g', { transform: `scale(${unit})` }, tokensIn(artist, area));
    return svgDocument({ box, scale: cellSize / unit, title, background: artist.colour('gloom') }, [...parts, tokens]);
  }
  const plain = cellSize < DETAIL;
  const rough = cellSize < CORNERS_SHOW;
  const [ground, border] = [artist.colour('gloom'), artist.theme.border];

  const { defs, tiles } = (plain ? plainTiles : tiling.hex ? hexTiles : squareTiles)(artist, area, rough);
  const fogs = outlines(
    tiling,
    area,
    (at) => (view.fog(at) === 'remembered' || view.fog(at) === 'outside' ? view.fog(at) : undefined),
    rough,
  );
  const smoothFog = smooth ? smoothFogOver(artist, area, cellSize) : undefined;
  if (smoothFog) fogs.delete('remembered');
  const memory = view.dark ? OVER_GLOW.memory : MEMORY_DIM;
  const veils = [...fogs].map(([fog, d]) =>
    tag('path', {
      class: fog,
      d,
      ...(fog === 'outside' ? { fill: border, opacity: MEMORY_DIM } : { fill: ground, opacity: memory }),
    }),
  );
  const light = view.dark ? lightOver(artist, area, cellSize, smooth) : '';
  return svgDocument({ box, scale: cellSize, title, background: ground }, [
    tag('defs', {}, defs),
    tag('g', { 'shape-rendering': hasSmoothEdges(artist) && !plain ? undefined : 'crispEdges' }, [
      ...tiles,
      ...veils,
      ...(smoothFog ? [smoothFog(ground)] : []),
      light,
    ]),
    ...tokensIn(artist, area),
  ]);
}

/** Slanting edges are smoothed, but not in the dark, where a tile would then shine through at the rim of its veil. */
const hasSmoothEdges = ({ view }: Artist) => view.hex !== undefined && !view.dark;

interface Tiles {
  readonly defs: readonly string[];
  readonly tiles: readonly string[];
}

function plainTiles(artist: Artist, area: Box, rough: boolean): Tiles {
  const tiles = [...outlines(artist.tiling, area, (at) => artist.tile(at, true), rough)].flatMap(([art, d]) => [
    tag('path', { d, fill: art.plain }),
    ...art.tint.map(({ colour, opacity }) => tag('path', { d, fill: colour, opacity })),
  ]);
  return { defs: [], tiles };
}

/** Squares that look alike are one path, filled with a pattern. */
function squareTiles(artist: Artist, area: Box): Tiles {
  const patterns = new Map<string, string>();
  const tiles = [...outlines(artist.tiling, area, (at) => artist.tile(at))].map(([art, d]) => {
    const content = artToSvg(art, artist);
    const id = idFor(content);
    const frame = { width: 1, height: 1, viewBox: `0 0 ${ART_SIZE} ${ART_SIZE}`, patternUnits: 'userSpaceOnUse' };
    patterns.set(id, tag('pattern', { id, ...frame }, content));
    return tag('path', { d, fill: `url(#${id})` });
  });
  return { defs: [...patterns.values()], tiles };
}

/** Each look is defined once, cut to a hex around (0, 0), and used wherever it occurs. */
function hexTiles(artist: Artist, area: Box): Tiles {
  const { tiling } = artist;
  const places = new Map<TileArt, string[]>();
  for (const at of cellsIn(area)) {
    const art = artist.tile(at);
    const { x, y } = tiling.centreOf(at);
    if (art) append(places, art, `x="${short(x)}" y="${short(y)}"`);
  }
  const outline = tag('path', {
    d: outlineOf(tiling, tiling.span),
    'shape-rendering': hasSmoothEdges(artist) ? undefined : 'crispEdges',
  });
  const clip = idFor(outline);
  const defs = new Map([[clip, tag('clipPath', { id: clip }, outline)]]);
  const transform = `scale(${(tiling.span / ART_SIZE).toFixed(5)}) translate(-12 -12)`;
  const tiles = [...places].map(([art, centres]) => {
    const content = artToSvg(art, artist);
    const id = idFor(clip + content);
    defs.set(id, tag('g', { id, transform, 'clip-path': `url(#${clip})` }, content));
    return centres.map((centre) => `<use href="#${id}" ${centre}/>`).join('');
  });
  return { defs: [...defs.values()], tiles };
}

function tokensIn(artist: Artist, area: Box): string[] {
  const { view, screen: tiling } = artist;
  const known = entitiesIn(view, area);
  const seats = seatsOf(known);
  return stacked(known, view.player).flatMap((entity) =>
    tiling.copiesIn(boxUnder(entity), area).flatMap((cells) => {
      const isTinted = !tiling.isSquares && cells.width * cells.height > 1;
      const scale = isTinted ? LARGE_ON_HEXES : 1;
      const middle = tiling.middleOf({ x: cells.x, y: cells.y, size: entity.size });
      const { x, y, size } = seats.get(entity) ?? usualSeat(entity);
      const corner = [middle.x + scale * (x - cells.width / 2), middle.y + scale * (y - cells.height / 2)];
      const transform = `translate(${corner.map((part) => +part.toFixed(3)).join(' ')}) scale(${((scale * size) / ART_SIZE).toFixed(5)})`;
      const opacity = entity.fog === 'remembered' ? GHOST_OPACITY : undefined;
      const name = tag('title', {}, escapeXml(entity.kind ?? entity.id));
      const token = tag('g', { transform, opacity }, [name, ...shapesToSvg(artist.entity(entity), artist)]);
      if (!isTinted) return token;
      const d = outlines(tiling.flat, cells, () => true).get(true);
      const onGround = artist.layers && matrixText(artist.layers.screen.toScreen);
      return [tag('path', { d, transform: onGround, fill: artist.entityColour(entity), opacity: 0.25 }), token];
    }),
  );
}
