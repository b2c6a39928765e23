// A view's tile art and the fog over it, as parts of an SVG that is measured in the editor's pixels.
import type { Point } from '../../core/point.js';
import type { PlacedTile, Tileset } from '../../grid/art.js';
import { type Attributes, type Box, idFor, short, tag } from '../svg.js';
import { inBox, union } from './area.js';
import { type Artist, MEMORY_DIM } from './art.js';
import { outlineOf } from './outline.js';
import { type Matrix, scaledBox } from './screen.js';
import { ART_SIZE } from './shapes.js';
import { lightOver } from './svg-light.js';
import { outlines } from './svg-outlines.js';
import { artToSvg } from './svg-shapes.js';
import { smoothFogOver } from './svg-veil.js';
import type { TileArt } from './tile-art.js';
import { extentOf, type Piece, type TileLayers } from './tile-layers.js';
import { OVER_GLOW } from './veil.js';

export const matrixText = (matrix: Matrix) => `matrix(${matrix.map((part) => +part.toFixed(6)).join(' ')})`;
const channelsOf = (rgb: number) => [16, 8, 0].map((shift) => (rgb >> shift) & 255);

/** Writes each thing once, when it is first used, so that the document tells nothing of what is not drawn. */
class Definitions {
  readonly written: string[] = [];
  readonly #ids = new Map<string, string>();

  /** `key` holds all that sets the thing apart. Ids follow from it, so that pictures in one page do not mix theirs up. */
  idOf(key: string, write: (id: string) => string): string {
    let id = this.#ids.get(key);
    if (id === undefined) {
      id = `${idFor(key)}-${this.#ids.size}`;
      this.#ids.set(key, id);
      this.written.push(write(id));
    }
    return id;
  }
}

/** Defines the tiles of one picture. */
class SvgTiles {
  readonly definitions = new Definitions();
  readonly #artist: Artist;
  readonly #layers: TileLayers;
  readonly #isCrisp: boolean;
  readonly #ids = new Map<PlacedTile | TileArt, string>();

  constructor(artist: Artist, layers: TileLayers, isCrisp: boolean) {
    this.#artist = artist;
    this.#layers = layers;
    this.#isCrisp = isCrisp;
  }

  use({ at, x, y, tile }: Piece): string {
    const drawn = tile ?? (this.#artist.tile(at) as TileArt);
    if (!this.#ids.has(drawn)) this.#ids.set(drawn, tile ? this.#tile(tile) : this.#plain(drawn as TileArt));
    return `<use href="#${this.#ids.get(drawn)}" x="${x}" y="${y}"/>`;
  }

  /** Returns the id. */
  #define(name: string, attributes: Attributes, content: string | readonly string[]): string {
    return this.definitions.idOf(tag(name, attributes, content), (id) => tag(name, { id, ...attributes }, content));
  }

  #tile({ tileset, source, matrix, opacity, tint }: PlacedTile): string {
    const picture = this.#layers.tilesets[tileset];
    const [, , width, height] = source;
    // Only a filled shape can have crisp edges. A clipped one leaves hairlines between the tiles of a picture that is scaled.
    const frame = { width, height, viewBox: source.join(' '), patternUnits: 'userSpaceOnUse' };
    const pattern = this.#define('pattern', frame, tag('use', { href: `#${this.#image(picture)}` }));
    const cut = tag('rect', { width, height, fill: `url(#${pattern})`, 'shape-rendering': 'crispEdges' });
    const filter = this.#recolouring(picture.transparent, tint, width, height);
    return this.#define(
      'g',
      { transform: matrixText(matrix), opacity: opacity < 1 ? opacity : undefined, filter },
      cut,
    );
  }

  /** A filter over a box in the pixels of what it is applied to. */
  #filter(steps: readonly string[], box: Box): string {
    const attributes = { ...box, filterUnits: 'userSpaceOnUse', 'color-interpolation-filters': 'sRGB' };
    return `url(#${this.#define('filter', attributes, steps)})`;
  }

  /** A piece's outline, filled with a grey from 0 for black to 1 for white. */
  silhouette({ x, y, tile }: Piece, grey: number): string {
    const steps = [tag('feColorMatrix', { values: `${`0 0 0 0 ${grey} `.repeat(3)}0 0 0 1 0` })];
    const filter = this.#filter(steps, extentOf(tile as PlacedTile));
    const id = this.#define('g', { filter }, tag('use', { href: `#${this.#ids.get(tile as PlacedTile)}` }));
    return `<use href="#${id}" x="${x}" y="${y}"/>`;
  }

  #image({ url, width, height }: Tileset): string {
    const crisp = this.#isCrisp && { 'image-rendering': 'optimizeSpeed', style: 'image-rendering:pixelated' };
    return this.definitions.idOf(url, (id) => tag('image', { id, width, height, ...crisp, href: url }));
  }

  #recolouring(transparent: number | undefined, tint: number, width: number, height: number): string | undefined {
    const steps: string[] = [];
    if (transparent !== undefined) {
      // Each channel becomes 0 where it is that of the transparent colour. A pixel is kept if any is not.
      const tests = channelsOf(transparent).map((value, channel) => {
        const tableValues = Array.from({ length: 256 }, (_, other) => +(other !== value)).join(' ');
        return tag(`feFunc${'RGB'[channel]}`, { type: 'discrete', tableValues });
      });
      steps.push(
        tag('feComponentTransfer', {}, tests),
        tag('feColorMatrix', { values: `${'0 '.repeat(15)}1 1 1 0 0` }),
        tag('feComposite', { in: 'SourceGraphic', operator: 'in' }),
      );
    }
    if (tint !== 0xffffff) {
      const [red, green, blue] = channelsOf(tint).map((value) => short(value / 255));
      steps.push(tag('feColorMatrix', { values: `${red} 0 0 0 0 0 ${green} 0 0 0 0 0 ${blue} 0 0 0 0 0 1 0` }));
    }
    return steps.length ? this.#filter(steps, { x: 0, y: 0, width, height }) : undefined;
  }

  #plain(art: TileArt): string {
    const { tiling } = this.#artist;
    const clip = `url(#${this.#define('clipPath', {}, tag('path', { d: outlineOf(tiling, tiling.span) }))})`;
    const [a, b, c, d] = this.#layers.screen.toPixels.map((part) => (part * tiling.span) / ART_SIZE);
    const transform = `${matrixText([a, b, c, d, 0, 0])} translate(-12 -12)`;
    return this.#define('g', { transform, 'clip-path': clip }, artToSvg(art, this.#artist));
  }
}

/** The box in the editor's pixels that shows some cells, and what is in it. `scale` is the picture's pixels to one of those. */
export function artOver(
  artist: Artist,
  layers: TileLayers,
  area: Box,
  scale: number,
  smooth: boolean,
): { box: Box; parts: string[] } {
  const { view, tiling } = artist;
  const { screen } = layers;
  const ground = screen.boxOf({ ...area, width: area.width || 1, height: area.height || 1 });
  const pieces = layers.piecesIn(ground, area);
  // The overview has no fog, and is cut to the map as its editor cuts it.
  const standing = view.player === undefined ? [] : pieces.filter((piece) => layers.stands(piece));
  const box = standing.reduce(
    (all, { x, y, tile }) => {
      const extent = extentOf(tile as PlacedTile);
      return union(all, { ...extent, x: x + extent.x, y: y + extent.y });
    },
    scaledBox(ground, screen.unit),
  );
  const tiles = new SvgTiles(artist, layers, scale >= 1);
  const onGround = (parts: readonly string[]) =>
    tag('g', { transform: matrixText(screen.toPixels), 'shape-rendering': 'crispEdges' }, parts);
  const backing = [...outlines(tiling, area, (at) => layers.backingAt(at))].map(([colour, d]) =>
    tag('path', { d, fill: artist.colour(colour) }),
  );
  const drawn = pieces.map((piece) => tiles.use(piece)).join('');

  const memory = view.dark ? OVER_GLOW.memory : MEMORY_DIM;
  const covers = { visible: undefined, remembered: memory, unseen: 1, outside: undefined };
  const coverAt = (at: Point) => covers[inBox(at, area) || view.fog(at) === 'outside' ? view.fog(at) : 'unseen'];
  const veiled = outlines(tiling, screen.isSquares ? area : screen.cellsOver(scaledBox(box, 1 / screen.unit)), coverAt);
  const smoothFog = smooth ? smoothFogOver(artist, area, scale * screen.unit) : undefined;
  if (smoothFog) veiled.delete(memory);
  const veil = (fill: string) =>
    onGround([...[...veiled].map(([opacity, d]) => tag('path', { d, fill, opacity })), smoothFog?.(fill) ?? '']);
  let fog = veil(artist.colour('gloom'));
  if (standing.length > 0) {
    // The fog goes through a mask, in which what stands is as grey as its own cell's fog is thick.
    const silhouettes = standing.map((piece) => tiles.silhouette(piece, coverAt(piece.at) ?? 0));
    const content = veil('#fff') + silhouettes.join('');
    const mask = tiles.definitions.idOf(content, (id) =>
      tag('mask', { id, maskUnits: 'userSpaceOnUse', ...box }, content),
    );
    fog = tag('rect', { ...box, fill: artist.colour('gloom'), mask: `url(#${mask})` });
  }
  const light = view.dark ? onGround([lightOver(artist, area, scale * screen.unit, smooth)]) : '';
  // A page may give the picture more room than its box, and what hangs out of the box must not show there.
  const viewBox = [box.x, box.y, box.width, box.height].map(short).join(' ');
  const picture = tag('svg', { ...box, viewBox }, [onGround(backing), drawn, fog, light]);
  return { box, parts: [tag('defs', {}, tiles.definitions.written), picture] };
}
